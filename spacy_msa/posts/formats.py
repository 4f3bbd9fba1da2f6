"""Tell a source's format, and read its records."""

import re
from functools import partial
from itertools import chain
from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.io.formulas import unguard
from spacy_msa.io.json_records import is_json_lines, looks_like_json, read_json, read_json_lines
from spacy_msa.io.parquet import is_parquet, read_parquet
from spacy_msa.io.sources import Source
from spacy_msa.io.tables import EXCEL_HINT, HEADER_ROWS, header_separator, read_rows, split_line
from spacy_msa.io.workbooks import is_workbook
from spacy_msa.posts.columns import find_column, unique_names
from spacy_msa.posts.event_streams import is_event_stream, read_events
from spacy_msa.posts.feeds import is_xml, read_feed
from spacy_msa.posts.found import Records
from spacy_msa.posts.options import ReadOptions
from spacy_msa.posts.other_formats import refuse_other_formats
from spacy_msa.posts.times import AmbiguousDateError, parse_time
from spacy_msa.posts.unpacking import holds_posts, platforms_with
from spacy_msa.posts.whatsapp import is_chat, read_chat

_ENDINGS = {".csv": "csv", ".tsv": "tsv", ".tab": "tsv"}
_JSON_ENDINGS = (".jsonl", ".ndjson", ".json", ".js")
_STARTS_WITH_ID = re.compile(r"""["']{0,2}\d{10,}["']{0,2}([\t|,;])""")


def format_of(source: Source, options: ReadOptions) -> str:
    """Go by the option, the ending, or else as few lines as will do: a stream may be slow."""
    if options.format:
        return options.format
    if is_workbook(source):
        return "xlsx"
    if is_parquet(source):
        return "parquet"
    if is_xml(source):
        return "rss"
    refuse_other_formats(source)
    if source.ending in _ENDINGS:
        return _ENDINGS[source.ending]
    line = source.first_line
    if is_event_stream(source):
        return "sse"
    if source.ending in _JSON_ENDINGS or looks_like_json(line):
        return "jsonl" if is_json_lines(source) else "json"
    has_table_option = options.columns or options.separator or options.text_column
    is_table = has_table_option or EXCEL_HINT.match(line) or _STARTS_WITH_ID.match(line)
    if not is_table and is_chat(source):
        return "whatsapp"
    if is_table or _starts_with_header(source, options):
        return "csv"
    if "\t" in line.strip():
        source.problems.warn(
            "tabs",
            f"{source.name} has tabs but no header, so each whole line is read as a post. "
            "If it is a table, name its columns, such as --columns label,text.",
        )
    return "text"


def _starts_with_header(source: Source, options: ReadOptions) -> bool:
    """A post such as "Comment, like, share" is no header: the next line does not fit it."""
    separator = header_separator(source.first_line, partial(_is_header, options=options, width=2))
    if not separator:
        return False
    names = _without_blank_end(split_line(source.first_line, separator))
    if _is_surely_header(names, options):
        return True
    second = source.look_ahead()
    return (
        not second or second.count('"') % 2 == 1 or len(split_line(second, separator)) >= len(names)
    )


def read_records(source: Source, options: ReadOptions, format: str) -> Records:
    """Each record with its line. One from JSON may be any value; the others are dicts."""
    if not source.first_bytes:
        return iter(())
    match format:
        case "jsonl":
            return read_json_lines(source)
        case "json":
            values = read_json(source, partial(holds_posts, text_column=options.text_column))
            return ((line, {"text": v} if isinstance(v, str) else v) for line, v in values)
        case "parquet":
            return read_parquet(source)
        case "rss":
            return read_feed(source)
        case "sse":
            return read_events(source)
        case "whatsapp":
            return read_chat(source)
        case "text":
            return _text_records(source, options)
    return _table_records(source, options)


def _text_records(source: Source, options: ReadOptions) -> Records:
    """What was taken for text by its first line may prove to be a table under a title."""

    def is_header(cells: list[Any]) -> bool:
        return _is_header(cells, options) and _is_surely_header(cells, options)

    for number, line in source.lines():
        if number <= HEADER_ROWS and not options.format:
            start = _STARTS_WITH_ID.match(line)
            if (start and start[1] in "|\t") or header_separator(line, is_header):
                raise source.error(
                    number, "A table seems to start here. Pass --format csv, or --format text."
                )
        yield number, {"text": line}


