"""Giving each post its story as it arrives."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, islice
from typing import Any, Self

from spacy_msa.dedup.personal import Speaker, speaker_of, stored_speaker
from spacy_msa.errors import SettingError
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.post import Post, as_post, many_items
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.streams.state import State, StateFormat
from spacy_msa.streams.window import Size, Window
from spacy_msa.tracking.gist import leads_of, pairs_of, weights_of, wording_of
from spacy_msa.tracking.matching import story_for
from spacy_msa.tracking.novelty import OTHER_SPEAKER, closest_to, novelty
from spacy_msa.tracking.splitting import CHECKED_SIZES, strays
from spacy_msa.tracking.stories import Member, Memory, Story
from spacy_msa.tracking.trends import TREND_POSTS, Trend, trends
from spacy_msa.tracking.words import vocabularies_for

STATE = StateFormat("spacy-msa-tracker-state", 2)

DEFAULT_WINDOW = 100_000


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a `StoryTracker` put one post, and what the post adds there.

    Attributes:
        post: The post, with its position as its id if it had none.
        story: The number of its story, which is final. Stories count from 0 as they begin.
        is_first: Whether it is the story's first post.
        novelty: How much it adds, from 0 for a copy to 1 for a first post that has words. From
            0.5 it says something new. A short statement about oneself, or a plea, has 0.99
            unless it is closest to a post by the same author.
        new_words: The words to which its novelty is owed. A first post has none.

    Example:
        >>> from spacy_msa import StoryTracker
        >>> posts = ["Oslo ferry sinks, 3 missing", "Oslo ferry sinks, 12 missing"]
        >>> _, second = StoryTracker().add_many(posts)
        >>> second.story, second.is_first, second.novelty >= 0.5, second.new_words
        (0, False, True, ('12',))
    """

    post: Post
    story: int
    is_first: bool = False
    novelty: float = 0.0
    new_words: tuple[str, ...] = ()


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
        self._reader = Reader(normalizer, language)
        self._vocabulary = vocabularies_for(self._reader)
        self._memory = Memory()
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
        with self._lock:
            position = self._position
            post = as_post(post, position)
            self._window.check(post)
            wording = wording_of(post.text)
            speaker = speaker_of(post, self._reader.normalizer)
            original = self._memory.by_speaker.get((speaker.key, wording))
            if not (original or speaker.is_own):
                original = self._memory.by_wording.get(wording)
            if original and self._window.reaches(post, original):
                placement = Placement(post, original.given)
                self._arrivals.append(original.position)
            else:
                placement = self._place(post, wording, speaker)
                self._arrivals.append(position)
            self._window.advance(self._memory, position, post.time)
            self._position = position + 1
        return placement

    def add_many(self, posts: Iterable[Post | str]) -> Iterator[Placement]:
        """Lazily `add` each of some posts.

        Args:
            posts: Posts, strings or spaCy Docs, or a DataFrame column.

        Returns:
            A placement for each, in order.
        """
        return map(self.add, many_items(posts))

    def growing(self, k: int = 5) -> list[Trend]:
        """Name the stories that are growing fastest.

        Args:
            k: The most stories to give.

        Returns:
            Those that have gained the most of the latest posts, the fastest first.
        """
        if not isinstance(k, int) or k < 0:
            raise SettingError(f"k is {k!r}. Pass a number of stories, such as 5.")
        with self._lock:
            return list(islice(trends(list(self._arrivals), self._memory, self._reader), k))

    def save(self, path: PathLike) -> None:
        """Write the settings and the window's posts to one file, atomically.

        Args:
            path: The file, which is replaced.
        """
        with self._lock:
            STATE.write(
                path,
                self._settings,
                map(_row, self._memory),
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

    def _restore(self, state: State) -> None:
        self._position = end = state.position
        self._stories = _within(range(end + 1), state.header["stories"])
        self._arrivals.extend(_within(range(end), at) for at in state.header["arrivals"])
        stories: dict[int, Story] = {}
        for position, post in state.posts:
            self._window.check(post)
            row = post.record or {}
            given = _within(range(self._stories), row["given"])
            number = _within(range(-end, self._stories), row["story"])
            member = self._member(post, position, wording_of(post.text), stored_speaker(post))
            member.given, member.story = given, stories.setdefault(number, Story(number))
            self._memory.add(member, leads_of(member.weights), pairs_of(member.weights))
        self._window.restore(state.clock)
        self._window.advance(self._memory, end - 1, None)

    def _member(self, post: Post, position: int, wording: str, speaker: str | None) -> Member:
        language = self._reader.normalizer.language_of(wording, post.language)
        words_of = self._vocabulary(language).words_of
        words = tuple(chain.from_iterable(map(words_of, wording.split())))
        fields = post.id, post.time, post.text, post.language
        return Member(position, *fields, wording, words, weights_of(words), speaker)

    def _place(self, post: Post, wording: str, speaker: Speaker) -> Placement:
        memory, position = self._memory, self._position
        member = self._member(post, position, wording, speaker.key)
        leads, pairs = leads_of(member.weights), pairs_of(member.weights)
        near, echoes = memory.sharing(leads), list(map(memory.by_pair.get, pairs))
        version = memory.other_version(wording)
        if isinstance(self._window.size, timedelta):
            reaches = self._window.reaches
            near = [other for other in near if reaches(post, other)]
            version, *echoes = (e if e and reaches(post, e) else None for e in (version, *echoes))
        story = version.story if version else story_for(member.weights, near, position)
        member.story = story = story or Story(-1)
        if story.number < 0 and not version:
            member.given = story.number = self._stories
            self._stories += 1
            placement = Placement(
                post, story.number, True, float(bool(member.words) or speaker.is_own)
            )
        else:
            member.given = version.given if version else story.number
            closest = version or closest_to(member, near, echoes)
            score, new_words = novelty(member, closest, echoes)
            score = score if speaker.may_repeat(closest.speaker) else OTHER_SPEAKER
            placement = Placement(post, member.given, False, score, new_words)
        memory.add(member, leads, pairs)
        if len(story.posts) in CHECKED_SIZES and story.square:
            story.hand_over(strays(story), Story(-1 - position))
        return placement


def _row(post: Member) -> dict[str, Any]:
    row = {"position": post.position, "id": post.id, "time": post.time, "text": post.text}
    row |= {"language": post.language, "given": post.given, "story": post.story.number}
    return row | {"speaker": post.speaker} if post.speaker else row


def _within(numbers: range, number: Any) -> int:
    if type(number) is not int or number not in numbers:
        raise ValueError(f"{number!r} is not the number of a story or a post")
    return number
