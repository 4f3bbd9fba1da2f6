"""Read a user's table of words and what they mean."""

from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.io.sources import open_source
from spacy_msa.io.storage import PathLike
from spacy_msa.io.tables import read_rows
from spacy_msa.posts.columns import plain_name

_WORD_COLUMNS = (
    *("word", "slang", "term", "abbreviation", "abbr", "acronym", "original", "from"),
    *("short", "shortform", "before", "old", "find", "wrong", "source", "key"),
)
_TEXT_COLUMNS = (
    *("replacement", "meaning", "expansion", "normalized", "normalised", "text", "to"),
    *("long", "longform", "fullform", "after", "new", "replace", "replacewith", "right"),
    *("correct", "target", "value", "definition"),
)


def read_replacements(path: PathLike) -> dict[str, str]:
    """Two columns, or any number under a header such as "word,replacement"."""
    with open_source(path) as source:
        source.encoding_remedy = "save the file as UTF-8"
        # Below a row of two cells, a row such as "old,new" is one more replacement.
        rows = list(read_rows(source, is_header=_is_header, is_sure=lambda cells: False))
    columns = _columns(rows[0][1]) if rows else None
    word, text = columns or (0, 1)
    table = {}
    for line, row in rows[bool(columns) :]:
        cells = [str(cell).strip() for cell in row]
        width = len(rows[0][1]) if columns else 2
        if len(cells) <= max(word, text) or any(cells[width:]) or len(cells[word].split()) != 1:
            raise source.error(
                line, "Expected one word and its replacement, such as: gm,good morning"
            )
        table[cells[word]] = cells[text]
    if not table:
        raise InputError(f"{path} is empty. Write a word and its replacement on each line.")
    return table


def _is_header(cells: list[Any]) -> bool:
    return _columns(cells) is not None


def _columns(header: list[Any]) -> tuple[int, int] | None:
    names = list(map(plain_name, header))
    word, text = (
        [place for place, name in enumerate(names) if name in usual]
        for usual in (_WORD_COLUMNS, _TEXT_COLUMNS)
    )
    return (word[0], text[0]) if word and text else None
