"""What the benchmarks share: real posts, a clock and Markdown tables."""

import gzip
import json
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

TWEETS = Path("streams", "tweets-200k.jsonl.gz")


def tweets(data: Path, count: int | None = None) -> list[str]:
    with gzip.open(data / TWEETS, "rt", encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in islice(lines, count)]


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def rates_in_turns(
    texts: list[str], turn: int, *jobs: Callable[[list[str]], object]
) -> list[float]:
    """Each job's texts a second. They take turns, so a slow spell slows all alike."""
    parts = (texts[start : start + turn] for start in range(0, len(texts), turn))
    taken = [[seconds(partial(job, part)) for job in jobs] for part in parts]
    return [len(texts) / sum(each) for each in zip(*taken, strict=True)]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
