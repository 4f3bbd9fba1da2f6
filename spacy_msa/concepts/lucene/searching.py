"""Search a Lucene index, with the queries that the arrays would run."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache, partial
from os import cpu_count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.concepts.analyzer import ANALYZERS, CACHED_WORDS
from spacy_msa.concepts.folder import LUCENE, read_array
from spacy_msa.concepts.index import K1, B, Eligibility, Hits, WordLists, query_weight
from spacy_msa.concepts.lucene import java
from spacy_msa.concepts.lucene.java import lucene
from spacy_msa.concepts.parameters import Parameters

FIELD = "contents"

_HIT = re.compile(r'"score":([^,]+),"doc":(\d+)')


class LuceneIndex:
    """Java starts at the first search, so that a pipeline can fork until then."""

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        java.check_installed()
        self._folder = folder / LUCENE
        self._analyze = lru_cache(CACHED_WORDS)(ANALYZERS[manifest["analyzer"]])
        self._articles = int(manifest["indexed_articles"])
        self._numbers = read_array(folder, "lucene_articles")
        self._mask = lru_cache(4)(Eligibility(folder).mask)
        self._term = lru_cache(CACHED_WORDS // 8)(self._look_up)

    def search(self, texts: WordLists, parameters: Parameters) -> Hits:
        java.check_process()
        searcher = lucene("search.IndexSearcher")(self._reader)
        if parameters.scoring == "bm25":
            searcher.setSimilarity(lucene("search.similarities.BM25Similarity")(K1, B))
        else:
            searcher.setSimilarity(lucene("search.similarities.ClassicSimilarity")())
        best = partial(self._best, searcher, self._mask(parameters), parameters.max_explicit)
        try:
            with ThreadPoolExecutor(cpu_count()) as threads:
                rows = list(threads.map(best, (self._query(words, parameters) for words in texts)))
        except java.java_error() as error:
            raise java.unreadable(self._folder, error) from None
        hits = np.concatenate([np.empty((0, 2)), *rows])
        starts = np.cumsum([0, *map(len, rows)])
        return starts, hits[:, 0].astype(np.uint32), hits[:, 1].astype(np.float32)

    @cached_property
    def _reader(self) -> Any:
        lucene("search.IndexSearcher").setMaxClauseCount(2**20)
        return java.open_reader(self._folder)

    def _look_up(self, text: str) -> tuple[Any, int]:
        term = lucene("index.Term")(FIELD, text)
        return lucene("search.TermQuery")(term), self._reader.docFreq(term)

    def _query(self, words: Any, parameters: Parameters) -> Any:
        query = lucene("search.BooleanQuery$Builder")()
        boosted, should = lucene("search.BoostQuery"), lucene("search.BooleanClause$Occur").SHOULD
        for text, count in Counter(term for word in words for term in self._analyze(word)).items():
            term, frequency = self._term(text)
            if frequency:
                boost = float(query_weight(count, frequency, self._articles, parameters))
                query.add(boosted(term, boost), should)
        return query.build()

    def _best(self, searcher: Any, mask: NDArray[np.bool_], limit: int, query: Any) -> NDArray:
        """Rows of (article, score). It asks for ever more hits until enough are eligible."""
        wanted = limit
        while True:
            hits = self._hits(searcher, query, min(wanted, len(self._numbers)))
            articles = self._numbers[hits[:, 0].astype(int)]
            hits[:, 0] = articles
            eligible = hits[(articles >= 0) & mask[articles]]
            if len(eligible) >= limit or len(hits) < wanted:
                return eligible[:limit]
            wanted *= 4

    def _hits(self, searcher: Any, query: Any, count: int) -> NDArray[np.float64]:
        """Each object that crosses from Java is slow, so Java prints all the hits as one string."""
        found = searcher.search(query, count)
        return np.array(_HIT.findall(self._print(found)), float).reshape(-1, 2)[:, ::-1]

    @cached_property
    def _print(self) -> Any:
        mapper = java.java("com.fasterxml.jackson.databind.ObjectMapper")()
        return mapper.writeValueAsString
