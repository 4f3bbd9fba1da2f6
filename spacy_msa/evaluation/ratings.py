"""Ratings as people write them: numbers, yes and no, or PIT-2015's votes."""

import math
import re
from collections.abc import Iterable

import numpy as np

from spacy_msa.errors import InputError, SettingError
from spacy_msa.evaluation.pairs import Values

BLANKS = {"", "-", "na", "n/a", "#n/a", "nan", "none", "null", "?"}
ANSWERS = {"yes": 1.0, "y": 1.0, "true": 1.0, "no": 0.0, "n": 0.0, "false": 0.0}
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
VOTES = re.compile(r"\((\d), ?\d\)")
USUAL_SCALES = ((0.0, 1.0), (0.0, 5.0), (0.0, 10.0), (0.0, 100.0), (-1.0, 1.0))


def parse_rating(cell: str) -> float | None:
    """The cell's value: NaN if it is blank, and None if it is not a rating."""
    cell = cell.strip().lower().replace("−", "-")
    if cell in BLANKS:
        return math.nan
    if votes := VOTES.fullmatch(cell):
        return float(votes[1])
    if len(cell) < 40 and NUMBER.fullmatch(cell):
        # No scale runs into the thousands, so a comma is a decimal comma.
        value = float(cell.replace(",", "."))
        return value if math.isfinite(value) else None
    return ANSWERS.get(cell)


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in BLANKS


def is_rating(cell: str) -> bool:
    return not is_blank(cell) and parse_rating(cell) is not None


def parse_ratings(cells: Iterable[tuple[int, str]], source: object) -> Values:
    """Read (line number, cell) pairs. Blank cells give NaN."""
    values = []
    for line, cell in cells:
        if (value := parse_rating(cell)) is None:
            raise InputError(
                f"{source}, line {line}: {cell[:60]!r} is not a number, yes or no. "
                "Correct it, or leave it blank."
            )
        values.append(value)
    return np.array(values, dtype=float)


def usual_scale(ratings: Values) -> tuple[float, float]:
    """The first of the usual scales that holds the ratings, or else their own range."""
    low, high = float(ratings.min()), float(ratings.max())
    own = (min(low, 0.0), max(high, 1.0))
    return next((scale for scale in USUAL_SCALES if scale[0] <= low and high <= scale[1]), own)


def check_scale(scale: tuple[float, float], ratings: Values, source: object) -> None:
    low, high = scale
    if not (math.isfinite(high - low) and low < high):
        raise SettingError(f"The scale {low:g} to {high:g} is empty. Give the lowest rating first.")
    if ratings.min() < low or ratings.max() > high:
        raise InputError(
            f"{source} has ratings from {ratings.min():g} to {ratings.max():g}, outside the scale "
            f"{low:g} to {high:g}. Correct the ratings or --scale."
        )
