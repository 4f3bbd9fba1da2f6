"""From concept vectors to a score."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spacy_msa.concepts import kernels
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.vectors import Vector, Vectors


def shares(spaces: Sequence[TunedSpace], cosines: ArrayLike) -> NDArray[np.float64]:
    """Each space's part of each score, from a row of cosines per space.

    One space scores min(1, cosine / λ). Several score the weighted mean of its square root.
    """
    saturations = np.array([[parameters.saturation] for _, parameters in spaces])
    weights = np.array([[parameters.weight] for _, parameters in spaces])
    scores = np.minimum(cosines / saturations, 1)
    return scores if len(spaces) == 1 else np.sqrt(scores) * weights / weights.sum()


def pair_cosines(vectors: Vectors, pairs: NDArray[np.int64], width: int) -> NDArray[np.float64]:
    return kernels.cosines(vectors.columns, vectors.weights, vectors.starts, pairs, width)


def overlap(a: Vector, b: Vector) -> tuple[Vector, Vector, NDArray[np.float64]]:
    """The shared concepts as each side has them, and the part of the cosine that each makes."""
    _, in_a, in_b = np.intersect1d(a.columns, b.columns, assume_unique=True, return_indices=True)
    left, right = a.weights.astype(np.float64), b.weights.astype(np.float64)
    parts = left[in_a] * right[in_b] / np.sqrt((left @ left) * (right @ right))
    return a.take(in_a), b.take(in_b), parts


def score(spaces: Sequence[TunedSpace], left: Sequence[Vector], right: Sequence[Vector]) -> float:
    """The score of two texts, each given as one vector per space."""
    cosines = [[overlap(a, b)[2].sum()] for a, b in zip(left, right, strict=True)]
    return min(float(shares(spaces, cosines).sum()), 1.0)
