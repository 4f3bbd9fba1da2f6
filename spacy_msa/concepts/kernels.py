"""MSA's inner loops. They check bounds, since their indices come from files."""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel

Sparse = tuple[NDArray, ...]  # Where each row starts, then one array for each field, as in CSR.

checked_kernel = kernel(allocates=True, boundscheck=True, error_model="numpy")

_BIN_SHIFT = np.uint32(19)  # Leaves the exponent of a positive float32 and four more bits.
_BINS = 4096


@helper
def keep_strongest(columns: NDArray, weights: NDArray, limit: int) -> int:
    """Move the `limit` strongest entries to the front, and return how many there are.

    Positive floats sort as their bits do, so a histogram of the leading bits finds the cut, and
    only the entries in its bin need sorting. Ties go to the lower column.
    """
    if len(columns) <= limit:
        return len(columns)
    bits = weights.view(np.uint32)
    histogram = np.zeros(_BINS, np.int32)
    for value in bits:
        histogram[value >> _BIN_SHIFT] += 1
    cut, above = _BINS - 1, 0
    while above + histogram[cut] < limit:
        above += histogram[cut]
        cut -= 1

    border = np.empty(histogram[cut], np.int64)
    lowest, highest = cut << _BIN_SHIFT, (cut + 1) << _BIN_SHIFT
    kept = found = 0
    for i in range(len(bits)):
        if bits[i] < lowest:
            continue
        if bits[i] < highest:
            border[found] = (-np.int64(bits[i]) << 32) + columns[i]
            found += 1
        else:
            columns[kept], bits[kept] = columns[i], bits[i]
            kept += 1
    border.sort()
    for key in border[: limit - kept]:
        columns[kept], bits[kept] = key & 0xFFFFFFFF, -(key >> 32)
        kept += 1
    return limit


@checked_kernel
def search(
    hits: NDArray,
    queries: Sparse,
    postings: Sparse,
    norms: NDArray,
    scales: NDArray,
    bm25: bool,
    limit: int,
) -> tuple[NDArray, NDArray, NDArray]:
    """Each query's best articles. An article's sum over the terms is multiplied by its scale.

    `hits` is room for one more than all the articles that a query can find.
    """
    query_starts, terms, boosts = queries
    posting_starts, articles, counts = postings
    sums = np.zeros(len(scales), np.float32)
    scores = np.empty(len(hits), np.float32)
    starts = np.zeros(len(query_starts), np.int64)
    columns = np.empty((len(starts) - 1) * limit, np.uint32)
    weights = np.empty(len(columns), np.float32)

    for row in range(len(starts) - 1):
        found = np.uint64(0)
        for i in range(query_starts[row], query_starts[row + 1]):
            span = slice(posting_starts[terms[i]], posting_starts[terms[i] + 1])
            boost = boosts[i]
            for article, count in zip(articles[span], counts[span]):  # noqa: B905
                tf = np.float32(count)
                hits[found] = article
                found += np.uint64(sums[article] == 0)
                sums[article] += boost * (tf / (tf + norms[article]) if bm25 else np.sqrt(tf))
        kept = np.uint64(0)
        for article in hits[:found]:
            score = sums[article] * scales[article]
            sums[article] = 0
            hits[kept], scores[kept] = article, score
            kept += np.uint64(score > 0)
        size = keep_strongest(hits[:kept], scores[:kept], limit)
        start = starts[row]
        for i in range(size):
            columns[start + i], weights[start + i] = hits[i], scores[i]
        starts[row + 1] = start + size
    return starts, columns[: starts[-1]], weights[: starts[-1]]


@checked_kernel
def expand(
    hits: NDArray,
    scores: NDArray,
    hit_starts: NDArray,
    rules: Sparse,
    gives: NDArray,
    takes: NDArray,
    limit: int,
    thresholds: tuple[int, np.float32],
    proportional: bool,
    summed: bool,
) -> tuple[NDArray, NDArray, NDArray, NDArray]:
    """Add what the `limit` strongest concepts of each row imply.

    A rule's weight is multiplied by what its antecedent `gives` and its consequent `takes`.
    """
    rule_starts, consequents, supports, confidences = rules
    min_support, min_confidence = thresholds
    starts = np.zeros(len(hit_starts), np.int64)
    columns, weights = np.empty(0, np.uint32), np.empty(0, np.float32)
    via = np.empty(0, np.int32)
    places = np.zeros(len(takes), np.uint32)  # One more than a concept's place in its row.
    row_columns, row_via = np.empty(len(takes), np.uint32), np.empty(len(takes), np.int32)
    totals, bests = np.empty(len(takes), np.float32), np.empty(len(takes), np.float32)

    for row in range(len(starts) - 1):
        span = slice(hit_starts[row], hit_starts[row + 1])
        sources, strengths = hits[span].copy(), scores[span].copy()
        size = explicit_size = len(sources)
        for i in range(size):
            places[sources[i]] = i + 1
            row_columns[i], row_via[i] = sources[i], -1
            totals[i] = bests[i] = strengths[i]

        for i in range(keep_strongest(sources, strengths, limit)):
            source = sources[i]
            for rule in range(rule_starts[source], rule_starts[source + 1]):
                if confidences[rule] < min_confidence:
                    break
                target = consequents[rule]
                weight = strengths[i] * gives[source] * takes[target]
                if proportional:
                    weight *= confidences[rule]
                if supports[rule] < min_support or not weight > 0:
                    continue
                if places[target] == 0:
                    row_columns[size], totals[size], bests[size] = target, 0, 0
                    size += 1
                    places[target] = size
                place = places[target] - 1
                totals[place] += weight
                if weight > bests[place]:
                    bests[place] = weight
                    if place >= explicit_size:
                        row_via[place] = source

        start = starts[row]
        if start + size > len(columns):
            room = (start + size) * min(len(starts) // (row + 1) + 1, 16)
            columns, weights = _enlarged(columns, start, room), _enlarged(weights, start, room)
            via = _enlarged(via, start, room)
        merged = totals if summed else bests
        for i in range(size):
            places[row_columns[i]] = 0
            columns[start + i], weights[start + i] = row_columns[i], merged[i]
            via[start + i] = row_via[i]
        starts[row + 1] = start + size
    return starts, columns[: starts[-1]], weights[: starts[-1]], via[: starts[-1]]


@helper
def _enlarged(array: NDArray, used: int, room: int) -> NDArray:
    larger = np.empty(room, array.dtype)
    for i in range(used):
        larger[i] = array[i]
    return larger


@checked_kernel
def cosines(
    columns: NDArray, weights: NDArray, starts: NDArray, pairs: NDArray, width: int
) -> NDArray:
    """The cosine of each pair of rows, or 0 if one is empty."""
    dense = np.zeros(width, np.float32)
    result = np.zeros(len(pairs))
    for place in range(len(pairs)):
        a, b = pairs[place, 0], pairs[place, 1]
        left = right = product = 0.0
        for i in range(starts[a], starts[a + 1]):
            dense[columns[i]] = weights[i]
            left += np.float64(weights[i]) ** 2
        for i in range(starts[b], starts[b + 1]):
            product += np.float64(weights[i]) * dense[columns[i]]
            right += np.float64(weights[i]) ** 2
        for i in range(starts[a], starts[a + 1]):
            dense[columns[i]] = 0
        if product:
            result[place] = product / np.sqrt(left * right)
    return result
