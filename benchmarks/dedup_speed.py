"""Posts a second from raw text, beside the peers and on the worst inputs for an index."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median_low

from benchmarks.dedup_peers import PERMUTATIONS, StaticVectors, minhashes
from benchmarks.harness import TWEETS, seconds, table, tweets

POSTS = 100_000
WORST_CASE_POSTS = 20_000
WARM_UP_POSTS = 300
ROUNDS = 3
TEMPLATE = "Quake of magnitude {}.{} felt {} km north of Port Alder at {:02}:{:02} http://t.co/{:x}"

Run = Callable[[list[str]], int]


def ours() -> Run:
    from spacy_msa import Deduplicator

    return lambda texts: sum(bool(v.duplicate_of) for v in Deduplicator().add_many(texts))


def datasketch() -> Run:
    from datasketch import MinHashLSH

    def run(texts: list[str]) -> int:
        index = MinHashLSH(threshold=0.6, num_perm=PERMUTATIONS)
        dropped = 0
        for position, minhash in enumerate(minhashes(texts)):
            if index.query(minhash):
                dropped += 1
            else:
                index.insert(position, minhash, check_duplication=False)
        return dropped

    return run


def semhash() -> Run:
    from semhash import SemHash

    model = StaticVectors()
    return lambda texts: (
        len(texts)
        - len(SemHash.from_records(texts, model=model).self_deduplicate(threshold=0.9).selected)
    )


def timed(make: Callable[[], Run], texts: list[str], warm_up: list[str]) -> tuple[float, int]:
    run, dropped = make(), []
    run(warm_up)
    return len(texts) / seconds(lambda: dropped.append(run(texts))), dropped[0]


def timed_afresh(
    make: Callable[[], Run], texts: list[str], warm_up: list[str]
) -> tuple[float, int]:
    """In a process of its own, so that it profits from no other run's caches."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(timed, make, texts, warm_up).result()


def command(file: Path) -> tuple[float, int]:
    """The seconds and the peak megabytes of the whole command."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = [
            sys.executable,
            "-m",
            "spacy_msa",
            "dedup",
            file,
            "-o",
            Path(folder, "k.jsonl"),
        ]
        process = subprocess.Popen(arguments)
        ended = []
        took = seconds(lambda: ended.extend(os.wait4(process.pid, 0)))
    assert ended[1] == 0
    return took, ended[2].ru_maxrss // (1024**2 if sys.platform == "darwin" else 1024)


def report(data: Path, posts: int = POSTS, rounds: int = ROUNDS) -> str:
    took, megabytes = command(data / TWEETS)
    texts = tweets(data, posts)
    # Other posts, each twice and in two forms, make every tool load all its tables.
    others = [*tweets(data)[-WARM_UP_POSTS:], "El puente sigue cerrado", "The cafÃ© is open 😀"]
    warm_up = [*others, *(f"{text.upper()} #warmingup" for text in others)]
    counted = range(min(posts, WORST_CASE_POSTS))
    copies = [f"RT @user{n}: {texts[0]}" for n in counted]
    fillings = [TEMPLATE.format(n % 7, n % 10, n % 997, n % 24, n % 59, n) for n in counted]
    tools = {"spacy-msa": ours, "datasketch": datasketch, "SemHash": semhash}
    found = [[timed_afresh(tool, texts, warm_up) for tool in tools.values()] for _ in range(rounds)]
    runs = dict(zip(tools, map(median_low, zip(*found, strict=True)), strict=True)) | {
        f"spacy-msa, {len(counted):,} retweets of one post": timed_afresh(ours, copies, warm_up),
        f"spacy-msa, {len(counted):,} fillings of a template": timed_afresh(
            ours, fillings, warm_up
        ),
    }
    rows = (
        (name, f"{rate:,.0f}", f"{runs['spacy-msa'][0] / rate:.1f}", f"{dropped:,}")
        for name, (rate, dropped) in runs.items()
    )
    return (
        table(
            (f"{posts:,} posts", "Posts a second", "Time, against the first row", "Dropped"), rows
        )
        + f"\n\nThe command takes {took:.0f} s and at most {megabytes} MB for the whole file of "
        "200,000 posts, with start-up, reading and writing."
    )
