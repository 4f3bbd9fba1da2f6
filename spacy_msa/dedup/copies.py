"""Finding the copies among posts that are already read, for the jobs that fold them."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from spacy_msa.dedup.deduplicator import Deduplicator
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.reader import Reader


class Copies:
    """Knows each post by its position: how many were added or remembered before it."""

    def __init__(self, reader: Reader, level: str = "copy") -> None:
        self._dedup = Deduplicator(level=level, normalizer=reader.normalizer)

    def add(self, batch: Batch) -> NDArray[np.int64]:
        """For each post, the position of the kept post that it repeats, or its own."""
        verdicts = self._dedup.add_many(self._posts(batch))
        return np.array([int(v.duplicate_of or v.position) for v in verdicts], np.int64)

    def remember(self, batch: Batch, is_kept: NDArray[np.bool_] | None = None) -> None:
        """Take in posts that were judged before. Those that are not kept only take a position."""
        posts = self._posts(batch)
        if is_kept is not None:
            posts = [post if kept else Post("") for post, kept in zip(posts, is_kept, strict=True)]
        self._dedup.remember(posts)

    def _posts(self, batch: Batch) -> list[Post]:
        return [replace(post, id=None) for post in batch.posts or map(Post, batch.texts)]
