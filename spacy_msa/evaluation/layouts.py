"""Work out which columns of a file hold the two texts, the rating and the group."""

import re
from collections.abc import Collection, Sequence
from itertools import permutations
from typing import NamedTuple

from spacy_msa.errors import InputError
from spacy_msa.evaluation.ratings import is_rating
from spacy_msa.evaluation.sheet import Sheet

RATING_NAME = re.compile(r".*(rating|score|similarity|relatedness|label|gold|duplicate).*|sim")
UNUSED_NAME = re.compile(
    r"(pair|q|row|post|tweet|text|sentence)?(id|idx|index)[12ab]?|no|unnamed0||.*(time|date)|createdat"
)
ENDINGS = (("1", "2"), ("a", "b"), ("left", "right"))
TAGGED = re.compile(r"\S+(/[^/\s]+){4}(\s|$)")


class Layout(NamedTuple):
    """Column numbers, from 0. `kind` names the public layouts that have rules of their own."""

    left: int
    right: int
    rating: int | None
    group: int | None = None
    kind: str = ""


def public_layout(sheet: Sheet) -> Layout | None:
    """The layouts of PIT-2015 and the STS benchmark, which have no header."""
    cells = sheet.rows[0].cells
    if sheet.header:
        return None
    if len(cells) in (6, 7) and all(TAGGED.match(cell) for cell in cells[-2:]):
        if not is_rating(cells[-3]):
            return Layout(2, 3, None, group=1, kind="pit")
        rating = len(cells) - 3
        return Layout(rating - 2, rating - 1, rating, group=rating - 3, kind="pit")
    if len(cells) >= 7 and cells[0].startswith("main-") and cells[3].isdigit():
        return Layout(5, 6, 4, group=1, kind="sts")
    return None


def text_columns(sheet: Sheet, taken: Collection[int | None]) -> Sequence[int]:
    """The only two columns of text, or the two whose names pair up, as "text1" and "text2" do."""
    texts = [column for column in free_columns(sheet, taken) if not sheet.holds_ratings(column)]
    if len(texts) == 2:
        return texts
    paired = [
        (a, b)
        for a, b in permutations(texts if sheet.header else (), 2)
        if _pair_up(sheet.key(a), sheet.key(b))
    ]
    if len(paired) != 1:
        raise InputError(
            f"Cannot tell which two columns of {sheet.path} hold the texts. It has "
            f"{sheet.describe()}. Name them with --text-columns."
        )
    return paired[0]


def rating_column(sheet: Sheet, taken: Collection[int | None]) -> int | None:
    """The only column of numbers, or the only one that is named like a rating."""
    free = free_columns(sheet, taken)
    numbers = [column for column in free if sheet.holds_ratings(column)]
    named = [column for column in free if sheet.header and RATING_NAME.fullmatch(sheet.key(column))]
    candidates = [column for column in named if column in numbers] or named or numbers
    if len(candidates) > 1:
        raise InputError(
            f"{sheet.path} has ratings in {sheet.describe(candidates)}. Choose one with "
            "--rating-column, or name the others with --scores."
        )
    return candidates[0] if candidates else None


def free_columns(sheet: Sheet, taken: Collection[int | None]) -> list[int]:
    """The columns that have no role yet, and are not ids, times or empty and nameless."""
    return [
        column
        for column in range(sheet.width)
        if column not in taken
        and (
            not UNUSED_NAME.fullmatch(sheet.key(column))
            if sheet.header
            else any(map(str.strip, sheet.cells(column)))
        )
    ]


def _pair_up(first: str, second: str) -> bool:
    return any(
        (first.endswith(a) and second == first.removesuffix(a) + b)
        or (first.startswith(a) and second == b + first.removeprefix(a))
        for a, b in ENDINGS
    )
