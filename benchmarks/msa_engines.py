"""The arrays against Lucene, on the Wikipedia sample and real tweets: agreement and speed."""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import seconds, table, tweets
from benchmarks.msa_accuracy import sample_files
from spacy_msa import ConceptSpace, Normalizer, build_space
from spacy_msa.concepts.analyzer import english
from spacy_msa.concepts.lucene.java import java
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.vectors import Vector
from spacy_msa.reading.reader import Reader

TOLERANCE = 1e-4


def report(data: Path) -> str:
    with TemporaryDirectory() as folder:
        arrays, lucene = (
            build_space(*sample_files(data), output=Path(folder, engine), engine=engine)
            for engine in ("arrays", "lucene")
        )
        return compare(arrays, lucene, tweets(data))


def compare(arrays: ConceptSpace, lucene: ConceptSpace, posts: list[str], count: int = 1000) -> str:
    """The posts are spread over the file. Each engine warms up on as many others."""
    normalizer, step = Normalizer(), len(posts) // count
    texts, others = (
        [Reader(normalizer).read(post).words for post in posts[first::step][:count]]
        for first in (0, step // 2)
    )
    parameters = arrays.parameters.updated(expand=False)
    searches = {
        "Arrays": TunedSpace(arrays, parameters).vectors,
        "`--engine lucene`": TunedSpace(lucene, parameters).vectors,
        "Pyserini's `batch_search`": _pyserini(lucene, parameters.max_explicit),
    }
    times = {}
    for label, search in searches.items():
        search(others)
        times[label] = seconds(partial(search, texts))
    rows = [
        [label, f"{count / t:,.0f}", f"{t / times['Arrays']:.0f}"] for label, t in times.items()
    ]

    agreement = []
    for scoring in ("classic", "bm25"):
        vectors = [
            TunedSpace(s, parameters.updated(scoring=scoring)).vectors(texts)
            for s in (arrays, lucene)
        ]
        gaps = np.array([_gap(*pair) for pair in zip(*vectors, strict=True)])
        agreement.append([scoring, f"{(gaps <= TOLERANCE).sum():,}", f"{gaps.max():.1e}"])
    return "\n\n".join(
        [
            table(["Search", "Tweets a second", "Time, as a multiple of the arrays'"], rows),
            table(["Scoring", f"Tweets of {count:,} that agree", "Largest difference"], agreement),
        ]
    )


def _gap(a: Vector, b: Vector) -> float:
    """The largest difference in weight. A concept that one side lacks must tie with its weakest."""
    if len(a.columns) != len(b.columns):
        return np.inf
    left, right = (dict(zip(v.columns.tolist(), v.weights.tolist(), strict=True)) for v in (a, b))
    floors = a.weights.min(initial=np.inf), b.weights.min(initial=np.inf)
    gaps = (abs(left.get(c, floors[0]) - right.get(c, floors[1])) for c in left | right)
    return max(gaps, default=0)


def _pyserini(space: ConceptSpace, hits: int):
    """What `LuceneSearcher.batch_search` does, on every core. Importing that class needs torch."""
    searcher = java("io.anserini.search.SimpleSearcher")(str(space.path / "lucene"))
    searcher.set_analyzer(java("org.apache.lucene.analysis.core.WhitespaceAnalyzer")())

    def search(texts: list[list[str]]) -> list:
        queries, ids = java("java.util.ArrayList")(), java("java.util.ArrayList")()
        for number, words in enumerate(texts):
            queries.add(" ".join(english(" ".join(words))))
            ids.add(str(number))
        return [
            [(hit.docid, hit.score) for hit in found]
            for start in range(0, len(texts), 50)  # Each hit holds its document in Java's heap.
            for found in searcher.batch_search(
                queries.subList(start, min(start + 50, len(texts))),
                ids.subList(start, min(start + 50, len(texts))),
                hits,
                os.cpu_count(),
            ).values()
        ]

    return search
