"""Saving a running stream's state, such that no stop can lose a post.

The output is flushed before every save, and a save never falls between deciding on a post and
writing it. So the state never knows a post that the output lacks.
"""

import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from spacy_msa.errors import StorageError
from spacy_msa.io.signals import HeldSignals, exiting_on_signals

T = TypeVar("T")

REST_FACTOR = 10
"""However short the interval, the stream gets this many times as long as the last save took."""


@contextmanager
def exclusive(state: Path) -> Iterator[None]:
    """Hold the state's lock. The system frees it when the process ends, however it ends."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(f"{state.resolve()}.lock", timeout=0))
        except Timeout:
            raise StorageError(
                f"The state in {state} is in use by another process. Stop it, or name another."
            ) from None
        yield


class Checkpoints:
    """Calls `save` between posts: at intervals, even while no post comes, and at any ending."""

    def __init__(self, save: Callable[[], None], seconds: float) -> None:
        self._save, self._seconds = save, seconds
        self._lock = threading.Lock()
        self._ended = threading.Event()
        self._is_saved = True
        self._failure: Exception | None = None

    def run(self, items: Iterable[T], handle: Callable[[T], None]) -> None:
        timer = threading.Thread(target=self._save_at_intervals, daemon=True)
        with exiting_on_signals(even_if_ignored=(signal.SIGINT, signal.SIGTERM)):
            timer.start()
            try:
                for item in items:
                    self._handle(item, handle)
            finally:
                with HeldSignals():
                    self._ended.set()
                    timer.join()
                    self._save_if_needed()
        if self._failure:
            raise self._failure

    def _handle(self, item: T, handle: Callable[[T], None]) -> None:
        with HeldSignals(), self._lock:
            # If handling fails halfway, the post may be known but unwritten: nothing is saved.
            self._is_saved = True
            handle(item)
            self._is_saved = False
        if self._failure:
            raise self._failure

    def _save_if_needed(self) -> None:
        with self._lock:
            if not self._is_saved:
                self._save()
                self._is_saved = True

    def _save_at_intervals(self) -> None:
        took = 0.0
        while not self._ended.wait(max(self._seconds, REST_FACTOR * took)):
            start = time.monotonic()
            try:
                self._save_if_needed()
            except Exception as error:
                self._failure = error
                return
            took = time.monotonic() - start
