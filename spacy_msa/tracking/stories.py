"""The remembered posts, and the stories that they make up.

Everything here follows from which posts are held and in which story each is, so a saved state
needs nothing else.
"""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import repeat
from typing import TypeVar

from spacy_msa.tracking.gist import Weights, leads_of, pairs_of
from spacy_msa.tracking.words import Words

Key = TypeVar("Key")

OPENING = 40
"""A cut-off copy is found by this many of its first characters."""


@dataclass(slots=True, eq=False)
class Story:
    """`sums` is the sum of its posts' weights, and `square` that vector's squared length.

    Its `number` is negative until a post has been given to it.
    """

    number: int
    posts: dict["Member", None] = field(default_factory=dict)
    sums: Weights = field(default_factory=dict)
    square: int = 0

    def add(self, post: "Member") -> None:
        self.posts[post] = None
        sums, growth = self.sums, 0
        for key, weight in post.weights.items():
            before = sums.get(key, 0)
            sums[key] = after = before + weight
            growth += weight * (before + after)
        self.square += growth

    def remove(self, post: "Member") -> None:
        del self.posts[post]
        sums, loss = self.sums, 0
        for key, weight in post.weights.items():
            if after := sums[key] - weight:
                sums[key] = after
            else:
                del sums[key]
            loss += weight * (2 * after + weight)
        self.square -= loss

    def absorb(self, other: "Story") -> None:
        for post in other.posts:
            post.story = self
            self.add(post)
        other.posts.clear()
        if self.number < 0:
            self.number = other.number

    def hand_over(self, posts: list["Member"], other: "Story") -> None:
        for post in posts:
            self.remove(post)
            post.story = other
            other.add(post)


@dataclass(slots=True, eq=False)
class Member:
    """A remembered post. It keeps the number that it was `given`, even if its story is absorbed."""

    position: int
    id: str | None
    time: datetime | None
    text: str
    language: str | None
    wording: str
    words: Words
    weights: Weights
    speaker: str | None
    given: int = field(init=False)
    story: Story = field(init=False)


class Memory:
    """The posts that are not copies, in order of arrival, and the ways to find one.

    A key leads to two posts at most, so no post takes longer because its words are common.
    """

    def __init__(self) -> None:
        self.by_position: OrderedDict[int, Member] = OrderedDict()
        self.by_wording: dict[str, Member] = {}
        self.by_speaker: dict[tuple[str | None, str], Member] = {}  # And by wording.
        self.by_pair: dict[int, Member] = {}
        self._by_opening: dict[str, Member] = {}
        self._latest: dict[str, Member] = {}
        self._latest_elsewhere: dict[str, Member] = {}  # In another story than the latest.

    def __len__(self) -> int:
        return len(self.by_position)

    def __iter__(self) -> Iterator[Member]:
        return iter(self.by_position.values())

    def add(self, post: Member, leads: list[str], pairs: list[int]) -> None:
        post.story.add(post)
        self.by_position[post.position] = self.by_wording[post.wording] = post
        self._by_opening[post.wording[:OPENING]] = post
        if post.speaker:
            self.by_speaker[post.speaker, post.wording] = post
        self.by_pair.update(zip(pairs, repeat(post)))
        latest, given = self._latest, post.given
        for key in leads:
            if (before := latest.get(key)) and before.given != given:
                self._latest_elsewhere[key] = before
            latest[key] = post

    def oldest(self) -> tuple[int, datetime | None]:
        post = next(iter(self))
        return post.position, post.time

    def remove_oldest(self) -> None:
        _, post = self.by_position.popitem(last=False)
        post.story.remove(post)
        leads = leads_of(post.weights)
        _forget(post, self.by_wording, [post.wording])
        _forget(post, self.by_speaker, [(post.speaker, post.wording)])
        _forget(post, self._by_opening, [post.wording[:OPENING]])
        _forget(post, self.by_pair, pairs_of(post.weights))
        _forget(post, self._latest, leads)
        _forget(post, self._latest_elsewhere, leads)

    def sharing(self, keys: list[str]) -> list[Member]:
        """For each key, the latest posts that have it in two stories."""
        found = *map(self._latest.get, keys), *map(self._latest_elsewhere.get, keys)
        return list(filter(None, found))

    def other_version(self, wording: str) -> Member | None:
        """A post of which this is a cut-off copy, or the reverse."""
        if post := self._by_opening.get(wording[:OPENING]):
            shorter, longer = sorted((wording, post.wording), key=len)
            if longer.startswith(shorter.rstrip(" .…")):
                return post
        return None


def _forget(post: Member, index: dict[Key, Member], keys: Iterable[Key]) -> None:
    for key in keys:
        if index.get(key) is post:
            del index[key]
