"""Which posts use which terms, and what the collection shows about each term."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.arrays.keys import pair_keys
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.records import CAPITALISED
from spacy_msa.reading.term import FILLER, NUMBER
from spacy_msa.reading.topics import ZIPFS, Texts, stems_of, whole_tags

TERMS_PER_POST = 1000


class TermMatrix(NamedTuple):
    """`matrix` has a row for each post and a column for each of `keys`, with 1 where it is used.

    `words` is each key's commonest form, and `zipfs` how common it is in its language. `named` is
    the share of its uses, away from the start of a sentence, that are in a tag or have a capital.
    """

    matrix: csr_array
    keys: list[str]
    words: list[str]
    zipfs: NDArray[np.float64]
    named: NDArray[np.float64]

    @classmethod
    def of(cls, batch: Batch, stems: Callable[[Batch], Texts] = stems_of) -> Self:
        batch = opening(batch, TERMS_PER_POST)
        both = np.column_stack([stems(batch), whole_tags(batch)])
        places, is_whole = both.nonzero()
        used = both[places, is_whole].tolist()
        column_of = dict(zip(dict.fromkeys(used), count()))
        columns = np.fromiter(map(column_of.__getitem__, used), np.int32, len(used))

        def mean(values: NDArray, counts: NDArray | int = 1) -> NDArray[np.float64]:
            weights, size = np.ones(len(used)) * counts, len(column_of)
            totals = np.bincount(columns, weights * values, size)
            return totals / np.maximum(np.bincount(columns, weights, size), 1)

        rows = np.where(is_whole, batch.tags[places], batch.rows[places])
        forms = rows[_commonest(columns, batch.lexicon.words["word"][rows])]
        is_named = (batch.tags != 0) | batch.has(CAPITALISED)
        entries = np.ones(len(used), np.float32), (batch.owners[places], columns)
        return cls(
            csr_array(entries, (len(batch), len(column_of))).sign(),
            list(column_of),
            [batch.lexicon.spellings[row] for row in forms.tolist()],
            mean(ZIPFS(batch.lexicon, batch.rows[places]), 1 - is_whole),
            mean(is_named[places], ~_may_open(batch)[places]),
        )

    @property
    def counts(self) -> NDArray[np.int64]:
        """How many posts use each key."""
        return np.bincount(self.matrix.indices, minlength=len(self.keys))

    def flags(self, test: Callable[[str], bool]) -> NDArray[np.bool_]:
        return np.fromiter(map(test, self.keys), bool)


def opening(batch: Batch, terms: int) -> Batch:
    """Only so many of each post's terms."""
    if np.diff(batch.starts).max(initial=0) <= terms:
        return batch
    return batch.select(np.arange(len(batch.terms)) - batch.starts[batch.owners] < terms)


def _commonest(columns: NDArray, forms: NDArray) -> NDArray[np.intp]:
    """For each column, the first use of its commonest form."""
    _, firsts, uses = np.unique(pair_keys(columns, forms), return_index=True, return_counts=True)
    firsts = firsts[np.lexsort((firsts, -uses))]
    return firsts[np.unique(columns[firsts], return_index=True)[1]]


def _may_open(batch: Batch) -> Mask:
    """Whether each term is a word that follows no other word, so that its capital says nothing."""
    is_word = (batch.kinds <= int(FILLER)) & (batch.kinds != int(NUMBER)) & (batch.tags == 0)
    follows_word = np.append(False, is_word)
    follows_word[batch.starts] = False
    return is_word & ~follows_word[:-1]
