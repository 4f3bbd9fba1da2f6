"""Make a file that is to be appended to end in a whole row, whatever a crash left there."""

import codecs
import csv
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from spacy_msa.errors import StorageError
from spacy_msa.io.json_codec import loads
from spacy_msa.limits import MAX_RECORD_BYTES

logger = logging.getLogger(__name__)

_LONGEST_ROW = 4 * MAX_RECORD_BYTES  # A record, its added fields and their escapes.


def mend_lines(path: Path, *, is_json: bool) -> None:
    """End a last line that has no line break, or remove it if it is half a JSON record."""
    with path.open("rb+") as file:
        start = file.seek(max(0, path.stat().st_size - _LONGEST_ROW))
        whole, newline, rest = file.read().rpartition(b"\n")
        is_kept = not (is_json and rest.startswith((b"{", b"\0"))) or _is_json(rest)
        if rest:
            _end_at(file, path, start + len(whole + newline), is_kept=is_kept)


def mend_table(path: Path, separator: str) -> None:
    """Remove a last row that is cut short, even just after a line break within a quoted cell.

    A last row that lacks only its line break is kept, since an editor may have left that off.
    """
    with path.open("rb+") as file:
        is_ours = codecs.BOM_UTF8.startswith(file.read(3))
        end = file.seek(0)  # Of the last whole row.
        file.seek(3 if is_ours else 0)
        line, is_open = b"", False

        def lines() -> Iterator[str]:
            nonlocal is_open, line
            for line in file:
                yield line.decode("latin-1")
            is_open = True  # A row that comes after this was ended by the file, in a quoted cell.

        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_ROW))
        width = 0
        try:
            for cells in csv.reader(lines(), delimiter=separator):
                width = width or len(cells)
                if is_open or not line.endswith(b"\n"):
                    is_many_lines = file.tell() - end > len(line)
                    if is_open and is_many_lines and not is_ours:
                        raise csv.Error("a quoted cell is never closed")
                    is_kept = not is_open and len(cells) >= width
                    _end_at(file, path, end, is_kept=is_kept)
                    return
                end = file.tell()
        except csv.Error as error:
            raise StorageError(
                f"Cannot append to {path}: {error}. Mend it, or name another file."
            ) from None
        if is_ours and not width:
            file.truncate(0)


def _end_at(file: IO[bytes], path: Path, start: int, *, is_kept: bool) -> None:
    """End the row that begins at `start`, or remove it. The file has been read to its end."""
    if is_kept:
        file.write(b"\n")
        return
    file.seek(start)
    half = file.read(500).decode(errors="replace")
    logger.warning(f"{path} ended in half a row, which was removed: {half!r}")
    file.truncate(start)


def _is_json(data: bytes) -> bool:
    try:
        loads(data.decode())
    except (ValueError, RecursionError):
        return False
    return True
