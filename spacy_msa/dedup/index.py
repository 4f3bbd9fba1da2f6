"""Finding the few kept posts that a new post may repeat, with bounded work for each post.

A key leads to the latest row that has it, and each row to the one before. What a post finds thus
depends only on the posts that are in reach, so indexing them afresh restores it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, key_of, paired
from spacy_msa.dedup.sketch import CORE, FLAG_BITS, KEYS, SKETCH, STATED, WORDING, Sketches

BUCKET_POSTS = 16
"""A key leads to this many of the latest posts, however many fill the same template."""

MOST_LONE_WORDS = 4
LONG_POST_WORDS = 7

_SEEN_CODES = 1 << 16
_COMPILED_FROM = 5000  # Posts.


class Candidate(NamedTuple):
    """A kept post, with some fields of its sketch. The least `distance` is the same wording."""

    distance: int
    position: int
    start: int
    stated_end: int
    links: int


SAME_WORDING, SAME_WORDS = 0, 2
"""The greatest distances of such posts. Each word that one of the two lacks adds two."""


class Index:
    """The kept posts' sketches in order of arrival. Those before position `oldest` are forgotten.

    A post with a speaker is filed a second time with the speaker's key mixed into its own,
    so that other people's cannot crowd it out.
    """

    def __init__(self) -> None:
        self.oldest = 0
        self._rows, self._words = np.zeros(1, SKETCH), np.zeros(0, np.int32)
        self._filled = np.array([1, 0])  # Of each. Row 0 stands for none.
        self._slots = np.zeros(1, np.int32)
        self._seen = np.zeros(_SEEN_CODES, bool)
        self._found = np.zeros((KEYS * BUCKET_POSTS, len(Candidate._fields)), np.int64)

    def add(
        self, sketches: Sketches, place: int, position: int, speaker: str | None = None
    ) -> None:
        rows = sketches.rows[place : place + 1]
        self._file(rows, sketches.words, position - place, key_of(speaker) if speaker else 0, -1)

    def add_while_new(self, sketches: Sketches, start: int, stop: int, position: int) -> int:
        """File posts until one has a candidate, and say how many were filed."""
        rows = sketches.rows[start:stop]
        return self._file(rows, sketches.words, position - start, 0, self.oldest)

    def closest(
        self, sketches: Sketches, place: int, speaker: str | None = None, *, any_words: bool = False
    ) -> list[Candidate]:
        """Those that share a key and most of their words: the closest, and then the earliest.

        Unless `any_words` may differ, those that do must be possible decoration.
        """
        table = self._rows, self._words, self._slots, self._seen, self._found
        ours = sketches.rows[place : place + 1], sketches.words
        count = _look_up(*ours, *table, key_of(speaker) if speaker else 0, self.oldest, any_words)
        return sorted(map(Candidate._make, self._found[:count].tolist()))

    def _file(self, rows: Records, words: NDArray, shift: int, speaker: int, oldest: int) -> int:
        while True:
            table = self._rows, self._words, self._slots, self._seen, self._found
            if (count := _file(rows, words, *table, self._filled, shift, speaker, oldest)) >= 0:
                return count
            self._make_room(len(rows), int(rows[-1]["last"] - rows[0]["first"]))

    def _make_room(self, more_rows: int, more_words: int) -> None:
        """File the posts that are still in reach in new arrays."""
        rows, words = self._rows[1 : self._filled[0]], self._words
        rows = rows[rows["position"].searchsorted(self.oldest) :]
        size = int(rows[-1]["last"] - rows[0]["first"]) if len(rows) else 0
        room = 1.25 if self.oldest else 2  # A window that is full grows no more.
        self._rows = np.zeros(int(room * (len(rows) + more_rows)) + 8, SKETCH)
        self._words = np.zeros(int(room * (size + more_words)) + 64, np.int32)
        self._slots = np.zeros(3 * KEYS * len(self._rows) // 2, np.int32)
        self._filled = np.array([1, 0])
        if len(rows):
            self._file(rows, words, 0, 0, -1)


@kernel(small=_COMPILED_FROM, same_types=True)
def _file(
    new: Records,
    new_words: NDArray,
    rows: Records,
    words: NDArray,
    slots: NDArray,
    seen: NDArray,
    found: NDArray,
    filled: NDArray,
    shift: int,
    speaker: int,
    oldest: int,
) -> int:
    """Give the number of posts filed, or -1 if there is no room for all.

    Unless `oldest` is -1, stop at a post that has a candidate.
    """
    size = new[len(new) - 1]["last"] - new[0]["first"]
    if filled[0] + len(new) > len(rows) or filled[1] + size > len(words):
        return -1
    for at in range(len(new)):
        ours = new[at]
        if oldest >= 0 and _find(
            ours, new_words, rows, words, slots, seen, found, 0, oldest, False
        ):
            return at
        rows[filled[0]] = ours
        row = rows[filled[0]]
        row["position"] += shift
        row["first"], row["last"] = filled[1], filled[1] + ours["last"] - ours["first"]
        for word in range(ours["last"] - ours["first"]):
            words[row["first"] + word] = new_words[ours["first"] + word]
        for which in range(KEYS):
            key = _key(ours, which, speaker)
            if key:
                slot = _slot(key, rows, slots)
                row["keys"][which], row["earlier"][which] = key, slots[slot]
                if slots[slot] // KEYS != filled[0]:
                    slots[slot] = filled[0] * KEYS + which
        filled[0], filled[1] = filled[0] + 1, row["last"]
    return len(new)


@kernel(small=_COMPILED_FROM, same_types=True)
def _look_up(
    new: Records,
    new_words: NDArray,
    rows: Records,
    words: NDArray,
    slots: NDArray,
    seen: NDArray,
    found: NDArray,
    speaker: int,
    oldest: int,
    any_words: bool,
) -> int:
    return _find(new[0], new_words, rows, words, slots, seen, found, speaker, oldest, any_words)


@helper
def _find(
    ours: Any,
    our_words: NDArray,
    rows: Records,
    words: NDArray,
    slots: NDArray,
    seen: NDArray,
    found: NDArray,
    speaker: int,
    oldest: int,
    any_words: bool,
) -> int:
    """Put the candidates in `found`, and count them."""
    count, wording = 0, _key(ours, WORDING, speaker)
    # The short opening is the most crowded key, and a long post can spare it.
    for which in range(
        KEYS - (ours["size"] > LONG_POST_WORDS and not (any_words or ours["may_be_cut"]))
    ):
        key = _key(ours, which, speaker)
        link = slots[_slot(key, rows, slots)] if key else 0
        for _ in range(BUCKET_POSTS):
            theirs = rows[link // KEYS]
            if not link or theirs["position"] < oldest:
                break
            link, at = theirs["earlier"][link % KEYS], 0
            while at < count and found[at, 1] != theirs["position"]:
                at += 1
            distance = SAME_WORDING
            if at == count and theirs["keys"][WORDING] != wording:
                distance = _distance(ours, our_words, theirs, words, seen, any_words)
            if at == count and distance >= 0:
                found[at, 0], found[at, 1] = distance, theirs["position"]
                found[at, 2], found[at, 3] = theirs["start"], theirs["stated_end"]
                found[at, 4] = theirs["links"]
                count += 1
    return count


@helper
def _key(row: Any, which: int, speaker: int) -> int:
    key = row["keys"][which]
    return paired(speaker, key) if speaker and key else int(key)


@helper
def _slot(key: int, rows: Records, slots: NDArray) -> int:
    """The slot that leads to the latest row with this key, or else the empty one for it."""
    slot = (extended(NO_TEXT, key) >> 32) * len(slots) >> 31
    while slots[slot] and rows[slots[slot] // KEYS]["keys"][slots[slot] % KEYS] != key:
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


@helper
def _distance(
    ours: Any, our_words: NDArray, theirs: Any, words: NDArray, seen: NDArray, any_words: bool
) -> int:
    """How far apart two posts are, or -1 if the first cannot repeat the second.

    A cut-off post is no further from another for what that one says in addition. It counts a
    little against two posts if each has tags or mentions that the other lacks.
    """
    longer = theirs["size"] - ours["size"]
    if abs(longer) > MOST_LONE_WORDS and not ours["may_be_cut"]:
        return -1
    has_other_link = ours["links"] and theirs["links"] and ours["links"] != theirs["links"]
    is_caption = (ours["is_caption"] or theirs["is_caption"]) and not ours["may_be_cut"]
    if has_other_link and is_caption and not any_words:
        return -1
    a, b = our_words[ours["first"] : ours["last"]], words[theirs["first"] : theirs["last"]]
    may_differ = any_words or (longer != 0 and ours["letters"] == theirs["letters"])
    core, stated, other = _lone_words(a, b, seen)
    if core > min(MOST_LONE_WORDS, ours["size"] // 2) or (stated and not may_differ):
        return -1
    their_core, stated, their_other = _lone_words(b, a, seen)
    if ours["may_be_cut"]:  # What they state well before our cut, we must have too.
        stated = _lone_words(b[: max(0, ours["size"] - MOST_LONE_WORDS)], a, seen)[1]
    else:
        core += their_core
    if stated and not may_differ:
        return -1
    return 1 + 2 * core + (other > 0 and their_other > 0)


@helper
def _lone_words(ours: NDArray, theirs: NDArray, seen: NDArray) -> tuple[int, int, int]:
    """How many of our words they lack: those in the core, those stated, and those in neither."""
    for at in range(len(theirs)):
        seen[(theirs[at] >> FLAG_BITS) % _SEEN_CODES] = True
    core, stated, other = 0, 0, 0
    for at in range(len(ours)):
        if not seen[(ours[at] >> FLAG_BITS) % _SEEN_CODES]:
            core += ours[at] & CORE != 0
            stated += ours[at] & STATED != 0
            other += ours[at] & (CORE | STATED) == 0
    for at in range(len(theirs)):
        seen[(theirs[at] >> FLAG_BITS) % _SEEN_CODES] = False
    return core, stated, other
