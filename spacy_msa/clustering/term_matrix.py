"""Which posts use which terms, and what the collection shows about each term."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.clustering.keys import is_tag, keys_in, zipf_of
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import FILLER, MENTION, NUMBER, Term
from spacy_msa.reading.term_batch import TermBatch

TERMS_PER_POST = 1000

Keys = Callable[[Term], tuple[str, ...]]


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
    def of(cls, readings: Iterable[Reading], keys_in: Keys = keys_in) -> Self:
        batch = TermBatch.of(reading.all_terms[:TERMS_PER_POST] for reading in readings)
        uses = np.bincount(batch.rows.values, minlength=len(batch.terms))
        # Most distinct terms are links and mentions, which have no keys.
        keys_by_term = [keys_in(term) if term.kind < MENTION else () for term in batch.terms]
        forms: dict[str, dict[str, int]] = defaultdict(dict)
        for term, keys, used in zip(batch.terms, keys_by_term, uses.tolist(), strict=True):
            for key in keys:
                counts, form = forms[key], term.hashtag if is_tag(key) else term.word
                counts[form] = counts.get(form, 0) + used

        columns = dict(zip(forms, count()))
        rows = Ragged.of([[columns[key] for key in keys] for keys in keys_by_term])
        in_terms = _ones(rows, len(columns))
        inner_uses = uses - np.bincount(_openers(batch), minlength=len(uses))
        is_named = batch.column(lambda term: term.in_hashtag or term.is_capitalised, bool)
        zipfs = (uses * batch.column(zipf_of, float)) @ in_terms / (uses @ in_terms)
        matrix = (_ones(batch.rows, len(uses)) @ in_terms).sign()
        return cls(
            matrix,
            list(columns),
            [max(counts, key=counts.__getitem__) for counts in forms.values()],
            np.where([is_tag(key) for key in columns], 0, zipfs),
            (inner_uses * is_named) @ in_terms / np.maximum(inner_uses @ in_terms, 1),
        )

    @property
    def counts(self) -> NDArray[np.int64]:
        """How many posts use each key."""
        return np.bincount(self.matrix.indices, minlength=len(self.keys))

    def flags(self, test: Callable[[str], bool]) -> NDArray[np.bool_]:
        return np.fromiter(map(test, self.keys), bool)


def _openers(batch: TermBatch) -> NDArray[np.int32]:
    """Each use of a word that may begin a sentence, where a capital says nothing."""
    starts, places = batch.rows
    is_word = batch.column(_is_word, bool)[places]
    follows_word = np.append(False, is_word)
    follows_word[starts] = False
    return places[is_word & ~follows_word[:-1]]


def _is_word(term: Term) -> bool:
    return term.kind <= FILLER and term.kind is not NUMBER and not term.in_hashtag


def _ones(rows: Ragged, width: int) -> csr_array:
    parts = np.ones(len(rows.values), np.float32), rows.values, rows.starts
    return csr_array(parts, shape=(len(rows.starts) - 1, width))
