"""Precision and recall when a score at or above a threshold means "yes"."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context, Decimal

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score, precision_recall_curve

from spacy_msa.evaluation.pairs import DEBATABLE, NO, YES, Values

STEPS = np.arange(1, 20) / 20


@dataclass(frozen=True)
class Cut:
    threshold: float
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Thresholds:
    """`at_precision` has the best recall at the precision asked for, or is None if none reaches it.

    `curve` has a cut for each step of 0.05 that some score reaches. For scores that are not within
    0 to 1, it has one for each twentieth of their range.
    """

    average_precision: float
    best_f1: Cut
    at_precision: Cut | None
    curve: tuple[Cut, ...]


def thresholds(scores: Values, labels: NDArray[np.int64], precision: float) -> Thresholds | None:
    """None unless the labels hold both a yes and a no. Debatable pairs are left out."""
    if not {YES, NO} <= set(labels):
        return None
    scores, labels = scores[labels != DEBATABLE], labels[labels != DEBATABLE]
    precisions, recalls, points = precision_recall_curve(labels, scores)
    precisions, recalls = precisions[:-1], recalls[:-1]
    f1s = 2 * precisions * recalls / np.maximum(precisions + recalls, np.finfo(float).tiny)

    def cut(threshold: float) -> Cut:
        place = np.searchsorted(points, threshold)
        return Cut(*map(float, (threshold, precisions[place], recalls[place], f1s[place])))

    low, high = points[0], points[-1]
    steps = STEPS if low >= 0 and high <= 1 else low + STEPS * (high - low)
    enough = np.flatnonzero(precisions >= precision)
    # Of the thresholds with the same recall, the highest lets in the fewest wrong pairs.
    best = enough[recalls[enough] == recalls[enough].max(initial=0)]
    return Thresholds(
        average_precision=float(average_precision_score(labels, scores)),
        best_f1=cut(_shortest(points, f1s.argmax())),
        at_precision=cut(_shortest(points, best[-1])) if len(best) else None,
        curve=tuple(cut(step) for step in steps if step <= high),
    )


def _shortest(points: Values, place: int) -> float:
    """The threshold with the fewest digits that accepts the same scores as `points[place]`."""
    point = Decimal(str(points[place]))
    below = points[place - 1] if place else -np.inf
    floors = (float(Context(digits, ROUND_FLOOR).plus(point)) for digits in range(2, 18))
    return next(floor for floor in floors if floor > below)
