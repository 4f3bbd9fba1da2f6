"""The interface of every measure, and the one place where its guarantees are kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import eq, gt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.errors import InputError
from spacy_msa.garbage import collector_paused
from spacy_msa.measures.explanation import Explanation, Reason
from spacy_msa.measures.pairs import Pairs
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch, Reading
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import reader_for

Scores = NDArray[np.float64]

BATCH_PAIRS = 2048


class Measure(ABC):
    """Scores how alike two texts are. Get one from `load_measure`.

    A score is a finite float in [0, 1], is symmetric, and depends only on its pair. Equal
    non-blank texts score 1; otherwise a text without words scores 0. A text is a string, a Doc,
    or a `Post`, which may say what language it is in.

    Args:
        normalize: False leaves the texts as they are.
        normalizer: The `Normalizer` to read the texts with.
        language: A code such as "de" for all texts. By default each text's own is detected.

    Example:
        >>> from spacy_msa import load_measure
        >>> measure = load_measure("hybrid")
        >>> measure.score("see u tmrw", "See you tomorrow!")
        1.0
    """

    def __init__(
        self,
        *,
        normalize: bool = True,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        self._reader = reader_for(normalize, normalizer, language)

    def score(self, a: Any, b: Any) -> float:
        """Score one pair.

        Args:
            a: A text.
            b: Another.

        Returns:
            How alike they are, from 0 to 1.
        """
        return float(self.score_pairs([a], [b])[0])

    def score_pairs(self, left: Iterable[Any], right: Iterable[Any]) -> Scores:
        """Score many pairs, far more quickly than a loop over `score`.

        Args:
            left: The first text of each pair.
            right: The second text of each pair.

        Returns:
            A NumPy array with a score for each pair.
        """
        if isinstance(left, str | Post) or isinstance(right, str | Post):
            raise InputError("score_pairs takes two lists of texts. For one pair, use score.")
        left, right = (
            list(self._reader.batch(side) if isinstance(side, Batch) else side)
            for side in (left, right)
        )
        if len(left) != len(right):
            raise InputError(
                f"There are {len(left)} texts on the left and {len(right)} on the right. "
                "Pass two lists of the same length."
            )
        scores = np.empty(len(left))
        with collector_paused():
            for start in range(0, len(left), BATCH_PAIRS):
                part = slice(start, start + BATCH_PAIRS)
                scores[part] = self._scores(self._read(left[part], right[part]))
        return scores

    def explain(self, a: Any, b: Any) -> Explanation:
        """Score one pair, and say why.

        Args:
            a: A text.
            b: Another.

        Returns:
            The score and its reasons.
        """
        pair = self._read([a], [b])
        score = float(self._scores(pair)[0])
        reasons = tuple(self._reasons(pair)) if pair.lengths.all() else ()
        rest = score - sum(reason.contribution for reason in Explanation(score, reasons).parts)
        if eq(*pair.whole.texts) and rest > 1e-6:
            reasons += (Reason("equal", "the texts are the same", rest),)
        return Explanation(score, tuple(sorted(reasons, key=lambda r: -abs(r.contribution))))

    def _read(self, left: Sequence[Any], right: Sequence[Any]) -> Pairs:
        """Readings, from a job that has read its posts already, are taken as they are."""
        posts = list(chain.from_iterable(zip(left, right, strict=True)))
        if all(type(post) is Reading for post in posts):
            return Pairs.of(posts)
        return Pairs(self._reader.batch(posts))

    def _scores(self, pairs: Pairs) -> Scores:
        left, right = pairs.whole.texts[::2], pairs.whole.texts[1::2]
        are_equal = np.fromiter(map(eq, left, right), bool)
        scores = (are_equal & np.fromiter(map(str.strip, left), bool)).astype(np.float64)
        if len(chosen := np.flatnonzero(~are_equal & pairs.lengths.all(axis=0))):
            # One order for both directions makes the symmetry exact, rounding included.
            swapped = np.fromiter(map(gt, left, right), bool)[chosen]
            scores[chosen] = self._compare(pairs.take(chosen, swapped)).clip(0, 1)
        return scores

    @abstractmethod
    def _compare(self, pairs: Pairs) -> Scores:
        """A finite score for each pair of different texts that both have words."""

    @abstractmethod
    def _reasons(self, pair: Pairs) -> Iterable[Reason]:
        """What makes up the score of two texts that both have words."""
