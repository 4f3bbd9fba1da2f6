"""Giving each post its story as it arrives.

A state is JSON Lines in the format `spacy-msa-tracker-state`, version 2; version 1 opens too.
Besides dedup's fields, its header has the count of `stories` and the latest `arrivals`, and each
post has the number that it was `given` and its present `story`.
"""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from spacy_msa.arrays.batching import batched
from spacy_msa.dedup.judge import Judge
from spacy_msa.dedup.novelty import NEW
from spacy_msa.dedup.personal import Speaker, speakers_of, stored_speaker
from spacy_msa.errors import InputError, SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.post import Post, as_post, many_items
from spacy_msa.posts.results import post_row
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.streams.state import State, StateFormat
from spacy_msa.streams.window import Size, Window
from spacy_msa.tracking.features import Features, features_of
from spacy_msa.tracking.memory import Member, Memory
from spacy_msa.tracking.splitting import CHECKED_SIZES
from spacy_msa.tracking.trends import TREND_POSTS, Trend, latest, trends

STATE = StateFormat("spacy-msa-tracker-state", 2)

DEFAULT_WINDOW = 100_000
READ_AHEAD = 1024


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a `StoryTracker` put one post, and what the post adds there.

    Attributes:
        post: The post, with its position as its id if it had none.
        story: The number of its story, which is final. Stories count from 0 as they begin.
        is_first: Whether it is the story's first post.
        novelty: How much it adds, from 0 for a copy to 1 for a first post that has words. From
            0.5 it says something new. A short statement about oneself, or a plea, is compared
            only with its author's posts.
        new_words: The words to which its novelty is owed. A first post has none.
        reason: "new story", "copy", "nothing new", "new words", or a difference from the closest
            earlier post, such as "different number".

    Example:
        >>> from spacy_msa import StoryTracker
        >>> posts = ["Oslo ferry sinks, 3 missing", "Oslo ferry sinks, 12 missing"]
        >>> _, second = StoryTracker().add_many(posts)
        >>> second.story, second.is_first, second.novelty >= 0.5, second.new_words
        (0, False, True, ('12',))
        >>> second.reason
        'different number'
    """

    post: Post
    story: int
    is_first: bool = False
    novelty: float = 0.0
    new_words: tuple[str, ...] = ()
    reason: str = "copy"

    def to_row(self) -> dict[str, Any]:
        """Its row in `to_frame`."""
        return post_row(self.post, **annotations(self))


def annotations(placed: Placement) -> dict[str, Any]:
    """The fields that a placement adds to its post's row."""
    fields = {"story": placed.story, "is_first": placed.is_first, "novelty": placed.novelty}
    return fields | {"new_words": ", ".join(placed.new_words), "reason": placed.reason}


