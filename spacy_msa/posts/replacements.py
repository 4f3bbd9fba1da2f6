"""Read a user's table of words and what they mean."""

from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.posts.columns import plain_name
from spacy_msa.posts.sources import open_source
from spacy_msa.posts.tables import read_rows
from spacy_msa.storage import PathLike

_WORD_COLUMNS = ("word", "slang", "term", "abbreviation", "original", "from")


def read_replacements(path: PathLike) -> dict[str, str]:
    """Two columns, with or without a header such as "word,replacement"."""
    table = {}
    with open_source(path) as source:
        source.encoding_remedy = "Save the file as UTF-8."
        for place, (line, row) in enumerate(read_rows(source, is_header=_is_header)):
            cells = [str(cell).strip() for cell in row]
            if place == 0 and _is_header(cells):
                continue
            if len(cells) < 2 or any(cells[2:]) or len(cells[0].split()) != 1:
                raise source.error(
                    line, "Expected one word and its replacement, such as: gm,good morning"
                )
            table[cells[0]] = cells[1]
    if not table:
        raise InputError(f"{path} is empty. Write a word and its replacement on each line.")
    return table


def _is_header(cells: list[Any]) -> bool:
    return len(cells) > 1 and plain_name(cells[0]) in _WORD_COLUMNS
