"""Each word's closest word in the other text, by Li et al.'s WordNet word similarity."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.english.wordnet import Hierarchy, load_wordnet
from spacy_msa.lang.registry import load_language
from spacy_msa.measures.pairs import Pairs
from spacy_msa.reading.lexicon import Lexicon, ListColumn, Places

PATH_DECAY = 0.2  # α
DEPTH_GAIN = 0.45  # β

# Word similarity by path length and subsumer depth. WordNet is 20 deep.
_SIMILARITY = np.outer(np.exp(-PATH_DECAY * np.arange(64)), np.tanh(DEPTH_GAIN * np.arange(32)))


class Closest(NamedTuple):
    """For each token, the closest token of the other text (the first of equals) and how close."""

    tokens: Places
    similarities: NDArray[np.float64]


def closest_words(pairs: Pairs) -> Closest:
    batch, tree, (own, other) = pairs.batch, load_wordnet().hierarchy, pairs.same_word
    senses = _SENSES(batch.lexicon, batch.rows * pairs.first_uses).ragged()
    tokens, best = other.clip(0), (other >= 0).astype(np.float64)
    marks = np.zeros((len(tree.depths), 3), np.int32)  # post + 1, steps, token
    _closest(tokens, best, batch.starts, senses, tree, _SIMILARITY, marks)
    return Closest(tokens[own], best[own])


def _senses(lexicon: Lexicon, rows: Places) -> Iterator[tuple[int, ...]]:
    """None for a function word: WordNet would read "a" as a vitamin and "in" as an inch."""
    wordnet, function_words = load_wordnet(), load_language("en").words("FUNCTION")
    for word in map(lexicon.spellings.__getitem__, rows.tolist()):
        yield () if word in function_words else wordnet.look_up(word.replace(" ", "_"))[1]


_SENSES = ListColumn(_senses, np.int32)


def _climb(
    tokens: NDArray,
    best: NDArray,
    starts: NDArray,
    senses: Ragged,
    tree: Hierarchy,
    similarity: NDArray,
    marks: NDArray,
) -> None:
    """Mark the synsets above one post's words, then let the other's words climb to the marks.

    That takes time linear in the posts' lengths, where comparing all word pairs would not.
    """
    ancestors, kin = tree.ancestors, tree.kin
    for post in range(len(starts) - 1):
        mark, other = post + 1, post ^ 1
        for token in range(starts[other], starts[other + 1]):
            for sense in senses.values[senses.starts[token] : senses.starts[token + 1]]:
                for i in range(ancestors.starts[sense], ancestors.starts[sense + 1]):
                    above, steps = ancestors.values[i], tree.distances[i]
                    if marks[above, 0] != mark or steps < marks[above, 1]:
                        marks[above, 0], marks[above, 1], marks[above, 2] = mark, steps, token
        for token in range(starts[post], starts[post + 1]):
            if best[token] == 1:
                continue
            for sense in senses.values[senses.starts[token] : senses.starts[token + 1]]:
                for i in range(ancestors.starts[sense], ancestors.starts[sense + 1]):
                    above = ancestors.values[i]
                    if marks[above, 0] == mark:
                        value = similarity[tree.distances[i] + marks[above, 1], tree.depths[above]]
                        _keep_best(best, tokens, token, value, marks[above, 2])
                for i in range(kin.starts[sense], kin.starts[sense + 1]):
                    if marks[kin.values[i], 0] == mark and marks[kin.values[i], 1] == 0:
                        value = similarity[1, tree.kin_depths[i]]
                        _keep_best(best, tokens, token, value, marks[kin.values[i], 2])


@helper
def _keep_best(best: NDArray, tokens: NDArray, token: int, value: float, other: int) -> None:
    if value > best[token] or (value == best[token] and other < tokens[token]):
        best[token], tokens[token] = value, other


def _viewed(value: Any) -> Any:
    """Python indexes a memoryview several times as fast as an array."""
    return type(value)(*map(_viewed, value)) if isinstance(value, tuple) else value.data


_closest = kernel(_climb, small=10_000, plain=lambda *arrays: _climb(*map(_viewed, arrays)))
