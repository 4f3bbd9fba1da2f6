"""Read a Lucene index's postings, to write them as arrays."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from spacy_msa.concepts.analyzer import term_key
from spacy_msa.concepts.folder import LUCENE, read_array, write_array
from spacy_msa.concepts.lucene import java
from spacy_msa.concepts.lucene.searching import FIELD
from spacy_msa.concepts.postings import MAX_COUNT, POSTING, Postings, PostingSorter, write_postings
from spacy_msa.concepts.writer import Draft


def compile_index(draft: Draft, *, prune: int | None, progress: bool) -> None:
    """Write the draft's Lucene index again as arrays."""
    folder = draft.folder
    numbers = read_array(folder, "lucene_articles")
    lengths = np.zeros(draft.catalogue.articles, np.uint32)
    sorter = PostingSorter(draft.scratch)
    reader = java.open_reader(folder / LUCENE)
    try:
        hidden = None if progress else True
        for postings in tqdm(_postings(reader), "compiling", unit=" terms", disable=hidden):
            articles = numbers[postings["article"]]
            postings["article"] = articles
            sorter.add(postings[articles >= 0])
        lengths[numbers[numbers >= 0]] = _lengths(reader)[numbers >= 0]
    except java.java_error() as error:
        raise java.unreadable(folder / LUCENE, error) from None
    finally:
        reader.close()
    write_array(folder, "article_terms", lengths)
    write_postings(folder, sorter.blocks(), lengths, prune=prune)


def _postings(reader: Any) -> Iterator[Postings]:
    """Each term's postings, with Lucene's numbers for the articles."""
    terms = java.lucene("index.MultiTerms").getTerms(reader, FIELD).iterator()
    documents, with_counts = None, java.lucene("index.PostingsEnum").FREQS
    while (term := terms.next()) is not None:
        documents = terms.postings(documents, with_counts)
        advance, count = documents.nextDoc, documents.freq
        key = term_key(term.utf8ToString())
        rows = [(key, advance(), min(count(), MAX_COUNT)) for _ in range(terms.docFreq())]
        yield np.array(rows, POSTING)


def _lengths(reader: Any) -> NDArray[np.uint32]:
    decode = java.lucene("util.SmallFloat").byte4ToInt
    decoded = {byte: decode(byte) for byte in range(-128, 128)}
    norms = java.lucene("index.MultiDocValues").getNormValues(reader, FIELD)
    places = range(reader.maxDoc())
    lengths = (decoded[norms.longValue()] if norms.advanceExact(p) else 0 for p in places)
    return np.fromiter(lengths, np.uint32)
