"""A real local cluster, and a way to lose one of its workers. The tests use them too."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from distributed import Client, LocalCluster, SchedulerPlugin

from spacy_msa.cli.main import main


@contextmanager
def local_client(workers: int) -> Iterator[Client]:
    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


class _Killer(SchedulerPlugin):
    def __init__(self, processes: dict[str, int], tasks: int) -> None:
        self.processes = processes
        self.tasks_left = tasks

    def transition(self, key: Any, start: str, finish: str, *args: Any, **details: Any) -> None:
        if (start, finish) == ("processing", "memory"):
            self.tasks_left -= 1
            if self.tasks_left == 0:
                psutil.Process(self.processes[details["worker"]]).kill()


@contextmanager
def losing_a_worker(client: Client, *, after_tasks: int) -> Iterator[None]:
    """Kill the worker that finishes the given task, so that the results that it holds are lost."""
    cluster = client.cluster
    client.wait_for_workers(len(cluster.workers))
    processes = client.run(lambda: psutil.Process().pid)
    cluster.scheduler.add_plugin(_Killer(processes, after_tasks), name="killer")
    try:
        yield
    finally:
        cluster.scheduler.remove_plugin("killer")
    if processes.keys() <= client.nthreads().keys():
        raise RuntimeError("The run ended before a worker was killed.")


def command(*arguments: object) -> None:
    if main([str(argument) for argument in arguments]):
        raise RuntimeError(f"{arguments} failed.")


def lines_of(folder: Path) -> list[bytes]:
    return [line for part in sorted(folder.iterdir()) for line in part.read_bytes().splitlines()]


def write_posts(path: Path, texts: Sequence[str]) -> Path:
    records = (json.dumps({"id": str(number), "text": text}) for number, text in enumerate(texts))
    path.write_text("\n".join(records) + "\n")
    return path
