"""Pairs of texts with a rating of how alike they are."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

YES, NO, DEBATABLE = 1, 0, -1
ALIKE_SHARE = 0.8  # On a scale from 0 to 5, a 4 is "mostly equivalent".


@dataclass(frozen=True)
class RatedPairs:
    """A rated set. Every list and array has one entry per pair.

    `labels` is YES, NO or DEBATABLE where the set says which pairs are paraphrases. Pairs in one of
    the `groups` are not independent, so a split for validation keeps them together. `scores` holds
    the columns of ready-made scores that were asked for. Nothing is to be fitted on a `report_only`
    set. `unrated` counts the pairs that were left out because their rating is blank.
    """

    name: str
    left: list[str]
    right: list[str]
    ratings: Values
    scale: tuple[float, float]
    scale_is_assumed: bool = False
    labels: NDArray[np.int64] | None = None
    groups: list[str] | None = None
    scores: Mapping[str, Values] = field(default_factory=dict)
    report_only: bool = False
    unrated: int = 0

    def __len__(self) -> int:
        return len(self.ratings)

    @property
    def alike_from(self) -> float:
        """The rating from which a pair counts as alike, where the set does not say which do."""
        return round(self.scale[0] + ALIKE_SHARE * (self.scale[1] - self.scale[0]), 6)

    @property
    def verdicts(self) -> NDArray[np.int64]:
        is_alike = self.ratings >= self.alike_from
        return np.where(is_alike, YES, NO) if self.labels is None else self.labels

    @property
    def unit_ratings(self) -> Values:
        """The ratings from 0 to 1, as scores are."""
        low, high = self.scale
        return (self.ratings - low) / (high - low)
