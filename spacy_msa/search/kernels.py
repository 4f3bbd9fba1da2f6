"""The loops that visit every post for every query."""

import math

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel, prefetch

LEVELS = 1024  # Rough evidence is a whole number of 128ths below this.
UNIT = 2**15 - 1  # The length of a query's vector, which is in whole numbers.
SHORTLISTED = 100  # So many posts beyond those asked for get their exact score.
SMALL = 5000  # Posts times queries.
_STEPS = 2**20  # Exact evidence is sorted as a whole number of these parts of 1.
_BLOCK = 16  # Posts that one quick look can rule out together.
_SAMPLED = 4  # One block in so many helps to guess the level of the shortlist.
_CACHE_LINE = 64  # Bytes.
_TILE = 512  # Posts whose signs stay in the processor's nearest cache for all the queries.


@kernel(allocates=True, small=SMALL)
def best_posts(
    allowed: NDArray,
    groups: NDArray,
    k: int,
    least: float,
    holders: NDArray,
    values: NDArray,
    spans: NDArray,
    weights: NDArray,
    distances: NDArray,
    bits: int,
    rows: NDArray,
    query: NDArray,
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The best allowed post of each of the `k` best groups, and its score, from `least` up."""
    by_words = weighted_sums(holders, values, spans, weights, len(allowed))
    has_vector = bool(query.any())
    levels = rough_levels(by_words, distances, bits, has_vector)
    # Where only words count, all the posts without them would tie.
    posts = shortlist(levels, allowed, groups, k + SHORTLISTED, 0 if has_vector else 1)
    for post in posts:
        for at in range(0, len(query), _CACHE_LINE):
            prefetch(rows[post], at)
    order = np.empty(len(posts), np.int64)
    for at in range(len(posts)):
        evidence = exact_evidence(by_words[posts[at]], rows[posts[at]], query, has_vector)
        order[at] = -int(min(evidence, LEVELS) * _STEPS) << 32 | int(posts[at])
    places, scores, count = np.empty(k, np.int64), np.empty(k), 0
    for entry in np.sort(order):
        place, score = entry & 0xFFFFFFFF, round(-1e4 * math.expm1((entry >> 32) / _STEPS)) / 1e4
        if count == k or score < least:
            break
        if levels[groups[place]] >= 0:  # The levels now serve to mark the groups that have a hit.
            places[count], scores[count], levels[groups[place]] = place, score, -1
            count += 1
    return places[:count], scores[:count]


@helper
def weighted_sums(
    holders: NDArray, values: NDArray, spans: NDArray, weights: NDArray, count: int
) -> NDArray[np.float32]:
    """For each of `count` posts, the weighted sum of its values in some spans of postings."""
    sums = np.zeros(count, np.float32)
    for at in range(len(spans)):
        start, end, weight = spans[at, 0], spans[at, 1], weights[at]
        posts, own = holders[start:end], values[start:end]
        for entry in range(len(posts)):
            sums[np.uint32(posts[entry])] += weight * own[entry]
    return sums


@kernel(small=SMALL)
def differing_bits(distances: NDArray, planes: NDArray, queries: NDArray) -> None:
    """Add the Hamming distance from each query to each column of `planes`, query after query."""
    count = planes.shape[1]
    for start in range(0, count, _TILE):
        end = min(start + _TILE, count)
        for query in range(len(queries)):
            sums = distances[query * count + start : query * count + end]
            for row in range(0, len(planes), 2):
                first, second = planes[row, start:end], planes[row + 1, start:end]
                a, b = queries[query, row], queries[query, row + 1]
                for at in range(len(sums)):
                    sums[at] += np.uint16(_bit_count(first[at] ^ a) + _bit_count(second[at] ^ b))


@helper
def _bit_count(x: np.uint64) -> np.uint64:
    """The compiler knows this way of counting, and uses the processor's own."""
    x -= (x >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    x = (x & pairs) + ((x >> np.uint64(2)) & pairs)
    x = (x + (x >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.multiply(x, np.uint64(0x0101010101010101)) >> np.uint64(56)


@helper
def rough_levels(by_words: NDArray, distances: NDArray, bits: int, has_vector: bool) -> NDArray:
    """Each post's evidence, rounded up, with its cosine estimated from the signs that differ.

    The cosine is cos(π · distance / bits), and from 0 to .8 this straight line is close to it.
    """
    levels = np.empty(len(by_words), np.int16)
    top, slope = np.float32(1.4 * has_vector), np.float32(2.8 / bits)
    for post in range(len(levels)):
        cosine = max(top - slope * np.float32(distances[post]), np.float32(0))
        level = (by_words[post] + cosine) * np.float32(128) + np.float32(0.999)
        levels[post] = np.int32(min(level, np.float32(LEVELS - 1)))
    return levels


@helper
def shortlist(levels: NDArray, allowed: NDArray, groups: NDArray, most: int, floor: int) -> NDArray:
    """The allowed posts at or above the highest level that `most` groups reach, in no order."""
    peaks = _peaks(levels)
    # A level that twice as many blocks reach is nearly always low enough, and saves most work.
    sampled, guess, reaching = np.zeros(LEVELS, np.int32), LEVELS, 0
    for block in range(0, len(peaks), _SAMPLED):
        sampled[peaks[block]] += _SAMPLED
    while guess > floor and reaching < 2 * most:
        guess -= 1
        reaching += sampled[guess]
    posts, count = _reaching(levels, allowed, groups, peaks, most, guess)
    if count < most and guess > floor:
        posts, count = _reaching(levels, allowed, groups, peaks, most, floor)
    return posts


@helper
def _reaching(
    levels: NDArray, allowed: NDArray, groups: NDArray, peaks: NDArray, most: int, floor: int
) -> tuple[NDArray, int]:
    """Raise the floor while `most` groups reach it. Give the posts that do, and how many groups."""
    best = np.full(len(levels), -1, np.int16)
    groups_at = np.zeros(LEVELS, np.int64)
    found = np.empty(len(levels), np.int32)
    reaching = size = 0
    for block in range(len(peaks)):
        if peaks[block] < floor:
            continue
        for post in range(block, len(levels), len(peaks)):
            level = levels[np.uint32(post)]
            if level < floor or not allowed[post]:
                continue
            found[size], group = post, groups[post]
            size += 1
            if level > best[group]:
                groups_at[level] += 1
                if best[group] >= floor:
                    groups_at[best[group]] -= 1
                else:
                    reaching += 1
                best[group] = level
            while reaching - groups_at[floor] >= most:
                reaching -= groups_at[floor]
                floor += 1
    kept = 0
    for post in found[:size]:
        found[kept] = post
        kept += levels[post] >= floor
    return found[:kept], reaching


@helper
def _peaks(levels: NDArray) -> NDArray[np.int16]:
    """The highest level in each block.

    A block's posts are evenly spaced, so that neighbouring blocks are worked out side by side.
    """
    peaks = np.zeros(-(-len(levels) // _BLOCK), np.int16)
    for start in range(0, len(levels), len(peaks)):
        part = levels[start : start + len(peaks)]
        for block in range(len(part)):
            peaks[block] = max(peaks[block], part[block])
    return peaks


@helper
def exact_evidence(by_words: float, row: NDArray, query: NDArray, has_vector: bool) -> float:
    """What a post's words give, plus its cosine with the query, if that is positive.

    Where either has no vector, as in a language that the encoder lacks, the words stand in for it.
    """
    product = squares = np.int32(0)
    for place in range(len(query)):
        value = np.int32(row[place])
        product = np.int32(product + value * query[place])
        squares = np.int32(squares + value * value)
    words = np.float64(by_words)
    return words + max(
        product / np.sqrt(squares) / UNIT if has_vector and squares else words / 2, 0
    )
