"""Latent Semantic Analysis: TF-IDF vectors projected on a corpus's leading singular vectors."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from spacy_msa.errors import InputError, SettingError
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.tfidf import TfIdf, texts_of
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.normalizer import Normalizer

_NOISE = 1e-9


class Lsa(TfIdf):
    """`rank` is the number of dimensions kept, or as many as a small corpus has."""

    def __init__(
        self,
        *,
        corpus: Iterable[str],
        rank: int = 300,
        normalize: bool | Normalizer = True,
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
        cells = [
            (weight, row, self._columns[word])
            for row, text in enumerate(texts)
            for word, weight in self._unit_vector(self.reader.read(text)).items()
        ]
        if not cells:
            raise InputError("No word tells the corpus's texts apart. Pass a more varied corpus.")
        weights, *places = zip(*cells, strict=True)
        matrix = csr_array((weights, places), shape=(len(texts), len(self._columns)))
        _, strengths, axes = randomized_svd(matrix, min(rank, *matrix.shape), random_state=0)
        self._word_vectors = np.ascontiguousarray(axes[strengths > _NOISE].T)

    def _projected(self, text: Reading) -> dict[str, Scores]:
        """Each word's part of the text's unit vector in the latent space."""
        parts = {
            word: weight * self._word_vectors[self._columns[word]]
            for word, weight in self._unit_vector(text).items()
            if word in self._columns
        }
        length = np.linalg.norm(sum(parts.values()))
        return {word: part / length for word, part in parts.items()} if length > _NOISE else {}

    def _products(self, a: Reading, b: Reading) -> dict[str, float]:
        """Half of the cosine is shared out among the words of each text."""
        first, second = self._projected(a), self._projected(b)
        if not (first and second):
            return {}
        shares: Counter[str] = Counter()
        for own, other in ((first, second), (second, first)):
            whole = sum(other.values())
            shares.update({word: float(part @ whole) / 2 for word, part in own.items()})
        return dict(shares)
