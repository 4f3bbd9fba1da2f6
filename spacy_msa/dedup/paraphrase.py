"""The paraphrase level: whatever the hybrid measure scores highly, unless a fact differs."""

from functools import lru_cache
from typing import Any

from spacy_msa.dedup.conflicts import conflict
from spacy_msa.dedup.index import Index, Kept
from spacy_msa.dedup.judge import Finding, Judge, Text
from spacy_msa.dedup.sketch import Sketch, is_number, sketcher_for
from spacy_msa.reading.reader import Reader

DEFAULT_THRESHOLD = 0.58
CANDIDATES = 20
OVERLAP = 0.5
"""On real posts, a pair's share of common words is seldom below this part of its score."""


class Paraphrases:
    """`options` are the hybrid's."""

    def __init__(
        self, judge: Judge, reader: Reader, threshold: float | None, **options: Any
    ) -> None:
        from spacy_msa.measures.registry import load_measure

        self.threshold = DEFAULT_THRESHOLD if threshold is None else threshold
        self.measure = load_measure("hybrid", normalizer=reader.normalizer, **options)
        self._judge, self._reader = judge, reader
        self._small = set(sketcher_for(reader).sketch("1 2 4").words)  # "One of", "to", "for".

    def candidates(self, sketch: Sketch, index: Index) -> list[Kept]:
        """Those that share enough words, and have each number that this post gives."""
        numbers = set(filter(is_number, sketch.words)) - self._small
        close = index.sharing_words(sketch, OVERLAP * self.threshold, CANDIDATES)
        return [kept for kept in close if numbers.issubset(kept.words)]

    def best(self, post: Text, candidates: list[Kept]) -> tuple[Kept, Finding] | None:
        """The candidate without a conflict that scores highest, and the earliest of those."""
        if not candidates:
            return None
        ours, *theirs = (_read(self._reader, one.text, one.language) for one in (post, *candidates))
        scores = self.measure.score_pairs([ours] * len(theirs), theirs).tolist()
        ranked = sorted(
            zip(scores, candidates, strict=True), key=lambda pair: (-pair[0], pair[1].position)
        )
        for score, kept in ranked:
            if score >= self.threshold and not conflict(*self._judge.sides(post, kept)):
                reason = f"paraphrase: the hybrid measure gives {score:.2f}"
                return kept, Finding("paraphrase", score, reason)
        return None


_read = lru_cache(maxsize=4096)(Reader.read)
