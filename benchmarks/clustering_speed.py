"""Clustering from raw text, against the time MiniLM takes merely to encode the posts."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.harness import seconds, table, tweets
from spacy_msa import cluster
from spacy_msa.measures.neural import MiniLM

POSTS = 200_000
MINILM_EVERY = 200


def run(posts: list[str]) -> tuple[float, float]:
    """Seconds, and the peak memory of this process plus that of its worker, in GB."""
    cluster(posts[:100])
    elapsed = seconds(lambda: cluster(posts))
    unit = 1 if sys.platform == "darwin" else 1024
    processes = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return elapsed, sum(usage.ru_maxrss for usage in processes) * unit / 1e9


def report(data: Path) -> str:
    posts = tweets(data, POSTS)
    runs = {}
    for some in (posts[::10], posts):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            runs[len(some)] = process.submit(run, some).result()
    minilm, sample = MiniLM(), posts[::MINILM_EVERY]
    minilm.encode(sample[:50])
    peer = len(sample) / seconds(lambda: minilm.encode(sample))
    shortest = min(runs.values())[0]
    return table(
        ["Posts", "Seconds", "Against the first", "Peak GB", "MiniLM's seconds", "Ratio"],
        [
            [
                f"{count:,}",
                f"{elapsed:.1f}",
                f"{elapsed / shortest:.1f}",
                f"{memory:.2f}",
                f"{count / peer:,.0f}",
                f"{count / peer / elapsed:.0f}",
            ]
            for count, (elapsed, memory) in runs.items()
        ],
    )
