"""Which story a post joins, and when two stories have become one."""

from math import sqrt

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, extended, paired
from spacy_msa.tracking.key_table import clear, expect, get, put
from spacy_msa.tracking.stories import (
    ELSEWHERE,
    LATEST,
    OPENING,
    TOP_TERMS,
    Index,
    expect_sums,
    next_top_term,
    post_of,
    span_of,
)

FIRST_COSINE = 0.16
"""What a post needs with a story of one post. A larger story is more varied, and asks for less."""

SIZE_POWER = 0.2
LEAST_COSINE = 0.105
"""What even the largest story asks. Any lower, and it swallows the stories that break beside it."""

PREFERENCE_POWER = 0.05
"""Of two stories that fit a post about as well, the larger gets it."""

MERGING_COSINE = 0.42
"""Much lower, and two floods or two earthquakes become one."""

MERGING_POSTS = 16
"""Comparing two stories takes longer as they grow, so past this size it is done ever less often."""

Reach = tuple[int, int, int]
"""The first serial number within the window, and the earliest and latest times."""


@kernel(small=5000)
def match(
    words: Records,
    index: Index,
    opening: int,
    position: int,
    reach: Reach,
    near: NDArray,
    seen: Records,
) -> tuple[int, int, int]:
    """A post's story or -1, a story that this absorbs or -1, and 0 or an earlier post of which one
    of the two is a cut-off copy.

    `near` is room for two posts for each top term, and `seen` for a table of their stories.
    """
    version = _latest(index, extended(opening, OPENING), reach)
    if version and _have_one_start(words, index.keywords[span_of(index, version)]):
        return int(post_of(index, version)["story"]), -1, version
    for at in range(len(words)):
        expect(index.latest, extended(words[at]["key"], LATEST))
        expect(index.latest, extended(words[at]["key"], ELSEWHERE))
    count, at = min(TOP_TERMS, len(words)), -1
    for rank in range(count):
        at = next_top_term(words, at)
        near[rank] = _latest(index, extended(words[at]["key"], LATEST), reach)
        near[count + rank] = _latest(index, extended(words[at]["key"], ELSEWHERE), reach)
    clear(seen)
    story, absorbed = _story_for(words, index, near[: 2 * count], position, seen)
    return story, absorbed, 0


@helper
def _latest(index: Index, key: int, reach: Reach) -> int:
    serial, (oldest, earliest, latest) = get(index.latest, key), reach
    return (
        serial if serial >= oldest and earliest <= post_of(index, serial)["time"] <= latest else 0
    )


@helper
def _is_first_sight(seen: Records, key: int) -> bool:
    is_first = get(seen, key) == 0
    put(seen, key, 1)
    return is_first


@helper
def _have_one_start(words: Records, others: Records) -> bool:
    """Whether the shorter post begins the longer, but for a last word that may be truncated."""
    at, end = 0, min(len(words), len(others)) - 1
    while at < end and words[at]["key"] == others[at]["key"]:
        at += 1
    return at >= end


@helper
def _story_for(
    words: Records, index: Index, near: NDArray, position: int, seen: Records
) -> tuple[int, int]:
    """The best of the stories that the `near` posts are in, which may absorb the second best."""
    for serial in near:
        if serial:
            expect_sums(words, index, post_of(index, serial)["story"])
    best, second, best_fit, second_fit = -1, -1, 0.0, 0.0
    for serial in near:
        story = int(post_of(index, serial)["story"])
        fit = (
            _fit(words, index, story) if serial and _is_first_sight(seen, paired(story, 1)) else 0.0
        )
        if fit > best_fit:
            second, second_fit = best, best_fit
            best, best_fit = story, fit
        elif fit > second_fit:
            second, second_fit = story, fit
    if second < 0:
        return best, -1
    larger, smaller = best, second
    if index.stories[best]["size"] < index.stories[second]["size"]:
        larger, smaller = second, best
    is_due = position % (1 + index.stories[smaller]["size"] // MERGING_POSTS) == 0
    if is_due and _have_converged(index, larger, smaller):
        return larger, smaller
    return best, -1


@helper
def _fit(words: Records, index: Index, story: int) -> float:
    """0 unless the story is close enough for the post to join it."""
    square, size = 0.0, float(index.stories[story]["size"])
    for word in words:
        square += float(word["weight"]) ** 2
    cosine = _product(words, index, story) / sqrt(square * index.stories[story]["square"])
    is_close = cosine >= LEAST_COSINE and cosine * size**SIZE_POWER >= FIRST_COSINE
    return cosine * size**PREFERENCE_POWER if is_close else 0.0


@helper
def _have_converged(index: Index, larger: int, smaller: int) -> bool:
    shared, serial = 0, index.stories[smaller]["last"]
    while serial:
        expect_sums(index.keywords[span_of(index, serial)], index, larger)
        shared += _product(index.keywords[span_of(index, serial)], index, larger)
        serial = post_of(index, serial)["before"]
    squares = float(index.stories[larger]["square"]) * index.stories[smaller]["square"]
    return shared >= MERGING_COSINE * sqrt(squares)


@helper
def _product(words: Records, index: Index, story: int) -> int:
    product = 0
    for word in words:
        product += int(word["weight"]) * get(index.sums, paired(word["key"], story))
    return product
