"""Stop on a signal by raising, but never halfway through what must be done whole."""

import signal
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")
_ECHO_SECONDS = 1  # `timeout` and a closing terminal send their signal twice.


class _State(threading.local):
    """Handlers run in the main thread, so only its holds count."""

    def __init__(self) -> None:
        self.holds: list[bool] = []
        self.waiting: BaseException | None = None
        self.first_signal_at: float | None = None


_state = _State()


@contextmanager
def exiting_on_signals(even_if_ignored: Collection[int] = ()) -> Iterator[None]:
    """Turn a request to stop into an exception, so that files are finished or removed on the way.

    A signal that is ignored, as under nohup, stays so.
    """
    _state.first_signal_at = None
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
                is_usual = signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler)
                if is_usual or number in even_if_ignored:
                    stack.callback(signal.signal, number, signal.signal(number, _stop))
        yield


class HeldSignals:
    """A block that a signal waits for. Asking again breaks it off, unless it is `firm`.

    Only what cannot hang should be firm: writing to a file, but not to a pipe.
    """

    def __init__(self, *, firm: bool = False) -> None:
        self._is_firm = firm

    def __enter__(self) -> None:
        _state.holds.append(self._is_firm)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        _state.holds.pop()
        if _state.waiting and not _state.holds:
            stop, _state.waiting = _state.waiting, None
            if kind is None:
                raise stop


def _stop(number: int, _: FrameType | None) -> None:
    is_repeated = _state.first_signal_at is not None
    if _state.first_signal_at is None:
        _state.first_signal_at = time.monotonic()
    elif time.monotonic() - _state.first_signal_at < _ECHO_SECONDS:
        return
    stop = KeyboardInterrupt() if number == signal.SIGINT else SystemExit(128 + number)
    if any(_state.holds) or (_state.holds and not is_repeated):
        _state.waiting = stop
    else:
        raise stop
