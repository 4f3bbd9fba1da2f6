"""Which column of a table names the labels, and which columns describe them."""

import re
from collections.abc import Sequence
from statistics import mean
from typing import Any, NamedTuple

from spacy_msa.posts.columns import find_column, plain_name

MIN_PROSE_WORDS = 2.5
"""A column under an unknown heading describes the labels if its cells have this many on average."""

_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")


def _words(text: Any) -> frozenset[str]:
    """The words of a heading, in lower case and without a plural's ending."""
    words = (word.lower() for word in _WORD.findall(str(text)))
    return frozenset(word.removesuffix("s") if len(word) > 3 else word for word in words)


# In order of preference, as `plain_name` spells them.
_NAME_COLUMNS = (
    *("label", "labelname", "category", "categoryname", "class", "tag", "topic", "theme"),
    *("labels", "categories", "classes", "tags", "topics", "themes", "name", "names", "code"),
)
_SURE_NAME_COLUMNS = {name for name in _NAME_COLUMNS if name.startswith(("label", "categor"))}
_TEXT_COLUMN = re.compile(r"(label)?(desc|definition|example|sample|keyword)|texts?\d*$")

# The words of a codebook's headings.
_DESCRIBING = _words(
    "description desc definition example sample keyword include included inclusion cover covered "
    "meaning mean scope use apply criteria explanation detail synonym typical quote "
    "beschreibung beispiel beispiele descripción definición ejemplo définition exemple descrizione "
    "definizione esempio esempi descrição definição exemplo beschrijving omschrijving definitie "
    "voorbeeld voorbeelden"
)
_EXCLUDING = _words(
    "exclude excluded excluding exclusion not non don doesn isn dont doesnt never except exception "
    "negative counter counterexample avoid ignore out "
    "ausschluss nicht excluir exclusión exclure escludere exclusão uitsluiten"
)
_LINKING = _words("what it this when to do does t of is the a post text tweet short full and or")
_BOOKKEEPING = _words(
    "id no nr number order colour color count owner coder author date added created updated status "
    "priority note memo remark score reason"
)


class LabelColumns(NamedTuple):
    """Places in the header. `unused` are those that the user might expect to count."""

    name: int
    texts: list[int]
    unused: list[int]


def is_header(cells: Sequence[Any]) -> bool:
    names = [name for name in map(plain_name, cells) if name]
    if {*names} & {*_NAME_COLUMNS} and (len(names) <= 2 or names[0] in _NAME_COLUMNS):
        return True
    return bool({*names} & _SURE_NAME_COLUMNS) or is_labelled_text(cells) or _is_codebook(cells)


def is_sure_header(cells: Sequence[Any]) -> bool:
    """Whether the row is a header even below rows as wide as itself, which may be labels."""
    first = next(filter(None, map(plain_name, cells)), "")
    return first in _SURE_NAME_COLUMNS or is_labelled_text(cells)


def _is_codebook(cells: Sequence[Any]) -> bool:
    """Whether it heads descriptions beside names of any kind, as "Issue,What it covers" does.

    "Price,Scope,Quality" is three labels, so a heading that may be a label must leave one name.
    """
    headings = [cell for cell in cells[1:] if is_text_heading(cell)]
    names = [c for c in cells if _words(c) - _BOOKKEEPING and not is_text_heading(c)]
    is_plain = any(len(_words(c)) > 1 or _TEXT_COLUMN.match(plain_name(c)) for c in headings)
    return bool(headings and names) and (len(names) == 1 or len(headings) > 1 or is_plain)


def is_labelled_text(cells: Sequence[Any]) -> bool:
    """Whether these headings are a usual one for a label and a usual one for its text."""
    names = list(map(plain_name, cells))
    has_text = find_column(names, "text") or any(
        _TEXT_COLUMN.fullmatch(name) or is_text_heading(cell)
        for name, cell in zip(names, cells, strict=True)
    )
    return bool(has_text and {*names} & {*_NAME_COLUMNS})


def is_text_heading(cell: Any) -> bool:
    """Whether it has only a heading's words: "What it covers", but not "examples of cooking"."""
    words = _words(cell)
    return bool(words & _DESCRIBING or "exclude" in words) and not (
        words - _DESCRIBING - _EXCLUDING - _LINKING
    )


def is_exclusion(heading: Any) -> bool:
    """Whether it heads what a label is not about, whose words would draw just those posts."""
    return bool(_words(heading) & _EXCLUDING)


def label_columns(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> LabelColumns:
    """`rows` are at least as wide as the header."""
    names = list(map(plain_name, header))
    filled = [at for at in range(len(header)) if any(row[at] for row in rows)]
    usual = [names.index(name) for name in _NAME_COLUMNS if name in names]
    worded = [
        at for at in filled if _mean_words(rows, at) and not _words(header[at]) & _BOOKKEEPING
    ]
    name = next(iter(usual + [at for at in worded if not is_text_heading(header[at])]), 0)
    others = [at for at in range(len(header)) if at != name and not is_exclusion(header[at])]
    texts = [at for at in others if _TEXT_COLUMN.match(names[at])]

    if post := find_column(names, "text"):  # These are labelled posts, with columns of their own.
        if "reason" in names:
            return LabelColumns(name, [names.index("text" if "text" in names else post)], [])
        texts = sorted({*texts, names.index(post)})
        if len(header) > len(texts) + 1 and not any(map(is_text_heading, header)):
            return LabelColumns(name, texts, [])
    texts += [at for at in others if at in worded and _words(header[at]) & _DESCRIBING]
    unknown = [at for at in others if at in worded and at not in usual]
    texts += [at for at in unknown if not texts or _mean_words(rows, at) >= MIN_PROSE_WORDS]
    texts = sorted({*texts}) or [at for at in others if _mean_words(rows, at) >= MIN_PROSE_WORDS]
    return LabelColumns(name, texts, [at for at in filled if at != name and at not in texts])


def _mean_words(rows: Sequence[Sequence[Any]], at: int) -> float:
    return mean([len(_WORD.findall(str(row[at]))) for row in rows if row[at]] or [0])
