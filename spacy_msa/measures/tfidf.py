"""The baseline: the cosine of tf · log(N / df) vectors, function words dropped."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from spacy_msa.errors import InputError
from spacy_msa.measures.explanation import Reason
from spacy_msa.measures.measure import Measure, Scores
from spacy_msa.measures.pairs import Pairs
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer

# A Zipf value is log10 of uses per billion words, and a billion words are about 10^8 posts.
_ZIPF_OF_EVERY_POST = 8


class TfIdf(Measure):
    """`corpus` gives the document frequencies. Without one, general frequencies stand in."""

    def __init__(
        self,
        *,
        corpus: Iterable[str] | None = None,
        normalize: bool = True,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(normalize=normalize, normalizer=normalizer, language=language)
        self._document_counts: Counter[str] = Counter()
        self._size = 0
        if corpus is not None:
            for batch in self._reader.batches(texts_of(corpus)):
                content = batch.said.select(~batch.said.in_class("FUNCTION"))
                uses = set(zip(content.owners.tolist(), content.spellings, strict=True))
                self._document_counts.update(word for _, word in uses)
                self._size += len(batch)

    def _idf(self, batch: Batch) -> Scores:
        """Each term's, or 0 for a function word."""
        if self._size:
            counts = np.array([self._document_counts.get(word, 1) for word in batch.spellings])
            idf = np.log(self._size / counts)
        else:
            idf = math.log(10) * (_ZIPF_OF_EVERY_POST - batch.words["zipf"]).clip(0)
        return idf * ~batch.in_class("FUNCTION")

    def _products(self, pairs: Pairs) -> Scores:
        """Each token's part of its pair's cosine."""
        own, other = pairs.same_word
        weights = np.bincount(own, self._idf(pairs.batch), len(own))
        lengths = np.sqrt(pairs.totals(weights**2).prod(axis=0))[pairs.batch.owners >> 1]
        return weights * weights[other] * (other >= 0) / np.where(lengths, 2 * lengths, 1)

    def _compare(self, pairs: Pairs) -> Scores:
        return pairs.totals(self._products(pairs)).sum(axis=0)

    def _reasons(self, pair: Pairs) -> Iterator[Reason]:
        shares: dict[str, float] = defaultdict(float)
        for word, part in zip(pair.batch.spellings, self._products(pair).tolist(), strict=True):
            shares[word] += part
        return (Reason("word", word, share) for word, share in shares.items() if share)


def texts_of(corpus: Iterable[str]) -> list[str]:
    texts = [] if isinstance(corpus, str) else list(corpus)
    if len(texts) < 2:
        raise InputError("corpus must be a list of at least two texts, such as all that you score.")
    return texts
