"""Finding the few kept posts that a new post may repeat, with bounded work for each post."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from heapq import nlargest
from itertools import chain
from typing import Any, NamedTuple

from spacy_msa.dedup.features import Features

BUCKET_POSTS = 16
"""A key leads to this many of the latest posts, however many fill the same template."""

WORD_BUCKET_POSTS = 256


class Kept(NamedTuple):
    position: int
    id: str
    time: datetime | None
    text: str
    features: Features


_TAGGED = 3 + Features._fields.index("tagged")


class Buckets:
    """The latest positions filed under each key. Posts must leave in the order that they came.

    What a key leads to then depends only on the posts present, so re-indexing them restores it.
    """

    def __init__(self, size: int) -> None:
        self._older = 1 - size
        self.positions: dict[object, tuple[int, ...]] = {}

    def add(self, keys: Iterable[object], position: int) -> None:
        positions, alone = self.positions, (position,)
        for key in keys:
            bucket = positions.setdefault(key, alone)
            if bucket is not alone:
                positions[key] = bucket[self._older :] + alone

    def remove(self, keys: Iterable[object], position: int) -> None:
        for key in keys:
            bucket = self.positions.get(key)
            if bucket == (position,):
                del self.positions[key]
            elif bucket and bucket[0] == position:
                self.positions[key] = bucket[1:]


def keys_of(features: Features) -> set[int]:
    """Hashes of which two duplicates nearly always share one.

    Rewording leaves the set of meanings alone, and so does making a word a tag. Cutting leaves the
    opening alone. A byline changes one edge, and leaves the other alone. Three words picked
    without regard to order outlast most changes of both kinds.
    """
    stated = features.stated
    if not stated:
        return {hash(frozenset(features.tagged))} if features.tagged else set()
    keys = {
        hash(frozenset(stated)),
        hash(stated[:3]),
        hash(stated[-3:]),
        hash(tuple(sorted(stated)[:3])),
    }
    if features.tagged:
        keys.add(hash(frozenset(stated + features.tagged)))
    if len(stated) >= 6:
        keys.add(hash(stated[:6]))
    return keys


def _letters(wording: str) -> int:
    return hash(wording.replace(" ", ""))


class Index:
    """The kept posts in order of arrival. With `by_word` it also finds those that share some words.

    They are stored as plain tuples, which the garbage collector learns to skip.
    """

    def __init__(self, *, by_word: bool = False) -> None:
        self._order: deque[int] = deque()
        self._rows: dict[int, tuple[Any, ...]] = {}
        self._stated: dict[int, tuple[str, ...]] = {}
        self._by_letters: dict[int, int] = {}
        self._buckets = Buckets(BUCKET_POSTS)
        self._words = Buckets(WORD_BUCKET_POSTS) if by_word else None

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> Iterator[Kept]:
        return map(self.__getitem__, self._order)

    def __getitem__(self, position: int) -> Kept:
        row = self._rows[position]
        return Kept(position, row[0], row[1], row[2], Features._make(row[3:]))

    def add(self, post: Kept, keys: set[int]) -> None:
        position, features = post.position, post.features
        self._order.append(position)
        self._rows[position] = post[1:4] + features
        self._stated[position] = features.stated
        if features.wording:
            self._by_letters[_letters(features.wording)] = position
        self._buckets.add(keys, position)
        if self._words:
            self._words.add({*features.stated, *features.tagged}, position)

    def oldest(self) -> tuple[int, datetime | None]:
        position = self._order[0]
        return position, self._rows[position][1]

    def remove_oldest(self) -> None:
        position = self._order.popleft()
        features = Features._make(self._rows.pop(position)[3:])
        del self._stated[position]
        if self._by_letters.get(letters := _letters(features.wording)) == position:
            del self._by_letters[letters]
        self._buckets.remove(keys_of(features), position)
        if self._words:
            self._words.remove({*features.stated, *features.tagged}, position)

    def same_letters(self, features: Features) -> Kept | None:
        """The latest post with the same wording, wherever it has its spaces."""
        position = self._by_letters.get(_letters(features.wording))
        return None if position is None else self[position]

    def closest(self, features: Features, keys: set[int], most_apart: int) -> list[int]:
        """The positions that share a key and differ by at most so many words, closest first.

        A cut-off post is no further from another for what that one says in addition.
        """
        buckets = [bucket for bucket in map(self._buckets.positions.get, keys) if bucket]
        if not buckets:
            return []
        ours = frozenset(features.stated)
        close = []
        for position in set().union(*buckets):
            theirs = self._stated[position]
            if (lone := len(ours.difference(theirs))) <= most_apart:
                added = 0 if features.cut else max(0, len(set(theirs)) + lone - len(ours))
                if added <= most_apart:
                    close.append((lone + added, self._has_other_tags(position, features), position))
        return [position for *_, position in sorted(close)]

    def _has_other_tags(self, position: int, features: Features) -> bool:
        """Whether both posts have tags, and not the same ones."""
        theirs = self._rows[position][_TAGGED]
        return bool(theirs and features.tagged) and set(theirs) != set(features.tagged)

    def sharing_words(self, features: Features, least: float, most: int) -> list[Kept]:
        """The `most` posts with the largest Dice overlap with this one, if it reaches `least`."""
        assert self._words
        ours = frozenset(features.stated + features.tagged)
        buckets = [self._words.positions.get(word, ()) for word in ours]
        # A full bucket has forgotten posts that have its word.
        needed = least * len(ours) / (2 - least) - sum(len(b) == WORD_BUCKET_POSTS for b in buckets)
        overlaps = []
        for position, count in Counter(chain.from_iterable(buckets)).items():
            if count >= needed:
                theirs = self._stated[position]
                shared = max(count, len(ours.intersection(theirs)))
                overlaps.append((2 * shared / (len(ours) + len(theirs)), -position))
        return [self[-later] for overlap, later in nlargest(most, overlaps) if overlap >= least]
