"""What the bundled vector table adds to counting words: paraphrase, and sympathy in any words."""

from functools import cache
from math import sqrt
from typing import Any

import numpy as np

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.tracking.records import DIMENSIONS, GLOSS_WORDS
from spacy_msa.vectors.packing import Vectors
from spacy_msa.vectors.table import VectorTable

_CONDOLENCES = (
    "my thoughts and prayers are with the victims",
    "so sad, heartbreaking tragedy",
    "stay safe everyone, god bless",
    "pray for them",
)

SYMPATHY_SHARE = 0.6
"""Any more, and facts are held back for the prayer that follows them."""

UNKNOWN_SQUARE = 0.5
"""A word that the table lacks is a direction of its own, with this squared length."""

_PADDING = (-1,) * GLOSS_WORDS


def entries_of(english: str) -> list[int]:
    """The table's rows for some words, padded with -1.

    Parts of words are left out, since they would make any two foreign posts alike.
    """
    found = (
        map(VectorTable.load().vocabulary.whole_row, english.split()) if english.isascii() else ()
    )
    return [*(row for row in found if row is not None), *_PADDING][:GLOSS_WORDS]


def add_vectors(entries: Ragged, posts: Records) -> None:
    _scale(VectorTable.load().totals(entries), _sympathy(), posts)


@kernel
def _scale(sums: Vectors, sympathy: Vectors, posts: Records) -> None:
    for at in range(len(posts)):
        post, total, vector = posts[at], sums[at], posts[at]["vector"]
        square, product, largest = UNKNOWN_SQUARE * post["unknown"], 0.0, 1e-9
        for place in range(DIMENSIONS):
            value = np.float64(total[place])
            square, largest = square + value * value, max(largest, abs(value))
            product += value * sympathy[place]
        post["length"] = length = sqrt(square) if square else 1.0
        post["sympathy"], post["step"] = product / length, largest / 127 / length
        for place in range(DIMENSIONS):
            vector[place] = np.rint(np.float64(total[place]) * (127 / largest))


@helper
def staleness(post: Any, earlier: Any, shared_unknown: int) -> float:
    """A post's cosine with an earlier post, plus part of its cosine with condolences."""
    ours, theirs, product = post["vector"], earlier["vector"], 0
    for at in range(DIMENSIONS):
        product += int(ours[at]) * int(theirs[at])
    unknown = UNKNOWN_SQUARE * shared_unknown / (post["length"] * earlier["length"])
    return float(
        product * post["step"] * earlier["step"] + unknown + SYMPATHY_SHARE * post["sympathy"]
    )


@cache
def _sympathy() -> Vectors:
    total: Vectors = VectorTable.load().encode(_CONDOLENCES).sum(axis=0)
    return total / sqrt(total.dot(total))
