"""The compiled loops of `neighbours`.

They index with unsigned numbers, which Numba need not check for counting from the end.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.arrays.kernels import helper, kernel


def _largest_by_sorting(weights: NDArray, starts: NDArray, best: NDArray, places: NDArray) -> None:
    rows = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    order = np.lexsort((-weights, rows))
    places[:] = order[np.arange(len(rows)) - starts[rows] < len(best)]


@kernel(plain=_largest_by_sorting, small=1_000_000)
def find_largest(weights: NDArray, starts: NDArray, best: NDArray, places: NDArray) -> None:
    """Fill `places` with those of each row's largest weights, as many as `best` has room for."""
    size = 0
    for row in range(len(starts) - 1):
        held, chosen = 0, places[size:]
        for place in range(starts[row], starts[row + 1]):
            if held < len(best) or weights[place] > best[-1]:
                held = _insert(chosen, best, held, place, weights[place])
        size += held


@helper
def _insert(items: NDArray, scores: NDArray, held: int, item: int, score: np.float32) -> int:
    """Put an item in a list sorted by falling score, over the last if full. Return its length."""
    place, one = np.uint64(min(held, len(scores) - 1)), np.uint64(1)
    while place and scores[place - one] < score:
        items[place], scores[place] = items[place - one], scores[place - one]
        place -= one
    items[place], scores[place] = item, score
    return min(held + 1, len(scores))


@helper
def _span(starts: NDArray, row: int) -> range:
    return range(np.uint64(starts[row]), np.uint64(starts[row + 1]))


def _nearest_by_products(
    query_starts: NDArray, entries: tuple, postings: tuple, sums: NDArray, results: tuple
) -> None:
    (found, products), (starts, rows, weights) = results, postings
    columns = csr_array((weights, rows, starts), (len(starts) - 1, len(sums)))
    queries = csr_array((entries[1], entries[0], query_starts), (len(found), len(starts) - 1))
    block = (queries @ columns).toarray()
    for rank in range(found.shape[1]):
        best = np.arange(len(block)), block.argmax(axis=1)
        found[:, rank], products[:, rank] = np.where(block[best], best[1], -1), block[best]
        block[best] = 0


@kernel(plain=_nearest_by_products, small=20_000)
def search_all(
    query_starts: NDArray, entries: tuple, postings: tuple, sums: NDArray, results: tuple
) -> None:
    """As `search`, but through every posting. Of rows with equal products, the first wins."""
    (columns, weights), (found, products) = entries, results
    posting_starts, posting_rows, posting_weights = postings
    for number in range(len(found)):
        for entry in _span(query_starts, number):
            for place in _span(posting_starts, columns[entry]):
                sums[posting_rows[place]] += weights[entry] * posting_weights[place]
        kept = 0
        for row in range(len(sums)):
            if sums[row] > products[number, -1]:
                kept = _insert(found[number], products[number], kept, row, sums[row])
            sums[row] = 0


@kernel(small=0)
def search(queries: tuple, rows: tuple, postings: tuple, room: tuple, results: tuple) -> None:
    """Fill the `results`, which are each query's nearest rows and its products with them."""
    query_starts, query_columns, query_weights = queries
    row_starts, row_columns, row_weights = rows
    posting_starts, posting_rows, posting_weights = postings
    query, sums, touched, nominees, bounds = room
    found, products = results
    for number in range(len(found)):
        entries = range(query_starts[number], query_starts[number + 1])
        seen = 0
        for entry in entries:
            column = query_columns[entry]
            query[column] = query_weights[entry]
            for place in _span(posting_starts, column):
                row = posting_rows[place]
                touched[seen] = row
                seen += sums[row] == 0
                sums[row] += query_weights[entry] * posting_weights[place]
        held = 0
        for row in touched[:seen]:
            if sums[row] > (0 if held < len(bounds) else bounds[-1]):
                held = _insert(nominees, bounds, held, row, sums[row])
            sums[row] = 0
        kept = 0
        for row in nominees[:held]:
            product = np.float32(0)
            for place in _span(row_starts, row):
                product += query[row_columns[place]] * row_weights[place]
            if product > products[number, -1]:
                kept = _insert(found[number], products[number], kept, row, product)
        for entry in entries:
            query[query_columns[entry]] = 0
