"""Sums over a partition of rows. A label of -1 is a row in no group."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.neighbours import strongest, unit

Labels = NDArray[np.int64]
Rows = TypeVar("Rows", csr_array, NDArray)

CENTROID_TERMS = 100


def renumbered(labels: Labels) -> Labels:
    """The same groups, numbered from 0 without gaps."""
    return np.unique(np.append(labels, -1), return_inverse=True)[1][:-1] - 1


def mapped(labels: Labels, targets: NDArray) -> Labels:
    """Each row's `targets[label]`, with -1 left as it is."""
    return np.append(targets, -1).astype(np.int64)[labels]


def keeping(labels: Labels, is_kept: NDArray[np.bool_]) -> Labels:
    """Dissolve the groups that are not kept, and renumber the rest."""
    return mapped(labels, np.where(is_kept, is_kept.cumsum() - 1, -1))


def totals(labels: Labels, values: NDArray | None = None) -> NDArray:
    """Each group's sum of its rows' values, or its size."""
    return np.bincount(labels + 1, values, minlength=1)[1:]


def sums(vectors: Rows, labels: Labels) -> Rows:
    """Each group's sum of its rows."""
    rows = np.flatnonzero(labels >= 0)
    shape = (labels.max(initial=-1) + 1, len(labels))
    return csr_array((np.ones(len(rows), np.float32), (labels[rows], rows)), shape) @ vectors


def centroids(group_sums: csr_array) -> csr_array:
    return unit(strongest(group_sums, CENTROID_TERMS))


def agreement(vectors: csr_array, labels: Labels, group_sums: csr_array) -> csr_array:
    """What each entry adds to its row's mean product with the other rows of its group."""
    groups = np.repeat(labels, np.diff(vectors.indptr))
    inside = groups >= 0
    shares = np.zeros(vectors.nnz, np.float32)
    if inside.any():
        groups, weights = groups[inside], vectors.data[inside]
        group_sums.sort_indices()
        others = group_sums[groups, vectors.indices[inside]] - weights
        shares[inside] = weights * others / np.maximum(totals(labels) - 1, 1)[groups]
    return csr_array((shares, vectors.indices.copy(), vectors.indptr.copy()), shape=vectors.shape)


def members(labels: Labels) -> list[NDArray[np.int64]]:
    """Each group's rows, in order."""
    ends = np.bincount(labels + 1, minlength=1).cumsum()
    return np.split(np.argsort(labels, kind="stable"), ends)[1:-1]
