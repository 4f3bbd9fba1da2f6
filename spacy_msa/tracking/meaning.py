"""What the bundled vector table adds to counting words: paraphrase, and sympathy in any words."""

from functools import cache
from math import sqrt
from typing import Any

import numpy as np

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.lexicon import ListColumn
from spacy_msa.reading.term import NEGATION, NUMBER, Term
from spacy_msa.tracking.records import DIMENSIONS, UNKNOWN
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

_FIXED_POINT = 2**15 - 1


def add_meanings(batch: Batch, keywords: Ragged, posts: Records) -> None:
    """Flag the UNKNOWN keywords, and give the POST records their vectors."""
    starts, words = keywords
    entries = _ENTRIES(batch.lexicon, words["row"])
    unknown = ((entries.spans[:, 0] == entries.spans[:, 1]) & (words["row"] != 0)).nonzero()[0]
    words["flags"][unknown] |= UNKNOWN
    sums, counts = VectorTable.load().totals(entries.joined(starts)), unknown.searchsorted(starts)
    squares = np.einsum("ij,ij->i", sums, sums) + UNKNOWN_SQUARE * (counts[1:] - counts[:-1])
    posts["length"] = lengths = np.sqrt(squares + (squares == 0))
    posts["sympathy"] = np.einsum("ij,j->i", sums, _sympathy()) / lengths
    sums *= (_FIXED_POINT / lengths).astype(np.float32)[:, None]
    posts["vector"] = sums


@helper
def staleness(post: Any, earlier: Any, shared_unknown: int) -> float:
    """A post's cosine with an earlier post, plus part of its cosine with condolences."""
    ours, theirs, product = post["vector"], earlier["vector"], 0
    for at in range(DIMENSIONS):
        product += int(ours[at]) * int(theirs[at])
    unknown = UNKNOWN_SQUARE * shared_unknown / (post["length"] * earlier["length"])
    return float(product / _FIXED_POINT**2 + unknown + SYMPATHY_SHARE * post["sympathy"])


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
