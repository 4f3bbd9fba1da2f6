"""Read labels from a table, a list or JSON, in the layouts that people type."""

import json
import logging
import re
from collections.abc import Iterator
from itertools import zip_longest
from statistics import mean
from typing import Any

from spacy_msa.errors import InputError, SettingError
from spacy_msa.io.formulas import unguard
from spacy_msa.io.json_records import looks_like_json
from spacy_msa.io.sources import Source, open_source
from spacy_msa.io.storage import PathLike
from spacy_msa.io.tables import header_separator, read_rows
from spacy_msa.io.workbooks import is_workbook
from spacy_msa.posts.columns import find_column, plain_name
from spacy_msa.tagging.labels import JOINER, Labels, as_labels, key_of, texts_in

logger = logging.getLogger(__name__)

LAYOUTS = ("rows", "columns")

Pairs = list[tuple[Any, Any]]
Table = list[list[str]]

# In order of preference, as `plain_name` spells them.
_NAME_COLUMNS = (
    *("label", "labelname", "category", "categoryname", "class", "tag", "topic", "theme"),
    *("labels", "categories", "classes", "tags", "topics", "themes", "name", "names", "code"),
)
_TEXT_COLUMN = re.compile(r"(label)?(desc|definition|example|sample|keyword)|texts?\d*$")
_CODE_FENCE = "```"  # Labels that were copied from a chat or a page come between two.
_SEVERAL = re.compile(r"[\r\n]+|\s*\|\s*")


