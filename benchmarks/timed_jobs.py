"""`python -P timed_jobs.py NAME`: time one job on the posts that standard input gives as JSON.

It uses public names only and nothing else of this folder, so an earlier release can run it too.
"""

import json
import random
import re
import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import pairwise
from typing import Any

Job = Callable[[list[str]], Any]

QUERIES = 1000
LABELS = {
    "Affected people": "people injured, killed, missing, trapped or evacuated",
    "Damage": "damage to buildings, roads, power and water",
    "Donations": "donations of money, goods or blood, and volunteering",
    "Warnings": "warnings, advice and guidance on staying safe",
    "Sympathy": "thoughts, prayers and sympathy",
    "Updates": "news of the event, its place, cause and size",
}
_FRAME = re.compile(r"https?:\S*|\b[RM]T @\w+").sub
_WORDS = re.compile(r"\w+").findall


def msa() -> Any:
    import spacy_msa

    return spacy_msa


def drained(job: Job) -> Job:
    return lambda texts: deque(job(texts), 0)


def model2vec() -> Job:
    """The shape of potion-base-8M: a WordPiece tokenizer and 256 columns."""
    import numpy as np
    from model2vec import StaticModel
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_pretrained("Xenova/all-MiniLM-L6-v2")
    tokenizer.no_padding()
    rows = np.random.default_rng(0).standard_normal((tokenizer.get_vocab_size(), 256), np.float32)
    return StaticModel(rows, tokenizer, normalize=True).encode


def bm25_tokens(texts: list[str]) -> Any:
    import bm25s
    from Stemmer import Stemmer

    return bm25s.tokenize(texts, stopwords="en", stemmer=Stemmer("english"), show_progress=False)


def bm25_index(texts: list[str]) -> Any:
    import bm25s

    index = bm25s.BM25(backend="numba")
    index.index(bm25_tokens(texts), show_progress=False)
    return index


def bm25_searcher(posts: list[str]) -> Job:
    index = bm25_index(posts)
    return lambda queries: index.retrieve(
        bm25_tokens(queries), k=10, show_progress=False, n_threads=1
    )


def rensa(texts: list[str]) -> None:
    """MinHash in Rust, on pairs of words. It judges nothing."""
    from rensa import RMinHash, RMinHashLSH

    def pairs(text: str) -> list[str]:
        words = _WORDS(_FRAME(" ", text).lower())
        return list(map(" ".join, pairwise(words))) or [" ".join(words)]

    index = RMinHashLSH(0.6, 128, 16)
    hashed = RMinHash.from_token_sets(list(map(pairs, texts)), 128, 1)
    for position, minhash in enumerate(hashed):
        if not index.query(minhash):
            index.insert(position, minhash)


def hybrid() -> Job:
    measure = msa().load_measure("hybrid")
    return lambda texts: measure.score_pairs(texts[::2], texts[1::2])


def pipeline(*components: str) -> Job:
    """The results are read, so that work which is put off until then is timed too."""
    import spacy

    nlp = spacy.blank("en")
    for name in components:
        nlp.add_pipe(name)
    read = (lambda doc: (doc._.tweet_normalized, doc._.msa_concepts)) if components else len
    return drained(lambda texts: map(read, nlp.pipe(texts)))


def entities() -> Job:
    import spacy

    return drained(spacy.load("en_core_web_sm", enable=["ner"]).pipe)


def names() -> Job:
    import pandas

    return lambda texts: msa().add_concepts(pandas.DataFrame({"text": texts}))


def one_by_one(make: Callable[[], Any]) -> Job:
    return drained(lambda texts: map(make().add, texts))


JOBS: dict[str, Callable[[], Job]] = {
    "model2vec": model2vec,
    "bm25s": lambda: bm25_index,
    "rensa": lambda: rensa,
    "tokenizer": pipeline,
    "en_core_web_sm": entities,
    "names": names,
    "embed": lambda: msa().embed,
    "tag": lambda: msa().Tagger(LABELS).tag_many,
    "index": lambda: lambda texts: msa().PostIndex(texts).search("flood"),
    "dedup": lambda: drained(lambda texts: msa().Deduplicator().add_many(texts)),
    "track": lambda: drained(lambda texts: msa().StoryTracker().add_many(texts)),
    "pipeline": lambda: pipeline("tweet_normalizer", "msa_concepts"),
    "hybrid": hybrid,
    "concepts": lambda: msa().ConceptSpace.load("wordnet").concepts_many,
    "cluster": lambda: msa().cluster,
    "normalize": lambda: drained(lambda texts: map(msa().Normalizer(), texts)),
    "dedup-add": lambda: one_by_one(msa().Deduplicator),
    "track-add": lambda: one_by_one(msa().StoryTracker),
    "index-add": lambda: one_by_one(msa().PostIndex),
    "tag-one": lambda: drained(lambda texts: map(msa().Tagger(LABELS).tag, texts)),
}
SEARCHERS: dict[str, Callable[[list[str]], Job]] = {
    "bm25s": bm25_searcher,
    "msa": lambda posts: drained(msa().PostIndex(posts).search_many),
}


def rate(name: str, warm_up: list[str], texts: list[str]) -> float:
    """Posts or queries a CPU second. A search is named as "msa:words" or "bm25s:posts"."""
    tool, _, queries = name.partition(":")
    job = SEARCHERS[tool](texts) if queries else JOBS[name]()
    if queries == "words":
        draw, words = random.Random(0), (list(filter(str.isalpha, t.split())) for t in warm_up)
        warm_up = [" ".join(draw.sample(each, min(3, len(each)))) or "flood" for each in words]
    if queries:
        warm_up, texts = warm_up[:QUERIES], warm_up[QUERIES:]
    job(warm_up)
    start = time.process_time()
    job(texts)
    return len(texts) / (time.process_time() - start)


if __name__ == "__main__":
    print(rate(sys.argv[1], *json.load(sys.stdin)))
