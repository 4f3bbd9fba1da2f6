"""The rows of a CSV file with any usual separator, or of a workbook."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from spacy_msa.errors import SettingError
from spacy_msa.io.sources import SURELY_SMALL, TOO_LARGE, Source
from spacy_msa.io.workbooks import is_workbook, read_sheets
from spacy_msa.limits import MAX_RECORD_BYTES

Row = tuple[int, list[Any]]
Line = tuple[int, str]
IsHeader = Callable[[list[Any]], bool]

SEPARATORS = "\t,;|"
HEADER_ROWS = 30

_ONE_COLUMN = "\x1f"  # A separator that no text holds.
EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*$', re.I)


def read_rows(
    source: Source,
    *,
    is_header: IsHeader | None = None,
    is_sure: IsHeader = lambda cells: True,
    separator: str | None = None,
    sheet: str | None = None,
) -> Iterator[Row]:
    """The rows that are not empty, each with the line where it starts.

    If `is_header` accepts one of the first rows, the titles above it are left out. A row as wide
    as the header may be data rather than a title: below one, `is_sure` must accept it too.
    """
    if is_workbook(source):
        return _sheet_rows(source, is_header, is_sure, sheet)
    if separator is not None:
        separator = "\t" if separator in ("tab", r"\t") else separator
        if len(separator) != 1 or separator in '"\r\n':
            raise SettingError(f"The separator {separator!r} must be one character, or 'tab'.")
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_BYTES))
    lines = source.raw_lines()
    if hint := EXCEL_HINT.match(source.first_line):
        separator = separator or hint[1]
        next(line for _, line in lines if line.strip())
    head: list[Line] = []
    for number, line in islice(lines, HEADER_ROWS):
        if is_header and (found := header_separator(line, is_header, separator)):
            above = [split_line(title, found) for _, title in head]
            if _are_titles(above, split_line(line, found), is_sure):
                return _split(source, chain([(number, line)], lines), found)
        head.append((number, line))
    separator = separator or _most_consistent([line for _, line in head])
    return _split(source, chain(head, lines), separator)


def _are_titles(above: list[list[Any]], header: list[Any], is_sure: IsHeader) -> bool:
    width, *widths = (sum(bool(str(cell).strip()) for cell in row) for row in [header, *above])
    return max(widths, default=0) < width or is_sure(header)


def header_separator(line: str, is_header: IsHeader, separator: str | None = None) -> str | None:
    """The separator that makes `line` a header with the most columns, if any does."""
    splits = {each: split_line(line, each) for each in separator or _ONE_COLUMN + SEPARATORS}
    headers = [each for each, cells in splits.items() if is_header(cells)]
    return max(headers, key=lambda each: len(splits[each]), default=None)


def split_line(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def _most_consistent(lines: list[str]) -> str:
    def rows_of_usual_width(separator: str) -> int:
        widths = Counter(len(split_line(line, separator)) for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max(SEPARATORS, key=rows_of_usual_width)
    return best if rows_of_usual_width(best) else _ONE_COLUMN


def _split(source: Source, lines: Iterator[Line], separator: str) -> Iterator[Row]:
    """Read quoted cells, but keep the quotes that are a cell's own in a file that has no quoting.

    Lines that a stray quote swallowed are read again, so a broken record costs only itself.
    """
    may_be_raw = separator not in ",;"
    doubts_quotes = may_be_raw and not source.has_bom  # Spreadsheets write the mark, and quote.
    again: deque[Line] = deque()
    taken: list[Line] = []

    def feed() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(lines, None):
            size = len(line[1]) + (size if taken else 0)
            taken.append(line)
            if size > MAX_RECORD_BYTES:
                raise csv.Error(TOO_LARGE)
            yield line[1]

    def new_reader() -> Iterator[list[str]]:
        return csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=padded)

    first = next(lines, (1, ""))
    again.append(first)
    padded = first[1].count(f"{separator} ") == first[1].count(separator) > 0
    reader = new_reader()
    while line := again.popleft() if again else next(lines, None):
        number, text = line
        if '"' not in text and not padded:  # Most lines need no more than this.
            cells = text.rstrip("\r\n").split(separator)
            if len(text) > SURELY_SMALL and (fault := source.fault(text)):
                source.reject(number, fault)
            elif cells[0].strip() or any(map(str.strip, cells)):
                yield number, cells
            continue
        again.appendleft(line)
        taken.clear()
        try:
            cells = next(reader)
            if len(taken) > 1 and doubts_quotes and _are_whole_rows(taken, separator, len(cells)):
                raise csv.Error
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader = new_reader()
            cells = taken[0][1].rstrip("\r\n").split(separator)
            if not may_be_raw:
                source.reject(taken[0][0], source.fault(taken[0][1]) or _STRAY_QUOTE)
                continue
        for number, text in taken:
            if len(text) > SURELY_SMALL and (fault := source.fault(text)):
                source.reject(number, fault)
                break
        else:
            if cells[0].strip() or any(map(str.strip, cells)):
                yield taken[0][0], cells


_STRAY_QUOTE = (
    "A quoted cell is not closed, or text follows its closing quote. "
    'Inside a quoted cell, write each " as "".'
)


def _are_whole_rows(lines: list[Line], separator: str, width: int) -> bool:
    return width > 1 and all(line.count(separator) == width - 1 for _, line in lines)


def _sheet_rows(
    source: Source, is_header: IsHeader | None, is_sure: IsHeader, sheet: str | None
) -> Iterator[Row]:
    """The first sheet that has a header, or else the first that has rows."""
    tables, others = {}, []
    for name, rows in read_sheets(source, sheet).items():
        head = list(islice(rows, HEADER_ROWS))
        for place, (_, cells) in enumerate(head):
            above = [title for _, title in head[:place]]
            if is_header and is_header(cells) and _are_titles(above, cells, is_sure):
                tables[name] = chain(head[place:], rows)
                break
        else:
            others += [chain(head, rows)] if head else []
    if len(tables) > 1:
        first, *rest = tables
        source.problems.warn(
            "sheets",
            f"{source.name}: reading only the sheet {first!r}, not {', '.join(map(repr, rest))}. "
            "Pass --sheet to choose.",
        )
    return next(chain(tables.values(), others), iter(()))
