"""A collection of posts with its duplicates collapsed, in an order that ignores the input's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.clustering.timing import Times, times_of
from spacy_msa.dedup.groups import representatives
from spacy_msa.dedup.personal import parted_by_speaker
from spacy_msa.posts.periods import TimeRange
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.reader import Reader

_NEVER = TimeRange().end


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

    @property
    def times(self) -> Times:
        """When each original or a copy was first posted."""
        times = np.full(len(self.originals), np.nan)
        np.fmin.at(times, self.groups, times_of(self.posts))
        return times

    @property
    def earliest(self) -> NDArray[np.intp]:
        """For each original, the place of the post that came first in its group."""
        order = np.lexsort((times_of(self.posts), self.groups))
        return order[self.groups[order].searchsorted(np.arange(len(self.originals)))]

    def parted(self, labels: NDArray) -> tuple["Collection", NDArray]:
        """With a group for each label among a group's posts, and the row that each came from."""
        firsts, groups = _pairs(self.groups, labels)
        rows, (leaders, sets) = self.groups[firsts], _pairs(self.copy_of, labels)
        originals = [self.originals[row] for row in rows.tolist()]
        is_together = labels[self.copy_of] == labels
        copy_of = np.where(is_together, self.copy_of, leaders[sets])
        return Collection(self.posts, originals, groups, copy_of), rows

    def take(self, rows: NDArray) -> "Collection":
        """Some originals, in order, with their copies."""
        places = np.flatnonzero(np.isin(self.groups, rows))
        return Collection(
            [self.posts[place] for place in places.tolist()],
            [self.originals[row] for row in rows.tolist()],
            rows.searchsorted(self.groups[places]),
            places.searchsorted(self.copy_of[places]),
        )


def _pairs(numbers: NDArray, labels: NDArray) -> tuple[NDArray, NDArray]:
    """The first place of each distinct pair, and each place's pair."""
    keys = numbers * (labels.max(initial=0) + 2) + labels
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def collapse(posts: Sequence[Post], reader: Reader) -> tuple[Collection, Batch, Batch]:
    """The collection, and the Batches of all its distinct texts and of its originals."""
    # Where records disagree on a text's language, their order must not decide.
    by_language = sorted(posts, key=lambda post: (post.language or "", post.time or _NEVER))
    first_with = {post.text: post for post in reversed(by_language)}
    # Shortest first, so that a post stands for its retweets.
    texts = sorted(first_with, key=lambda text: (len(text), text))
    batch = reader.read_many(texts, [first_with[text].language for text in texts])
    chosen = representatives(batch, keep="fullest", normalizer=reader.normalizer)
    kept, group_of = np.unique(np.array(chosen, np.int64), return_inverse=True)

    place_of = {text: place for place, text in enumerate(texts)}
    places = np.array([place_of[post.text] for post in posts], np.int64)
    by_author = sorted(range(len(posts)), key=lambda row: not posts[row].author)
    row_of = {posts[row].text: row for row in reversed(by_author)}
    originals, groups = batch.take(kept), group_of[places]
    copy_of = np.array([row_of[text] for text in originals.texts], np.int64)[groups]
    if any(post.author for post in posts):
        everyone = batch.take(places)
        everyone.posts = posts
        copy_of = np.array(parted_by_speaker(everyone, copy_of.tolist()), np.int64)
    collection = Collection(posts, [first_with[text] for text in originals.texts], groups, copy_of)
    return collection, batch, originals
