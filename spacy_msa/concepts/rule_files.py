"""The rule table as TSV, for users to read and to write."""

from array import array
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.concepts.mining import RULE, Rules
from spacy_msa.corpora.article import tidy_title
from spacy_msa.errors import InputError
from spacy_msa.io.formulas import guard, tsv_line, unguard
from spacy_msa.io.sources import Source, open_source
from spacy_msa.io.storage import PathLike, replacing
from spacy_msa.io.tables import read_rows

COLUMNS = ("antecedent", "consequent", "support", "confidence")

Row = tuple[str, str, int, float]


def export_rules(path: PathLike, arrays: tuple[NDArray, ...], title: Callable[[int], str]) -> None:
    starts, *columns = arrays
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.write(tsv_line(COLUMNS, "\n"))
        for concept in np.flatnonzero(np.diff(starts)).tolist():
            antecedent = guard(title(concept))
            rules = (column[starts[concept] : starts[concept + 1]].tolist() for column in columns)
            file.writelines(
                tsv_line([antecedent, guard(title(other)), str(support), f"{confidence:.9g}"], "\n")
                for other, support, confidence in zip(*rules, strict=True)
            )


def read_rules(path: PathLike, encoding: str | None) -> Iterator[Row]:
    """Without a column for the support or the confidence, it is 1."""
    with open_source(path, encoding) as source:
        rows = read_rows(source, is_header=_is_header)
        _, header = next(rows, (0, []))
        if not _is_header(header):
            raise InputError(
                f"{source.name} is no rule table. Give it a header with the columns "
                f"{', '.join(COLUMNS)}; the last two may be left out."
            )
        for line, cells in rows:
            if any(cells[len(header) :]):
                raise source.error(line, "The row has more cells than the header. Mend it.")
            texts = ["" if cell is None else tidy_title(unguard(str(cell))) for cell in cells]
            yield _rule(source, line, dict(zip_longest(_names(header), texts, fillvalue="")))


def number_rules(rows: Iterator[Row], number: Callable[[str], int]) -> Rules:
    """Turn titles into concepts. Of two rules between the same concepts, the first stays."""
    values = array("d")
    for antecedent, consequent, support, confidence in rows:
        if antecedent != consequent:
            values.extend((number(antecedent), number(consequent), support, confidence))
    rules = np.empty(len(values) // len(COLUMNS), RULE)
    for place, name in enumerate(COLUMNS):
        rules[name] = np.frombuffer(values)[place :: len(COLUMNS)]
    pairs = rules["antecedent"].astype(np.int64) << 32 | rules["consequent"]
    return rules[np.unique(pairs, return_index=True)[1]]


def _names(cells: list[Any]) -> list[str]:
    """mlxtend and others put the first two in the plural."""
    return [str(cell).strip().lower().removesuffix("s") for cell in cells]


def _is_header(cells: list[Any]) -> bool:
    return set(COLUMNS[:2]) <= set(_names(cells))


def _rule(source: Source, line: int, cells: dict[str, str]) -> Row:
    antecedent, consequent, support, confidence = (cells.get(name, "1") for name in COLUMNS)
    if not (antecedent and consequent):
        raise source.error(line, "A rule needs two titles. Add the other, or remove the row.")
    count = support.removesuffix(".0")
    if not (count.isdecimal() and len(count) < 10 and int(count)):
        raise source.error(
            line, f"The support is {support!r}. Use a count of 1 or more, in digits."
        )
    try:
        share = float(confidence.replace(",", ".").removesuffix("%"))
    except ValueError:
        share = 0
    share /= 100 if confidence.endswith("%") else 1
    if not 1e-9 <= share <= 1:
        raise source.error(line, f"The confidence is {confidence!r}. Use one above 0 and up to 1.")
    return antecedent, consequent, int(count), share
