"""The posts in the tracker's window that are not copies."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Records
from spacy_msa.arrays.ragged import Ragged, spans, with_room
from spacy_msa.dedup.judge import Judge
from spacy_msa.dedup.novelty import Novelty
from spacy_msa.streams.window import Window
from spacy_msa.tracking.features import Features
from spacy_msa.tracking.key_table import ENTRY, with_room_for
from spacy_msa.tracking.matching import match
from spacy_msa.tracking.records import KEYWORD, POST, STORY
from spacy_msa.tracking.splitting import minority_half
from spacy_msa.tracking.stories import (
    TOP_TERMS,
    Index,
    add_post,
    list_posts,
    move_post,
    post_of,
    span_of,
)


@dataclass(slots=True, eq=False)
class Member:
    """A remembered post. It keeps the number that it was `given`, even if its story is absorbed."""

    position: int
    id: str | None
    time: datetime | None
    text: str
    language: str | None
    speaker: str | None
    given: int
    wording: int
    serial: int = 0


class Memory:
    """Members by their serial numbers, in order of arrival. A story is a place in the Index."""

    def __init__(self, window: Window, judge: Judge) -> None:
        self.novelty = Novelty(judge, window, self.member)
        self.members: dict[int, Member] = {}
        self.by_wording: dict[int, Member] = {}
        self.by_speaker: dict[tuple[str | None, int], Member] = {}  # And by wording.
        self._index = Index(*(np.zeros(2, kind) for kind in (POST, KEYWORD, STORY, ENTRY, ENTRY)))
        self._window = window
        self._oldest = self._next = 1
        self._room = 0  # For so many keywords, no array need be looked at.
        self._free_stories: list[int] = []
        self._near = np.empty(2 * TOP_TERMS, np.int64)
        self._seen = np.empty(4 * TOP_TERMS, ENTRY)

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Member]:
        return iter(self.members.values())

    def member(self, serial: int) -> Member:
        return self.members[serial]

    def number_of(self, story: int) -> int:
        return int(self._index.stories["number"][story])

    def renumber(self, story: int, number: int) -> None:
        self._index.stories["number"][story] = number

    def story_of(self, post: Member) -> int:
        return int(post_of(self._index, post.serial)["story"])

    def keywords_of(self, post: Member) -> Records:
        return self._index.keywords[span_of(self._index, post.serial)]

    def posts_in(self, story: int) -> NDArray[np.int64]:
        """Their serial numbers, in order."""
        serials = np.empty(self._index.stories["size"][story], np.int64)
        list_posts(serials, self._index, story)
        return np.sort(serials)

    def match(
        self, post: Features, position: int, time: datetime | None
    ) -> tuple[int, Member | None]:
        """A post's story or -1, and any earlier post of which one of the two is a cut-off copy."""
        reach = self._oldest, *self._window.reach(time)
        story, absorbed, version = match(
            post.keywords, self._index, post.opening, position, reach, self._near, self._seen
        )
        if absorbed >= 0:
            self._move(self.posts_in(absorbed), story)
            if self.number_of(story) < 0:
                self.renumber(story, self.number_of(absorbed))
        return story, self.members.get(version)

    def new_story(self, number: int) -> int:
        """It must be given a post before the next is asked for."""
        if not self._free_stories:
            size = 2 * np.count_nonzero(self._index.stories["size"]) + 1
            self._index = self._index._replace(stories=with_room(self._index.stories, int(size)))
            self._free_stories = np.flatnonzero(self._index.stories["size"] == 0).tolist()
        story = self._free_stories.pop()
        self.renumber(story, number)
        return story

    def add(self, post: Member, features: Features, story: int) -> int:
        """Give the story's new size."""
        self._reserve(len(features.keywords) + 1)
        if len(self.members) + 1 == len(ring := self._index.posts):
            # Both halves are alike, so every serial number still finds its post.
            self._index = self._index._replace(posts=np.tile(ring.view(np.uint8), 2).view(POST))
        post.serial, self._next = self._next, self._next + 1
        self.members[post.serial] = self.by_wording[post.wording] = post
        if post.speaker:
            self.by_speaker[post.speaker, post.wording] = post
        self.novelty.add(features.claims, features.place, post.time, post.speaker, post.serial)
        facts = post.serial, self._window.ticks(post.time), post.given, story
        size: int = add_post(features.keywords, features.opening, self._index, *facts)
        return size

    def split(self, story: int, number: int) -> None:
        """If the story has turned out to be two, make one of its smaller part."""
        serials = self.posts_in(story)
        posts, places = self._index.posts, serials % len(self._index.posts)
        starts, sizes = posts["start"][places], posts["end"][places] - posts["start"][places]
        keywords = Ragged.split(self._index.keywords.take(spans(starts, sizes)), sizes)
        if (leaving := minority_half(keywords)) is not None:
            self._move(serials[leaving], self.new_story(number))

    def _move(self, serials: NDArray[np.int64], story: int) -> None:
        for serial in serials.tolist():
            self._reserve(len(self._index.keywords[span_of(self._index, serial)]))
            move_post(self._index, serial, story)

    def oldest(self) -> tuple[int, datetime | None]:
        post = self.members[self._oldest]
        return post.position, post.time

    def remove_oldest(self) -> None:
        post, self._oldest = self.members.pop(self._oldest), self._oldest + 1
        move_post(self._index, post.serial, -1)
        self.novelty.remove_oldest()
        if self.by_wording.get(post.wording) is post:
            del self.by_wording[post.wording]
        if self.by_speaker.get((post.speaker, post.wording)) is post:
            del self.by_speaker[post.speaker, post.wording]

    def _reserve(self, count: int) -> None:
        """Make room for so many keywords, dropping what the posts that left have left behind."""
        if count > self._room:
            posts, keywords, stories, sums, latest = self._index
            end = int(post_of(self._index, self._next - 1)["end"])
            start = int(post_of(self._index, self._oldest)["start"]) if self.members else end
            if end + count > len(keywords):
                held, end = keywords[start:end].view(np.uint8), end - start  # Records are slow.
                if 9 * (end + count) > 8 * len(keywords):
                    keywords = np.zeros(5 * (end + count) // 4 + 1000, KEYWORD)
                keywords.view(np.uint8)[: len(held)] = held
                posts["start"] -= start
                posts["end"] -= start
            sums, room_for_sums = with_room_for(sums, count, 1)
            latest, room_for_latest = with_room_for(latest, 2 * count, self._oldest)
            self._index = Index(posts, keywords, stories, sums, latest)
            self._room = min(len(keywords) - end, room_for_sums, room_for_latest // 2)
        self._room -= count
