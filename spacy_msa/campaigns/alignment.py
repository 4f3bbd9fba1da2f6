"""Pairing two posts' words in order: the heaviest common subsequence."""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records
from spacy_msa.campaigns.wordings import MOST_WORDS

SMALL = 500  # Pairs of posts.


@kernel(allocates=True, small=SMALL)
def shared_weights(firsts: NDArray, seconds: NDArray, starts: NDArray, words: Records) -> NDArray:
    """The weight of the words that each pair of posts has in the same order."""
    table = np.zeros((MOST_WORDS + 1, MOST_WORDS + 1), np.int32)
    weights = np.empty(len(firsts), np.int32)
    for pair in range(len(firsts)):
        a, b = firsts[pair], seconds[pair]
        one, other = words[starts[a] : starts[a + 1]], words[starts[b] : starts[b + 1]]
        _fill(table, one, other)
        weights[pair] = table[len(one), len(other)]
    return weights


@kernel(allocates=True, small=SMALL)
def partners(posts: NDArray, model: Records, starts: NDArray, words: Records) -> NDArray:
    """For each of the posts and each word of a model, that word's place in the post, or -1."""
    table = np.zeros((len(model) + 1, MOST_WORDS + 1), np.int32)
    places = np.full((len(posts), len(model)), -1, np.int32)
    for row in range(len(posts)):
        post = words[starts[posts[row]] : starts[posts[row] + 1]]
        _fill(table, model, post)
        i, j = len(model), len(post)
        while i and j:
            if table[i, j] == table[i, j - 1]:
                j -= 1
            elif table[i, j] == table[i - 1, j]:
                i -= 1
            else:
                i, j = i - 1, j - 1
                places[row, i] = j
    return places


@helper
def _fill(table: NDArray, one: Records, other: Records) -> None:
    """`table[i, j]` becomes the weight shared by the first i words of one and j of the other."""
    for i in range(len(one)):
        word, weight = one[i]["word"], one[i]["weight"]
        for j in range(len(other)):
            best = max(table[i, j + 1], table[i + 1, j])
            if other[j]["word"] == word:
                best = max(best, table[i, j] + min(weight, other[j]["weight"]))
            table[i + 1, j + 1] = best
