"""The vectors of a batch's words, and each word's nearest in the other post."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.arrays.kernels import kernel
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.measures.measure import Scores
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.lexicon import Places
from spacy_msa.vectors.packing import Vectors, unit_rows
from spacy_msa.vectors.table import VectorTable

# Word vectors are rounded to whole multiples of 1 / STEPS. Sums of their products are then exact
# in float32 whatever their order, so that a cosine does not depend on the batch.
STEPS = 2048


class WordVectors:
    """The table must cover the batch's languages. Posts 2i and 2i + 1 are pair i."""

    def __init__(self, batch: Batch, table: VectorTable) -> None:
        self._starts = batch.starts
        rows, self._words = np.unique(batch.rows, return_inverse=True)
        self._vectors = vectors = table.sums(table.vocabulary.column(batch.lexicon, rows).ragged())
        np.rint(np.multiply(vectors, STEPS, out=vectors), out=vectors)

    def nearest(self, bags: Ragged) -> tuple[Places, Scores]:
        """For each token in a post's bag, the nearest in the other's, and their cosine or 0."""
        partners, products = np.zeros(len(bags.values), np.int64), np.zeros(len(bags.values))
        _nearest(self._words[bags.values], bags.starts, self._vectors, partners, products)
        return bags.values[partners], np.minimum(products / STEPS**2, 1)

    def weighted_cosines(self, weights: Scores) -> Scores:
        """For each pair, the cosine of the sums of its words' vectors, given a weight a token."""
        shape = len(self._starts) - 1, len(self._vectors)
        uses = csr_array((weights.astype(np.float32), self._words, self._starts), shape)
        return pair_cosines(unit_rows(uses @ self._vectors))


def pair_cosines(rows: Vectors) -> Scores:
    """That of unit rows 2i and 2i + 1, but no less than 0."""
    return (rows[::2] * rows[1::2]).sum(axis=1, dtype=np.float64).clip(0)


def _nearest_with_numpy(
    words: NDArray, starts: NDArray, vectors: Vectors, partners: NDArray, products: Scores
) -> None:
    for post in range(len(starts) - 1):
        own, other = (slice(starts[each], starts[each + 1]) for each in (post, post ^ 1))
        if (table := vectors[words[own]] @ vectors[words[other]].T).size:
            products[own] = table.max(axis=1).clip(0)
            partners[own] = (other.start + table.argmax(axis=1)) * (products[own] > 0)


@kernel(plain=_nearest_with_numpy, fastmath=True)
def _nearest(
    words: NDArray, starts: NDArray, vectors: Vectors, partners: NDArray, products: Scores
) -> None:
    for post in range(0, len(starts) - 1, 2):
        for a in range(starts[post], starts[post + 1]):
            for b in range(starts[post + 1], starts[post + 2]):
                ours, theirs, product = vectors[words[a]], vectors[words[b]], np.float32(0)
                for place in range(len(ours)):
                    product += ours[place] * theirs[place]
                if product > products[a]:
                    partners[a], products[a] = b, product
                if product > products[b]:
                    partners[b], products[b] = a, product
