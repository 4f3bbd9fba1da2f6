"""The paraphrase level: whatever the hybrid measure scores highly, unless a fact differs."""

from collections import Counter, defaultdict
from heapq import nlargest
from typing import Any

import numpy as np

from spacy_msa.dedup.conflicts import conflict
from spacy_msa.dedup.judge import Judge, Text
from spacy_msa.dedup.kept import Finding, Kept, Match
from spacy_msa.dedup.sketch import CORE, FLAG_BITS, IS_GRAMMAR, IS_NUMBER
from spacy_msa.dedup.word_facts import code_of
from spacy_msa.reading.reader import Reader

DEFAULT_THRESHOLD = 0.58
CANDIDATES = 20
BUCKET_POSTS = 256
"""A word leads to this many of the latest posts."""

OVERLAP = 0.5
"""On real posts, a pair's share of common words is seldom below this part of its score."""

_SMALL_NUMBERS = set(map(code_of, "124"))  # "One of", "to", "for".


class Paraphrases:
    """`options` are the hybrid's."""

    def __init__(
        self, judge: Judge, reader: Reader, threshold: float | None, **options: Any
    ) -> None:
        from spacy_msa.measures.registry import load_measure

        self.threshold = DEFAULT_THRESHOLD if threshold is None else threshold
        self.measure = load_measure("hybrid", normalizer=reader.normalizer, **options)
        self._judge, self._reader = judge, reader
        self._words: dict[int, tuple[int, ...]] = {}
        self._posts_with: dict[int, list[int]] = defaultdict(list)

    def add(self, position: int, words: list[int]) -> None:
        """Of a kept post, with the words of its sketch."""
        self._words[position] = tuple(_content(words))
        for word in self._words[position]:
            self._posts_with[word].append(position)
            del self._posts_with[word][:-BUCKET_POSTS]

    def remove(self, position: int) -> None:
        """Posts must leave in the order that they came."""
        for word in self._words.pop(position):
            if self._posts_with[word][0] == position:
                del self._posts_with[word][0]
            if not self._posts_with[word]:
                del self._posts_with[word]

    def candidates(self, words: list[int]) -> list[int]:
        """The posts with the largest Dice overlap, if it is enough and they have each number."""
        ours, counts, least = _content(words), Counter[int](), OVERLAP * self.threshold
        needed = least * len(ours) / (2 - least)
        for word in ours:
            counts.update(positions := self._posts_with.get(word, []))
            needed -= len(positions) == BUCKET_POSTS  # It has forgotten posts with this word.
        near = ((at, self._words[at]) for at, count in counts.items() if count >= needed)
        overlaps = [(2 * len(ours.intersection(w)) / (len(ours) + len(w)), -at) for at, w in near]
        close = [-later for overlap, later in nlargest(CANDIDATES, overlaps) if overlap >= least]
        numbers = _content([word for word in words if word & IS_NUMBER]) - _SMALL_NUMBERS
        return [at for at in close if numbers.issubset(self._words[at])]

    def best(self, post: Text, candidates: list[Kept]) -> Match | None:
        """The candidate without a conflict that scores highest, and the earliest of those."""
        if not candidates:
            return None
        both = [post, *candidates]
        batch = self._reader.read_many([one.text for one in both], [one.language for one in both])
        ours, theirs = np.zeros(len(candidates), int), np.arange(1, len(both))
        scores = self.measure.score_pairs(batch.take(ours), batch.take(theirs)).tolist()
        ranked = sorted(
            zip(scores, candidates, strict=True), key=lambda pair: (-pair[0], pair[1].position)
        )
        for score, kept in ranked:
            if score >= self.threshold and not conflict(*self._judge.sides(post, kept)):
                reason = f"paraphrase: the hybrid measure gives {score:.2f}"
                return kept, Finding("paraphrase", score, reason)
        return None


def _content(words: list[int]) -> set[int]:
    return {word >> FLAG_BITS for word in words if word & (CORE | IS_GRAMMAR) == CORE}
