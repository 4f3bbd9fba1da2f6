"""A collection of posts with its duplicates collapsed, in an order that ignores the input's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.dedup.groups import representatives
from spacy_msa.posts.post import Post


class Collection(NamedTuple):
    """`originals` has one post for each group of duplicates, and `groups` each post's group."""

    posts: Sequence[Post]
    originals: list[Post]
    groups: NDArray[np.int64]

    @property
    def copies(self) -> NDArray[np.int64]:
        """How many posts each original stands for, itself included."""
        return np.bincount(self.groups, minlength=len(self.originals))


def collapse(posts: Sequence[Post]) -> Collection:
    first_with = {post.text: post for post in reversed(posts)}
    # Shortest first, so that a post stands for its retweets.
    texts = sorted(first_with, key=lambda text: (len(text), text))
    kept, groups = np.unique(representatives(texts, keep="fullest"), return_inverse=True)
    group_of = dict(zip(texts, groups.tolist(), strict=True))
    return Collection(
        posts,
        [first_with[texts[place]] for place in kept],
        np.array([group_of[post.text] for post in posts], np.int64),
    )
