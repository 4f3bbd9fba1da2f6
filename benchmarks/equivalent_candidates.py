"""The English words that a foreign word may stand for, and the evidence for each."""

from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch

from benchmarks.equivalent_words import (
    Dictionary,
    english_words,
    foreign_words,
    read_dictionary,
    zipfs,
)
from benchmarks.word_teachers import LABSE, MINILM
from spacy_msa.lang.language import as_typed
from spacy_msa.lang.registry import load_language
from spacy_msa.vectors.packing import Vectors, lengths, unit_rows
from spacy_msa.vectors.table import VectorTable

CANDIDATES = 20
FROM_DICTIONARY = 6
SEARCH_DIMENSIONS = 224
FALSE_FRIEND_ZIPF = 3.5
AT_ONCE = 500


class Candidates(NamedTuple):
    """`english` has each word's places in `english_words()`, and `features` a row for each."""

    words: list[str]
    english: np.ndarray
    features: np.ndarray


@cache
def english_rows() -> Vectors:
    """At the length that they have in a post's sum."""
    table = VectorTable.load()
    return table.totals(table.vocabulary.of_words(english_words()))


def candidates(data: Path, code: str) -> Candidates:
    dictionary, language = read_dictionary(data, code), load_language(code)
    words, english = foreign_words(code, dictionary), english_words()
    stated = {w: {e: 1.0} for w, e in (entry.split("=") for entry in language.words("ENGLISH"))}
    dictionary |= stated
    taught = LABSE.vectors(words), MINILM.vectors(words)
    _overrule(taught, words, stated | _false_friends(dictionary))
    by_stem: Dictionary = defaultdict(dict)
    for word, entry in dictionary.items():
        by_stem[language.stem(word)] |= entry
    exact = [dictionary.get(word, {}) for word in words]
    related = [by_stem.get(language.stem(word), {}) for word in words]
    listed = [
        [word, *sorted(a or b, key=(a or b).get, reverse=True)[:FROM_DICTIONARY]]
        for word, a, b in zip(words, exact, related, strict=True)
    ]
    found, cosines, hubness = _nearest(taught, listed)

    own = np.array([zipfs(code)[word] for word in words])[:, None]
    theirs = np.array([zipfs("en").get(word, 2.5) for word in english])[found]
    small = language.words("FUNCTION") | language.words("FILLER")
    letters = _letter_pairs(words)[:, None], _letter_pairs(english)[found]
    shared, in_all = map(np.bitwise_count, (letters[0] & letters[1], letters[0] | letters[1]))
    of_word = [
        (zipfs("en").get(word, 2) / 4, word in small, min(len(word), 12) / 8, bool(a), bool(b))
        for word, a, b in zip(words, exact, related, strict=True)
    ]
    best = [each.max(axis=1, keepdims=True) for each in cosines]
    columns = [
        *(3 * each for each in (*cosines, *best, hubness, cosines[0] + cosines[1] - 2 * hubness)),
        *(5 * (each - top) for each, top in zip(cosines, best, strict=True)),
        *(own - 4, theirs - 4, np.abs(own - theirs), lengths(english_rows())[found]),
        *_in_dictionary(exact, related, found),
        np.array(english, object)[found] == np.array(words, object)[:, None],
        shared / np.maximum(in_all, 1),
        3 * _agreement(found, cosines[0] + cosines[1]),
        *np.array(of_word).T[:, :, None],
    ]
    return Candidates(words, found, np.stack(np.broadcast_arrays(*columns), 2, dtype=np.float16))


def _false_friends(dictionary: Dictionary) -> Dictionary:
    """The words that are spelt like a common English one, and mean something else."""
    stem = load_language("en").stem
    return {
        word: entry
        for word, entry in dictionary.items()
        if zipfs("en").get(word, 0) >= FALSE_FRIEND_ZIPF and stem(word) not in map(stem, entry)
    }


def _overrule(taught: tuple[Vectors, Vectors], words: list[str], entries: Dictionary) -> None:
    """Give some words the vectors of their translations. A teacher takes "Brand" for English."""
    places = {word: place for place, word in enumerate(english_words())}
    for at, word in enumerate(words):
        if known := {places[w]: n for w, n in entries.get(word, {}).items() if w in places}:
            for ours, theirs in zip(taught, _taught_english()[0], strict=True):
                total = np.array([*known.values()]) @ theirs[[*known]]
                ours[at] = total / np.linalg.norm(total)


@cache
def _taught_english() -> tuple[tuple[Vectors, Vectors], Vectors, Vectors]:
    """Each teacher's vectors, the main axes of both, and the words along those."""
    taught = LABSE.vectors(english_words()), MINILM.vectors(english_words())
    both = np.hstack(taught)
    axes = np.linalg.eigh(both[::2].T @ both[::2])[1][:, -SEARCH_DIMENSIONS:]
    return taught, axes, unit_rows(both @ axes)


def _nearest(taught: tuple[Vectors, Vectors], listed: list[list[str]]) -> tuple[np.ndarray, ...]:
    """The listed and the nearest words, each teacher's cosines, and their best with any word."""
    english, axes, points = _taught_english()
    places = {word: place for place, word in enumerate(english_words())}
    found = np.empty((len(listed), CANDIDATES), int)
    cosines, best = np.empty((2, *found.shape), np.float32), np.zeros(len(points), np.float32)
    for start in range(0, len(listed), AT_ONCE):
        some = slice(start, start + AT_ONCE)
        scores = unit_rows(np.hstack([each[some] for each in taught]) @ axes) @ points.T
        for row, words in zip(scores, listed[some], strict=True):
            row[[places[word] for word in words if word in places]] = 2
        found[some] = torch.from_numpy(scores).topk(CANDIDATES).indices
        for own, ours, theirs in zip(cosines, taught, english, strict=True):
            own[some] = (theirs[found[some]] @ ours[some, :, None])[..., 0]
    np.maximum.at(best, found, cosines.mean(axis=0))
    return found, cosines, best[found]


def _in_dictionary(exact: list[dict], related: list[dict], found: np.ndarray) -> np.ndarray:
    """The weight of each candidate among the word's translations, and of its stem among theirs."""
    english, stem = english_words(), cache(load_language("en").stem)
    weights = np.zeros((3, *found.shape))
    for at, row in enumerate(found.tolist()):
        if related[at]:
            words = [english[place] for place in row]
            weights[0, at] = [exact[at].get(word, 0) for word in words]
            for kind, entry in enumerate((exact[at], related[at]), 1):
                stems = {stem(word): entry[word] for word in sorted(entry, key=entry.get)}
                weights[kind, at] = [stems.get(stem(word), 0) for word in words]
    return np.sqrt(weights)


def _letter_pairs(words: list[str]) -> np.ndarray:
    """A bit for each pair of letters, by which cognates are told."""

    def bits(word: str) -> int:
        pairs = pairwise(f" {word}") if word.isascii() else ()
        return sum({1 << crc32((a + b).encode()) % 64 for a, b in pairs})

    return np.array([bits(as_typed(word)) for word in words], np.uint64)


def _agreement(found: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """How close each candidate is to the likely others, in the table itself."""
    directions, agreement = unit_rows(english_rows().copy()), np.empty_like(scores)
    odds = np.exp(5 * scores)
    odds /= odds.sum(axis=1, keepdims=True)
    for start in range(0, len(found), AT_ONCE):
        some = slice(start, start + AT_ONCE)
        rows = directions[found[some]]
        agreement[some] = (rows @ (odds[some, None] @ rows).swapaxes(1, 2))[..., 0]
    return agreement
