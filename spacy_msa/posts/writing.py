"""Posts -> a file or standard output, without ever spoiling a good file.

Half a record that a crash left at the end is removed, with a warning. A last line of text, or a row
that has every cell, is kept even without its line break.
"""

import codecs
import logging
import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from spacy_msa.errors import SettingError, StorageError
from spacy_msa.io.files import COMPRESSIONS, is_url, split_endings
from spacy_msa.io.mending import mend_lines
from spacy_msa.io.signals import HeldSignals
from spacy_msa.io.storage import STANDARD_OUTPUT, PathLike, naming_when_full, replacing
from spacy_msa.posts.growing_tables import GrowingTable, PipedTable
from spacy_msa.posts.outputs import JsonArray, Output, TextLines
from spacy_msa.posts.table_outputs import Parquet, Table, Workbook

logger = logging.getLogger(__name__)

_JSON_LINES = ("", ".jsonl", ".ndjson")
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_APPENDABLE = (*_JSON_LINES, *_SEPARATORS, ".txt")
_ENDINGS = (*_APPENDABLE, ".json", ".xlsx", ".parquet")
_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")


@contextmanager
def open_output(
    path: PathLike | None,
    *,
    append: bool = False,
    is_live: bool = False,
    text_fields: Sequence[str] = (),
) -> Iterator[Output]:
    """Write in the format that the path's ending names, or JSON Lines to standard output.

    A file is replaced only if the block succeeds. A live feed cannot be read twice, so its rows
    are kept however the block ends. A text file holds each row's `text_fields`, or all its fields,
    joined by tabs.
    """
    if path is None or os.fspath(path) == "-":
        name, opened = STANDARD_OUTPUT, _standard_output(append)
    else:
        name = os.fspath(path)
        file = _checked(name, append)
        if _is_special(file) or append or (is_live and _can_grow(file)):
            opened = _in_place(file, append, text_fields)
        else:
            opened = _drafted(file, is_live, text_fields)
    with naming_when_full(name), opened as output:
        output.name, output.is_live = name, is_live
        yield output


def is_table(path: PathLike | None) -> bool:
    return split_endings(os.fspath(path or ""))[0] in (*_SEPARATORS, ".xlsx", ".parquet")


@contextmanager
def _standard_output(append: bool) -> Iterator[Output]:
    sys.stdout.flush()
    if append:
        _mend_standard_output()
    yield Output(sys.stdout.buffer)
    sys.stdout.flush()


@contextmanager
def _in_place(path: Path, append: bool, text_fields: Sequence[str]) -> Iterator[Output]:
    ending, _ = split_endings(path.name)
    is_file = not _is_special(path)
    if is_file and path.exists():
        _prepare_to_append(path, ending)
    with ExitStack() as stack:
        output: Output
        if append and ending in _SEPARATORS and is_file:
            output = stack.enter_context(closing(GrowingTable(path, _SEPARATORS[ending])))
        elif append and ending in _SEPARATORS:
            output = PipedTable(stack.enter_context(path.open("ab")), _SEPARATORS[ending])
        else:
            output = _open(stack, path, text_fields, scratch_folder=None)
        try:
            yield output
        finally:
            if output.is_live or not sys.exception():
                output.finish()


@contextmanager
def _drafted(path: Path, is_live: bool, text_fields: Sequence[str]) -> Iterator[Output]:
    with ExitStack() as until_moved, replacing(path) as draft, ExitStack() as stack:
        # The scratch file is beside the output, since the system's folder may be held in memory.
        output = _open(stack, draft, text_fields, scratch_folder=draft.parent)
        output.hold = HeldSignals(firm=True) if is_live else None
        try:
            yield output
            if output.hold:
                until_moved.enter_context(output.hold)
        except BaseException:
            if output.hold and output.count:
                with output.hold:
                    output.finish()
                    stack.close()
                    _keep(draft, path, output.count)
            raise
        output.finish()


def _open(
    stack: ExitStack, path: Path, text_fields: Sequence[str], scratch_folder: Path | None
) -> Output:
    ending, compression = split_endings(path.name)
    stream: IO[bytes] = stack.enter_context(path.open("wb" if scratch_folder else "ab"))
    if compression:
        stream = stack.enter_context(COMPRESSIONS[compression](stream, "wb"))
    if ending in _JSON_LINES:
        return Output(stream)
    if ending == ".json":
        return JsonArray(stream)
    if ending == ".txt":
        return TextLines(stream, text_fields)
    scratch = stack.enter_context(TemporaryFile(dir=scratch_folder))  # noqa: SIM115
    if ending == ".xlsx":
        return Workbook(stream, scratch)
    if ending == ".parquet":
        return Parquet(stream, scratch)
    return Table(stream, scratch, _SEPARATORS[ending])


def _keep(draft: Path, path: Path, rows: int) -> None:
    """Give the rows of a stopped run the output's name or, if that is taken, one like out-2.csv."""
    stopped = f"Stopped after {rows:,} row{'s' * (rows > 1)}"
    if not path.exists():
        draft.rename(path.resolve())
        logger.warning(f"{stopped}, kept in {path}.")
        return
    end = len(path.name) - len("".join(split_endings(path.name)))
    names = (path.with_name(f"{path.name[:end]}-{n}{path.name[end:]}") for n in count(2))
    free = next(name for name in names if not os.path.lexists(name))
    shutil.copymode(path, draft)
    shutil.move(draft, free)
    logger.warning(f"{stopped}, kept in {free}. {path} is as it was.")


def _is_special(path: Path) -> bool:
    """A device or a pipe is written to, and never replaced."""
    return bool(_DESCRIPTOR.fullmatch(str(path))) or (path.exists() and not path.is_file())


def _can_grow(path: Path) -> bool:
    """Whether a new file can take a stream's rows as they come: no good file is in the way."""
    ending, compression = split_endings(path.name)
    return ending in (*_JSON_LINES, ".txt") and not compression and not path.exists()


def _checked(name: str, append: bool) -> Path:
    if is_url(name):
        raise SettingError(f"Cannot write {name}: name a local file, or pass --scheduler local.")
    path = Path(name).expanduser()
    if name.endswith(("/", os.sep)) or path.is_dir():
        raise SettingError(f"Cannot write {name}: it is a folder. Name a file in it.")
    ending, compression = split_endings(path.name)
    if ending not in _ENDINGS:
        raise SettingError(
            f"Cannot write {path}: {ending} is not a format for output. "
            f"End the name in one of: {', '.join(_ENDINGS[1:])}."
        )
    if append and (compression or ending not in _APPENDABLE):
        raise SettingError(
            f"Cannot append to {path}: a crash would leave it unreadable. "
            f"End the name in one of: {', '.join(_APPENDABLE[1:])}."
        )
    return path


def _prepare_to_append(path: Path, ending: str) -> None:
    with path.open("rb") as file:
        if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            raise StorageError(f"Cannot append to {path}: it is UTF-16. Save it as UTF-8.")
    if ending not in _SEPARATORS:
        mend_lines(path, is_json=ending in _JSON_LINES)


def _mend_standard_output() -> None:
    """A shell's >> appends too. Not every system lets that file be opened again for reading."""
    with suppress(OSError):
        if (path := Path(f"/dev/fd/{sys.stdout.fileno()}")).is_file():
            mend_lines(path, is_json=True)
            os.lseek(sys.stdout.fileno(), 0, os.SEEK_END)
