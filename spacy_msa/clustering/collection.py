"""A collection of posts with its duplicates collapsed, in an order that ignores the input's."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.dedup.groups import representatives
from spacy_msa.dedup.personal import parted_by_speaker
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.reader import Reader
from spacy_msa.workers import cpu_count, in_background

BACKGROUND_TEXTS = 20_000  # Fewer are collapsed in less time than a process takes to start.


class Collection(NamedTuple):
    """`originals` has one post for each group of duplicates, and `groups` each post's group.

    A group has one text. `copy_of` also tells its speakers apart, for counting and showing: it has
    the place of the post that stands for each post.
    """

    posts: Sequence[Post]
    originals: list[Post]
    groups: NDArray[np.int64]
    copy_of: NDArray[np.int64]

    @property
    def copies(self) -> NDArray[np.int64]:
        """How many posts each original stands for, itself included."""
        return np.bincount(self.groups, minlength=len(self.originals))


def collapse(posts: Sequence[Post], reader: Reader) -> tuple[Collection, dict[str, Reading]]:
    """The collection, and the reading of each distinct text."""
    # Where records disagree on a text's language, their order must not decide.
    by_language = sorted(posts, key=lambda post: post.language or "")
    first_with = {post.text: post for post in reversed(by_language)}
    # Shortest first, so that a post stands for its retweets.
    texts = sorted(first_with, key=lambda text: (len(text), text))
    job = partial(representatives, texts, keep="fullest", normalizer=reader.normalizer)
    with _started(job, is_long=len(texts) >= BACKGROUND_TEXTS) as result:
        readings = {text: reader.read(text, first_with[text].language) for text in texts}
        kept, groups = np.unique(np.array(result(), np.int64), return_inverse=True)
    group_of = dict(zip(texts, groups.tolist(), strict=True))
    by_author = sorted(range(len(posts)), key=lambda row: not posts[row].author)
    row_of = {posts[row].text: row for row in reversed(by_author)}
    rows = [row_of[texts[place]] for place in kept]
    copy_of = [rows[group_of[post.text]] for post in posts]
    collection = Collection(
        posts,
        [first_with[texts[place]] for place in kept],
        np.array([group_of[post.text] for post in posts], np.int64),
        np.array(parted_by_speaker(posts, copy_of, reader.normalizer), np.int64),
    )
    return collection, readings


def _started(
    job: Callable[[], list[int]], is_long: bool
) -> AbstractContextManager[Callable[[], list[int]]]:
    """On another core, or else at once, so that the readings can reuse the memory that it frees."""
    if is_long and cpu_count() > 1:
        return in_background(job)
    result = job()
    return nullcontext(lambda: result)
