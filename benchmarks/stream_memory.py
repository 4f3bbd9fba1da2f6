"""The memory of the jobs on streams, over two million posts."""

import gzip
import json
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil

from benchmarks.harness import TWEETS, table, tweets
from benchmarks.tagging_sets import NEEDS
from spacy_msa import Deduplicator, StoryTracker, Tagger
from spacy_msa.arrays.batching import batched

LAPS = 10
SHOWN_LAPS = (1, 2, 4, 7, 10)
STEP = 1000
JOBS: dict[str, Callable[[], Callable]] = {
    "`Deduplicator(window=100_000)`": lambda: Deduplicator(window=100_000).add_many,
    "`StoryTracker()`": lambda: StoryTracker().add_many,
    "`Tagger`": lambda: Tagger(NEEDS).tag_many,
}

_NAMES = re.compile(r"[#@]\w+|http\S+\w|\d+")


def peaks(name: str, data: Path) -> list[str]:
    """The peak megabytes after each lap, which renames tags, mentions, links and numbers."""
    job, process, peak, found = JOBS[name](), psutil.Process(), 0, []
    for lap in range(LAPS):
        with gzip.open(data / TWEETS, "rt", encoding="utf-8") as lines:
            for some in batched(lines, STEP):
                list(job([_NAMES.sub(rf"\g<0>{lap}", json.loads(line)["text"]) for line in some]))
                peak = max(peak, process.memory_info().rss)
        found.append(f"{peak / 2**20:.0f}")
    return [name, *(found[lap - 1] for lap in SHOWN_LAPS)]


def report(data: Path) -> str:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        rows = list(processes.map(peaks, JOBS, [data] * len(JOBS)))
    size = len(tweets(data))
    return table(["Peak MB after so many posts", *(f"{n * size:,}" for n in SHOWN_LAPS)], rows)
