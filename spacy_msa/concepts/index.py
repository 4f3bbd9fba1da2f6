"""Search by Lucene's formulas, on memory-mapped arrays."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.concepts import kernels
from spacy_msa.concepts.analyzer import WORD_KEYS, phrase_keys
from spacy_msa.concepts.folder import read_array
from spacy_msa.concepts.parameters import Parameters

K1, B = 0.9, 0.4  # Pyserini's setting of BM25.

WordLists = Sequence[Sequence[str]]
Hits = tuple[NDArray[np.int64], NDArray[np.uint32], NDArray[np.float32]]


def classic_idf(frequency: Any, articles: int) -> Any:
    return 1 + np.log((articles + 1) / (frequency + 1.0))


def bm25_idf(frequency: Any, articles: int) -> Any:
    return np.log1p((articles + 0.5 - frequency) / (frequency + 0.5))


def query_weight(count: Any, frequency: Any, articles: int, parameters: Parameters) -> Any:
    """The boost of a term that the text holds `count` times, and `frequency` articles hold."""
    return np.sqrt(count) * classic_idf(frequency, articles) ** parameters.idf_power


class Eligibility:
    """Which articles a search may return."""

    def __init__(self, folder: Path) -> None:
        self._characters = read_array(folder, "article_characters")
        self._links = read_array(folder, "article_links")
        self._title_words = read_array(folder, "title_words")[: len(self._links)]

    def mask(self, parameters: Parameters) -> NDArray[np.bool_]:
        return (
            (self._characters >= parameters.min_length)
            & (self._links >= parameters.min_links)
            & (self._title_words <= (parameters.max_title_words or np.inf))
        )


class ArrayIndex:
    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self._word_keys = WORD_KEYS[manifest["analyzer"]]
        self._articles = int(manifest["indexed_articles"])
        self._mean_length = manifest["indexed_terms"] / max(self._articles, 1)
        self._keys = read_array(folder, "terms")
        self._frequencies = read_array(folder, "term_articles")
        self._lengths = read_array(folder, "article_terms")
        parts = ("starts", "articles", "counts")
        self._postings = tuple(read_array(folder, f"posting_{part}") for part in parts)
        self._eligibility = Eligibility(folder)
        self._factors = lru_cache(4)(self._article_factors)

    def search(self, texts: WordLists, parameters: Parameters) -> Hits:
        limit = min(parameters.max_explicit, len(self._lengths))
        queries, starts = self._queries(texts, parameters), self._postings[0]
        postings = (starts[queries[1] + 1] - starts[queries[1]]).sum()
        return kernels.search(
            np.empty(min(max(postings, 0), len(self._lengths)) + 1, np.uint32),
            queries,
            self._postings,
            *self._factors(parameters),
            parameters.scoring == "bm25",
            limit,
        )

    def _find(self, keys: NDArray[np.uint64]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """The place of each key among the terms, and whether it is there."""
        places = self._keys.searchsorted(keys)
        return places, self._keys.take(places, mode="clip") == keys

    def _queries(self, texts: WordLists, parameters: Parameters) -> tuple[NDArray, ...]:
        """Each text's distinct terms with their weights, as CSR arrays."""
        lists = [list(chain.from_iterable(map(self._word_keys, words))) for words in texts]
        keys = np.fromiter(chain.from_iterable(lists), np.uint64)
        rows = np.arange(len(lists) + 1) << 32
        owners = rows[:-1].repeat([len(each) for each in lists])
        in_one_text = owners[:-1] == owners[1:]
        places, found = self._find(np.concatenate([keys, phrase_keys(keys)[in_one_text]]))
        cells = np.concatenate([owners, owners[1:][in_one_text]]) + places
        cells, counts = np.unique(cells[found], return_counts=True)
        terms = cells & 0xFFFFFFFF
        frequencies = self._frequencies[terms]
        idf = bm25_idf if parameters.scoring == "bm25" else classic_idf
        boosts = query_weight(counts, frequencies, self._articles, parameters)
        boosts *= idf(frequencies, self._articles)
        return cells.searchsorted(rows), terms, boosts.astype(np.float32)

    def _article_factors(self, parameters: Parameters) -> tuple[NDArray, NDArray]:
        """The two ways in which an article's length enters its score: see `kernels.search`."""
        scales = self._eligibility.mask(parameters).astype(np.float32)
        if parameters.scoring == "bm25":
            return (K1 * (1 - B + B * self._lengths / self._mean_length)).astype(np.float32), scales
        return scales[:0], scales / np.sqrt(self._lengths.clip(min=1), dtype=np.float32)
