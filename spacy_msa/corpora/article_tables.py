"""Articles from JSON Lines, tables, Parquet and WikiExtractor's output."""

import html
import re
from collections.abc import Iterable, Iterator, Set
from typing import Any

from spacy_msa.corpora.article import Article, tidy_title, tidy_titles
from spacy_msa.corpora.name_fields import MARKS_OF_NAMES, name_fields
from spacy_msa.corpora.prose import from_extract
from spacy_msa.errors import InputError
from spacy_msa.io.formulas import unguard
from spacy_msa.io.json_records import read_json
from spacy_msa.io.parquet import read_parquet
from spacy_msa.io.sources import Source
from spacy_msa.io.tables import read_rows

_DOCUMENT = re.compile(r'<doc [^<]*?title="(.*)">\s*$')
_WIKI_ADDRESS = re.compile(r"\.wikipedia\.org/|/wiki\?curid=")


def from_json(source: Source) -> Iterator[Article | None]:
    return (_article(source, line, record) for line, record in read_json(source))


def from_table(source: Source) -> Iterator[Article | None]:
    """A cell holds a list as titles with "|" between them, which no Wikipedia title contains."""
    rows = read_rows(source, is_header=_is_header)
    line, header = next(rows, (1, []))
    if not _is_header(header):
        raise InputError(
            f"{source.name} has no articles with a title and a text. Pass a MediaWiki dump, JSON "
            "Lines or a table with those two fields, WikiExtractor's output or a Parquet file. A "
            "table of names needs a column called name."
        )
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise source.error(line, "The row has more cells than the header. Quote its text.")
        texts = [unguard("" if cell is None else str(cell)) for cell in cells]
        yield _article(source, line, dict(zip(header, texts, strict=False)))


def from_parquet(source: Source) -> Iterator[Article | None]:
    return (_article(source, row, record) for row, record in read_parquet(source))


def from_wikiextractor(source: Source) -> Iterator[Article | None]:
    title, number = None, 0
    lines: list[str] = []
    for number, line in source.lines():  # noqa: B007
        if title is None and (opening := _DOCUMENT.match(line)):
            title, lines = tidy_title(html.unescape(opening[1])), []
        elif title is not None and line.strip() == "</doc>":
            yield from_extract(title, "\n".join(lines))
            title = None
        elif title is not None:
            lines.append(line)
    if title is not None:
        raise source.error(number, f"The file is cut short in {title!r}. Extract or copy it again.")


def _key(name: object) -> str:
    return re.sub(r"[\s_-]+", "", str(name).lower())


def _is_header(cells: Iterable[Any]) -> bool:
    keys = set(map(_key, cells))
    return {"title", "text"} <= keys or _is_name(keys)


def _is_name(keys: Set[str]) -> bool:
    """Whether a record with these keys is a name, which needs no text."""
    is_marked = not MARKS_OF_NAMES.isdisjoint(keys)
    return is_marked if "title" in keys else "name" in keys


def _article(source: Source, line: int, record: Any) -> Article | None:
    if not isinstance(record, dict):
        raise source.error(line, 'This is no object. Write {"title": "...", "text": "..."}.')
    fields = {_key(name): value for name, value in record.items()}
    title, text = fields.get("title", fields.get("name")), fields.get("text")
    if is_name := _is_name(fields.keys()):
        text = text or ""
    if type(title) is int:
        title = str(title)
    if not (isinstance(title, str) and title.strip()):
        raise source.error(line, 'The article has no "title". Give it a string, or remove it.')
    if not isinstance(text, str):
        raise source.error(line, 'The article has no "text". Give it a string, or remove it.')
    title, text = tidy_title(_encodable(title)), _encodable(text)
    try:
        named = name_fields(fields) if is_name else {}
    except ValueError as error:
        raise source.error(line, str(error)) from None
    if not is_name and "seealso" not in fields and _WIKI_ADDRESS.search(str(fields.get("url"))):
        return from_extract(title, text)
    try:
        see_also, links = _titles(fields.get("seealso")) or (), _titles(fields.get("links"))
        return Article(title, text, see_also, links, **named)
    except TypeError:
        raise source.error(line, '"see_also" and "links" must be lists of titles.') from None


def _titles(value: Any) -> tuple[str, ...] | None:
    if isinstance(value, str):
        value = value.split("|")
    if value is not None and not (isinstance(value, list) and set(map(type, value)) <= {str}):
        raise TypeError
    return None if value is None else tidy_titles(map(_encodable, value))


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()
