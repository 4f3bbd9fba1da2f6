"""Finding the earlier claims that are most like a post's, and comparing it with each.

A key, which is a word's meaning or that of two neighbours, leads to the latest word that was filed
under it, and each word to the one before. So what a post finds depends only on the posts in reach.
"""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, paired
from spacy_msa.dedup.claim_words import GRAMMAR, IDLE, WORD
from spacy_msa.dedup.claims import CLAIM, MOST_WORDS, Claims
from spacy_msa.dedup.comparing import PAIR, choose, compare, list_new_words

COMPARED_POSTS = 8
WORD_POSTS, PAIR_POSTS = 12, 6
"""A word leads to this many of the latest posts, and so do two neighbours."""

LEADING_WORDS = 24

Reach = tuple[int, int, int]
"""The earliest and latest times, and the speaker whose posts alone count, or 0."""

_COMPILED_FROM = 200  # Posts.
_BUCKETS, _TALLIES = 1 << 20, 1 << 10
# Places in `counts`. Posts and words have serial numbers, and the arrays begin at the BASEs.
_POSTS, _WORDS, _POST_BASE, _WORD_BASE, _OLDEST = range(5)


class ClaimIndex:
    """Claims in order of arrival. `compare` leaves its details in `pairs[:compared]`."""

    def __init__(self) -> None:
        self.pairs, self.compared = np.zeros(COMPARED_POSTS, PAIR), 0
        self._new = np.zeros(MOST_WORDS, np.int32)
        self._posts, self._words = np.zeros(0, CLAIM), np.zeros(0, WORD)
        self._latest = np.zeros(_BUCKETS, np.int64)
        self._counts = np.ones(5, np.int64)
        self._scratch = np.zeros((3, _TALLIES), np.int64)

    def add(self, claims: Claims, place: int, label: int, time: int, speaker: int) -> None:
        new = claims.posts[place : place + 1], claims.words, label, time, speaker
        while not _file(*new, self._posts, self._words, self._latest, self._counts):
            self._make_room()

    def remove_oldest(self) -> None:
        self._counts[_OLDEST] += 1

    def compare(
        self, claims: Claims, place: int, reach: Reach, weights: NDArray
    ) -> tuple[int, float, int, bool, NDArray[np.int32]]:
        """The label of the post that decides or -1, the chance that ours adds nothing to it, their
        contrasts, whether the judge must be asked, and the terms of the new words."""
        held = self._posts, self._words, self._latest, self._counts, self._scratch
        new = claims.posts[place : place + 1], *claims[2:]
        label, chance, found, is_doubtful, self.compared, size = _compare(
            *new, reach, *held, weights, self.pairs, self._new
        )
        return label, float(chance), found, is_doubtful, self._new[:size]

    def _make_room(self) -> None:
        """Drop what has left the window."""
        post_count, word_count, post_base, word_base, oldest = self._counts.tolist()
        posts = self._posts[oldest - post_base : post_count - post_base]
        first = int(posts[0]["first"]) if len(posts) else word_count
        room = 1.2 if oldest > 1 else 2  # A window that is full grows no more.
        self._posts = _moved(posts, self._posts, int(room * len(posts)) + 16)
        words = self._words[first - word_base : word_count - word_base]
        self._words = _moved(words, self._words, int(room * len(words)) + 2 * MOST_WORDS)
        self._counts[_POST_BASE], self._counts[_WORD_BASE] = oldest, first


def _moved(held: Records, array: Records, size: int) -> Records:
    """An array of at least this size that starts with what is held. Bytes copy faster."""
    array = array if size <= len(array) else np.zeros(size, array.dtype)
    array.view(np.uint8)[: held.nbytes] = held.view(np.uint8)
    return array


@helper
def _key(words: Records, at: int, is_pair: int) -> int:
    """A word's key, or that of it and the next that is no grammar, in either order. 0 is none."""
    if GRAMMAR <= words[at]["role"] < IDLE:
        return 0
    meaning = words[at]["meaning"]
    if not is_pair:
        return extended(NO_TEXT, meaning)
    for then in range(at + 1, len(words)):
        if not GRAMMAR <= words[then]["role"] < IDLE:
            other = words[then]["meaning"]
            return paired(min(meaning, other), max(meaning, other))
    return 0


