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
from spacy_msa.posts.columns import plain_name
from spacy_msa.tagging.label_columns import (
    is_exclusion,
    is_header,
    is_labelled_text,
    is_sure_header,
    is_text_heading,
    label_columns,
)
from spacy_msa.tagging.labels import JOINER, Labels, as_labels, key_of, texts_in

logger = logging.getLogger(__name__)

LAYOUTS = ("rows", "columns")

Pairs = list[tuple[Any, Any]]
Table = list[list[str]]

# Labels that were copied from a chat or a page bring code fences, table rules and bullets.
_MARKUP_ROW = re.compile(r"```.*|[-:]{3,}")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_COLON = re.compile(r":\s")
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
            source.encoding_remedy = "pass --labels-encoding"
            source.problems.skip_bad = None
            pairs = _pairs(source, layout, sheet)
        known = {key_of(name) for name, _ in joined if name}
        if new := [name for name, _ in pairs if known and name and key_of(name) not in known]:
            logger.warning("%s adds the labels %s.", source.name, ", ".join(map(repr, new)))
        joined = _merged(joined + pairs)
    return as_labels(joined)


def _pairs(source: Source, layout: str | None, sheet: str | None) -> Pairs:
    if is_workbook(source) or not (source.ending == ".json" or looks_like_json(source.first_line)):
        table = [row for row in _table(source, sheet) if not _MARKUP_ROW.fullmatch("".join(row))]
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
    if is_list and not header_separator(source.first_line, is_header):
        return [[line.strip()] for _, line in source.lines()]
    rows = read_rows(source, is_header=is_header, is_sure=is_sure_header, sheet=sheet)
    cleaned = unguard if source.unit == "line" else str
    return [[cleaned(str(cell)).strip() for cell in cells] for _, cells in rows]


def _of_table(table: Table, layout: str | None) -> Pairs:
    columns = [list(cells) for cells in zip_longest(*table, fillvalue="") if any(cells)]
    if layout != "rows" and len(columns) > 1 and _heads_rows(columns[0]):
        return _under_header(columns[0], columns[1:])
    if table and layout != "columns" and is_header(table[0]):
        return _under_header(table[0], table[1:])
    if not any(any(row[1:]) for row in table):
        lines = (_COLON.split(_BULLET.sub("", row[0]), maxsplit=1) for row in table)
        return [(name, rest) for name, *rest in lines]
    if (layout or _layout(columns)) == "columns":
        return [(cells[0], cells[1:]) for cells in columns]
    return _merged([(cells[0], cells[1:]) for cells in zip(*columns, strict=True)])


def _heads_rows(column: list[str]) -> bool:
    """Whether the headings run down the side, as in "Label", "Description", "Example"."""
    return len(column) > 1 and all(map(is_text_heading, column[1:]))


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
    rows = [row + [""] * (len(header) - len(row)) for row in rows if row != header]
    at, places, unused = label_columns(header, rows)
    _say_unused([header[place] for place in unused])
    is_output = {"score", "reason"} <= {*names}
    pairs: Pairs = []
    described: set[str] = set()
    for cells in rows:
        if any(cells[len(header) :]):
            raise InputError(
                f"The row of {cells[at]!r:.60} has more cells than the header. Put quotes around a "
                "cell that holds the separator."
            )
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


def _say_unused(headings: list[str]) -> None:
    if headings := [heading for heading in headings if heading]:
        logger.warning(
            "The tagger leaves out the labels' %s. It uses only what a label is about, under a "
            "heading such as description or examples.",
            ", ".join(map(repr, headings)),
        )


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
        if not is_labelled_text([*content]):
            return _without_exclusions(content)
    items = content if isinstance(content, list) else [content]
    records = [item if isinstance(item, dict) else {"label": item} for item in items]
    header = list({key: None for record in records for key in record})
    if records and not is_header(header):
        raise InputError('No field names the label. Write {"label": "...", "text": "..."}.')
    return _under_header(header, [[*map(each.get, header)] for each in records]) if header else []


def _without_exclusions(labels: dict[str, Any]) -> Pairs:
    """A label's texts may be an object, such as {"include": ..., "exclude": ...}."""
    objects = [texts for texts in labels.values() if isinstance(texts, dict)]
    unused = {key: None for texts in objects for key in texts if is_exclusion(key)}
    _say_unused([*unused])
    return [
        (name, [texts[key] for key in texts if key not in unused])
        if isinstance(texts, dict)
        else (name, texts)
        for name, texts in labels.items()
    ]
