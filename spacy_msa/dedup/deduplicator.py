"""Deciding, post by post, whether a kept post has already said it."""

import os
import threading
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, fields
from functools import partial
from itertools import islice, repeat
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy_msa.dedup.index import Index, Kept, Keys, under
from spacy_msa.dedup.judge import Finding, Judge
from spacy_msa.dedup.paraphrase import Paraphrases
from spacy_msa.dedup.personal import Speaker, speaker_of, stored_speaker
from spacy_msa.dedup.sketch import Sketch, sketcher_for
from spacy_msa.errors import SettingError
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.post import Post, as_post, many_items
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.streams.state import State, StateFormat
from spacy_msa.streams.window import Size, Window

if TYPE_CHECKING:
    from spacy_msa.concepts.settings import Spaces
    from spacy_msa.vectors.encoder import Encoder

LEVELS = ("copy", "reworded", "paraphrase")
STATE = StateFormat("spacy-msa-dedup-state", 3)

JUDGED_POSTS = 3
"""A post is compared with at most this many others: those with the fewest words apart."""

Match = tuple[Kept, Finding]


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
        threshold: At the paraphrase level, the hybrid score that makes a paraphrase. At the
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
        self._window = Window(window)
        reader = Reader(normalizer, language)
        self._normalizer = reader.normalizer
        self.sketcher = sketcher_for(reader)
        self._judge = Judge(self.sketcher.lexicon)
        is_loose = level == "paraphrase"
        self._paraphrases = None
        if is_loose:
            options = {"spaces": names, "encoder": encoder}
            self._paraphrases = Paraphrases(self._judge, reader, threshold, **options)
        self._levels = LEVELS[: LEVELS.index(level) + 1]
        self._least_score = 0.0 if is_loose else threshold or 0.0
        self._index = Index(self.sketcher, by_word=is_loose)
        self._position = 0
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"_lock": threading.Lock()}

    @property
    def position(self) -> int:
        """How many posts have been added or remembered."""
        return self._position

    @property
    def window(self) -> Size:
        """How far it looks back, as it was given or saved."""
        return self._window.size

    def add(self, post: Post | str) -> Verdict:
        """Judge the next post, and remember it if it is kept.

        Args:
            post: A Post, a string or a spaCy Doc.

        Returns:
            Its verdict.
        """
        return self.decide(post)[0]

    def add_many(self, posts: Iterable[Post | str] | Batch) -> Iterator[Verdict]:
        """Lazily `add` each of some posts.

        Args:
            posts: Posts, strings or spaCy Docs, or a DataFrame column.

        Returns:
            A verdict for each, in order.
        """
        decide = self.decide
        for post, sketch in self._sketched(posts):
            yield decide(post, sketch)[0]

    def remember(self, posts: Iterable[Post | str] | Batch) -> None:
        """Take posts in as kept, without judging them.

        Args:
            posts: Those to compare later posts with, such as a training set or an archive.
        """
        for item, sketch in self._sketched(posts):
            with self._lock:
                post = as_post(item, self._position)
                self._window.check(post)
                sketch = sketch or self.sketcher.sketch(post.text)
                speaker = speaker_of(post, self._normalizer).key
                same = self._index.same_wording(sketch, speaker)
                is_new = self._window.size or not (same and same.text == post.text)
                self._admit(post, sketch if is_new else None, self._index.keys_of(sketch), speaker)

    def check(self, post: Post | str) -> Verdict:
        """Judge a post without remembering it.

        Args:
            post: A Post, a string or a spaCy Doc.

        Returns:
            The verdict that `add` would give.
        """
        return self.decide(post, remember=False)[0]

    def decide(
        self, post: Post | str, sketch: Sketch | None = None, *, remember: bool = True
    ) -> tuple[Verdict, Match | None]:
        """What `add` and `check` are made of, for the jobs that build on deduplication.

        Args:
            post: A Post, a string or a spaCy Doc.
            sketch: `sketcher.sketch(post.text)`, if another process has made it already.
            remember: Whether to move on, and to remember the post if it is kept.

        Returns:
            The verdict and, for a duplicate, the kept post with what was found about the two.
        """
        with self._lock:
            position = self._position
            post = as_post(post, position)
            sketch = sketch or self.sketcher.sketch(post.text)
            self._window.check(post)
            speaker = speaker_of(post, self._normalizer)
            match, keys = self._match(post, sketch, speaker.key)
            if not match and speaker.key and not speaker.is_own:
                match, keys = self._match(post, sketch, None)
            if not match and self._paraphrases:
                match = self._paraphrased(post, sketch, speaker)
            if remember:
                self._admit(post, None if match else sketch, keys, speaker.key)
        if match is None:
            return Verdict(post, position), None
        original, finding = match
        return Verdict(post, position, original.id, finding.score, finding.reason), match

    def save(self, path: PathLike) -> None:
        """Write the settings and the window's posts to one file, atomically.

        Args:
            path: The file, which is replaced.
        """
        with self._lock:
            STATE.write(
                path,
                self._settings,
                map(Kept.to_row, self._index),
                position=self._position,
                posts=len(self._index),
                clock=self._window.to_data(),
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

    def _sketched(self, posts: Iterable[Any]) -> Iterator[tuple[Any, Sketch | None]]:
        """Only a collection is read ahead: the next post of a stream may be long in coming."""
        items = many_items((posts.posts or posts.texts) if isinstance(posts, Batch) else posts)
        return (
            self.sketcher.in_batches(items)
            if isinstance(posts, Sized)
            else zip(items, repeat(None))
        )

    def _restore(self, state: State) -> None:
        for position, post in state.posts:
            self._window.check(post)
            sketch = self.sketcher.sketch(post.text)
            speaker = stored_speaker(post)
            self._index.add(position, post, sketch, self._index.keys_of(sketch), speaker)
        self._position = state.position
        self._window.restore(state.clock)
        self._window.advance(self._index, state.position - 1, None)

    def _match(self, post: Post, sketch: Sketch, speaker: str | None) -> tuple[Match | None, Keys]:
        """The speaker's or anyone's post that this one repeats: the closest, and then the earliest.

        If there is none, the keys are those to file it under.
        """
        same = self._index.same_wording(sketch, speaker)
        if same and self._window.reaches(post, same) and (match := self._judged(post, same)):
            return match, ()
        keys = self._index.keys_of(sketch)
        if closest := self._index.closest(post, sketch, under(speaker, keys)):
            others = map(self._index.__getitem__, closest)
            for kept in islice(filter(partial(self._window.reaches, post), others), JUDGED_POSTS):
                if kept != same and (match := self._judged(post, kept)):
                    return match, ()
        return None, keys

    def _paraphrased(self, post: Post, sketch: Sketch, speaker: Speaker) -> Match | None:
        assert self._paraphrases
        near = self._paraphrases.candidates(sketch, self._index)
        near = [k for k in near if self._window.reaches(post, k) and speaker.may_repeat(k.speaker)]
        return self._paraphrases.best(post, near)

    def _judged(self, post: Post, kept: Kept) -> Match | None:
        finding = self._judge.repeats(post, kept)
        if finding and finding.level in self._levels and finding.score >= self._least_score:
            return kept, finding
        return None

    def _admit(self, post: Post, sketch: Sketch | None, keys: Keys, speaker: str | None) -> None:
        """Move on by one post, which is kept if it comes with its sketch."""
        position = self._position
        if sketch:
            self._index.add(position, post, sketch, keys, speaker)
        if self._window.size:
            self._window.advance(self._index, position, post.time)
        self._position = position + 1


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
