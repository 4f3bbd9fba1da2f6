"""Worker processes that need no `__main__` guard, and do not outlive their parent."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from loky import BrokenProcessPool, ProcessPoolExecutor

from spacy_msa.errors import SpacyMsaError

# Each worker has a core to itself, so the numerical libraries must not start threads.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")

_shared: Any = None


@contextmanager
def worker_pool(
    processes: int, remedy: str, shared: Callable[[Any], Iterable[Any]] | None = None
) -> Iterator[ProcessPoolExecutor]:
    """`remedy` is what the user is told to do if a worker dies. `call_shared` runs `shared`."""
    pool = ProcessPoolExecutor(
        processes, initializer=_start, initargs=[os.getpid(), shared], env=_ONE_THREAD
    )
    try:
        yield pool
    except BrokenProcessPool as error:
        raise SpacyMsaError(
            f"A worker process died, perhaps for lack of memory. {remedy}"
        ) from error
    except (KeyboardInterrupt, SystemExit):
        pool.shutdown(kill_workers=True)
        raise
    finally:
        pool.shutdown()


def call_shared(argument: Any) -> list[Any]:
    """In a worker, call the function that it was given at its start."""
    return list(_shared(argument))


def _start(parent: int, shared: object) -> None:
    global _shared
    _shared = shared
    _follow_parent(parent)


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and exit if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # On Windows, a launcher may stand between the two.
        threading.Thread(target=watch, daemon=True).start()
