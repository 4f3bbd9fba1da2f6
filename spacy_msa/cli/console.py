"""Standard streams that work, and that no post, label or header can send a command through."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from spacy_msa.io.storage import STANDARD_OUTPUT

# A progress bar starts each of its writes with a carriage return, or only moves up some lines.
_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|(?!\A)\r")
_LINES_UP = re.compile(r"(?:\x1b\[A)+")


def prepare_streams() -> None:
    """Stand in for closed streams, and escape the characters that the console cannot show.

    The stand-in for standard output is read-only, so a command fails only if it writes there.
    """
    for name, mode, access in (
        ("stdin", "r", os.O_RDONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, encoding="utf-8"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def flush_or_discard() -> None:
    """Python flushes standard output on exit, and would report again what has already failed."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def escaping_controls() -> Iterator[None]:
    r"""Show each control character that is printed or logged as an escape, such as \x1b."""
    out: Any = _Escaping(sys.stdout, STANDARD_OUTPUT)
    errors: Any = _Escaping(sys.stderr, "standard error")
    with redirect_stdout(out), redirect_stderr(errors):
        yield


class _Escaping:
    """A text stream whose errors name it."""

    def __init__(self, stream: TextIO, name: str) -> None:
        self._stream, self._name = stream, name

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        shown = text if _LINES_UP.fullmatch(text) else _CONTROL.sub(_escape, text)
        with self._naming():
            self._stream.write(shown)
        return len(text)

    def flush(self) -> None:
        with self._naming():
            self._stream.flush()

    @contextmanager
    def _naming(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            error.filename = self._name
            raise


def _escape(match: re.Match[str]) -> str:
    return rf"\x{ord(match[0]):02x}"
