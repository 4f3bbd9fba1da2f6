"""Refuse, before any work, an output that is also an input or another output."""

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Hashable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import IO, Any, NamedTuple

from spacy_msa.cli.paths import ReadPath, WriteFolder, WritePath
from spacy_msa.errors import InputError, SettingError
from spacy_msa.io.files import find_files, is_url

UPDATED = {"build": "sources", "tune": "settings"}
"""The input that a command's -o may name: a space or settings, which it writes again whole."""

_SEARCHED_FOLDERS = {"data_dir"}  # A few known files are looked up there, and the rest is free.
_STANDARD_OUTPUT = {"-", "/dev/stdout", "/dev/fd/1"}


class _Use(NamedTuple):
    """`identity` is the same for every name of a file. `path` is unknown for a redirection."""

    option: str
    name: str
    identity: Hashable
    path: Path | None = None
    may_be_replaced: bool = False

    def holds(self, other: "_Use") -> bool:
        return bool(self.path and other.path and other.path.is_relative_to(self.path))


def check_paths(command: str, args: Namespace) -> None:
    """Look at every ReadPath and WritePath in `args`, and at the redirections."""
    is_appending = bool(getattr(args, "state", None))
    inputs = list(_inputs(args, UPDATED.get(command)))
    outputs = list(_redirection(sys.stdout, "standard output"))
    for option, name in _arguments(args, WritePath):
        if name and name not in _STANDARD_OUTPUT:
            check_place(name, is_parts=option == "output" and getattr(args, "scheduler", None))
            outputs += _uses(option, name)
    for number, output in enumerate(outputs):
        for other in outputs[:number]:
            if output.identity == other.identity or output.holds(other) or other.holds(output):
                raise _clash(output, f"another output ({other.name})")
        for source in inputs:
            if _spoils(output, source):
                raise _clash(output, f"an input ({source.name})")
        if is_appending or any(source == "-" for _, source in _arguments(args, ReadPath)):
            _check_patterns(args, output)


def _arguments(args: Namespace, kind: type[str]) -> Iterator[tuple[str, str]]:
    for option, value in vars(args).items():
        for name in value if isinstance(value, list | tuple) else [value]:
            if isinstance(name, kind):
                yield option, name


def _inputs(args: Namespace, updated: str | None) -> Iterator[_Use]:
    for option, name in _arguments(args, ReadPath):
        if name == "-":
            yield from _redirection(sys.stdin, "standard input")
        elif is_url(name):
            yield from _uses(option, name)
        elif name and option not in _SEARCHED_FOLDERS:
            # What is no file may be a text or the name of a space or a set: the command knows.
            with suppress(InputError, OSError, RuntimeError, ValueError):
                for file in find_files([name]):
                    is_ours = option == "settings" or Path(name).expanduser().is_dir()
                    yield from _uses(option, file, may_be_replaced=option == updated and is_ours)


def _uses(option: str, name: str, *, may_be_replaced: bool = False) -> Iterator[_Use]:
    """One use, or none for a device or a pipe, which any number of options may share."""
    local = name.removeprefix("file://")
    if is_url(local):
        yield _Use(option, name, name)
        return
    path = Path(os.path.realpath(Path(local).expanduser()))
    if not Path(local).expanduser().exists():
        yield _Use(option, name, path, path)
    elif path.is_file() or path.is_dir():
        yield _Use(option, name, _identity(path.stat()), path, may_be_replaced)


def _redirection(stream: IO[Any], name: str) -> Iterator[_Use]:
    with suppress(OSError, ValueError):  # It may be no real file.
        status = os.fstat(stream.fileno())
        if stat.S_ISREG(status.st_mode):
            yield _Use("", name, _identity(status))


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _spoils(output: _Use, source: _Use) -> bool:
    """A new file in a folder that is read does no harm, but one that is there is part of it."""
    if source.may_be_replaced and output.option == "output":
        return False
    is_part = source.holds(output) and output.identity != output.path
    return output.identity == source.identity or output.holds(source) or is_part


def _check_patterns(args: Namespace, output: _Use) -> None:
    """An output that grows during the run must not come to match a pattern that is read."""
    for _, name in _arguments(args, ReadPath):
        if output.path and any(sign in name for sign in "*?["):
            pattern = os.path.realpath(Path(name).expanduser())
            is_deep = "**" in name and fnmatch(str(output.path), pattern.replace("**/", "*"))
            if is_deep or output.path.match(pattern):
                raise _clash(output, f"an input ({name})")


def check_place(name: str, *, is_parts: object = False) -> None:
    """Refuse a file to write that is a folder, or whose folder is missing."""
    if is_url(name) or isinstance(name, WriteFolder):
        return
    path = Path(name).expanduser()
    if path.is_dir() and not is_parts:
        raise SettingError(f"Cannot write {name}: it is a folder. Name a file in it.")
    if not path.parent.is_dir():
        raise SettingError(f"Cannot write {name}: the folder {path.parent} does not exist.")


def _clash(output: _Use, other: str) -> SettingError:
    written = f"--{output.option.replace('_', '-')} {output.name}" if output.option else output.name
    return SettingError(f"Cannot write {written}: it is already in use as {other}. Name another.")