@helper
def _bucket(key: int, is_pair: int) -> int:
    return (key >> 40) % (_BUCKETS // 2) * 2 + is_pair


@kernel(small=_COMPILED_FROM, same_types=True)
def _file(
    new_post: Records,
    new_words: Records,
    label: int,
    time: int,
    speaker: int,
    posts: Records,
    words: Records,
    latest: NDArray,
    counts: NDArray,
) -> bool:
    """Say whether there was room."""
    ours = new_words[new_post[0]["first"] : new_post[0]["last"]]
    serial, first, base = counts[_POSTS], counts[_WORDS], counts[_WORD_BASE]
    if serial - counts[_POST_BASE] == len(posts) or first - base + len(ours) > len(words):
        return False
    posts[serial - counts[_POST_BASE]] = new_post[0]
    post = posts[serial - counts[_POST_BASE]]
    post["first"], post["last"] = first, first + len(ours)
    post["label"], post["time"], post["speaker"] = label, time, speaker
    for at in range(len(ours)):
        words[first - base + at] = ours[at]
        word = words[first - base + at]
        word["post"] = serial & 0xFFFFFFFF
        for is_pair in range(2):
            key = _key(ours, at, is_pair)
            if key:
                bucket = _bucket(key, is_pair)
                word["earlier"][is_pair] = min(first + at - latest[bucket], 0xFFFFFFFF)
                latest[bucket] = first + at
    counts[_POSTS], counts[_WORDS] = serial + 1, first + len(ours)
    return True


@kernel(small=_COMPILED_FROM, same_types=True)
def _compare(
    new_post: Records,
    new_words: Records,
    terms: NDArray,
    facts: Records,
    reach: Reach,
    posts: Records,
    words: Records,
    latest: NDArray,
    counts: NDArray,
    scratch: NDArray,
    weights: NDArray,
    pairs: Records,
    new: NDArray,
) -> tuple[int, float, int, bool, int, int]:
    post, size = new_post[0], 0
    ours, own = new_words[post["first"] : post["last"]], terms[post["first"] : post["last"]]
    if counts[_OLDEST] < counts[_POSTS]:
        first = posts[counts[_OLDEST] - counts[_POST_BASE]]["first"]
        size = _tally(ours, words, latest, first, counts, scratch)
    pairs = pairs[: _nearest(size, scratch, posts, reach, pairs)]
    if not len(pairs):
        return -1, 0.0, 0, False, 0, 0
    compare(
        post, ours, (facts, own, scratch[2]), (posts, words, counts[_WORD_BASE]), weights, pairs
    )
    best, chance = choose(pairs)
    pair = pairs[best]
    size = list_new_words(ours, pair["links"], own, new)
    label = int(posts[pair["post"]]["label"])
    return label, chance, int(pair["contrasts"]), bool(pair["needs_judge"]), len(pairs), size


@helper
def _tally(
    ours: Records, words: Records, latest: NDArray, first: int, counts: NDArray, scratch: NDArray
) -> int:
    """Add up the weight that each post shares with ours, and count those posts.

    The rows of `scratch` are a hash table of the posts' places from 1, their weights, and the
    slots that are taken.
    """
    count, base = 0, counts[_WORD_BASE]
    for at in range(min(len(ours), LEADING_WORDS)):
        weight = int(ours[at]["weight"]) // (1 if ours[at]["role"] < GRAMMAR else 4)
        for is_pair in range(2):
            key = _key(ours, at, is_pair)
            serial, last = latest[_bucket(key, is_pair)] if key else 0, -1
            for _ in range(PAIR_POSTS if is_pair else WORD_POSTS):
                if serial < first:
                    break
                word = words[serial - base]
                serial -= int(word["earlier"][is_pair])
                place = (int(word["post"]) - counts[_POST_BASE] & 0xFFFFFFFF) + 1
                slot = place % _TALLIES
                while scratch[0, slot] not in (0, place):
                    slot = (slot + 1) % _TALLIES
                if not scratch[0, slot]:
                    scratch[0, slot], scratch[1, slot], scratch[2, count] = place, 0, slot
                    count += 1
                scratch[1, slot] += weight * (place != last)
                last = place
    return count


@helper
def _nearest(size: int, scratch: NDArray, posts: Records, reach: Reach, found: Records) -> int:
    """Put the posts in reach that share the most in `found`, the earlier first. Empty the table."""
    count = 0
    while count < len(found):
        best, most = -1, 0
        for slot in scratch[2, :size]:
            rank = (scratch[1, slot] << 32) - scratch[0, slot]
            if rank > most:
                best, most = slot, rank
        if best < 0:
            break
        place, scratch[1, best] = scratch[0, best] - 1, 0
        if reach[0] <= posts[place]["time"] <= reach[1] and reach[2] in (
            0,
            posts[place]["speaker"],
        ):
            found[count]["post"] = place
            count += 1
    for slot in scratch[2, :size]:
        scratch[0, slot] = 0
    return count
