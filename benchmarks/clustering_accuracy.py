"""Stories against k-means, HDBSCAN and Leiden on labelled posts."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from graspologic_native import leiden
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import kneighbors_graph

from benchmarks.harness import table
from benchmarks.minilm import cached_minilm
from spacy_msa import cluster, normalize, read_posts
from spacy_msa.evaluation.clustering import score_clusters

SETS = {
    "Tweet (in-sample)": "tweet-original-order.txt",
    "crisis-events": "crisis-events.tsv",
}


def labelled(data: Path, name: str) -> tuple[list[str], list[str]]:
    path = data / "clustering" / name
    posts = list(read_posts(path, format="tsv", columns=["label", "text"]))
    return [post.text for post in posts], [post.record["label"] for post in posts]


def methods(texts: list[str], topics: int) -> Iterator[tuple[str, list]]:
    """Each method with a clustering for each of its settings."""
    yield "**spacy-msa**", [cluster(texts).labels]
    yield "spacy-msa without concepts", [cluster(texts, spaces=[]).labels]
    yield "spacy-msa, told k", [cluster(texts, clusters=topics).labels]
    clean = [normalize(text).text for text in texts]
    words = TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True).fit_transform(clean)
    k_means = KMeans(topics, n_init=10, random_state=0)
    yield "TF-IDF + k-means, told k", [k_means.fit_predict(words)]
    vectors = cached_minilm().encode(texts)
    densities = [HDBSCAN(size, min_samples=n, copy=True) for size, n in [(5, 1), (5, 5), (30, 3)]]
    yield "MiniLM + HDBSCAN", [density.fit_predict(vectors) for density in densities]
    yield "MiniLM + Leiden", list(communities(vectors))


def communities(vectors: np.ndarray) -> Iterator[list[int]]:
    graph = kneighbors_graph(vectors, 15, mode="distance", metric="cosine")
    graph.data = np.maximum(1 - graph.data, 0)
    graph = (graph + graph.T).tocoo()
    links = zip(graph.row, graph.col, graph.data, strict=True)
    edges = [(str(a), str(b), float(weight)) for a, b, weight in links if a < b]
    for resolution in (0.5, 1, 2, 4, 8):
        found = leiden(edges, resolution=resolution, iterations=2, seed=1)[1]
        yield [found[str(row)] for row in range(len(vectors))]


def with_times(data: Path) -> Iterator[list]:
    posts = list(read_posts(data / "themes" / "crisis-needs.csv.gz", platform="x"))
    events = [post.record["event"] for post in posts]
    heading = f"crisis-needs (half in-sample): {len(posts):,} posts, {len(set(events))} topics"
    for method, given in ("With times", posts), ("Without", [post.text for post in posts]):
        scores = score_clusters(events, cluster(given).labels)
        figures = [f"{scores[figure]:.3f}" for figure in ("nmi", "ari", "accuracy")]
        yield [heading, method, *figures, scores["clusters"], f"{scores['unclustered']:.1%}"]
        heading = ""


def report(data: Path) -> str:
    rows = []
    for title, name in SETS.items():
        texts, labels = labelled(data, name)
        topics = len(set(labels))
        heading = f"{title}: {len(texts):,} posts, {topics} topics"
        for method, tries in methods(texts, topics):
            best = max((score_clusters(labels, found) for found in tries), key=lambda s: s["nmi"])
            figures = [f"{best[figure]:.3f}" for figure in ("nmi", "ari", "accuracy")]
            rows.append([heading, method, *figures, best["clusters"], f"{best['unclustered']:.1%}"])
            heading = ""
    rows += with_times(data)
    return table(["Set", "Method", "NMI", "ARI", "Accuracy", "Clusters", "Unclustered"], rows)
