"""Nearest neighbours among sparse rows."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.neighbour_kernels import find_largest, search, search_all

POSTINGS = 150
QUERIES_PER_TASK = 1000
MOST_EXACT_PAIRS = 2_000_000

Nearest = tuple[NDArray[np.int32], NDArray[np.float32]]


def nearest(queries: csr_array, rows: csr_array, count: int) -> Nearest:
    """For each query, the `count` rows with the highest product, best first, and the products.

    Weights are positive. Where rows run out, the row is -1 and its product 0.
    """
    is_small = queries.shape[0] * rows.shape[0] <= MOST_EXACT_PAIRS
    return (nearest_exactly if is_small else nearest_nominated)(queries, rows, count)


def nearest_exactly(queries: csr_array, rows: csr_array, count: int) -> Nearest:
    found = np.full((queries.shape[0], count), -1, np.int32)
    products = np.zeros(found.shape, np.float32)
    if queries.shape[0] and rows.shape[0]:
        (starts, *entries), sums = _arrays(queries), np.zeros(rows.shape[0], np.float32)
        search_all(starts, tuple(entries), _arrays(csr_array(rows.T)), sums, (found, products))
    return found, products


def nearest_nominated(queries: csr_array, rows: csr_array, count: int) -> Nearest:
    """In linear time: a column nominates only the POSTINGS rows in which it weighs most.

    The best nominees are then scored in full.
    """
    from numba import config

    postings, targets = _arrays(strongest(csr_array(rows.T), POSTINGS)), _arrays(rows)
    starts, columns, weights = _arrays(queries)
    found = np.full((queries.shape[0], count), -1, np.int32)
    products = np.zeros(found.shape, np.float32)
    threads = config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    # Each task allocates arrays as wide as the matrices, so there are only a few for each thread.
    step = max(QUERIES_PER_TASK, len(starts) // (4 * threads))

    def search_from(at: int) -> None:
        sums, query = (np.zeros(size, np.float32) for size in rows.shape)
        touched, nominees = np.empty(len(postings[1]), np.uint32), np.empty(2 * count + 2, np.int32)
        room = query, sums, touched, nominees, np.empty(len(nominees), np.float32)
        results = found[at : at + step], products[at : at + step]
        search((starts[at:], columns, weights), targets, postings, room, results)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(search_from, range(0, len(found), step)))
    return found, products


def strongest(matrix: csr_array, count: int) -> csr_array:
    """The `count` largest entries of each row, largest first."""
    starts, columns, weights = _arrays(matrix)
    kept = np.concatenate([[0], np.minimum(np.diff(starts), count).cumsum()])
    places = np.empty(kept[-1], np.int64)
    find_largest(weights, starts, np.empty(count, np.float32), places)
    return csr_array((weights[places], columns[places], kept), shape=matrix.shape)


def unit(matrix: csr_array) -> csr_array:
    """Rows of length 1. Empty ones stay empty."""
    factors = 1 / np.maximum(np.sqrt(matrix.multiply(matrix).sum(axis=1)), 1e-9)
    weights = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    parts = (weights.astype(np.float32), matrix.indices.copy(), matrix.indptr.copy())
    return csr_array(parts, shape=matrix.shape)


def _arrays(matrix: csr_array) -> tuple[NDArray, NDArray, NDArray]:
    """Always of the same types, so that each kernel is compiled once."""
    return (
        matrix.indptr.astype(np.int64, copy=False),
        matrix.indices.astype(np.int32, copy=False).view(np.uint32),
        matrix.data.astype(np.float32, copy=False),
    )
