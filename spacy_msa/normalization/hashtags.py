"""Splitting hashtags into words.

A split's score is a weighted sum over its words, its pairs of neighbouring words and its cuts.
The Viterbi algorithm finds the best one. Known words have a bounded length and unknown ones are
scored by a running sum, so it takes linear time. `python -m benchmarks.fit_hashtags` fits the
weights.
"""

import json
import re
from collections import Counter
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from string import ascii_letters, digits
from typing import Any

from spacy_msa.normalization.frequencies import (
    dictionary,
    followers,
    frequencies,
    letter_pairs,
    zipf,
)
from spacy_msa.normalization.rules import rule_table
from spacy_msa.storage import resource

Features = dict[str, float]

_LONGEST_WORD = 18
_SHAPES = str.maketrans(ascii_letters + digits, "a" * 26 + "A" * 26 + "0" * 10)
_CAMEL = re.compile(r"[A-Z][a-z]+|[a-z]+|[A-Z]+(?![a-z])|\d+")
_SHORT_WORDS = frozenset(
    "a i u am an as at be by do go he hi if im in is it me my no of oh ok on or so to tv uk up ur "  # noqa: SIM905
    "us we".split()
)
_ENDINGS = frozenset("s d r y ed er es ly ie al ic ers ing ish ist ism ness less able".split())  # noqa: SIM905
_NEVER = float("-inf")


def split_hashtag(tag: str) -> list[str]:
    """The words of a tag, without its "#". Their capitals are kept."""
    return [word for part in tag.split("_") if part for word in _split_part(part)]


def is_plainly_split(words: list[str]) -> bool:
    """Whether the writer's capitals, or a single common word, leave no doubt."""
    return all(word[0].isupper() or word.isdigit() for word in words[1:]) and all(
        map(_is_common, words)
    )


def _is_common(word: str) -> bool:
    word = word.lower()
    return word in dictionary() and zipf(word) >= 3.3 and (len(word) > 2 or word in _SHORT_WORDS)


def _split_part(part: str) -> list[str]:
    if not part.isascii():  # The statistics are English, so only capitals can be trusted.
        cuts = (i for i, (a, b) in enumerate(pairwise(part), 1) if a.islower() and b.isupper())
        return [part[start:end] for start, end in pairwise([0, *cuts, len(part)])]
    if _is_common(part):
        return [part]
    words = _CAMEL.findall(part)
    if all(map(_is_common, words)) and not zipf(part.lower()):
        return words
    return _splitter().split(part)


@cache
def _splitter() -> "Splitter":
    return Splitter(json.loads(resource("hashtag_weights.json").read_text("utf-8")))


class Splitter:
    def __init__(self, weights: Features) -> None:
        self._weights = weights
        self._word_score = lru_cache(50_000)(lambda word: self._score(_word_features(word)))
        self._cut_score = cache(
            lambda shape, mixed: (
                _NEVER if shape[:2] == "00" else self._score(_cut_features(shape, mixed))
            )
        )

    def split(self, tag: str) -> list[str]:
        """The better of the whole tag, which is often a name, and its best split."""
        score, words = self.best_split(tag)
        return words if score > self._score(features_of([tag])) else [tag]

    def _score(self, features: Features) -> float:
        return sum([self._weights.get(name, 0.0) * value for name, value in features.items()])

    def best_split(self, tag: str) -> tuple[float, list[str]]:
        lower, size, known, weights = tag.lower(), len(tag), frequencies(), self._weights
        shape, mixed = _shape(tag)
        # For each position: the best score of the tag up to it, and where its last word starts.
        best = [(0.0, 0)] + [(_NEVER, 0)] * size
        unknown, unknown_start = _NEVER, 0  # The best path that ends in an unknown word.
        for start, odds in enumerate([*_odds(lower), 0.0]):
            score, previous = best[start]
            if start:
                score += self._cut_score(shape[start - 1 : start + 2], mixed)
            if score > _NEVER:
                usual = followers(lower[previous:start])
                if shape[start] == "0":
                    words = [next(_CAMEL.finditer(lower, start))[0]]
                else:
                    ends = range(start + 1, min(size, start + _LONGEST_WORD) + 1)
                    words = [word for end in ends if (word := lower[start:end]) in known]
                for word in words:
                    total = score + self._word_score(word)
                    if word in usual:
                        total += self._score(_pair_features(usual[word], word))
                    if total > best[start + len(word)][0] and len(word) < size:
                        best[start + len(word)] = total, start
            if unknown > best[start + 1][0] and (unknown_start or start + 1 < size):
                best[start + 1] = unknown, unknown_start
            if score + weights["unknown"] > unknown:
                unknown, unknown_start = score + weights["unknown"], start
            unknown += weights["unknown letter"] + weights["unknown spelling"] * odds
        cuts = [size]
        while cuts[-1]:
            cuts.append(best[cuts[-1]][1])
        return best[size][0], [tag[start:end] for start, end in pairwise(reversed(cuts))]


def features_of(words: list[str]) -> Features:
    """Everything that a split is scored by."""
    tag = "".join(words)
    shape, mixed = _shape(tag)
    lower = [word.lower() for word in words]
    features: Any = Counter(_whole_features(tag) if len(words) == 1 else {})
    for word in lower:
        features.update(_word_features(word))
    for cut, (first, second) in zip(accumulate(map(len, words)), pairwise(lower), strict=False):
        features.update(_cut_features(shape[cut - 1 : cut + 2], mixed))
        if second in followers(first):
            features.update(_pair_features(followers(first)[second], second))
    return dict(features)


def _word_features(word: str) -> Features:
    if word.isdigit():
        return {"number": 1, "one digit": len(word) == 1}
    frequency = zipf(word)
    if not frequency:
        return {"unknown": 1, "unknown letter": len(word) - 1, "unknown spelling": sum(_odds(word))}
    is_listed = word in (_SHORT_WORDS if len(word) < 3 else dictionary())
    is_listed |= word in rule_table("contractions")
    group = f"{'listed' if is_listed else 'unlisted'} {min(len(word), 5)}"
    return {
        "known": 1,
        "frequency": frequency - 4,
        "length": len(word) - 4,
        group: 1,
        "listed frequency": is_listed * (frequency - 4),
        "ending": word in _ENDINGS,
    }


def _pair_features(probability: float, second: str) -> Features:
    return {"pair": 1, "pair lift": probability - (zipf(second) - 9)}


def _cut_features(shape: str, mixed: bool) -> Features:
    """`shape` is that of the letter before the cut and of the two after it."""
    kind = shape if shape == "AAa" else shape[:2].lower() if "0" in shape[:2] else shape[:2]
    return {f"cut {kind}": 1, f"cut {kind} in camel case": mixed}


def _whole_features(tag: str) -> Features:
    word = tag.lower()
    state = "listed" if word in dictionary() else "known" if zipf(word) else "unknown"
    return {
        f"whole {state}": 1,
        f"whole {state} length": min(len(tag), 15) - 7,
        "whole frequency": zipf(word),
        "whole short": len(tag) < 6,
        "whole capitals": tag.isupper(),
        "whole capitalised": tag.istitle(),
        "whole with digits": not tag.isalpha(),
    }


def _shape(tag: str) -> tuple[str, bool]:
    """The tag as "A", "a" and "0", and whether its capitals mark words."""
    shape = tag.translate(_SHAPES)
    return shape, "aA" in shape


def _odds(word: str) -> list[float]:
    pairs = letter_pairs()
    return [pairs.get(a + b, -2.0) for a, b in pairwise(word)]
