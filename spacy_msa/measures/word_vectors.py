"""The vectors of a batch's words and texts, from one look-up of each word in a table."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from spacy_msa.arrays.ragged import Ragged, spans
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.words import TermPairs
from spacy_msa.vectors.packing import Vectors, unit_rows
from spacy_msa.vectors.table import VectorTable
from spacy_msa.vectors.vocabulary import entry_of

# Word vectors are rounded to whole multiples of 1 / STEPS. Sums of their products are then exact
# in float32 whatever their order, so that a cosine does not depend on the batch.
STEPS = 2048
_ROWS_AT_ONCE = 2048  # Small arrays stay in the processor's cache. It is even, to keep pairs whole.


class WordVectors:
    """The table must cover the batch's languages.

    `rows` has a vector of length STEPS for each word of the vocabulary, and then a row of zeros.
    """

    def __init__(self, batch: TermPairs, table: VectorTable) -> None:
        self._texts, self._table = batch.texts, table
        self._entries = table.vocabulary.of_words(map(entry_of, batch.terms))
        self.rows = np.zeros((len(batch.terms) + 1, table.dimensions), np.float32)
        for start, words in _blocks(self._entries):
            vectors = table.sums(words)
            np.rint(vectors * STEPS, out=self.rows[start : start + len(vectors)])

    def text_cosines(self) -> Scores:
        """For each pair, the cosine of the vectors that the table gives to the whole texts."""
        (starts, words), entries = self._texts, self._entries
        counts = np.diff(entries.starts)[words]
        used = entries.values[spans(entries.starts[words], counts)]
        texts = Ragged(np.append(0, counts.cumsum())[starts], used)
        return pair_cosines(self._table.sums(block) for _, block in _blocks(texts))

    def weighted_cosines(self, weights: Scores) -> Scores:
        """For each pair, the cosine of the sums of its words' vectors, given a weight a token."""
        starts, words = self._texts
        shape = len(starts) - 1, len(self.rows)
        uses = csr_array((weights.astype(np.float32), words, starts), shape)
        blocks = (uses[at : at + _ROWS_AT_ONCE] for at in range(0, shape[0], _ROWS_AT_ONCE))
        return pair_cosines(unit_rows(block @ self.rows) for block in blocks)


def pair_cosines(blocks: Iterable[Vectors]) -> Scores:
    """That of unit rows 2i and 2i + 1 of each block, but no less than 0."""
    found = [(rows[::2] * rows[1::2]).sum(axis=1, dtype=np.float64) for rows in blocks]
    return np.concatenate(found).clip(0)


def _blocks(rows: Ragged) -> Iterator[tuple[int, Ragged]]:
    for first in range(0, len(rows.starts) - 1, _ROWS_AT_ONCE):
        starts = rows.starts[first : first + _ROWS_AT_ONCE + 1]
        yield first, Ragged(starts - starts[0], rows.values[starts[0] : starts[-1]])
