"""The engine of deduplication, which other jobs also hand their Batches to."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.dedup.index import SAME_WORDS, Index
from spacy_msa.dedup.judge import Judge
from spacy_msa.dedup.kept import Kept, Match
from spacy_msa.dedup.paraphrase import Paraphrases
from spacy_msa.dedup.personal import Speaker
from spacy_msa.dedup.plain_copies import plain_copy
from spacy_msa.dedup.sketch import Sketcher, Sketches
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.reader import Reader
from spacy_msa.streams.window import Size, Window

LEVELS = ("copy", "reworded", "paraphrase")

JUDGED_POSTS = 3
"""A post is compared with at most this many others. Unless its words are the same, with two."""


class Copies:
    """Knows each post by its `position`: how many were added or remembered before it.

    The options are a Deduplicator's, and `hybrid` are those of the paraphrase level's measure.
    """

    def __init__(
        self,
        reader: Reader,
        level: str = "copy",
        threshold: float | None = None,
        window: Size = None,
        **hybrid: Any,
    ) -> None:
        self.position, self.window, self.index = 0, Window(window), Index()
        self.sketcher = Sketcher(reader)
        self.judge = Judge(self.sketcher.reader)
        self._levels = LEVELS[: LEVELS.index(level) + 1]
        self._least_score, self._paraphrases = threshold or 0.0, None
        if level == "paraphrase":
            self._least_score = 0.0
            self._paraphrases = Paraphrases(
                self.judge,
                (reader, self.sketcher.reader),
                threshold,
                self.window,
                self.__getitem__,
                **hybrid,
            )
        self._order: deque[int] = deque()
        self._kept: dict[int, tuple[Any, ...]] = {}  # The garbage collector skips plain tuples.

    def add(self, batch: Batch) -> NDArray[np.int64]:
        """For each post, the position of the kept post that it repeats, or its own."""
        sketches = self.sketcher.sketch(batch)
        originals, place = np.arange(self.position, self.position + len(batch)), 0
        singles = range(len(batch)) if self._paraphrases or self.window.size else sketches.speakers
        for stop in (*singles, len(batch)):
            while place <= stop and place < len(batch):
                place += self._keep_while_new(batch, sketches, place, stop) if place < stop else 0
                if place < len(batch):
                    if match := self.decide(_post(batch, place), sketches, place):
                        originals[place] = match[0].position
                    place += 1
        return originals

    def remember(self, batch: Batch, is_kept: NDArray[np.bool_] | None = None) -> None:
        """Take in posts that were judged before. Those that are not kept only take a position."""
        sketches = self.sketcher.sketch(batch)
        for place in range(len(batch)):
            post = _post(batch, place)
            if is_kept is None or is_kept[place]:
                self.keep(post, sketches, place, sketches.speaker(place, post).key)
            self.advance(post)

    def decide(
        self, post: Post, sketches: Sketches, place: int, remember: bool = True
    ) -> Match | None:
        """What the post repeats. To `remember` is to move on, and to keep it if it is new."""
        position, match = self.position, None
        if self.window.size:
            self.window.check(post)
        is_usual = remember and not (self._paraphrases or place in sketches.speakers)
        if is_usual and self.index.add_while_new(sketches, place, place + 1, position):
            self._order.append(position)
            self._kept[position] = position, post.text, post.language, post.id, post.time, None
        else:
            speaker = sketches.speaker(place, post)
            match = self._match(post, sketches, place, speaker)
            if remember and not match:
                self.keep(post, sketches, place, speaker.key)
        if remember:
            self.advance(post)
        return match

    def keep(self, post: Post, sketches: Sketches, place: int, speaker: str | None) -> None:
        """Hold a post at the present position."""
        position = self.position
        self.index.add(sketches, place, position)
        if speaker:
            self.index.add(sketches, place, position, speaker)
        if self._paraphrases:
            self._paraphrases.add(post, (sketches, place), speaker, position)
        self._order.append(position)
        self._kept[position] = position, post.text, post.language, post.id, post.time, speaker

    def advance(self, post: Post) -> None:
        if self.window.size:
            self.window.advance(self, self.position, post.time)
        self.position += 1

    def __len__(self) -> int:
        return len(self._order)

    def __iter__(self) -> Iterator[Kept]:
        return map(self.__getitem__, self._order)

    def __getitem__(self, position: int) -> Kept:
        return Kept._make(self._kept[position])

    def oldest(self) -> tuple[int, datetime | None]:
        position, _, _, _, time, _ = self._kept[self._order[0]]
        return position, time

    def remove_oldest(self) -> None:
        del self._kept[position := self._order.popleft()]
        self.index.oldest = position + 1
        if self._paraphrases:
            self._paraphrases.remove_oldest()

    def _keep_while_new(self, batch: Batch, sketches: Sketches, start: int, stop: int) -> int:
        """Hold the posts that have no candidate, without making an object of any."""
        count = self.index.add_while_new(sketches, start, stop, self.position)
        positions, new = range(self.position, self.position + count), slice(start, start + count)
        rows = zip(
            positions, batch.texts[new], batch.languages[new], *[repeat(None)] * 3, strict=False
        )
        self._order += positions
        self._kept.update(zip(positions, rows, strict=True))
        self.position += count
        return count

    def _match(self, post: Post, sketches: Sketches, place: int, speaker: Speaker) -> Match | None:
        """The speaker's post that this one repeats. Unless it is their own, anyone's will do."""
        match = self._closest(post, sketches, place, speaker.key)
        if not match and speaker.key and not speaker.is_own:
            match = self._closest(post, sketches, place, None)
        if match or not self._paraphrases:
            return match
        return self._paraphrases.match(post, (sketches, place), speaker)

    def _closest(
        self, post: Post, sketches: Sketches, place: int, speaker: str | None
    ) -> Match | None:
        ours, judged = None, 0
        for near in self.index.closest(sketches, place, speaker):
            if not self.window.reaches(post, kept := self[near.position]):
                continue
            if (judged := judged + 1) > JUDGED_POSTS - (near.distance > SAME_WORDS):
                break
            if not (finding := plain_copy(post.text, sketches.rows[place], kept.text, near)):
                ours = ours or self.judge.layout(post, sketches.batch, place)
                earlier = place - (self.position - kept.position)
                finding = self.judge.repeats(ours, self.judge.layout(kept, sketches.batch, earlier))
            if finding and finding.level in self._levels and finding.score >= self._least_score:
                return kept, finding
        return None


def _post(batch: Batch, place: int) -> Post:
    if batch.posts:
        return batch.posts[place]
    return Post(batch.texts[place], language=batch.languages[place])
