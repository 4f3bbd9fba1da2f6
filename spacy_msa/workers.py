"""Worker processes that need no `__main__` guard, and do not outlive their parent."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import current_process
from typing import TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

from spacy_msa.errors import SpacyMsaError

T = TypeVar("T")


@contextmanager
def worker_pool(processes: int, remedy: str) -> Iterator[ProcessPoolExecutor]:
    """`remedy` is what the user is told to do if a worker dies."""
    pool = ProcessPoolExecutor(processes, initializer=_follow_parent, initargs=[os.getpid()])
    try:
        yield pool
    except BrokenProcessPool as error:
        raise SpacyMsaError(
            f"A worker process died, perhaps for lack of memory. {remedy}"
        ) from error
    except KeyboardInterrupt:
        pool.shutdown(kill_workers=True)
        raise
    finally:
        pool.shutdown()


@contextmanager
def in_background(job: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Start a job on another core, if there is one. Call what is yielded for its result."""
    if cpu_count() == 1 or current_process().daemon:  # A daemon may not have children.
        yield job
        return
    with worker_pool(1, "Set LOKY_MAX_CPU_COUNT=1 to do without one.") as pool:
        yield pool.submit(job).result


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and exit if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # On Windows, a launcher may stand between the two.
        threading.Thread(target=watch, daemon=True).start()
