"""Each job beside its fastest peer, from distinct raw tweets that the process has not seen.

`python -m benchmarks.peer_speed DIR JOB...` makes one quick round of some rows. Where the variable
RELEASE_PYTHON names a Python that has the last release, jobs without a peer run beside that.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.harness import table, tweets

ROUNDS = 3
WARM_UP = 2000
RELEASE = "the last release"
# Each job's title, its peer, and how many posts it is timed on.
ROWS = {
    "embed": ("`embed`", "model2vec", 58_000),
    "tag": ("`Tagger.tag_many`", "model2vec", 58_000),
    "index": ("`PostIndex`, ready to search", "bm25s", 58_000),
    "msa:words": ("Queries of three words", "bm25s:words", 58_000),
    "msa:posts": ("Whole posts as queries", "bm25s:posts", 58_000),
    "dedup": ("`Deduplicator.add_many`", "rensa", 58_000),
    "track": ("`StoryTracker.add_many`", "rensa", 58_000),
    "pipeline": ("`tweet_normalizer` and `msa_concepts`", "tokenizer", 30_000),
    "names": ("`add_concepts`, with names", "en_core_web_sm", 10_000),
    "hybrid": ("The hybrid, two posts a pair", RELEASE, 30_000),
    "concepts": ("`concepts_many` in `wordnet`", RELEASE, 30_000),
    "cluster": ("`cluster`", RELEASE, 30_000),
    "normalize": ("`Normalizer`, a post at a time", RELEASE, 15_000),
    "dedup-add": ("`Deduplicator.add`", RELEASE, 15_000),
    "track-add": ("`StoryTracker.add`", RELEASE, 15_000),
    "index-add": ("`PostIndex.add`", RELEASE, 5_000),
    "tag-one": ("`Tagger.tag`", RELEASE, 5_000),
}
_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")


def rate(python: str, job: str, posts: str) -> float:
    """In a process of its own, so that it profits from no other run."""
    command = [python, "-P", str(Path(__file__).with_name("timed_jobs.py")), job]
    return float(
        subprocess.check_output(command, input=posts, text=True, env=os.environ | _ONE_CORE)
    )


def row(job: str, distinct: list[str], rounds: int) -> list[str]:
    """Each round takes another stretch of the file, after a warm-up on posts from all of it."""
    title, peer, size = ROWS[job]
    step = len(distinct) // WARM_UP
    warm_up, others = distinct[::step][:WARM_UP], [t for at, t in enumerate(distinct) if at % step]
    theirs = (os.environ["RELEASE_PYTHON"], job) if peer == RELEASE else (sys.executable, peer)
    rates = []
    for number in range(rounds):
        posts = json.dumps([warm_up, others[number * len(others) // ROUNDS :][:size]])
        rates.append((rate(sys.executable, job, posts), rate(*theirs, posts)))
    ratios = [ours / other for ours, other in rates]
    ours, other = (f"{median(each):,.0f}" for each in zip(*rates, strict=True))
    ratio = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    return [title, ours, peer.partition(":")[0], other, ratio]


def report(data: Path, jobs: list[str] | None = None, rounds: int = ROUNDS) -> str:
    distinct, has_release = list(dict.fromkeys(tweets(data))), "RELEASE_PYTHON" in os.environ
    jobs = jobs or [job for job, (_, peer, _) in ROWS.items() if has_release or peer != RELEASE]
    rows = [row(job, distinct, rounds) for job in jobs]
    return table(["Job", "A second", "Peer", "Its rate", "Ratio"], rows)


if __name__ == "__main__":
    print(report(Path(sys.argv[1]), sys.argv[2:], rounds=1))
