"""Parting a story that has turned out to be two.

Two earthquakes look alike in their first few posts. Once they share a story, each draws more of
its own posts into it, and nothing else would ever part them.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import Ragged

CHECKED_SIZES = frozenset({16, 26, 42, 66, 106, 170, 270})
"""A story is looked at as it reaches each of these. A larger one has shown that it is one."""

SPLITTING_COSINE = 0.38
HOPELESS_COSINE = 0.55
"""Halves that start out as alike as this are not worth refining."""

REFINEMENTS = 2
FEWEST_POSTS = 3
LEAST_SHARE = 0.15


def minority_half(keywords: Ragged) -> NDArray[np.bool_] | None:
    """Which posts are the smaller part, if their story falls into two unlike parts."""
    if not len(keywords.values):
        return None
    owners, size = keywords.owners(), len(keywords.starts) - 1
    weights = keywords.values["weight"].astype(float)
    _, columns, users = np.unique(keywords.values["key"], return_inverse=True, return_counts=True)
    own = np.bincount(owners, weights**2, size)

    def fits(half: NDArray, sums: NDArray) -> NDArray:
        """How well each post fits the other posts of a half."""
        shared = np.bincount(owners, weights * sums[columns], size)
        return (shared - own * half) / np.sqrt(
            np.maximum(1, sums @ sums - (2 * shared - own) * half)
        )

    # Start from the key that varies the most: a weighty one that about half of the posts have.
    variation = np.bincount(columns, weights) ** 2 * (size - users) / users
    one = np.bincount(owners, columns == columns[variation[columns].argmax()], size) > 0
    for _ in range(REFINEMENTS + 1):
        other = ~one
        smaller = one if 2 * one.sum() <= size else other
        ours, theirs = (np.bincount(columns, weights * half[owners]) for half in (one, other))
        # Leaving out the posts' own squares keeps small halves from seeming far apart.
        squares = np.maximum(1, [ours @ ours - own @ one, theirs @ theirs - own @ other]).prod()
        cosine = ours @ theirs / sqrt(squares)
        if smaller.sum() < FEWEST_POSTS or cosine >= HOPELESS_COSINE:
            return None
        one = fits(one, ours) > fits(other, theirs)
    return smaller if cosine < SPLITTING_COSINE and smaller.sum() >= LEAST_SHARE * size else None
