"""The interface of every measure, and the one place where its guarantees are kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from spacy_msa.errors import InputError
from spacy_msa.garbage import collector_paused
from spacy_msa.measures.explanation import Explanation, Reason
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import reader_for

Scores = NDArray[np.float64]

BATCH_PAIRS = 10_000

_words = attrgetter("words")


class Measure(ABC):
    """Scores how alike two texts are. Get one from `load_measure`.

    A score is a finite float in [0, 1], is symmetric, and depends only on its pair. Equal
    non-blank texts score 1; otherwise a text without words scores 0. A text is a string, or a
    `Post`, which may say what language it is in.

    Args:
        normalize: False leaves the texts as they are.
        normalizer: The `Normalizer` to read the texts with. `normalize` takes one too.
        language: A code such as "de" for all texts. By default each text's own is detected.

    Attributes:
        reader: What reads the texts.

    Example:
        >>> from spacy_msa import load_measure
        >>> measure = load_measure("hybrid")
        >>> measure.score("see u tmrw", "See you tomorrow!")
        1.0
    """

    def __init__(
        self,
        *,
        normalize: bool | Normalizer = True,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        self.reader = reader_for(normalize, normalizer, language)

    def score(self, a: str | Post, b: str | Post) -> float:
        """Score one pair.

        Args:
            a: A text.
            b: Another.

        Returns:
            How alike they are, from 0 to 1.
        """
        return float(self.score_pairs([a], [b])[0])

    def score_pairs(self, left: Iterable[str | Post], right: Iterable[str | Post]) -> Scores:
        """Score many pairs, far more quickly than a loop over `score`.

        Args:
            left: The first text of each pair.
            right: The second text of each pair.

        Returns:
            A NumPy array with a score for each pair.
        """
        if isinstance(left, str | Post) or isinstance(right, str | Post):
            raise InputError("score_pairs takes two lists of texts. For one pair, use score.")
        left, right = list(left), list(right)
        if len(left) != len(right):
            raise InputError(
                f"There are {len(left)} texts on the left and {len(right)} on the right. "
                "Pass two lists of the same length."
            )
        scores = np.empty(len(left))
        with collector_paused():
            for start in range(0, len(left), BATCH_PAIRS):
                batch = slice(start, start + BATCH_PAIRS)
                sides = (self._read(side[batch]) for side in (left, right))
                scores[batch] = self.score_readings(*sides)
        return scores

    def explain(self, a: str | Post, b: str | Post) -> Explanation:
        """Score one pair, and say why.

        Args:
            a: A text.
            b: Another.

        Returns:
            The score and its reasons.
        """
        return self.explain_readings(*self._read([a, b]))

    def score_readings(self, left: Sequence[Reading], right: Sequence[Reading]) -> Scores:
        """`score_pairs` for the rest of the engine, which has read its posts already.

        Args:
            left: The reading of each pair's first text.
            right: That of the second.

        Returns:
            A score for each pair.
        """
        scores = np.zeros(len(left))
        places, pairs = [], []
        for place, (a, b) in enumerate(zip(left, right, strict=True)):
            if a.text == b.text:
                scores[place] = bool(a.text.strip())
            elif self._can_compare(a) and self._can_compare(b):
                places.append(place)
                # One order for both directions makes the symmetry exact, rounding included.
                pairs.append((a, b) if a.text < b.text else (b, a))
        if pairs:
            scores[places] = np.clip(self._compare(*zip(*pairs, strict=True)), 0, 1)
        return scores

    def explain_readings(self, a: Reading, b: Reading) -> Explanation:
        """`explain` for the rest of the engine.

        Args:
            a: The reading of a text.
            b: That of another.

        Returns:
            The score and its reasons.
        """
        score = float(self.score_readings([a], [b])[0])
        comparable = self._can_compare(a) and self._can_compare(b)
        reasons = tuple(self._reasons(a, b)) if comparable else ()
        rest = score - sum(reason.contribution for reason in Explanation(score, reasons).parts)
        if a.text == b.text and rest > 1e-6:
            reasons += (Reason("equal", "the texts are the same", rest),)
        return Explanation(score, tuple(sorted(reasons, key=lambda r: -abs(r.contribution))))

    def _read(self, posts: Sequence[str | Post]) -> Sequence[Reading]:
        texts = [post.text if isinstance(post, Post) else post for post in posts]
        declared = [post.language if isinstance(post, Post) else None for post in posts]
        return self.reader.read_many(texts, declared)

    def _can_compare(self, text: Reading) -> bool:
        return any(map(_words, text.pieces))

    @abstractmethod
    def _compare(self, left: Sequence[Reading], right: Sequence[Reading]) -> Scores:
        """A finite score for each pair of different texts that both have words."""

    @abstractmethod
    def _reasons(self, a: Reading, b: Reading) -> Iterable[Reason]:
        """What makes up the score of two texts that both have words."""
