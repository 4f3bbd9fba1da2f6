"""Whether "adds nothing" is true, on the TREC timelines and on MultiPIT."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.fit_redundancy import fitted, of_pairs, of_timeline
from benchmarks.harness import table
from benchmarks.timelines import multipit, timelines
from spacy_msa import Deduplicator, StoryTracker, load_measure
from spacy_msa.dedup.novelty import NEW
from spacy_msa.dedup.redundancy import weights

FOLDS = 5

Job = Callable[[list[str]], list[bool]]


def dedup(level: str) -> Job:
    return lambda texts: [bool(v.duplicate_of) for v in Deduplicator(level=level).add_many(texts)]


JOBS: dict[str, Job] = {
    "`dedup`": dedup("reworded"),
    "`--level paraphrase`": dedup("paraphrase"),
    "`track --new-only`": lambda texts: [p.novelty < NEW for p in StoryTracker().add_many(texts)],
}


def cells(found: NDArray[np.bool_], labels: NDArray[np.bool_]) -> list[str]:
    return [f"{labels[found].mean():.3f}", f"{found[labels].mean():.3f}"]


def on_timelines(data: Path) -> dict[str, list[str]]:
    """Each topic is judged with weights that were fitted without it."""
    topics, shipped = timelines(data), weights().copy()
    examples, pairs = [*map(of_timeline, topics)], of_pairs(*multipit(data, "train"))
    found: dict[str, list[bool]] = {name: [] for name in JOBS}
    labels: list[bool] = []
    for fold in range(FOLDS):
        weights()[:] = fitted([e for at, e in enumerate(examples) if at % FOLDS != fold], pairs)
        for topic in topics[fold::FOLDS]:
            labels += topic.is_redundant.tolist()
            for name, job in JOBS.items():
                found[name] += job(topic.texts)
    weights()[:] = shipped
    return {name: cells(np.array(each), np.array(labels)) for name, each in found.items()}


def report(data: Path) -> str:
    rows = on_timelines(data)
    left, right, labels = multipit(data, "val")
    ranked = labels[np.argsort(-load_measure("hybrid").score_pairs(left, right), kind="stable")]
    for name, job in JOBS.items():
        found = np.array([job(list(pair))[1] for pair in zip(left, right, strict=True)])
        plain = ranked[: 1 + ranked.cumsum().searchsorted(labels[found].sum())].mean()
        rows[name] += [*cells(found, labels), f"{plain:.3f}"]
    header = "", "Timelines: precision", "recall", "MultiPIT val: precision", "recall"
    rows_of_cells = ((name, *row) for name, row in rows.items())
    return table((*header, "The hybrid's precision at that recall"), rows_of_cells)
