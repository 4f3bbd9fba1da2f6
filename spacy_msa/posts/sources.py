"""Open a file, a URL or standard input, and read its numbered lines."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from spacy_msa.errors import InputError, MissingExtraError, SettingError
from spacy_msa.limits import MAX_RECORD_BYTES
from spacy_msa.storage import PathLike

COMPRESSIONS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
TOO_LARGE = (
    f"The record is larger than the limit of {MAX_RECORD_BYTES >> 20} MiB. "
    "Split it or leave it out."
)

_SIGNATURES = {".gz": rb"\x1f\x8b", ".bz2": rb"BZh\d(1AY&SY|\x17rE8P)", ".xz": rb"\xfd7zXZ"}
_POSTS_IN_ARCHIVE = re.compile(r"(^|/)(tweets?(-part\d+)?\.js|outbox\.json)$")


class Source:
    """An open input. Readers give each broken record to `reject`, and go on if it returns."""

    def __init__(
        self,
        stream: Any,
        name: str,
        ending: str,
        encoding: str = "utf-8",
        on_broken: Callable[[InputError], None] | None = None,
    ) -> None:
        self.stream = stream
        self.name = name
        self.ending = ending
        self.encoding = encoding
        self.unit = "line"
        self.has_bom = False
        self._on_broken = on_broken
        self._ahead = ""

    def error(self, line: int, problem: object) -> InputError:
        return InputError(f"{self.name}, {self.unit} {line}: {problem}")

    def reject(self, line: int, problem: object) -> None:
        if self._on_broken is None:
            raise self.error(line, problem) from None
        self._on_broken(self.error(line, problem))

    @cached_property
    def text(self) -> io.TextIOWrapper:
        """Bytes that do not decode are kept, so that `fault` can name the line that holds them."""
        try:
            return io.TextIOWrapper(self.stream, self.encoding, "surrogateescape", newline="")
        except LookupError:
            raise SettingError(f"{self.encoding!r} is no encoding. {_USUAL_ENCODINGS}") from None

    @cached_property
    def first_line(self) -> str:
        """The first line that is not blank, which `lines` will still give."""
        line = self.text.readline(MAX_RECORD_BYTES + 2)
        self.has_bom = line.startswith("\ufeff")
        lines = [line.removeprefix("\ufeff")]
        while lines[-1].isspace():
            lines.append(self.text.readline(MAX_RECORD_BYTES + 2))
        if "\0" in lines[-1][:4] or lines[-1].startswith(("\udcff\udcfe", "\udcfe\udcff")):
            raise self.error(len(lines), self._wrong_encoding())
        self._ahead = "".join(lines)
        return lines[-1]

    def read(self, size: int) -> str:
        """The next characters, for a reader that does not go by lines."""
        ahead, self._ahead = self.first_line and self._ahead, ""
        return ahead or self.text.read(size)

    def raw_lines(self) -> Iterator[tuple[int, str]]:
        """Every line with its ending, unchecked. One that is too long is cut past the limit."""
        readline = self.text.readline
        ahead = io.StringIO(self.read(0), newline="")
        number = 0
        while line := ahead.readline() or readline(MAX_RECORD_BYTES + 2):
            number += 1
            if not line.isascii():
                line = line.removeprefix("\ufeff")  # Files that were joined keep their marks.
            yield number, line
            while len(line) > MAX_RECORD_BYTES and line[-1] not in "\r\n":
                line = readline(MAX_RECORD_BYTES + 2)

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, without their endings."""
        for number, line in self.raw_lines():
            line = line.rstrip("\r\n")
            if fault := self.fault(line):
                self.reject(number, fault)
            elif line and not line.isspace():
                yield number, line

    def fault(self, record: str) -> str | None:
        """What is wrong with a record's text, whatever its format."""
        size = len(record)
        if not record.isascii():
            try:
                size = len(record.encode())
            except UnicodeEncodeError:
                return self._wrong_encoding()
        return TOO_LARGE if size > MAX_RECORD_BYTES else None

    def _wrong_encoding(self) -> str:
        return f"The text is not {self.encoding.upper()}. {_USUAL_ENCODINGS}"


