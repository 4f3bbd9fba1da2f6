"""Deciding, post by post, whether a kept post has already said it.

A state is JSON Lines. The first line has `format` (`spacy-msa-dedup-state`), `version` (3),
`settings`, the next `position`, the window's `clock` and the number of `posts`. Each further line
has a kept post's `position`, `id`, `time`, raw `text` and any `language`. Only a personal post has
a `speaker`: a 64-bit hash of the name, which hides it from a reader but not from someone who tries
names. Loading indexes the posts afresh, so a state outlives changes to the rules. Versions 1 and 2
open too. They have no speakers, so each author's next personal post is kept.
"""

import os
import threading
from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from dataclasses import dataclass, fields
from itertools import count, repeat
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy_msa.arrays.batching import batched
from spacy_msa.dedup.copies import LEVELS, Copies
from spacy_msa.dedup.kept import Kept, Match
from spacy_msa.dedup.personal import stored_speaker
from spacy_msa.dedup.sketch import Sketches
from spacy_msa.errors import InputError, SettingError
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.post import Post, as_post, many_items
from spacy_msa.posts.results import post_row
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import BATCH_POSTS, Reader
from spacy_msa.streams.state import State, StateFormat
from spacy_msa.streams.window import Size

if TYPE_CHECKING:
    from spacy_msa.concepts.settings import Spaces
    from spacy_msa.vectors.encoder import Encoder

STATE = StateFormat("spacy-msa-dedup-state", 3)


@dataclass(frozen=True, slots=True, init=False)
class Verdict:
    """What a `Deduplicator` decided about one post.

    Attributes:
        post: The post, with its position as its id if it had none.
        position: How many posts came before it.
        duplicate_of: The id of the kept post that it repeats, or None if it is kept.
        score: How alike the two are, from 0 to 1. A kept post has 0.
        reason: "copy", "cut-off copy", "reworded" or "paraphrase", a colon and the details.
            A kept post has "".

    Example:
        >>> from spacy_msa import Deduplicator
        >>> _, verdict = Deduplicator().add_many(["Two hurt in crash", "2 injured in crash"])
        >>> verdict.duplicate_of, verdict.reason
        ('0', 'reworded: 2 = two, injured = hurt')
    """

    post: Post
    position: int
    duplicate_of: str | None = None
    score: float = 0.0
    reason: str = ""

    def __init__(
        self,
        post: Post,
        position: int,
        duplicate_of: str | None = None,
        score: float = 0.0,
        reason: str = "",
    ) -> None:
        _set_post(self, post)
        _set_position(self, position)
        _set_duplicate_of(self, duplicate_of)
        _set_score(self, score)
        _set_reason(self, reason)

    def to_row(self) -> dict[str, Any]:
        """Its row in `to_frame`."""
        return post_row(self.post, **annotations(self))


# As for a Post: a frozen dataclass is slow to set its own fields.
_set_post, _set_position, _set_duplicate_of, _set_score, _set_reason = (
    getattr(Verdict, each.name).__set__ for each in fields(Verdict)
)


def annotations(verdict: Verdict) -> dict[str, Any]:
    """The fields that a verdict adds to its post's row."""
    return {"duplicate_of": verdict.duplicate_of, "score": verdict.score, "reason": verdict.reason}


