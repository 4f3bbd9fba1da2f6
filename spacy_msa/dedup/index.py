"""Finding the few kept posts that a new post may repeat, with bounded work for each post."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Set
from datetime import datetime
from heapq import nlargest
from math import inf
from struct import Struct
from typing import Any, NamedTuple
from zlib import crc32

from spacy_msa.dedup.sketch import Sketch, Sketcher, is_number, without_grammar
from spacy_msa.posts.post import Post

BUCKET_POSTS = 16
"""A key leads to this many of the latest posts, however many fill the same template."""

WORD_BUCKET_POSTS = 256
MOST_LONE_WORDS = 4
LONG_POST_WORDS = 7

Keys = tuple[int, ...]

# A number up to this needs no object of its own. One byte of a checksum often collides, so it must
# not come from `hash`, which differs between processes.
_BYTE = 255
_POSITION = Struct("q")
_TAGS = re.compile(r"#\w+|(?<!rt )@\w+").findall


class Kept(NamedTuple):
    words: str
    core: int
    position: int
    id: str
    time: datetime | None
    text: str
    language: str | None
    speaker: str | None

    def to_row(self) -> dict[str, Any]:
        row = {"position": self.position, "id": self.id, "time": self.time, "text": self.text}
        known = {"language": self.language, "speaker": self.speaker}
        return row | {name: value for name, value in known.items() if value}


class Buckets:
    """The latest positions filed under each key. Posts must leave in the order that they came.

    What a key leads to then depends only on the posts present, so re-indexing them restores it.
    Positions are packed as bytes, so that the garbage collector need never walk the table.
    """

    def __init__(self, size: int) -> None:
        self._older = (1 - size) * _POSITION.size
        self._packed: dict[object, bytes] = {}

    def add(self, keys: Iterable[object], position: int) -> None:
        packed, alone = self._packed, _POSITION.pack(position)
        for key in keys:
            bucket = packed.setdefault(key, alone)
            if bucket is not alone and not bucket.endswith(alone):
                packed[key] = bucket[self._older :] + alone

    def remove(self, keys: Iterable[object], position: int) -> None:
        alone = _POSITION.pack(position)
        for key in keys:
            if rest := self._packed.pop(key, b"").removeprefix(alone):
                self._packed[key] = rest

    def positions(self, keys: Iterable[object]) -> "memoryview[int] | tuple[()]":
        """A position comes once for each key that leads to it."""
        found = b"".join(filter(None, map(self._packed.get, keys)))
        return memoryview(found).cast("q") if found else ()


class Index:
    """The kept posts in order of arrival. With `by_word` it also finds those that share some words.

    They are stored as plain tuples, which the garbage collector learns to skip. A post with a
    speaker is filed a second time under that speaker, so that other people's cannot crowd it out.
    """

    def __init__(self, sketcher: Sketcher, *, by_word: bool = False) -> None:
        self._sketcher = sketcher
        self._order: deque[int] = deque()
        self._rows: dict[int, tuple[Any, ...]] = {}
        self._by_wording: dict[int, int] = {}
        self._buckets = Buckets(BUCKET_POSTS)
        self._words = Buckets(WORD_BUCKET_POSTS) if by_word else None

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> Iterator[Kept]:
        return map(self.__getitem__, self._order)

    def __getitem__(self, position: int) -> Kept:
        return Kept._make(self._rows[position])

    def keys_of(self, sketch: Sketch) -> Keys:
        """Hashes of which two duplicates nearly always share one.

        Rewording leaves the set of meanings alone. Cutting leaves the opening alone. A byline
        changes one edge, and leaves the other alone.
        """
        wording, words, core, _ = sketch
        if not words:
            return (hash(core),) if wording else ()
        firm = frozenset(words) - self._sketcher.loose
        edge = words[:5] if len(words) > 5 else words[-3:]
        return hash(firm or words), hash(words[-4:]), hash(edge), hash(words[:3])

    def add(
        self, position: int, post: Post, sketch: Sketch, keys: Keys, speaker: str | None
    ) -> None:
        wording, words, core, _ = sketch
        row = words, crc32(core) & _BYTE, position, post.id, post.time, post.text, post.language
        self._rows[position] = *row, speaker
        self._order.append(position)
        if wording:
            self._by_wording[hash(wording)] = position
        self._buckets.add(keys, position)
        if speaker:
            self._by_wording[hash((speaker, wording))] = position
            self._buckets.add(under(speaker, keys), position)
        if self._words:
            self._words.add(without_grammar(words), position)

    def oldest(self) -> tuple[int, datetime | None]:
        position = self._order[0]
        return position, self[position].time

    def remove_oldest(self) -> None:
        kept = Kept._make(self._rows.pop(self._order.popleft()))
        sketch = self._sketcher.sketch(kept.text)
        for wording in hash(sketch.wording), hash((kept.speaker, sketch.wording)):
            if self._by_wording.get(wording) == kept.position:
                del self._by_wording[wording]
        self._buckets.remove(keys := self.keys_of(sketch), kept.position)
        if kept.speaker:
            self._buckets.remove(under(kept.speaker, keys), kept.position)
        if self._words:
            self._words.remove(without_grammar(kept.words), kept.position)

    def same_wording(self, sketch: Sketch, speaker: str | None) -> Kept | None:
        wording = (speaker, sketch.wording) if speaker else sketch.wording
        position = self._by_wording.get(hash(wording))
        return None if position is None else self[position]

    def closest(
        self, post: Post, sketch: Sketch, keys: Keys, *, any_words: bool = False
    ) -> list[int]:
        """The positions that share a key and most of their words, closest first.

        A cut-off post is no further from another for what that one says in addition. Unless
        `any_words` may differ, those that do must have an excuse.
        """
        _, words, core, is_cut = sketch
        if len(words) > LONG_POST_WORDS and not any_words:
            keys = keys[:-1]  # The short opening is the most crowded key, and these can spare it.
        if not (positions := self._buckets.positions(keys)):
            return []
        words = words[:-1] if is_cut else words  # The last may be half a word.
        ours, close = frozenset(words), []
        fewest, most = len(words) - MOST_LONE_WORDS, inf if is_cut else len(words) + MOST_LONE_WORDS
        most_lone = min(MOST_LONE_WORDS, len(ours) // 2)
        for row in map(self._rows.__getitem__, set(positions)):
            theirs = row[0]
            if fewest <= len(theirs) <= most and len(lone := ours.difference(theirs)) <= most_lone:
                lone = lone if is_cut else ours.symmetric_difference(theirs)
                is_same = not lone or row[1] == crc32(core) & _BYTE
                if is_same or any_words or self._is_excused(lone, words, theirs):
                    close.append((len(lone), row[2]))
        close.sort()
        if len(close) > 1 and close[0][0] == close[1][0]:
            tags = set(_TAGS(post.text.lower()))
            close.sort(key=lambda near: (near[0], _have_other_tags(tags, self[near[1]].text)))
        return [at for rank, (lone, at) in enumerate(close) if any_words or rank < 2 or not lone]

    def _is_excused(self, lone: Set[str], ours: str, theirs: str) -> bool:
        """Whether they may be decoration around the same words, or other spellings of the same."""
        shorter, longer = (ours, theirs) if len(ours) < len(theirs) else (theirs, ours)
        if max(2, len(lone) - 1) < len(shorter):
            inner = (shorter[1:], shorter[:-1]) if len(shorter) > 4 else (shorter,)
            if any(map(longer.__contains__, inner)):
                return True
        if len(ours) != len(theirs) and is_number(max(lone)):
            numbers = set(filter(is_number, lone))
            lone = lone - numbers if len(numbers) > 1 else lone  # "twenty five" and "25".
        return self._sketcher.may_cancel_out(lone)

    def sharing_words(self, sketch: Sketch, least: float, most: int) -> list[Kept]:
        """The `most` posts with the largest Dice overlap with this one, if it reaches `least`."""
        assert self._words
        ours, counts = without_grammar(sketch.words), Counter[int]()
        needed = least * len(ours) / (2 - least)
        for word in ours:
            counts.update(positions := self._words.positions([word]))
            needed -= len(positions) == WORD_BUCKET_POSTS  # It has forgotten posts with this word.
        overlaps = []
        for position, count in counts.items():
            if count >= needed:
                theirs = without_grammar(self._rows[position][0])
                overlaps.append(
                    (2 * len(ours.intersection(theirs)) / (len(ours) + len(theirs)), -position)
                )
        return [self[-later] for overlap, later in nlargest(most, overlaps) if overlap >= least]


def under(speaker: str | None, keys: Keys) -> Keys:
    """The keys that lead only to one speaker's posts, or to anyone's."""
    return tuple([hash((speaker, key)) for key in keys]) if speaker else keys


def _have_other_tags(ours: set[str], text: str) -> bool:
    """Whether both have tags or mentions that the other lacks."""
    theirs = set(_TAGS(text.lower()))
    return not (ours <= theirs or theirs <= ours)