def read_labels(
    *paths: PathLike,
    layout: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Labels:
    """Read labels for a `Tagger`. Later files add to the labels of earlier ones.

    Args:
        *paths: CSV, TSV, xlsx, JSON or text files, such as the corrected output of `tag`.
        layout: For a table with no `label` column, whether its "rows" or its "columns" are the
            labels. It is needed only where the table could be read either way.
        sheet: The name of a workbook's sheet.
        encoding: The text's encoding. UTF-8, UTF-16 and Windows-1252 are found without it.

    Returns:
        Each label's descriptions and examples. Under `None` are the posts that `tag` wrote and
        that have no label.

    Example:
        >>> from spacy_msa import read_labels
        >>> list(read_labels("examples/labels.csv"))
        ['Flooding', 'Power cuts', 'Fire', 'Transport', 'Health', 'Football']
    """
    if layout not in (None, *LAYOUTS):
        raise SettingError(f"Unknown layout {layout!r}. Use one of: {', '.join(LAYOUTS)}.")
    joined: Pairs = []
    for path in paths:
        with open_source(path, encoding) as source:
            source.encoding_remedy = "If that is wrong, pass --labels-encoding."
            source.problems.skip_bad = None
            pairs = _pairs(source, layout, sheet)
        known = {key_of(name) for name, _ in joined if name}
        if new := [name for name, _ in pairs if known and name and key_of(name) not in known]:
            logger.warning("%s adds the labels %s.", source.name, ", ".join(map(repr, new)))
        joined = _merged(joined + pairs)
    return as_labels(joined)


def _pairs(source: Source, layout: str | None, sheet: str | None) -> Pairs:
    if is_workbook(source) or not (source.ending == ".json" or looks_like_json(source.first_line)):
        table = [row for row in _table(source, sheet) if not "".join(row).startswith(_CODE_FENCE)]
        content: Any = None
    else:
        table, content = [], _json(source)
    try:
        pairs = _of_table(table, layout) if content is None else _of_json(content)
        return list(as_labels(pairs).items())
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from None


def _table(source: Source, sheet: str | None) -> Table:
    is_list = source.ending == ".txt" and "\t" not in source.first_line
    if is_list and not header_separator(source.first_line, _is_header):
        return [[line.strip()] for _, line in source.lines()]
    rows = read_rows(source, is_header=_is_header, sheet=sheet)
    cleaned = unguard if source.unit == "line" else str
    return [[cleaned(str(cell)).strip() for cell in cells] for _, cells in rows]


def _is_header(cells: list[Any]) -> bool:
    names = [name for name in map(plain_name, cells) if name]
    return bool({*names} & {*_NAME_COLUMNS}) and (len(names) <= 2 or bool(_text_columns(names)))


def _text_columns(names: list[str]) -> list[int]:
    usual = find_column(names, "text")
    if "reason" in names and usual:  # The other columns of `tag`'s output are the post's own.
        return [names.index("text" if "text" in names else usual)]
    return [at for at, name in enumerate(names) if name == usual or _TEXT_COLUMN.match(name)]


def _of_table(table: Table, layout: str | None) -> Pairs:
    if table and layout != "columns" and _is_header(table[0]):
        return _under_header(table[0], table[1:])
    if not any(any(row[1:]) for row in table):
        return [(name, rest) for name, _, rest in (row[0].partition(": ") for row in table)]
    columns = [list(cells) for cells in zip_longest(*table, fillvalue="") if any(cells)]
    if (layout or _layout(columns)) == "columns":
        return [(cells[0], cells[1:]) for cells in columns]
    return _merged([(cells[0], cells[1:]) for cells in zip(*columns, strict=True)])


def _layout(columns: Table) -> str:
    """Names are shorter than descriptions and examples, and there is one above or beside each."""
    across, down = [cells[0] for cells in columns[1:]], columns[0][1:]
    if not down:
        return "columns"
    top, side = (mean([len(c.split()) for c in cells if c] or [0]) for cells in (across, down))
    if all(across) and (1.5 * top <= side or not all(down)):
        return "columns"
    if all(down) and top and (1.5 * side <= top or len({*columns[0]}) < len(columns[0])):
        return "rows"
    raise InputError(
        "It is not clear whether the labels' names are the first row or the first column. Add a "
        "header such as label,text or pass --labels-layout rows or columns."
    )


def _under_header(header: list[str], rows: list[list[Any]]) -> Pairs:
    names = list(map(plain_name, header))
    at = next(names.index(name) for name in _NAME_COLUMNS if name in names)
    places = _text_columns(names) or [n for n, name in enumerate(names) if name and n != at]
    is_output = {"score", "reason"} <= {*names}
    pairs: Pairs = []
    described: set[str] = set()
    for row in rows:
        if row == header:
            continue
        if any(row[len(header) :]):
            raise InputError(
                f"The row of {row[at]!r:.60} has more cells than the header. Put quotes around a "
                "cell that holds the separator."
            )
        cells = row + [""] * len(header)
        name = "" if cells[at] is None else str(cells[at]).strip()
        texts = [text for place in places for text in _texts(cells[place], names[place], name)]
        if is_output:
            pairs += [(each.strip() or None, texts) for each in name.split(JOINER.strip())]
        elif name:
            if not places or any(cells[n] for n in places if names[n] == "description"):
                if key_of(name) in described:
                    logger.warning("The label %r is given twice, so its rows are joined.", name)
                described.add(key_of(name))
            pairs.append((name, texts))
        elif texts and pairs and names[places[0]] != "text":  # A name may head several rows.
            pairs.append((pairs[-1][0], texts))
    return _merged(pairs) if places else pairs


def _texts(cell: Any, column: str, name: str) -> list[str]:
    """A column such as "examples" has several in a cell, on their own lines or between bars."""
    is_list = isinstance(cell, str) and column.endswith("s")
    return texts_in(_SEVERAL.split(cell) if is_list else cell, name)


def _merged(pairs: Pairs) -> Pairs:
    merged: dict[str | None, tuple[Any, list[str]]] = {}
    for name, texts in pairs:
        merged.setdefault(name and key_of(name), (name, []))[1].extend(texts)
    return list(merged.values())


def _json(source: Source) -> Any:
    text = "".join(line for _, line in source.raw_lines())
    try:
        if fault := source.fault(text):
            raise ValueError(fault)
        values = list(_json_values(text.strip()))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source.name} cannot be read as JSON: {error}") from None
    return values[0] if len(values) == 1 else values


def _json_values(text: str) -> Iterator[Any]:
    """One value, or one on each line."""
    decoder, at = json.JSONDecoder(object_pairs_hook=_without_repeats), 0
    while at < len(text):
        value, at = decoder.raw_decode(text, at)
        yield value
        while text[at : at + 1].isspace():
            at += 1


def _without_repeats(members: Pairs) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in members:
        if key in found:
            raise ValueError(f"{key!r} is given twice. Keep one of the two.")
        found[key] = value
    return found


def _of_json(content: Any) -> Pairs:
    if isinstance(content, dict):
        if [*map(plain_name, content)] in (["labels"], ["categories"]):
            return _of_json(*content.values())
        if not (len(content) > 1 and _is_header([*content]) and _text_columns([*content])):
            return list(content.items())
    items = content if isinstance(content, list) else [content]
    records = [item if isinstance(item, dict) else {"label": item} for item in items]
    header = list({key: None for record in records for key in record})
    if records and not _is_header(header):
        raise InputError('No field names the label. Write {"label": "...", "text": "..."}.')
    return _under_header(header, [[*map(each.get, header)] for each in records]) if header else []
