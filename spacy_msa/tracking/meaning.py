"""What the bundled vector table adds to counting words: paraphrase, and sympathy in any words."""

from collections.abc import Iterator
from functools import cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.lexicon import ListColumn
from spacy_msa.reading.term import NEGATION, NUMBER, Term
from spacy_msa.vectors.glosses import gloss_of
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


class Meaning(NamedTuple):
    """The sum of a post's keywords' vectors in 16-bit floats, and what unknown words add."""

    vector: bytes
    unknown_square: float


def meanings_of(batch: Batch, keywords: Ragged) -> Iterator[Meaning]:
    """It also sets the keywords' `is_unknown`."""
    starts, words = keywords
    entries = _ENTRIES(batch.lexicon, words["row"])
    words["is_unknown"] = (entries.spans[:, 0] == entries.spans[:, 1]) & (words["row"] != 0)
    unknown = words["is_unknown"].nonzero()[0].searchsorted(starts).tolist()
    for at, vector in enumerate(
        VectorTable.load().totals(entries.joined(starts)).astype(np.float16)
    ):
        yield Meaning(vector.tobytes(), UNKNOWN_SQUARE * (unknown[at + 1] - unknown[at]))


def staleness(post: Meaning, earlier: Meaning, shared_unknown: int) -> float:
    """A post's cosine with an earlier post, plus part of its cosine with condolences."""
    ours, theirs = (
        np.frombuffer(post.vector + earlier.vector, np.float16).astype(np.float32).reshape(2, -1)
    )
    length = sqrt(float(ours.dot(ours)) + post.unknown_square) or 1
    other_length = sqrt(float(theirs.dot(theirs)) + earlier.unknown_square) or 1
    shared = float(ours.dot(theirs)) + UNKNOWN_SQUARE * shared_unknown
    return (shared / other_length + SYMPATHY_SHARE * float(ours.dot(_sympathy()))) / length


def _entries(term: Term) -> list[int]:
    """Parts of words are left out, since they would make any two foreign posts alike."""
    if term.kind is NEGATION or term.kind is NUMBER:
        english = term.stem if term.kind is NUMBER else "not"
    else:
        english = gloss_of(term) or term.word
    vocabulary = VectorTable.load().vocabulary
    found = (vocabulary.rows(word) for word in english.split() if word.isascii())
    return [rows[0] for rows in found if len(rows) == 1]


_ENTRIES = ListColumn.of_terms(_entries, np.int32)


@cache
def _sympathy() -> Vectors:
    total: Vectors = VectorTable.load().encode(_CONDOLENCES).sum(axis=0)
    return total / sqrt(total.dot(total))
