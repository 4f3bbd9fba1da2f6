"""Finding the fact-check that a tweet repeats: MAP@5 on CheckThat 2020, beside BM25 and MiniLM."""

import csv
from collections import defaultdict
from pathlib import Path

import bm25s
import numpy as np
from Stemmer import Stemmer

from benchmarks.harness import table
from benchmarks.minilm import cached_minilm
from spacy_msa import PostIndex, embed

BM25_SETTINGS = [(k1, b) for k1 in (0.6, 0.9, 1.2, 1.5) for b in (0.4, 0.75)]
SPLITS = ("train", "dev")


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def split(folder):
    right = defaultdict(set)
    for line in (folder / "tweet-vclaim-pairs.qrels").read_text().splitlines():
        tweet, _, claim, _ = line.split()
        right[tweet].add(int(claim))
    tweets = rows(folder / "tweets.queries.tsv")
    return [text for _, text in tweets], [right[number] for number, _ in tweets]


def mean_precision(rankings, answers):
    total = 0.0
    for ranking, right in zip(rankings, answers, strict=True):
        ranks = [rank for rank, claim in enumerate(ranking, 1) if claim in right]
        total += sum(found / rank for found, rank in enumerate(ranks, 1)) / len(right)
    return total / len(answers)


def tokens(texts):
    options = {"stopwords": "en", "stemmer": Stemmer("english"), "return_ids": False}
    return bm25s.tokenize(texts, show_progress=False, **options)


def bm25_scores(claims, tweets, k1, b):
    """Each tweet's scores are divided by its best, ready for fusion."""
    index = bm25s.BM25(k1=k1, b=b)
    index.index(claims, show_progress=False)
    scores = np.array([index.get_scores(list(dict.fromkeys(tweet))) for tweet in tweets])
    return scores / scores.max(axis=1, keepdims=True).clip(min=1e-9)


def report(data: Path) -> str:
    folder = data / "search" / "checkthat2020"
    claims = [f"{claim} {title}" for _, claim, title in rows(folder / "verified_claims.docs.tsv")]
    (train, train_answers), (dev, dev_answers) = (split(folder / name) for name in SPLITS)
    tweets = train + dev

    def judged(rankings):
        cut = len(train)
        return (
            mean_precision(rankings[:cut], train_answers),
            mean_precision(rankings[cut:], dev_answers),
        )

    def figures(scores):
        best = np.sort(np.argpartition(-scores, 5)[:, :5])
        order = np.argsort(-np.take_along_axis(scores, best, 1), kind="stable")
        return judged(np.take_along_axis(best, order, 1).tolist())

    def best_on_train(candidates):
        return max(candidates, key=lambda scores: figures(scores)[0])

    words = tokens(claims), tokens(tweets)
    bm25 = best_on_train(bm25_scores(*words, *settings) for settings in BM25_SETTINGS)
    minilm = cached_minilm()
    dense = embed(tweets, encoder=minilm) @ embed(claims, encoder=minilm).T
    fused = best_on_train(w * bm25 + (1 - w) * dense for w in np.arange(0.1, 1, 0.1))
    hits = PostIndex(claims).search_many(tweets, 5, threshold=0)
    results = {
        "`PostIndex`": judged([[int(hit.post.id) for hit in each] for each in hits]),
        "bm25s": figures(bm25),
        "MiniLM": figures(dense),
        "bm25s fused with MiniLM": figures(fused),
        "The vector table alone": figures(embed(tweets) @ embed(claims).T),
    }
    lines = [(name, *(f"{value:.3f}" for value in values)) for name, values in results.items()]
    return table(["MAP@5", "Train, in-sample", "Dev"], lines)
