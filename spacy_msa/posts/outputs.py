"""The formats whose rows stand alone: JSON Lines, a JSON array and text."""

import io
import os
import stat
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import IO, Any

from spacy_msa.errors import InputError
from spacy_msa.io.json_codec import dumps
from spacy_msa.io.signals import HeldSignals
from spacy_msa.posts.post import Post
from spacy_msa.posts.rows import Details, Proofreader, Row, row_of


class Output:
    """Writes JSON Lines. Each subclass writes another format.

    Attributes:
        name: What errors call it.
        is_live: Whether each row is passed on at once.
        hold: Keeps a signal from cutting a row in two, if that matters.
        count: How many rows were written.
    """

    format = "jsonl"

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.name: str | None = None
        self.is_live = False
        self.hold: HeldSignals | None = None
        self.count = 0
        self._proofreader = Proofreader(self.format)

    def write(self, post: Post, /, **added: Any) -> None:
        try:
            self.write_row(row_of(post, added), post)
        except RecursionError:
            raise InputError(f"Post {post.id} is nested too deeply to write. Mend it.") from None

    def write_row(self, row: Row, post: Post | None = None) -> None:
        """A row that was made of a `post` reads back as that post."""
        details = Details.of(post) if post else None
        try:
            if self.hold:
                with self.hold:
                    self._put(row, details)
                    self.count += 1
            else:
                self._put(row, details)
                self.count += 1
            if self.is_live:
                self.stream.flush()
        except OSError as error:
            error.filename = self.name
            raise

    def add_sheet(self, name: str, rows: Iterable[Row]) -> None:
        """Add a sheet to a workbook. Other formats have no place for it."""

    def flush(self) -> None:
        """Put what was written on disk, where it outlasts a crash."""
        try:
            self.stream.flush()
            with suppress(io.UnsupportedOperation):
                if stat.S_ISREG(os.fstat(self.stream.fileno()).st_mode):
                    os.fsync(self.stream.fileno())
        except OSError as error:
            error.filename = self.name
            raise

    def finish(self) -> None:
        """Write whatever had to wait for the last row."""

    def _put(self, row: Row, details: Details | None) -> None:
        self.stream.write(self._json(row, details) + b"\n")

    def _json(self, row: Row, details: Details | None) -> bytes:
        if details and not self._proofreader.reads_back(row, details):
            row = details.added_to(row)
        return dumps(row)


class JsonArray(Output):
    def finish(self) -> None:
        self.stream.write(b"\n]\n" if self.count else b"[]\n")

    def _put(self, row: Row, details: Details | None) -> None:
        self.stream.write((b",\n" if self.count else b"[\n") + self._json(row, details))


class TextLines(Output):
    def __init__(self, stream: IO[bytes], fields: Sequence[str]) -> None:
        super().__init__(stream)
        self._fields = fields

    def _put(self, row: Row, details: Details | None) -> None:
        values = (row.get(name) for name in self._fields or row)
        cells = ("" if value is None else " ".join(str(value).splitlines()) for value in values)
        self.stream.write(("\t".join(cells) + "\n").encode(errors="replace"))
