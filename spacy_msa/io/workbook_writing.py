"""Write xlsx workbooks."""

import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from datetime import date, time
from itertools import chain
from tempfile import gettempdir
from typing import IO, Any

from spacy_msa.errors import InputError
from spacy_msa.io.json_codec import as_text
from spacy_msa.io.storage import naming_when_full

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767

# The format writes a character that XML lacks as _xHHHH_.
_NEEDS_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def check_row(cells: Iterable[Any], number: int, width: int, place: str) -> None:
    """Refuse a row that a sheet cannot hold. `place` names it in the message."""
    if number > MAX_ROWS:
        raise _too_large(f"{MAX_ROWS:,} rows")
    if width > MAX_COLUMNS:
        raise _too_large(f"{MAX_COLUMNS:,} columns")
    for cell in cells:
        # An escape takes seven characters, and an emoji counts as two.
        is_long = isinstance(cell, str) and 7 * len(cell) > MAX_CELL_CHARACTERS
        if is_long and len(_escaped(cell).encode("utf-16-le")) > 2 * MAX_CELL_CHARACTERS:
            raise _too_large(f"{MAX_CELL_CHARACTERS:,} characters in a cell, and {place} has more")


def write_workbook(
    stream: IO[bytes], sheets: Mapping[str, tuple[list[str], Iterable[list[Any]]]]
) -> None:
    """Write each sheet's header and rows. A string is always stored as text, never as a formula."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    with naming_when_full(gettempdir()), ExitStack() as stack:  # openpyxl keeps its sheets there.
        for name, (header, rows) in sheets.items():
            _fill(stack.enter_context(closing(book.create_sheet(name))), header, rows)
    book.save(stream)


def _fill(sheet: Any, header: list[str], rows: Iterable[list[Any]]) -> None:
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = "A2"
    for place, column in enumerate(header, 1):
        width = 80 if column in ("text", "normalized") else 20
        sheet.column_dimensions[get_column_letter(place)].width = width
    for number, row in enumerate(chain([header], rows), 1):
        check_row(row, number, len(header), f"row {number} of {sheet.title}")
        sheet.append([_cell(sheet, value) for value in row])


def _cell(sheet: Any, value: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if isinstance(value, int | float):
        if abs(value) < 1e15:  # A spreadsheet keeps 15 digits.
            return value
    elif isinstance(value, date | time) and not getattr(value, "tzinfo", None):
        return value
    if value is None or value == "":
        return None
    cell = WriteOnlyCell(sheet, _escaped(as_text(value)))
    cell.data_type = "s"
    cell.number_format = "@"  # It stays text when someone edits it.
    return cell


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _too_large(limit: str) -> InputError:
    return InputError(f"An xlsx sheet holds at most {limit}. Write to a .csv or .jsonl file.")