def _is_header(cells: list[Any], options: ReadOptions, width: int = 1) -> bool:
    names = [cell for cell in cells if isinstance(cell, str) and len(cell) < 200]
    if len(cells) < width:
        return False
    if find_column(names, "text", options.text_column) is not None:
        return True
    # Some platforms' tables have no usual name for the text, such as Reddit's "selftext".
    return not options.text_column and bool(platforms_with(tuple(names), True))


def _is_surely_header(cells: list[Any], options: ReadOptions) -> bool:
    """One usual name may be a value, such as "comment" in a column of kinds of post."""
    return bool(options.text_column or find_column(cells, "id") or find_column(cells, "time"))


def _table_records(source: Source, options: ReadOptions) -> Records:
    separator, has_header = options.separator, not options.columns
    if not is_workbook(source):
        if options.columns:
            width = len(options.columns)
            separator = separator or header_separator(source.first_line, lambda c: len(c) == width)
        if start := _STARTS_WITH_ID.match(source.first_line):
            separator, has_header = separator or start[1], False
    rows = read_rows(
        source,
        # Without a header the first row is the one to start at, once the separator is known.
        is_header=partial(_is_header, options=options) if has_header else lambda _: bool(separator),
        is_sure=partial(_is_surely_header, options=options),
        separator=separator,
        sheet=options.sheet,
    )
    number, first = next(rows, (0, []))
    if not first:
        return iter(())
    if has_header and _is_header(first, options):
        names = unique_names(_without_blank_end(first[:]))
        header = first if len(names) > 1 else None
    else:
        names = unique_names(options.columns or _guess_names(source, number, first, options))
        rows, header = chain([(number, first)], rows), None
    return _named(source, rows, names, header, options, separator)


def _named(
    source: Source,
    rows: Records,
    names: list[str],
    header: list[Any] | None,
    options: ReadOptions,
    separator: str | None,
) -> Records:
    text = find_column(names, "text", options.text_column)
    needed = names.index(text) + 1 if text else 0
    # Without quoting, a "|" in the last column is part of the post.
    is_open_ended = separator == "|" and needed == len(names)
    # Our tables have these two columns, and keep their guards through a program such as pandas.
    is_ours = source.unit == "line" and {"id", "text"} <= {*names}
    if is_ours:
        names = unique_names(map(unguard, names))
    for number, cells in rows:
        if cells == header:  # Files that were joined repeat it.
            continue
        if is_ours and "'" in "".join(cells):
            cells = list(map(unguard, cells))
        if len(cells) == len(names):
            yield number, dict(zip(names, cells))  # noqa: B905  (The keyword costs time.)
            continue
        if len(cells) > len(names):
            if is_open_ended:
                cells[needed - 1 :] = ["|".join(cells[needed - 1 :])]
            cells = _without_blank_end(cells, len(names))
        if source.unit == "row":
            # A sheet's cells cannot slip: it stores no empty ones, and a column may lack a name.
            names = unique_names(names + [""] * (len(cells) - len(names)))
        elif not needed <= len(cells) <= len(names):
            source.reject(number, _wrong_width(len(cells), len(names)))
            continue
        elif len(cells) < len(names):
            problem = f"{_wrong_width(len(cells), len(names))} Missing cells are read as empty."
            source.problems.warn("short", str(source.error(number, problem)))
        yield number, dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=True))


def _without_blank_end(cells: list[Any], keep: int = 0) -> list[Any]:
    while len(cells) > keep and not str(cells[-1]).strip():
        cells.pop()
    return cells


def _wrong_width(found: int, expected: int) -> str:
    return (
        f"The row has {found} cell{'s' * (found > 1)}, and the table has {expected} columns. "
        "Put quotes around a cell that holds the separator or a line break."
    )


def _guess_names(source: Source, line: int, cells: list[Any], options: ReadOptions) -> list[str]:
    """Name the columns of a table without a header, if it is plainly id, time and text."""
    if re.fullmatch(r"'?\d{10,}'?", str(cells[0])) and not options.text_column:
        if len(cells) == 2:
            return ["id", "text"]
        if len(cells) > 2 and _is_time(cells[1]) and (len(cells) == 3 or "|" in source.first_line):
            return ["id", "time", "text"]
    if options.text_column:
        problem = f"There is no column {options.text_column!r}"
    else:
        problem = "No column has a usual name for the text"
    raise source.error(
        line,
        f"{problem}. The first row holds: {', '.join(f'{cell!s:.40}' for cell in cells[:30])}. "
        "Pass --text-column NAME or, if there is no header, name the columns: --columns id,text.",
    )


def _is_time(cell: Any) -> bool:
    try:
        parse_time(cell)
    except InputError as error:
        return isinstance(error, AmbiguousDateError)
    return True
