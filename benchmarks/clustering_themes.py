"""Themes against k-means on MiniLM's vectors, on posts labelled by broad subject."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from benchmarks.clustering_accuracy import labelled
from benchmarks.harness import table
from benchmarks.minilm import cached_minilm
from spacy_msa import cluster, embed, read_posts
from spacy_msa.evaluation.clustering import score_clusters

ADDRESSEE_POSTS = 20
NO_TOPIC = "Can't Tell"


def complaints(data: Path, *left_out: str) -> tuple[list[str], list[str]]:
    posts = read_posts(data / "themes" / "airline-Tweets.csv", encoding="latin-1")
    pairs = [(post.text, post.record["negativereason"]) for post in posts]
    pairs = [(text, reason) for text, reason in pairs if reason and reason not in left_out]
    return [text for text, _ in pairs], [reason for _, reason in pairs]


def without_addressee(vectors: np.ndarray, texts: list[str]) -> np.ndarray:
    """Less the mean of the posts to the same account, or MiniLM sorts complaints by airline."""
    accounts = np.array([(re.findall(r"@\w+", text.lower()) or [""])[0] for text in texts])
    centred = vectors - vectors.mean(axis=0)
    for account, posts in Counter(accounts).items():
        if posts >= ADDRESSEE_POSTS:
            centred[accounts == account] -= centred[accounts == account].mean(axis=0)
    return centred


def methods(texts: list[str], topics: int) -> Iterator[tuple[str, list]]:
    yield "**Themes, told k**", cluster(texts, by="theme", clusters=topics).labels
    yield "Themes", cluster(texts, by="theme").labels
    peer = without_addressee(cached_minilm().encode(texts), texts)
    for name, vectors in (("The table", embed(texts)), ("MiniLM", peer)):
        k_means = KMeans(topics, n_init=10, random_state=0)
        yield f"{name} + k-means, told k", k_means.fit_predict(normalize(vectors))


def humaid(data: Path) -> list[str]:
    events = defaultdict(list)
    for post in read_posts(data / "themes" / "humaid.tsv.gz"):
        events[post.record["event"]].append(post)
    runs = []
    for posts in events.values():
        themes = cluster(posts, by="theme")
        scores = score_clusters([post.record["class_label"] for post in posts], themes.labels)
        largest = themes.clusters[0].size / len(posts)
        runs.append([scores["nmi"], scores["ari"], scores["clusters"], largest])
    nmi, ari, clusters, largest = np.mean(runs, axis=0)
    return [f"{nmi:.3f}", f"{ari:.3f}", f"{clusters:.0f}", f"{largest:.0%}"]


def report(data: Path) -> str:
    sets = {
        "Search snippets (in-sample)": labelled(data, "search_snippets_true_text"),
        "Airline complaints": complaints(data),
        f'The same without "{NO_TOPIC}"': complaints(data, NO_TOPIC),
    }
    rows = []
    for title, (texts, labels) in sets.items():
        topics = len(set(labels))
        heading = f"{title}: {len(texts):,} posts, {topics} topics"
        for method, found in methods(texts, topics):
            scores = score_clusters(labels, found)
            largest = np.bincount(np.add(found, 1))[1:].max() / len(texts)
            figures = [f"{scores[name]:.3f}" for name in ("nmi", "ari")]
            rows.append([heading, method, *figures, scores["clusters"], f"{largest:.0%}"])
            heading = ""
    rows.append(["HumAID (in-sample): the mean of 7 events", "Themes", *humaid(data)])
    return table(["Set", "Method", "NMI", "ARI", "Clusters", "Largest"], rows)
