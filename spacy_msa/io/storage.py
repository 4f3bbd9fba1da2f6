"""What every stored format shares: atomic writes and a version."""

import errno
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any
from uuid import uuid4

from spacy_msa.errors import StorageError

PathLike = str | os.PathLike[str]

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
STANDARD_OUTPUT = "standard output"
_SCRATCH = ".partial-"


def resource(*parts: str) -> Path:
    """The path of a file that ships in `spacy_msa.resources`."""
    return Path(str(files("spacy_msa.resources")), *parts)


@contextmanager
def replacing(target: PathLike) -> Iterator[Path]:
    """Yield an unused path, and move what is written there onto `target` if the block succeeds.

    The block may write a file or a folder. The path has the target's name, so that writers which
    go by the ending work. A folder replaces an existing folder whole: check that it is ours first.
    """
    path = Path(target).resolve()
    if not path.parent.is_dir():
        raise StorageError(f"Cannot write {target}: the folder {path.parent} does not exist.")
    with naming_when_full(target), _scratch_in(path.parent) as scratch:
        draft = scratch / path.name
        yield draft
        if draft.is_dir():
            _swap_folder(draft, path)
            return
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)


@contextmanager
def naming_when_full(name: PathLike) -> Iterator[None]:
    """Make the error of a full disk name the file. The system names none, or only its draft."""
    try:
        yield
    except OSError as error:
        is_named = error.filename and not error.filename2 and _SCRATCH not in str(error.filename)
        if error.errno in NO_ROOM and not is_named:
            error.filename = os.fspath(name)
            del error.filename2
        raise


def is_same_place(one: PathLike, other: PathLike) -> bool:
    """A memory-mapped folder is not saved onto itself, which Windows would refuse."""
    return Path(one).resolve() == Path(other).resolve()


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """On Windows, files from a folder of `tempfile`'s stay their owner's alone when moved out."""
    scratch = folder / f"{_SCRATCH}{uuid4().hex[:12]}"
    scratch.mkdir()
    try:
        with suppress(OSError):  # Some file systems have no permissions.
            scratch.chmod(0o700)
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _swap_folder(draft: Path, path: Path) -> None:
    previous = draft.with_name(f"{draft.name}.previous")
    try:
        if path.is_dir():
            path.rename(previous)
        draft.rename(path)
    except BaseException as error:
        if previous.exists() and not path.exists():
            previous.rename(path)
        if isinstance(error, PermissionError):
            raise StorageError(
                f"Cannot replace {path}: it is protected, or in use. Close whatever has it open, "
                "or name another folder."
            ) from error
        raise


def read_stored(path: PathLike, what: str, remedy: str) -> Any:
    """The content of a small JSON file. `what` and `remedy` go into the message if it fails."""
    try:
        return json.loads(Path(path).read_bytes())
    except (OSError, ValueError) as error:
        raise StorageError(f"Cannot read the {what} {path}: {error}. {remedy}") from error


def check_format(header: Any, name: str, version: int, source: PathLike) -> None:
    """Refuse a header that is not `{"format": name, "version": v}` with v at most `version`."""
    found = header.get("version") if isinstance(header, dict) else None
    if not isinstance(found, int) or header.get("format") != name:
        raise StorageError(f"{source} is not in the {name} format. Check the path.")
    if found > version:
        raise StorageError(
            f"{source} has version {found} of the {name} format, and this release reads up to "
            f"version {version}. Upgrade spacy-msa."
        )
