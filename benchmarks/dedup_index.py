"""How many of the duplicates that judging all pairs finds does the search find?"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.harness import table, tweets
from spacy_msa import Deduplicator
from spacy_msa.dedup.judge import Judge
from spacy_msa.dedup.specificity import specificity
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.statement import Layout, layout_of
from spacy_msa.reading.term import Term

POSTS = 10_000
LEAST_SHARED = 0.6


def meanings(terms: list[Term]) -> list[str]:
    return [term.meaning for term in terms if specificity(term.kind, term.word, term.meaning)]


def overlapping(posts: list[Layout]) -> Iterator[list[int]]:
    """For each post, every earlier one that has most of its statement's words, however common."""
    counter = CountVectorizer(analyzer=meanings, binary=True)
    decorations = (
        [term for part in post.head + post.tail for term in part.terms] for post in posts
    )
    has = counter.fit_transform(map(list.__add__, (post.terms for post in posts), decorations))
    has = has.T.tocsr()
    for at, row in enumerate(counter.transform(post.terms for post in posts)):
        shared = (row @ has).toarray()[0, :at]
        yield np.flatnonzero(shared >= max(min(4, row.nnz), LEAST_SHARED * row.nnz, 1)).tolist()


def report(data: Path) -> str:
    texts, reader = tweets(data, POSTS), Reader().without_spelling()
    posts, judge = list(map(layout_of, reader.batch(texts))), Judge(reader)
    wanted: set[int] = set()
    pairs = 0
    for at, earlier in enumerate(overlapping(posts)):
        for other in (posts[n] for n in earlier[-200:] if n not in wanted):
            pairs += 1
            if judge.repeats(posts[at], other):
                wanted.add(at)
                break
    dropped = {v.position for v in Deduplicator().add_many(texts) if v.duplicate_of}
    found = f"{len(wanted & dropped) / len(wanted):.1%}"
    header = ("Pairs judged", "Duplicates", "Found by the search")
    return table(header, [(f"{pairs:,}", f"{len(wanted):,}", found)])
