"""A small labelled file as rows of text cells, whether or not it has a header."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from spacy_msa.errors import InputError
from spacy_msa.evaluation.pairs import Values
from spacy_msa.evaluation.ratings import is_blank, is_rating, parse_ratings
from spacy_msa.io.json_records import looks_like_json, read_json
from spacy_msa.io.sources import Source, open_source
from spacy_msa.io.tables import IsHeader, read_rows
from spacy_msa.io.workbooks import is_workbook

NAME = re.compile(r"[^\W\d][^\s,!]*( [^\s,!]+){0,2}")
USUAL_NAME = re.compile(
    r"(text|sentence|sent|word|tweet|post|question|s|q)[12ab]?|left|right|a|b|id"
    r"|(gold|human)?(rating|score|similarity|label)|topic|class|category|event|story"
)


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """`header` is empty if the file has none. Columns count from 0."""

    path: Path
    header: list[str]
    rows: list[Row]

    @cached_property
    def width(self) -> int:
        widths = Counter(len(row.cells) for row in self.rows)
        return len(self.header) or widths.most_common(1)[0][0]

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row].cells
        return cells[column] if column < len(cells) else ""

    def cells(self, column: int) -> list[str]:
        return [self.cell(row, column) for row in range(len(self.rows))]

    def ratings(self, column: int) -> Values:
        lines = (row.line for row in self.rows)
        return parse_ratings(zip(lines, self.cells(column), strict=True), self.path)

    def holds_ratings(self, column: int) -> bool:
        cells = [cell for cell in self.cells(column) if not is_blank(cell)]
        return sum(map(is_rating, cells)) > len(cells) / 2

    def key(self, column: int) -> str:
        """The column's name without case, spaces or punctuation."""
        return _key(self.header[column]) if self.header else ""

    def named(self, name: str) -> int | None:
        """The column with this name, or this number from 1."""
        for columns in (
            [place for place, each in enumerate(self.header) if each == name],
            [place for place, each in enumerate(self.header) if _key(each) == _key(name)],
            [place for place in range(self.width) if str(place + 1) == name],
        ):
            if len(columns) > 1:
                raise InputError(f"{self.path} has two columns named {name!r}. Rename one.")
            if columns:
                return columns[0]
        return None

    def find(self, name: str) -> int:
        if (column := self.named(name)) is None:
            raise InputError(f"{self.path} has no column {name!r}. It has {self.describe()}.")
        return column

    def describe(self, columns: Iterable[int] | None = None) -> str:
        names = self.header or range(1, self.width + 1)
        return "the columns " + ", ".join(f"{names[c]!s:.40}" for c in columns or range(self.width))

    def check_widths(self) -> None:
        """Refuse a row that is too wide, since its cells may have slipped."""
        for line, cells in self.rows:
            if any(cells[self.width :]):
                raise InputError(
                    f"{self.path}, line {line}: The row has {len(cells)} cells, and the table has "
                    f"{self.width} columns. Put quotes around a text that holds the separator."
                )


def read_sheet(path: Path, encoding: str | None, names: Iterable[str | None] = ()) -> Sheet:
    """`names` are columns that the user has named, which helps to find the header."""
    is_header = partial(_is_header, wanted={_key(n) for n in names if n and not n.isdigit()})
    with open_source(path, encoding) as source:
        if not is_workbook(source) and (
            source.ending in (".json", ".jsonl") or looks_like_json(source.first_line)
        ):
            header, rows = _from_json(source)
        else:
            header, rows = _from_table(source, is_header)
    if not rows:
        raise InputError(f"{path} has no rows to evaluate. Check the path.")
    return Sheet(path, header, rows)


def read_lines(path: Path, encoding: str | None = None) -> list[str]:
    """Every line, the blank ones included."""
    with open_source(path, encoding) as source:
        return [line.rstrip("\r\n") for _, line in source.raw_lines()]


def _from_json(source: Source) -> tuple[list[str], list[Row]]:
    records = list(read_json(source))
    for line, record in records:
        if not isinstance(record, dict):
            raise source.error(line, "This is not a JSON object. Write each record as one.")
    names = list(dict.fromkeys(name for _, record in records for name in record))
    return names, [Row(line, _texts(map(record.get, names))) for line, record in records]


def _from_table(source: Source, is_header: IsHeader) -> tuple[list[str], list[Row]]:
    rows = [Row(line, _texts(cells)) for line, cells in read_rows(source, is_header=is_header)]
    if all(len(row.cells) == 1 and len(row.cells[0].split()) == 3 for row in rows):
        rows = [Row(line, cells[0].split()) for line, cells in rows]  # Word sets use spaces.
    rows = list(dropwhile(_is_title, rows)) or rows
    rows = [_unquoted(row, len(rows[0].cells)) for row in rows]
    if rows and (is_header(rows[0].cells) or _heads_ratings(rows)):
        return rows[0].cells, [row for row in rows[1:] if row.cells != rows[0].cells]
    return [], rows


def _unquoted(row: Row, width: int) -> Row:
    """In TSV without quoting, a quotation may open in one text and close in the next."""
    if len(row.cells) >= width:
        return row
    line = "\t".join(f'"{cell}"' if "\t" in cell else cell for cell in row.cells)
    return Row(row.line, _texts(line.split("\t")))


def _is_title(row: Row) -> bool:
    return sum(map(bool, row.cells)) < 2


def _is_header(cells: list[Any], wanted: set[str]) -> bool:
    names = _texts(cells)
    keys = list(map(_key, names))
    if wanted and wanted <= set(keys) and len(keys) > 1:
        return True
    return sum(bool(USUAL_NAME.fullmatch(key)) for key in keys) > 1 and not any(
        map(is_rating, names)
    )


def _heads_ratings(rows: list[Row]) -> bool:
    """Whether the first row is all short names, one of them above a column of ratings."""
    first, rest = rows[0].cells, Sheet(Path(), [], rows[1:])
    return all(NAME.fullmatch(cell) and not is_rating(cell) for cell in first if cell) and any(
        rest.holds_ratings(column) for column, cell in enumerate(first) if not is_blank(cell)
    )


def _texts(cells: Iterable[Any]) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in cells]


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