class Deduplicator:
    """Keeps the first post to say a thing, and names it in the verdict of each later one.

    A short statement about oneself, or a plea, is kept for each `Post.author` who writes it.

    Threads may share one. Their posts are judged one at a time.

    Args:
        level: "copy", "reworded" or "paraphrase". Each drops more than the last.
        threshold: At the paraphrase level, the least hybrid score of a paraphrase. At the
            others, the least score of a drop.
        window: How far to look back: a number of input posts, or a timedelta. Without one,
            every kept post is remembered.
        spaces: The hybrid's concept spaces, for the paraphrase level.
        encoder: The hybrid's vectors, for the paraphrase level. A state keeps a name or a folder's
            path, but not an object: pass that to `load` again.
        normalizer: A `Normalizer` with your own replacements or protected words.
        language: The language of every post, such as "de". By default it is taken from each
            post's record, or detected.

    Example:
        >>> from spacy_msa import Deduplicator
        >>> posts = ["The water is safe", "RT @desk: The water is safe", "The water is not safe"]
        >>> [verdict.duplicate_of for verdict in Deduplicator().add_many(posts)]
        [None, '0', None]
    """

    def __init__(
        self,
        *,
        level: str = "reworded",
        threshold: float | None = None,
        window: Size = None,
        spaces: "Spaces | None" = None,
        encoder: "Encoder | PathLike | None" = None,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        if level not in LEVELS:
            raise SettingError(f"There is no level {level!r}. Choose from {', '.join(LEVELS)}.")
        if threshold is not None and not (isinstance(threshold, Real) and 0 <= threshold <= 1):
            raise SettingError(f"The threshold is {threshold!r}. Pass a number from 0 to 1.")
        threshold = None if threshold is None else float(threshold)
        names = _space_names(spaces)
        self._settings: dict[str, Any] = {"level": level, "threshold": threshold, "window": window}
        self._settings |= {"spaces": names, "normalizer": normalizer, "language": language}
        self._settings["encoder"] = _encoder_name(encoder)
        hybrid = {"spaces": names, "encoder": encoder}
        self._copies = Copies(Reader(normalizer, language), level, threshold, window, **hybrid)
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"_lock": threading.Lock()}

    @property
    def position(self) -> int:
        """How many posts have been added or remembered."""
        return self._copies.position

    @property
    def window(self) -> Size:
        """How far it looks back, as it was given or saved."""
        return self._copies.window.size

    def add(self, post: Post | str) -> Verdict:
        """Judge the next post, and remember it if it is kept.

        Args:
            post: A Post, a string or a spaCy Doc.

        Returns:
            Its verdict.
        """
        return self._decide(post, remember=True)

    def add_many(self, posts: Iterable[Post | str] | Batch) -> Iterator[Verdict]:
        """Lazily `add` each of some posts.

        Args:
            posts: Posts, strings, Docs, a frame or its column.

        Returns:
            A verdict for each, in order.
        """
        copies = self._copies
        for item, sketches, place in self._sketched(posts):
            with self._lock:
                position = copies.position
                post = as_post(item, position)
                match = copies.decide(post, sketches or copies.sketcher.alone(post), place)
            yield verdict_of(post, position, match)

    def remember(self, posts: Iterable[Post | str] | Batch) -> None:
        """Take posts in as kept, without judging them.

        Args:
            posts: Those to compare later posts with, such as a training set or an archive.
        """
        copies = self._copies
        for item, known, place in self._sketched(posts):
            with self._lock:
                post = as_post(item, copies.position)
                copies.window.check(post)
                sketches = known or copies.sketcher.alone(post)
                speaker = sketches.speaker(place, post).key
                near = () if self.window else copies.index.closest(sketches, place, speaker)
                if not any(copies[each.position].text == post.text for each in near):
                    copies.keep(post, sketches, place, speaker)
                copies.advance(post)

    def check(self, post: Post | str) -> Verdict:
        """Judge a post without remembering it.

        Args:
            post: A Post, a string or a spaCy Doc.

        Returns:
            The verdict that `add` would give.
        """
        return self._decide(post, remember=False)

    def save(self, path: PathLike) -> None:
        """Write the settings and the window's posts to one file, atomically.

        Args:
            path: The file, which is replaced.
        """
        with self._lock:
            STATE.write(
                path,
                self._settings,
                map(Kept.to_row, self._copies),
                position=self._copies.position,
                posts=len(self._copies),
                clock=self._copies.window.to_data(),
            )

    @classmethod
    def load(cls, path: PathLike, **settings: Any) -> Self:
        """Go on where a saved deduplicator stopped.

        Args:
            path: A file that `save` or `--state` wrote.
            **settings: Arguments that replace the saved ones.

        Returns:
            The deduplicator.
        """
        return STATE.load(path, cls, settings, cls._restore)

    def _decide(self, item: Post | str, *, remember: bool) -> Verdict:
        with self._lock:
            copies = self._copies
            post = as_post(item, position := copies.position)
            match = copies.decide(post, copies.sketcher.alone(post), 0, remember)
        return verdict_of(post, position, match)

    def _sketched(self, posts: Iterable[Any]) -> Iterator[tuple[Any, Sketches | None, int]]:
        """Only a collection is read ahead: the next post of a stream may be long in coming."""
        sketch = self._copies.sketcher.sketch
        if isinstance(posts, Batch):
            yield from zip(posts.posts or posts.texts, repeat(sketch(posts)), count())
            return
        if not isinstance(posts, Sized):
            yield from zip(many_items(posts), repeat(None), repeat(0))
            return
        for items in batched(many_items(posts), BATCH_POSTS):
            sketches = None
            with suppress(InputError):  # What is no post is refused in its turn.
                sketches = sketch(items)
            yield from zip(items, repeat(sketches), count() if sketches else repeat(0))

    def _restore(self, state: State) -> None:
        copies = self._copies
        sketched = self._sketched([post for _, post in state.posts])
        for (copies.position, post), (_, sketches, place) in zip(
            state.posts, sketched, strict=True
        ):
            copies.window.check(post)
            copies.keep(post, sketches or copies.sketcher.alone(post), place, stored_speaker(post))
        copies.position = state.position
        copies.window.restore(state.clock)
        copies.window.advance(copies, state.position - 1, None)


def engine_of(dedup: Deduplicator) -> Copies:
    """For the command, which has posts sketched elsewhere and asks what each one matched."""
    return dedup._copies


def verdict_of(post: Post, position: int, match: Match | None) -> Verdict:
    if match is None:
        return Verdict(post, position)
    return Verdict(post, position, match[0].id, match[1].score, match[1].reason)


def _encoder_name(encoder: "Encoder | PathLike | None") -> str | None:
    """A model's name or a folder's full path. An object has neither."""
    if not isinstance(encoder, str | os.PathLike):
        return None
    return str(Path(encoder).resolve() if encoder and Path(encoder).is_dir() else encoder)


def _space_names(spaces: "Spaces | None") -> list[str] | None:
    """Names and full paths, which still hold when a state is loaded from another folder."""
    if spaces is None:
        return None
    from spacy_msa.concepts.settings import open_spaces

    return [space.location for space, _ in open_spaces(spaces)]
