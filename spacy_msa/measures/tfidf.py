"""The baseline: the cosine of tf · log(N / df) vectors, function words dropped."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from spacy_msa.errors import InputError
from spacy_msa.lang.registry import load_language
from spacy_msa.measures.explanation import Reason
from spacy_msa.measures.measure import Measure, Scores
from spacy_msa.normalization.pieces import words_of
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.normalizer import Normalizer

# A Zipf value is log10 of uses per billion words, and a billion words are about 10^8 posts.
_ZIPF_OF_EVERY_POST = 8


class TfIdf(Measure):
    """`corpus` gives the document frequencies. Without one, general frequencies stand in."""

    def __init__(
        self,
        *,
        corpus: Iterable[str] | None = None,
        normalize: bool | Normalizer = True,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(normalize=normalize, normalizer=normalizer, language=language)
        self._document_counts: Counter[str] = Counter()
        self._size = 0
        if corpus is not None:
            for text in texts_of(corpus):
                self._document_counts.update(set(_content_words(self.reader.read(text))))
                self._size += 1

    def _idf(self, word: str, language: str) -> float:
        if not self._size:
            return math.log(10) * max(_ZIPF_OF_EVERY_POST - load_language(language).zipf(word), 0)
        return math.log(self._size / self._document_counts.get(word, 1))

    def _unit_vector(self, text: Reading) -> dict[str, float]:
        counts = Counter(_content_words(text))
        weights = {word: count * self._idf(word, text.language) for word, count in counts.items()}
        length = math.hypot(*weights.values())
        return {word: weight / length for word, weight in weights.items() if weight}

    def _products(self, a: Reading, b: Reading) -> dict[str, float]:
        first, second = self._unit_vector(a), self._unit_vector(b)
        return {word: weight * second[word] for word, weight in first.items() if word in second}

    def _compare(self, left: Sequence[Reading], right: Sequence[Reading]) -> Scores:
        return np.array([sum(found.values()) for found in map(self._products, left, right)], float)

    def _reasons(self, a: Reading, b: Reading) -> Iterator[Reason]:
        return (Reason("word", word, share) for word, share in self._products(a, b).items())


def texts_of(corpus: Iterable[str]) -> list[str]:
    texts = [] if isinstance(corpus, str) else list(corpus)
    if len(texts) < 2:
        raise InputError("corpus must be a list of at least two texts, such as all that you score.")
    return texts


def _content_words(text: Reading) -> list[str]:
    function_words = load_language(text.language).words("FUNCTION")
    return [word for word in words_of(text.pieces) if word not in function_words]
