"""The sets in which people have judged whether a post adds anything."""

import csv
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Timeline(NamedTuple):
    """One topic's tweets in time order. Those that say the same thing share a cluster."""

    texts: list[str]
    clusters: list[str]

    @property
    def is_redundant(self) -> NDArray[np.bool_]:
        firsts = {cluster: at for at, cluster in reversed([*enumerate(self.clusters)])}
        return np.array([firsts[cluster] < at for at, cluster in enumerate(self.clusters)])


def timelines(data: Path) -> list[Timeline]:
    with (data / "redundancy" / "trec-timelines.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        topics = [list(topic) for _, topic in groupby(rows, lambda row: row["topic"])]
    return [Timeline([r["text"] for r in rows], [r["cluster"] for r in rows]) for rows in topics]


def multipit(data: Path, part: str) -> tuple[list[str], list[str], NDArray[np.bool_]]:
    with (data / "redundancy" / f"multipit-{part}.csv").open(encoding="utf-8") as file:
        left, right, labels = zip(*list(csv.reader(file))[1:], strict=True)
    return list(left), list(right), np.array(labels) == "1"
