"""How related two bags of words are, through the concepts of each word.

Adding up the words' strongest concepts is nearly the same as searching for the whole text, and
far quicker, because a word is searched once per batch.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.scoring import pair_cosines
from spacy_msa.concepts.vectors import EXPLICIT, Vector, Vectors
from spacy_msa.measures import msa
from spacy_msa.measures.explanation import Reason
from spacy_msa.measures.measure import Scores

CONCEPTS_PER_WORD = 256
_BAGS_AT_ONCE = 1024


class Relatedness:
    """`bags` holds places in `vocabulary`. Bags 2i and 2i + 1 are pair i."""

    def __init__(
        self, bags: Ragged, vocabulary: Sequence[str], spaces: Sequence[TunedSpace]
    ) -> None:
        used, places = np.unique(bags.values, return_inverse=True)
        words = [(vocabulary[word],) for word in used.tolist()]
        ones = np.ones(len(places), np.float32)
        self._uses = csr_array((ones, places, bags.starts), (len(bags.starts) - 1, len(words)))
        self._spaces = spaces
        self._concepts = [tuned.matrix(words) for tuned in spaces]

    def scores(self) -> Scores:
        """For each pair, the mean over the spaces of the square root of the cosine."""
        return np.sqrt([self._cosines(concepts) for concepts in self._concepts]).mean(axis=0)

    def reasons(self) -> list[Reason]:
        """The concepts that the first pair shares."""
        left, right = ([_vector(self._uses[[bag]] @ c) for c in self._concepts] for bag in (0, 1))
        return msa.reasons(self._spaces, left, right)

    def _cosines(self, concepts: csr_array) -> Scores:
        found = []
        for start in range(0, self._uses.shape[0], _BAGS_AT_ONCE):
            sums = self._uses[start : start + _BAGS_AT_ONCE] @ concepts
            pairs = np.arange(sums.shape[0]).reshape(-1, 2)
            rows = Vectors(sums.indptr.astype(np.int64), *_vector(sums))
            found.append(pair_cosines(rows, pairs, sums.shape[1]))
        return np.concatenate(found)


def _vector(row: csr_array) -> Vector:
    return Vector(row.indices.astype(np.uint32), row.data, np.full(row.nnz, EXPLICIT, np.int32))
