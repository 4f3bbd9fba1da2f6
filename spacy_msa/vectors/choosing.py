"""Choosing a table's languages, words, parts and pairs. Whatever is rare in the posts stays out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import log10
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.candidates import UNKNOWN
from spacy_msa.lang.frequencies import read_frequencies
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.batch import Reading
from spacy_msa.vectors.vocabulary import INSIDE, SHORTEST_INNER_WORD, START, Vocabulary, entry_of

LEAST_LANGUAGE_SHARE = 0.02
LEAST_WORD_POSTS = 5
LEAST_PAIR_POSTS = 10
# An address, or over four digits, which could be a telephone number or an id.
_IS_PRIVATE = re.compile(r"@.|[^\W\d][./]\w|(?:\d\D*){5}").search


class Choice(NamedTuple):
    """`words` have their Zipf values. The `spare` ones just miss the table, and teach its parts."""

    vocabulary: Vocabulary
    words: dict[str, float]
    spare: list[str]
    phrases: list[str]
    most_pairs: int


def choose(
    zipfs: dict[str, float], languages: Sequence[str], most: int, phrases: Iterable[str]
) -> Choice:
    """Everything but the pairs, which depend on the fit. `zipfs` has the commonest words first."""
    ranked = list(zipfs)[: most + most // 5]
    words = {word: zipfs[word] for word in ranked[:most]}
    parts = common_parts(ranked[len(ranked) // 5 :], most // 20 + 100)
    vocabulary = Vocabulary(languages, [*words, *parts])
    listed = [phrase for phrase in dict.fromkeys(phrases) if len(vocabulary.rows(phrase)) == 2]
    return Choice(vocabulary, words, ranked[most:], listed, most // 6)


def common_languages(readings: Sequence[Reading]) -> list[str]:
    """A language with a smaller share is more likely a fault of detection."""
    counts = Counter(reading.language for reading in readings)
    least = LEAST_LANGUAGE_SHARE * len(readings)
    return [code for code, count in counts.most_common() if count >= least and code != UNKNOWN]


def ranked_words(readings: Iterable[Reading], languages: Iterable[str]) -> dict[str, float]:
    """Each word's Zipf value, in the posts or in its language at large, the commonest first."""
    counts: Counter[str] = Counter()
    for reading in readings:
        counts.update(set(map(entry_of, reading.terms)))
    # One collection overrates its own words, so a use in the posts counts for a tenth.
    per_billion = 1e8 / max(counts.total(), 1e6)
    zipfs = {
        word: log10(count * per_billion)
        for word, count in sorted(counts.items())
        if count >= LEAST_WORD_POSTS and not _IS_PRIVATE(word)
    }
    for code in languages:
        if load_language(code).has_table:
            for word, zipf in read_frequencies(code).items():
                if word.isalpha() and zipf > zipfs.get(word, 0):
                    zipfs[word] = zipf
    return dict(sorted(zipfs.items(), key=lambda item: -item[1]))


def common_parts(words: Iterable[str], most: int) -> list[str]:
    """The runs of a few letters that the most words begin with or hold."""
    counts = Counter(
        (INSIDE if start else START) + word[start:end]
        for word in words
        for start in range(len(word))
        for end in range(start + 1, min(len(word) + 1, start + SHORTEST_INNER_WORD))
    )
    by_use = sorted(counts, key=lambda part: (len(part) > 2, -counts[part]))  # Letters come first.
    return by_use[:most]


def common_pairs(vocabulary: Vocabulary, posts: Ragged, words: int) -> NDArray[np.int64]:
    """The pairs that many posts hold, among the first `words` entries."""
    size = len(vocabulary.entries)
    pairs = vocabulary.neighbours(posts)
    owners = np.repeat(np.arange(len(posts.starts) - 1), np.diff(posts.starts))
    once_a_post = np.unique(owners[pairs >= 0] * size**2 + pairs[pairs >= 0]) % size**2
    pairs, counts = np.unique(once_a_post, return_counts=True)
    first, second = np.divmod(pairs, size)
    is_number = np.array([entry[:1].isdecimal() for entry in vocabulary.entries])
    is_wanted = (first < words) & (second < words) & ~(is_number[first] & is_number[second])
    return pairs[is_wanted & (counts >= LEAST_PAIR_POSTS)]
