"""How many of the duplicates that comparing all pairs finds does the index find?"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.harness import table, tweets
from spacy_msa import Deduplicator
from spacy_msa.dedup.deduplicator import LEVELS
from spacy_msa.dedup.features import extract
from spacy_msa.dedup.judge import repeats
from spacy_msa.dedup.paraphrase import Paraphrases, conflict
from spacy_msa.dedup.reading import STATED, Reading, read

POSTS = 10_000
LEAST_SHARED = 1 / 3


def overlapping(posts: list[Reading]) -> Iterator[list[int]]:
    """For each post, every earlier one that has a third of its stated words, however common."""
    counter = CountVectorizer(analyzer=list, binary=True)
    has = counter.fit_transform([term.meaning for term in post.terms] for post in posts).T.tocsr()
    states = counter.transform(
        [term.meaning for term in post.select(STATED, post.start, post.stub)] for post in posts
    )
    for at, row in enumerate(states):
        shared = (row @ has).toarray()[0, :at]
        yield np.flatnonzero(shared >= max(1, LEAST_SHARED * row.nnz)).tolist()


def dropped_by_all_pairs(texts: list[str], level: str) -> set[int]:
    posts = [read(text) for text in texts]
    paraphrases = Paraphrases(None, None)
    levels = LEVELS[: LEVELS.index(level) + 1]
    wordings: set[str] = set()
    dropped: set[int] = set()

    def is_paraphrase(at: int, others: list[int]) -> bool:
        scores = paraphrases.measure.score_pairs(
            [texts[at]] * len(others), [texts[n] for n in others]
        )
        high = (others[n] for n in np.flatnonzero(scores >= paraphrases.threshold))
        return any(not conflict(posts[at], posts[n]) for n in high)

    for at, earlier in enumerate(overlapping(posts)):
        others = [n for n in earlier if n not in dropped]
        findings = filter(None, (repeats(posts[at], posts[n]) for n in others))
        wording = extract(texts[at]).wording
        if (
            wording in wordings
            or any(finding.level in levels for finding in findings)
            or (level == "paraphrase" and is_paraphrase(at, others))
        ):
            dropped.add(at)
        elif wording:
            wordings.add(wording)
    return dropped


def report(data: Path) -> str:
    texts = tweets(data, POSTS)
    rows = []
    for level in LEVELS:
        wanted = dropped_by_all_pairs(texts, level)
        verdicts = Deduplicator(level=level).add_many(texts)
        found = wanted & {verdict.position for verdict in verdicts if verdict.duplicate_of}
        rows.append((f"`{level}`", f"{len(wanted):,}", f"{len(found) / len(wanted):.1%}"))
    return table(("Level", "Dropped by all pairs", "Of those, found by the index"), rows)