class StoryTracker:
    """Puts each post of a stream in a story, and says how much it adds to that story.

    Threads may share one. Their posts are placed one at a time.

    Args:
        window: How far to look back: a number of input posts, or a timedelta. A story ends when
            its last post leaves the window. The default is 100,000 posts.
        normalizer: A `Normalizer` with your own replacements or protected words.
        language: The language of every post, such as "de". By default it is taken from each
            post's record, or detected.

    Example:
        >>> from spacy_msa import StoryTracker
        >>> posts = ["Ferry sinks off Oslo", "Bakers go on strike", "Divers reach the Oslo ferry"]
        >>> [placed.story for placed in StoryTracker().add_many(posts)]
        [0, 1, 0]
    """

    def __init__(
        self,
        *,
        window: Size = None,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        self._settings = {"window": window, "normalizer": normalizer, "language": language}
        self._window = Window(DEFAULT_WINDOW if window is None else window)
        # The speller could make two names one.
        self._reader = Reader(normalizer, language).without_spelling()
        self._memory = Memory(self._window, Judge(self._reader))
        self._arrivals: deque[int] = deque(maxlen=2 * TREND_POSTS)
        self._position = self._stories = 0
        self._lock = threading.Lock()

    @property
    def position(self) -> int:
        """How many posts have been added."""
        return self._position

    @property
    def window(self) -> Size:
        """How far it looks back."""
        return self._window.size

    def add(self, post: Post | str) -> Placement:
        """Place the next post.

        Args:
            post: A Post, a string or a spaCy Doc.

        Returns:
            Its story, and what it adds.
        """
        batch = self._reader.batch([post], self._position)
        return self._add(post, features_of(batch)[0], speakers_of(batch)[0])

    def add_many(self, posts: Iterable[Post | str]) -> Iterator[Placement]:
        """Lazily `add` each of some posts. A collection is read ahead, which is far quicker.

        Args:
            posts: Posts, strings, Docs, a frame or its column.

        Returns:
            A placement for each, in order.
        """
        if not isinstance(posts, Sized):  # The next post of a stream may be long in coming.
            return map(self.add, many_items(posts))
        return chain.from_iterable(map(self._add_all, batched(many_items(posts), READ_AHEAD)))

    def growing(self, k: int = 5) -> list[Trend]:
        """Name the stories that are growing fastest.

        Args:
            k: The most stories to give.

        Returns:
            Those that have gained the most of the latest posts, the fastest first.
        """
        return self._trends(k, by_growth=True)

    def largest(self, k: int = 5) -> list[Trend]:
        """Name the main stories among the latest posts, with the threads of the large ones.

        Args:
            k: The most stories to give.

        Returns:
            Those with the most of the last 2,000 posts, the largest first.
        """
        return self._trends(k, by_growth=False)

    def save(self, path: PathLike) -> None:
        """Write the settings and the window's posts to one file, atomically.

        Args:
            path: The file, which is replaced.
        """
        with self._lock:
            STATE.write(
                path,
                self._settings,
                map(self._row, self._memory),
                position=self._position,
                posts=len(self._memory),
                clock=self._window.to_data(),
                stories=self._stories,
                arrivals=list(self._arrivals),
            )

    @classmethod
    def load(cls, path: PathLike, **settings: Any) -> Self:
        """Go on where a saved tracker stopped.

        Args:
            path: A file that `save` or `--state` wrote.
            **settings: Arguments that replace the saved ones.

        Returns:
            The tracker.
        """
        return STATE.load(path, cls, settings, cls._restore)

    def _trends(self, k: int, *, by_growth: bool) -> list[Trend]:
        if not isinstance(k, int) or k < 0:
            raise SettingError(f"k is {k!r}. Pass a number of stories, such as 5.")
        with self._lock:
            posts = latest(list(self._arrivals), self._memory)
        return trends(posts, self._reader, k, by_growth=by_growth)

    def _restore(self, state: State) -> None:
        self._position = end = state.position
        self._stories = _within(range(end + 1), state.header["stories"])
        self._arrivals.extend(_within(range(end), at) for at in state.header["arrivals"])
        stories: dict[int, int] = {}
        batches = self._reader.batches([post for _, post in state.posts])
        read = chain.from_iterable(map(features_of, batches))
        for (position, post), features in zip(state.posts, read, strict=True):
            self._window.check(post)
            row = post.record or {}
            given = _within(range(self._stories), row["given"])
            number = _within(range(-end, self._stories), row["story"])
            if number not in stories:
                stories[number] = self._memory.new_story(number)
            member = _member(post, position, stored_speaker(post), given, features.wording)
            self._memory.add(member, features, stories[number])
        self._window.restore(state.clock)
        self._window.advance(self._memory, end - 1, None)

    @collector_paused()
    def _add_all(self, posts: list[Any]) -> Iterator[Placement]:
        try:
            batch = self._reader.batch(posts, self._position)
        except InputError:  # The posts before the bad one are still placed.
            return map(self.add, posts)
        return map(self._add, posts, features_of(batch), speakers_of(batch))

    def _add(self, item: Post | str, features: Features, speaker: Speaker) -> Placement:
        with self._lock:
            position = self._position
            post = as_post(item, position)
            self._window.check(post)
            original = self._memory.by_speaker.get((speaker.key, features.wording))
            if not (original or speaker.is_own):
                original = self._memory.by_wording.get(features.wording)
            if original and self._window.reaches(post, original):
                placement = Placement(post, original.given)
                self._arrivals.append(original.position)
            else:
                placement = self._place(post, features, speaker)
                self._arrivals.append(position)
            self._window.advance(self._memory, position, post.time)
            self._position = position + 1
        return placement

    def _place(self, post: Post, features: Features, speaker: Speaker) -> Placement:
        memory, position = self._memory, self._position
        score, reason, new_words, closest = memory.novelty.judge(*features[:2], post, speaker)
        story, version = memory.match(features, position, post.time)
        if score < NEW and not version and (story < 0 or memory.number_of(story) < 0):
            story = memory.story_of(version := memory.members[closest])  # As for a translation.
        story = memory.new_story(-1) if story < 0 else story
        given = version.given if version else memory.number_of(story)
        if is_first := given < 0:
            given, self._stories = self._stories, self._stories + 1
            memory.renumber(story, given)
            score = float(len(features.keywords) > 0 or speaker.is_own)
            reason, new_words = "new story", ()
        member = _member(post, position, speaker.key, given, features.wording)
        if memory.add(member, features, story) in CHECKED_SIZES:
            memory.split(story, -1 - position)
        return Placement(post, given, is_first, score, new_words, reason)

    def _row(self, post: Member) -> dict[str, Any]:
        row = {"position": post.position, "id": post.id, "time": post.time, "text": post.text}
        story = self._memory.number_of(self._memory.story_of(post))
        row |= {"language": post.language, "given": post.given, "story": story}
        return row | {"speaker": post.speaker} if post.speaker else row


def _member(post: Post, position: int, speaker: str | None, given: int, wording: int) -> Member:
    return Member(position, post.id, post.time, post.text, post.language, speaker, given, wording)


def _within(numbers: range, number: Any) -> int:
    if type(number) is not int or number not in numbers:
        raise ValueError(f"{number!r} is not the number of a story or a post")
    return number
