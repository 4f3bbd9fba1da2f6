"""Finding the few kept posts that a new post may repeat, with bounded work for each post."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from spacy_msa.dedup.features import Features

BUCKET_POSTS = 24
"""A key leads to this many of the latest posts, however many fill the same template."""

WORD_BUCKET_POSTS = 64


class Kept(NamedTuple):
    position: int
    id: str
    time: datetime | None
    text: str
    features: Features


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
    """Hashes of which two duplicates share at least one.

    Rewording leaves the set of meanings alone. Cutting leaves the opening alone. A trimming that
    one post states changes one edge, and leaves the other edge and the middle alone.
    """
    stated = features.stated
    if not stated:
        return {hash(frozenset(features.tagged))} if features.tagged else set()
    keys = {hash(frozenset(stated)), hash(stated[:3]), hash((0, stated[-3:]))}
    if features.tagged:
        keys.add(hash(frozenset(stated + features.tagged)))
    if len(stated) >= 7:
        keys.add(hash(stated[:7]))
    return keys


def _letters(features: Features) -> int:
    return hash(features.wording.replace(" ", ""))


class Index:
    """The kept posts, by position. With `by_word` it also finds posts that share only some words."""

    def __init__(self, *, by_word: bool = False) -> None:
        self.kept: dict[int, Kept] = {}
        self._wordings: dict[int, Kept] = {}
        self._buckets = Buckets(BUCKET_POSTS)
        self._words = Buckets(WORD_BUCKET_POSTS) if by_word else None

    def add(self, post: Kept, keys: set[int]) -> None:
        self.kept[post.position] = post
        if post.features.wording:
            self._wordings[_letters(post.features)] = post
        self._buckets.add(keys, post.position)
        if self._words:
            self._words.add(set(post.features.stated), post.position)

    def remove(self, post: Kept) -> None:
        del self.kept[post.position]
        if self._wordings.get(letters := _letters(post.features)) is post:
            del self._wordings[letters]
        self._buckets.remove(keys_of(post.features), post.position)
        if self._words:
            self._words.remove(set(post.features.stated), post.position)

    def same_letters(self, features: Features) -> Kept | None:
        """The latest post with the same wording, wherever it has its spaces."""
        return self._wordings.get(_letters(features))

    def neighbours(self, keys: set[int]) -> list[Kept]:
        """The posts that share a key, earliest first."""
        buckets = [bucket for bucket in map(self._buckets.positions.get, keys) if bucket]
        if not buckets:
            return []
        return list(map(self.kept.__getitem__, sorted(set().union(*buckets))))

    def sharing_words(self, features: Features, most: int) -> list[Kept]:
        """The posts that share the most of the post's words."""
        assert self._words
        shared: Counter[int] = Counter()
        for word in dict.fromkeys(features.stated):
            shared.update(self._words.positions.get(word, ()))
        return [self.kept[position] for position, _ in shared.most_common(most)]
