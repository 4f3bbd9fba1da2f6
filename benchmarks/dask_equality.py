"""Does a cluster that loses a worker give what one process gives?"""

import json
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import dask.dataframe as dd
import pandas as pd

from benchmarks.dask_cluster import command, lines_of, local_client, losing_a_worker, write_posts
from benchmarks.harness import table, tweets
from spacy_msa import add_concepts


def report(data: Path, count: int | None = None) -> str:
    texts = tweets(data, count)
    rows = []
    with TemporaryDirectory() as scratch, local_client(2) as client:
        posts = write_posts(Path(scratch, "posts.jsonl"), texts)
        alone, parts = Path(scratch, "alone.jsonl"), Path(scratch, "parts")
        middle = posts.stat().st_size >> 21  # Half of the blocks, which are of 1 MiB.
        for name, *options in (("normalize",), ("dedup", "--annotate", "--window", "50000")):
            command(name, posts, *options, "-o", alone)
            with losing_a_worker(client, after_tasks=middle):
                command(name, posts, *options, "-o", parts, "--scheduler", client.scheduler.address)
            label = f"`{' '.join([name, *options])}`"
            rows.append((label, *_compare(alone.read_bytes().splitlines(), lines_of(parts))))

        frame = dd.from_pandas(pd.DataFrame({"text": texts}), npartitions=20)
        with losing_a_worker(client, after_tasks=20):
            found = map(json.loads, add_concepts(frame).compute()["concepts"])
    expected = map(json.loads, add_concepts(pd.DataFrame({"text": texts}))["concepts"])
    rows.append(("`add_concepts` against pandas", *_compare(expected, found)))
    return table(["Job, with one of two workers killed", "Posts", "Results that differ"], rows)


def _compare(expected: Iterable[object], found: Iterable[object]) -> tuple[str, str]:
    differs = [one != other for one, other in zip(expected, found, strict=True)]
    return f"{len(differs):,}", f"{sum(differs):,}"
