"""BM25 over the posts' keys."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.reading.term import Term
from spacy_msa.reading.term_batch import TermBatch
from spacy_msa.search.kernels import weighted_sums
from spacy_msa.search.keys import SOUGHT_KINDS

SATURATION = 0.9  # BM25's k1: how little a word's later uses add.
LENGTH_EFFECT = 0.5  # BM25's b: how much a long post's words are discounted.
MOST_LENGTH = 4  # Times the mean. An essay among tweets is still found by its words.


class WordIndex:
    """Each post is a row of the numbers of its keys, and its `length` counts those of content."""

    def __init__(
        self, stems: Sequence[str] = (), rows: Ragged | None = None, lengths: Iterable[int] = ()
    ) -> None:
        self._numbers: dict[str, int] = defaultdict(count(len(stems)).__next__)
        self._numbers.update(zip(stems, count()))
        self._starts = array("i", rows.starts.tolist() if rows else [0])
        self._keys = array("i", rows.values.astype(np.intc).tobytes() if rows else b"")
        self._lengths = array("i", lengths)

    def add(self, posts: Sequence[Sequence[Term]]) -> None:
        """Append a row for each post's keys."""
        batch, numbers = TermBatch.of(posts), self._numbers
        starts, uses = batch.rows
        is_sought = batch.column(lambda key: key.kind in SOUGHT_KINDS, bool)[uses]
        self._starts.extend((len(self._keys) + starts[1:]).tolist())
        self._keys.frombytes(batch.column(lambda key: numbers[key.stem], np.intc)[uses].tobytes())
        self._lengths.extend(np.diff(np.append(0, is_sought.cumsum())[starts]).tolist())
        self.__dict__.pop("_postings", None)

    def contents(self) -> tuple[list[str], Ragged, NDArray[np.int32]]:
        """The arguments that make this index again."""
        rows = Ragged(np.array(self._starts), np.array(self._keys))
        return list(self._numbers), rows, np.array(self._lengths)

    def shares(self, words: Sequence[Sequence[str]], whole: float = 1) -> NDArray[np.float32]:
        """How well each post holds a query's words, each of which is one or more stems.

        This is BM25, scaled so that a post of usual length that has each word once gets `whole`.
        """
        postings, posts, numbers = self._postings, len(self._lengths), self._numbers
        starts = postings.indptr.data  # A memoryview gives plain integers, which are quicker.
        columns, rarities, total = [], [], 0.0
        for stems in words:
            found = [numbers[stem] for stem in stems if stem in numbers]
            holders = min(posts, sum([starts[at + 1] - starts[at] for at in found]) or 1)
            rarity = math.log1p((posts - holders + 0.5) / (holders + 0.5))
            columns += found
            rarities += [rarity] * len(found)
            total += rarity
        weights = np.array(rarities, np.float32) * np.float32(whole / total)
        matrix = postings.indptr, postings.indices, postings.data
        return weighted_sums(*matrix, np.array(columns, np.int64), weights, posts)

    def holding(self, words: Iterable[Sequence[str]]) -> NDArray[np.intp]:
        """The posts that have one of the stems of every word."""
        held = np.ones(len(self._lengths), bool)
        for stems in words:
            holders = np.concatenate(list(map(self._holders, stems)))
            held &= np.bincount(holders, minlength=len(held)) > 0
        return np.flatnonzero(held)

    def _holders(self, stem: str) -> NDArray[np.int32]:
        postings, column = self._postings, self._numbers.get(stem)
        start, end = (0, 0) if column is None else postings.indptr[column : column + 2]
        return postings.indices[start:end]

    @cached_property
    def _postings(self) -> csc_array:
        """A column for each key, with what it adds to each post's score before its rarity."""
        stems, (starts, keys), lengths = self.contents()
        shape = (len(stems), len(lengths))
        uses = csc_array((np.ones(len(keys), np.float32), keys, starts), shape).T.tocsc()
        uses.sum_duplicates()
        relative = (lengths / max(lengths.mean(), 1)).clip(max=MOST_LENGTH)
        damping = (SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relative)).astype(np.float32)
        uses.data *= (1 + SATURATION) / (uses.data + damping[uses.indices])
        return uses
