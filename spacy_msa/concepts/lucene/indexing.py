"""Index articles with Pyserini, which is handed terms that are already analysed."""

from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import orjson

from spacy_msa.concepts.analyzer import CACHED_WORDS, english
from spacy_msa.concepts.catalogue import Entry
from spacy_msa.concepts.folder import LUCENE, UNKNOWN, write_array
from spacy_msa.concepts.lucene import java
from spacy_msa.concepts.lucene.searching import FIELD
from spacy_msa.concepts.postings import indexed_words
from spacy_msa.corpora.article import Article

_BATCH = 500
_terms = lru_cache(CACHED_WORDS)(english)


def list_terms(article: Article) -> str:
    """Sorted, since their order is not indexed and the stored copy then compresses better."""
    return " ".join(sorted(chain.from_iterable(map(_terms, indexed_words(article)))))


def statistics(reader: Any) -> dict[str, Any]:
    return {
        "engine": "lucene",
        "indexed_articles": reader.getDocCount(FIELD),
        "indexed_terms": reader.getSumTotalTermFreq(FIELD),
    }


class LuceneWriter:
    def __init__(self, folder: Path, *, threads: int) -> None:
        self._folder = folder
        # Anserini logs to standard output. This also starts Java, before Pyserini can.
        level = java.java("org.apache.logging.log4j.Level").ERROR
        java.java("org.apache.logging.log4j.core.config.Configurator").setRootLevel(level)
        from pyserini.index.lucene import LuceneIndexer

        options = ["-pretokenized", "-storeRaw", "-quiet", "-memoryBuffer", "128"]
        self._indexer = LuceneIndexer(
            args=["-index", str(folder / LUCENE), *options], threads=threads
        )
        self._batch: list[str] = []

    def add(self, number: int, entry: Entry, terms: str) -> None:
        if not terms:  # Pyserini refuses an empty document, and no search could find it.
            return
        document = {
            "id": str(number),
            FIELD: terms,
            "title": entry.title,
            "length": entry.characters,
            "links": None if entry.links == UNKNOWN else entry.links,
        }
        self._batch.append(orjson.dumps(document).decode())
        if len(self._batch) == _BATCH:
            self._flush()

    def finish(self) -> dict[str, Any]:
        self._flush()
        self._indexer.close()
        (self._folder / LUCENE / "write.lock").unlink(missing_ok=True)
        reader = java.open_reader(self._folder / LUCENE)
        try:
            stored = reader.storedFields()
            numbers = [int(stored.document(place).get("id")) for place in range(reader.maxDoc())]
            write_array(self._folder, "lucene_articles", numbers)
            return {"analyzer": "english", **statistics(reader)}
        finally:
            reader.close()

    def _flush(self) -> None:
        if self._batch:
            self._indexer.add_batch_raw(self._batch)
        self._batch = []
