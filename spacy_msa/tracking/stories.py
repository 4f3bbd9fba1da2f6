"""The remembered posts and their stories as arrays, and the kernels that keep them up to date.

Everything here follows from which posts are held and in which story each is, so a saved state
needs nothing else. Posts have serial numbers from 1, which copies do not get, and 0 is no post.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, extended, paired
from spacy_msa.tracking.key_table import entry_of, expect, get, put

TOP_TERMS = 9
"""So many of a post's keys, the weightiest, lead to the stories that it is compared with."""

LATEST, ELSEWHERE, OPENING = 1, 2, 3


class Index(NamedTuple):
    """`posts` is a ring, whose length is a power of 2.

    The table `sums` has the sum of a key's weights in a story.
    The table `latest` has the latest post with an opening or with a top term, and for that also
    the latest ELSEWHERE, in another story. So no post takes longer because its words are common.
    """

    posts: Records
    keywords: Records
    stories: Records
    sums: Records
    latest: Records


@helper
def post_of(index: Index, serial: int) -> Any:
    return index.posts[serial & len(index.posts) - 1]


@helper
def span_of(index: Index, serial: int) -> slice:
    """Where its keywords are."""
    post = post_of(index, serial)
    return slice(post["start"], post["end"])


@helper
def next_top_term(words: Records, before: int) -> int:
    """The place of the weightiest keyword after that at `before`, or after none if that is -1."""
    best = -1
    for at in range(len(words)):
        weight = words[at]["weight"]
        is_later = before < 0 or (-weight, at) > (-words[before]["weight"], before)
        if is_later and (best < 0 or weight > words[best]["weight"]):
            best = at
    return best


@helper
def expect_sums(words: Records, index: Index, story: int) -> None:
    for word in words:
        expect(index.sums, paired(word["key"], story))


@kernel
def add_post(
    words: Records, opening: int, index: Index, serial: int, time: int, given: int, story: int
) -> int:
    """Give the size of the story."""
    post, start = post_of(index, serial), post_of(index, serial - 1)["end"]
    post["start"], post["end"], post["time"], post["given"] = start, start + len(words), time, given
    for at in range(len(words)):
        index.keywords[start + at] = words[at]
    put(index.latest, extended(opening, OPENING), serial)
    at = -1
    for _ in range(min(TOP_TERMS, len(words))):
        at = next_top_term(words, at)
        key = words[at]["key"]
        before = get(index.latest, extended(key, LATEST))
        # A post that the ring has lost is beyond every window, so its number does not matter.
        if before and post_of(index, before)["given"] != given:
            put(index.latest, extended(key, ELSEWHERE), before)
        put(index.latest, extended(key, LATEST), serial)
    _join(index, serial, story)
    return int(index.stories[story]["size"])


@kernel
def move_post(index: Index, serial: int, story: int) -> None:
    """Take a post out of its story, and put it in another unless that is -1."""
    post = post_of(index, serial)
    if post["before"]:
        post_of(index, post["before"])["after"] = post["after"]
    if post["after"]:
        post_of(index, post["after"])["before"] = post["before"]
    else:
        index.stories[post["story"]]["last"] = post["before"]
    _count(index, serial, -1)
    if story >= 0:
        _join(index, serial, story)


@kernel
def list_posts(serials: NDArray, index: Index, story: int) -> None:
    serial = index.stories[story]["last"]
    for at in range(len(serials)):
        serials[at], serial = serial, post_of(index, serial)["before"]


@helper
def _join(index: Index, serial: int, story: int) -> None:
    post, last = post_of(index, serial), index.stories[story]["last"]
    post["story"], post["before"], post["after"] = story, last, 0
    if last:
        post_of(index, last)["after"] = serial
    index.stories[story]["last"] = serial
    _count(index, serial, 1)


@helper
def _count(index: Index, serial: int, sign: int) -> None:
    """Add a post's weights to its story, or subtract them."""
    story = post_of(index, serial)["story"]
    index.stories[story]["size"] += sign
    words = index.keywords[span_of(index, serial)]
    expect_sums(words, index, story)
    for word in words:
        key, change = paired(word["key"], story), sign * int(word["weight"])
        entry = entry_of(index.sums, key)
        total = entry["value"]
        entry["key"], entry["value"] = key, total + change
        index.stories[story]["square"] += change * (2 * total + change)