_USUAL_ENCODINGS = (
    "Pass the file's encoding with --encoding: usually cp1252 (Windows), mac_roman (older Macs), "
    "latin-1 or utf-16."
)


def split_endings(name: str) -> tuple[str, str]:
    """The endings that name a file's format and its compression: (".csv", ".gz")."""
    path = PurePath(name.lower())
    if path.suffix in COMPRESSIONS:
        return path.with_suffix("").suffix, path.suffix
    return path.suffix, ""


@contextmanager
def open_source(
    path: PathLike,
    encoding: str = "utf-8",
    on_broken: Callable[[InputError], None] | None = None,
) -> Iterator[Source]:
    """Open `path`, or standard input for "-", and undo its compression."""
    name = os.fspath(path)
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(open_bytes(name))
            ending, _ = split_endings(name)
            if ending == ".zip":
                archive = stack.enter_context(zipfile.ZipFile(stream))
                member = _posts_in(archive, name)
                stream, ending = stack.enter_context(archive.open(member)), split_endings(member)[0]
            stream = stack.enter_context(_decompressed(stream, name))
            name = "standard input" if name == "-" else name
            source = Source(stream, name, ending, encoding, on_broken)
            yield source
        except (
            EOFError,
            zlib.error,
            lzma.LZMAError,
            gzip.BadGzipFile,
            zipfile.BadZipFile,
        ) as error:
            raise InputError(f"{name} is damaged or cut short ({error}). Copy it again.") from None
        except UnicodeError:
            raise InputError(f"{name} is not {encoding.upper()}. {_USUAL_ENCODINGS}") from None
        except OSError as error:
            if error.errno is not None:
                raise
            raise InputError(f"{name} cannot be read ({error}). Copy it again.") from None


def check_exists(name: str) -> None:
    if name == "-" or "://" in name:
        return
    if not (path := Path(name).expanduser()).exists():
        raise InputError(f"{name} does not exist: no such file. Check the path.")
    if path.is_dir():
        raise InputError(f"{name} is a folder. Name its files, such as {path / '*.jsonl'}.")


def open_bytes(name: str) -> Any:
    check_exists(name)
    if name == "-":
        return io.BufferedReader(_Borrowed(sys.stdin.buffer))
    try:
        if "://" in name:
            return io.BufferedReader(_open_url(name))
        return Path(name).expanduser().open("rb")
    except OSError as error:
        reason = error.strerror or type(error).__name__
        raise InputError(f"Cannot read {name}: {reason}. Check the path and its rights.") from None


class _Borrowed(io.RawIOBase):
    """Gives whatever a stream has ready, and leaves it open."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _open_url(url: str) -> Any:
    try:
        import fsspec

        filesystem, path = fsspec.url_to_fs(url)
    except ImportError as error:
        raise MissingExtraError(
            f"Cannot read {url} ({error}). Run: pip install 'spacy-msa[dask]', and fsspec's "
            "package for that kind of storage."
        ) from None
    except ValueError as error:
        raise InputError(f"Cannot read {url} ({error}). Check the address.") from None
    return filesystem.open(path, "rb")


def _decompressed(stream: Any, name: str) -> Any:
    start = stream.peek(10)
    for ending, signature in _SIGNATURES.items():
        if re.match(signature, start):
            return COMPRESSIONS[ending](stream)
    if start.startswith(b"\x28\xb5\x2f\xfd"):
        raise InputError(f"{name} is compressed with Zstandard. Pipe it in: zstd -dc FILE | ... -")
    return stream


def _posts_in(archive: zipfile.ZipFile, name: str) -> str:
    files = [file for file in archive.namelist() if not re.search("/$|^__MACOSX/", file)]
    files = list(filter(_POSTS_IN_ARCHIVE.search, files)) or files
    if len(files) != 1 or archive.getinfo(files[0]).flag_bits & 1:
        raise InputError(
            f"{name} holds {len(files)} files of posts or has a password. "
            "Unzip it and name the files to read."
        )
    return files[0]
