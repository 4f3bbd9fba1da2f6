"""Each word's closest word in the other text, by Li et al.'s WordNet word similarity."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.compiled import kernel
from spacy_msa.lang.english.wordnet import Hierarchy, load_wordnet
from spacy_msa.lang.registry import load_language
from spacy_msa.measures.batch import PairBatch

PATH_DECAY = 0.2  # α
DEPTH_GAIN = 0.45  # β

# Word similarity by path length and subsumer depth. WordNet is 20 deep.
_SIMILARITY = np.outer(np.exp(-PATH_DECAY * np.arange(64)), np.tanh(DEPTH_GAIN * np.arange(32)))


class Closest(NamedTuple):
    """For each token, the closest token of the other text (the first of equals) and how close."""

    tokens: NDArray[np.int32]
    similarities: NDArray[np.float64]


def closest_words(batch: PairBatch) -> Closest:
    wordnet, function_words = load_wordnet(), load_language("en").words("FUNCTION")
    # WordNet would read "a" as a vitamin, "in" as an inch and "I" as iodine.
    senses = Ragged.of([() if w in function_words else wordnet.senses(w) for w in batch.vocabulary])
    return Closest(*_closest(batch.texts, senses, wordnet.hierarchy, _SIMILARITY))


@kernel
def _closest(
    texts: Ragged, senses: Ragged, tree: Hierarchy, similarity: NDArray[np.float64]
) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """Mark the synsets above one text's words, then let the other's words climb to the marks.

    That takes time linear in the texts' lengths, where comparing all word pairs would not.
    """
    tokens = np.zeros(len(texts.values), np.int32)
    best = np.zeros(len(texts.values))
    marks = np.zeros((len(tree.depths), 3), np.int32)  # text + 1, steps, token
    uses = np.zeros((len(senses.starts), 2), np.int32)  # text + 1, token
    for text in range(len(texts.starts) - 1):
        mark, other = text + 1, text ^ 1
        for token in range(texts.starts[other], texts.starts[other + 1]):
            word = texts.values[token]
            if uses[word, 0] != mark:
                uses[word, 0], uses[word, 1] = mark, token
                for sense in senses.values[senses.starts[word] : senses.starts[word + 1]]:
                    for i in range(tree.ancestors.starts[sense], tree.ancestors.starts[sense + 1]):
                        above, steps = tree.ancestors.values[i], tree.distances[i]
                        if marks[above, 0] != mark or steps < marks[above, 1]:
                            marks[above, 0], marks[above, 1], marks[above, 2] = mark, steps, token
        for token in range(texts.starts[text], texts.starts[text + 1]):
            word = texts.values[token]
            if uses[word, 0] == mark:
                best[token], tokens[token] = 1.0, uses[word, 1]
                continue
            for sense in senses.values[senses.starts[word] : senses.starts[word + 1]]:
                for i in range(tree.ancestors.starts[sense], tree.ancestors.starts[sense + 1]):
                    above = tree.ancestors.values[i]
                    if marks[above, 0] == mark:
                        value = similarity[tree.distances[i] + marks[above, 1], tree.depths[above]]
                        _keep_best(best, tokens, token, value, marks[above, 2])
                for i in range(tree.kin.starts[sense], tree.kin.starts[sense + 1]):
                    kin = tree.kin.values[i]
                    if marks[kin, 0] == mark and marks[kin, 1] == 0:
                        value = similarity[1, tree.kin_depths[i]]
                        _keep_best(best, tokens, token, value, marks[kin, 2])
    return tokens, best


@kernel(inline="always")
def _keep_best(
    best: NDArray[np.float64], tokens: NDArray[np.int32], token: int, value: float, other: int
) -> None:
    if value > best[token] or (value == best[token] and other < tokens[token]):
        best[token], tokens[token] = value, other
