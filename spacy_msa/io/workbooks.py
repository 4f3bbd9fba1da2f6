"""Read xlsx workbooks."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.io.sources import Source

# The format writes a character that XML lacks as _xHHHH_.
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


def is_workbook(source: Source) -> bool:
    start = source.first_bytes
    if start.startswith(b"\xd0\xcf\x11\xe0") or source.ending in (".ods", ".numbers"):
        raise InputError(
            f"{source.name} is a workbook in another format than xlsx, or has a password. "
            "Save it as xlsx or CSV."
        )
    return source.ending == ".xlsx" or start.startswith(b"PK\x03\x04")


def read_sheets(source: Source, sheet: str | None) -> dict[str, Iterator[tuple[int, list[Any]]]]:
    """The numbered rows of each visible sheet, or of the one named. An empty cell is ""."""
    from openpyxl import load_workbook

    source.unit = "row"
    content = source.stream.read()

    def load(data_only: bool) -> Any:
        return load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)

    with _parsing(source):
        book = load(data_only=False)
    if sheet is None:
        sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
    else:
        sheets = [each for each in book.worksheets if each.title.lower() == sheet.lower()]
    if not sheets:
        names = ", ".join(book.sheetnames)
        raise InputError(
            f"{source.name} has no sheet {sheet!r}. Pass --sheet with one of: {names}."
        )
    return {each.title: _rows(source, each, load) for each in sheets}


def _rows(source: Source, sheet: Any, load: Callable[..., Any]) -> Iterator[tuple[int, list[Any]]]:
    rows, results = _values(sheet), None
    while True:
        with _parsing(source):
            number, values = next(rows, (0, ()))
            if any(map(_may_be_formula, values)):
                results = results or _values(load(data_only=True)[sheet.title])
                saved = next(row for at, row in results if at == number)
                values = tuple(map(_result, values, saved))
        if not number:
            return
        cells = [_unescaped(value) for value in values]
        if any(str(cell).strip() for cell in cells):
            yield number, cells


def _values(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    sheet.reset_dimensions()  # Some programs state a size that leaves rows out.
    return enumerate(sheet.iter_rows(values_only=True), 1)


def _may_be_formula(value: Any) -> bool:
    return value.startswith("=") if isinstance(value, str) else hasattr(value, "ref")


def _result(written: Any, saved: Any) -> Any:
    """A text such as "=D so happy" is often stored as a formula, which then has no result."""
    return written if saved in (None, "#NAME?") and isinstance(written, str) else saved


@contextmanager
def _parsing(source: Source) -> Iterator[None]:
    """openpyxl warns of styles that it lacks, and raises errors of many kinds on a damaged file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        raise InputError(
            f"{source.name} is not a readable xlsx workbook ({error}). Save it again, or as CSV."
        ) from None


def _unescaped(value: Any) -> Any:
    if isinstance(value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
    return "" if value is None else value
