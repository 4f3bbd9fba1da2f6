"""The records that the tracker's kernels pass on."""

import numpy as np


def _record(**fields: str) -> np.dtype:
    return np.dtype(list(fields.items()))


WORD = _record(
    key="i8",  # 0 if it is no keyword.
    letters="i8",  # For a whole tag, the key of what follows its "#".
    weight="i1",
    name_weight="i1",  # When it has a capital.
)

KEYWORD = _record(key="i8", weight="i1")

POST = _record(
    story="i8",
    time="i8",
    given="i8",
    start="i8",  # Its keywords, among those of the window.
    end="i8",
    before="i8",  # Its neighbours in the list of its story's posts.
    after="i8",
)

STORY = _record(
    number="i8",  # Negative until a post has been given to it.
    size="i8",
    square="i8",  # The squared length of the sum of its posts' weights.
    last="i8",  # The end of the list of its posts.
)
