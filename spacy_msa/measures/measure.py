"""The interface of every measure, and the one place where its guarantees are kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.errors import InputError
from spacy_msa.garbage import collector_paused
from spacy_msa.measures.explanation import Explanation, Reason
from spacy_msa.normalization.normalizer import Normalizer, as_normalizer
from spacy_msa.normalization.pieces import Piece

Scores = NDArray[np.float64]

BATCH_PAIRS = 8192


class Text(NamedTuple):
    """A post as measures see it."""

    raw: str
    pieces: tuple[Piece, ...]


class Measure(ABC):
    """Scores how alike two texts are.

    A score is a finite float in [0, 1], is symmetric, and depends only on its pair. Equal
    non-blank texts score 1; otherwise a text with no features scores 0.
    """

    def __init__(self, *, normalize: bool | Normalizer = True) -> None:
        self._normalizer = as_normalizer(normalize)

    def score(self, a: str, b: str) -> float:
        return float(self.score_pairs([a], [b])[0])

    def score_pairs(self, left: Iterable[str], right: Iterable[str]) -> Scores:
        """Score each text on the left against the one in the same place on the right."""
        if isinstance(left, str) or isinstance(right, str):
            raise InputError("score_pairs takes two lists of texts. For one pair, use score.")
        left, right = list(left), list(right)
        if len(left) != len(right):
            raise InputError(
                f"There are {len(left)} texts on the left and {len(right)} on the right. "
                "Pass two lists of the same length."
            )
        scores = np.empty(len(left))
        for start in range(0, len(left), BATCH_PAIRS):
            batch = slice(start, start + BATCH_PAIRS)
            with collector_paused():
                sides = (list(map(self._read, side[batch])) for side in (left, right))
                scores[batch] = self._score_texts(*sides)
        return scores

    def explain(self, a: str, b: str) -> Explanation:
        return self._explain_texts(self._read(a), self._read(b))

    def _read(self, raw: str) -> Text:
        return Text(raw, tuple(self._normalizer.pieces(raw)))

    def _score_texts(self, left: Sequence[Text], right: Sequence[Text]) -> Scores:
        """Score texts that are already cut into pieces: the way in for the rest of the engine."""
        scores = np.zeros(len(left))
        places, pairs = [], []
        for place, (a, b) in enumerate(zip(left, right, strict=True)):
            if a.raw == b.raw:
                scores[place] = bool(a.raw.strip())
            elif has_words(a) and has_words(b):
                places.append(place)
                # One order for both directions makes the symmetry exact, rounding included.
                pairs.append((a, b) if a.raw < b.raw else (b, a))
        if pairs:
            scores[places] = np.clip(self._compare(*zip(*pairs, strict=True)), 0, 1)
        return scores

    def _explain_texts(self, a: Text, b: Text) -> Explanation:
        score = float(self._score_texts([a], [b])[0])
        comparable = has_words(a) and has_words(b)
        reasons = list(self._reasons(a, b)) if comparable else []
        if a.raw == b.raw and score:
            rest = 1 - float(self._compare([a], [b])[0]) if comparable else 1.0
            reasons.append(Reason("equal", "the texts are the same", max(rest, 0.0)))
        reasons.sort(key=lambda reason: -abs(reason.contribution))
        return Explanation(score, tuple(reasons))

    @abstractmethod
    def _compare(self, left: Sequence[Text], right: Sequence[Text]) -> Scores:
        """A finite score for each pair of different texts that both have words."""

    @abstractmethod
    def _reasons(self, a: Text, b: Text) -> Iterable[Reason]:
        """What makes up the score of two texts that both have words."""


def has_words(text: Text) -> bool:
    return any(piece.words for piece in text.pieces)
