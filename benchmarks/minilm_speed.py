"""Four jobs against MiniLM's encoding, from raw tweets that none has seen."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from benchmarks.harness import rates_in_turns, table, tweets
from benchmarks.tagging_sets import NEEDS
from spacy_msa import PostIndex, Tagger, embed, load_measure
from spacy_msa.vectors.minilm import MiniLM

RUNS = 3
TURN = 20_000
MINILM_EVERY = 150

Job = Callable[[list[str]], object]


def scoring() -> Job:
    hybrid = load_measure("hybrid")
    return lambda texts: hybrid.score_pairs(texts[::2], texts[1::2])


JOBS: dict[str, Callable[[], Job]] = {
    "`embed`": lambda: embed,
    "The hybrid, two posts a pair": scoring,
    "`Tagger.tag_many`": lambda: Tagger(NEEDS).tag_many,
    "`PostIndex.add_many`": lambda: PostIndex().add_many,
}


def sampling(model: MiniLM) -> Job:
    return lambda texts: model.encode(texts[::MINILM_EVERY])


def run(name: str, number: int, data: Path) -> tuple[float, float, float]:
    """Our posts a second on a third of the tweets, and its ratio to each of MiniLM's rates."""
    distinct = list(dict.fromkeys(tweets(data)))
    jobs = JOBS[name](), sampling(MiniLM()), sampling(MiniLM(threads=1))
    warm_up, posts = distinct[::90][:2000], [text for at, text in enumerate(distinct) if at % 90]
    for job in jobs:
        job(warm_up)
    size = len(posts) // RUNS // 2 * 2
    ours, *peers = rates_in_turns(posts[number * size :][:size], TURN, *jobs)
    return ours, *(ours * MINILM_EVERY / peer for peer in peers)


def report(data: Path) -> str:
    rows = []
    for name in JOBS:
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
            runs = list(processes.map(run, [name] * RUNS, range(RUNS), [data] * RUNS))
        rates, *ratios = zip(*runs, strict=True)
        shown = [f"{median(each):.0f} ({min(each):.0f} to {max(each):.0f})" for each in ratios]
        rows.append([name, f"{median(rates):,.0f}", *shown])
    return table(["Job", "Posts/s", "Times MiniLM on both cores", "Times MiniLM on one core"], rows)
