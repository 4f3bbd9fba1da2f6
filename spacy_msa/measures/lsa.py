"""Latent Semantic Analysis: TF-IDF vectors projected on a corpus's leading singular vectors."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from sklearn.preprocessing import normalize as unit_rows
from sklearn.utils.extmath import randomized_svd

from spacy_msa.errors import InputError, SettingError
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.pairs import Pairs
from spacy_msa.measures.tfidf import TfIdf, texts_of
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer

_NOISE = 1e-9


class Lsa(TfIdf):
    """`rank` is the number of dimensions kept, or as many as a small corpus has."""

    def __init__(
        self,
        *,
        corpus: Iterable[str],
        rank: int = 300,
        normalize: bool = True,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        if not isinstance(rank, int) or rank < 1:
            raise SettingError(f"rank must be a whole number of 1 or more, not {rank!r}.")
        texts = texts_of(corpus)
        super().__init__(
            corpus=texts, normalize=normalize, normalizer=normalizer, language=language
        )
        self._columns = {word: n for n, word in enumerate(sorted(self._document_counts))}
        matrix = vstack([self._matrix(batch.said) for batch in self._reader.batches(texts)])
        if not matrix.count_nonzero():
            raise InputError("No word tells the corpus's texts apart. Pass a more varied corpus.")
        matrix = unit_rows(matrix)
        _, strengths, axes = randomized_svd(matrix, min(rank, *matrix.shape), random_state=0)
        self._word_vectors = np.ascontiguousarray(axes[strengths > _NOISE].T)

    def _weighted(self, batch: Batch) -> tuple[Scores, NDArray[np.intp]]:
        """Each term's weight and column. A word that the corpus lacks weighs nothing."""
        columns = np.array([self._columns.get(word, -1) for word in batch.spellings], np.intp)
        return self._idf(batch) * (columns >= 0), columns.clip(0)

    def _matrix(self, batch: Batch) -> csr_array:
        shape = len(batch), max(len(self._columns), 1)
        matrix = csr_array((*self._weighted(batch), batch.starts), shape, copy=True)
        matrix.sum_duplicates()
        return matrix

    def _projected(self, batch: Batch) -> tuple[Scores, Scores]:
        """Each post's unit vector in the latent space, and what it was divided by."""
        vectors = self._matrix(batch) @ self._word_vectors
        lengths = np.linalg.norm(vectors, axis=1)
        lengths[lengths <= _NOISE] = np.inf
        return vectors / lengths[:, None], lengths

    def _compare(self, pairs: Pairs) -> Scores:
        vectors = self._projected(pairs.batch)[0]
        return (vectors[::2] * vectors[1::2]).sum(axis=1)

    def _products(self, pairs: Pairs) -> Scores:
        """Half of the cosine is shared out among the words of each text."""
        (vectors, lengths), owners = self._projected(pairs.batch), pairs.batch.owners
        weights, columns = self._weighted(pairs.batch)
        along = (self._word_vectors[columns] * vectors[owners ^ 1]).sum(axis=1)
        return weights * along / lengths[owners] / 2
