"""What the benchmarks share: real posts, a clock and Markdown tables."""

import gzip
import json
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path


def tweets(data: Path, count: int | None = None) -> list[str]:
    with gzip.open(data / "streams" / "tweets-200k.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in islice(lines, count)]


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
