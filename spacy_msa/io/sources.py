"""An open input: its numbered lines, and errors that name them."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import chain
from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.io.decoding import Recoded, is_usual, is_utf_8
from spacy_msa.io.files import DAMAGE, open_unpacked
from spacy_msa.io.problems import Problems
from spacy_msa.io.storage import PathLike
from spacy_msa.limits import MAX_RECORD_BYTES

TOO_LARGE = (
    f"The record is larger than the limit of {MAX_RECORD_BYTES >> 20} MiB. "
    "Split it or leave it out."
)

SURELY_SMALL = MAX_RECORD_BYTES // 4  # Characters, of up to four bytes.
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Source:
    """An open input. Readers give each broken record to `reject`, and go on if it returns."""

    def __init__(
        self,
        stream: Any,
        name: str,
        ending: str,
        encoding: str | None = None,
        problems: Problems | None = None,
    ) -> None:
        self.stream = stream
        self.first_bytes: bytes = stream.peek(8)
        self.name = name
        self.ending = ending
        self.unit = "line"
        self.has_bom = self.first_bytes.startswith(_BYTE_ORDER_MARKS)
        self.encoding_remedy = "pass --encoding"
        self.problems = problems or Problems()
        self._ahead = ""
        self._recoded = Recoded(stream, encoding, self._name_encoding, self._name_damage)

    @property
    def encoding(self) -> str | None:
        """None while none was given and all that was read is ASCII."""
        return self._recoded.encoding

    def error(self, line: int, problem: object) -> InputError:
        return InputError(f"{self.name}, {self.unit} {line}: {problem}")

    def reject(self, line: int, problem: object) -> None:
        if self.problems.skip_bad is False and "--" not in str(problem):
            problem = f"{problem} To skip such records, pass --skip-bad."
        if not self.problems.skip_bad:
            raise self.error(line, problem) from None
        if not self.problems.skipped:
            self.problems.warn("broken", f"Skipping {self.error(line, problem)}")
        self.problems.skipped += 1

    @cached_property
    def text(self) -> io.TextIOWrapper:
        # JSON's lines are long, and searching them for one kind of ending is much quicker.
        is_unix_json = self.first_bytes.startswith(b'{"') and b"\r" not in self.first_bytes
        newline = "\n" if is_unix_json else ""
        return io.TextIOWrapper(io.BufferedReader(self._recoded), "utf-8", newline=newline)

    @cached_property
    def first_line(self) -> str:
        """The first line that is not blank, which `lines` will still give."""
        return self.look_ahead()

    def look_ahead(self) -> str:
        """The next line that is not blank, which `lines` will still give. A stream may wait."""
        lines = ["\n"]
        while lines[-1].isspace():
            lines.append(self.text.readline(MAX_RECORD_BYTES + 2).removeprefix("\ufeff"))
        self._ahead += "".join(lines[1:])
        return lines[-1]

    def read(self, size: int) -> str:
        """The next characters, for a reader that does not go by lines."""
        ahead, self._ahead = self.first_line and self._ahead, ""
        return ahead or self.text.read(size)

    def raw_lines(self) -> Iterator[tuple[int, str]]:
        """Every line with its ending, unchecked. One that is too long is cut past the limit."""
        readline = partial(self.text.readline, MAX_RECORD_BYTES + 2)
        ahead = io.StringIO(self.read(0), newline="")
        for number, line in enumerate(chain(ahead, iter(readline, "")), 1):
            yield number, line.removeprefix("\ufeff")  # Files that were joined keep their marks.
            while len(line) > MAX_RECORD_BYTES and line[-1] not in "\r\n":
                line = readline() or "\n"

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, without their endings."""
        for number, line in self.raw_lines():
            line = line.rstrip("\r\n")
            if len(line) > SURELY_SMALL and (fault := self.fault(line)):
                self.reject(number, fault)
            elif line and not line.isspace():
                yield number, line

    def fault(self, record: str) -> str | None:
        """What is wrong with a record's text, whatever its format."""
        is_large = len(record) > SURELY_SMALL and len(record.encode()) > MAX_RECORD_BYTES
        return TOO_LARGE if is_large else None

    def _name_encoding(self, encoding: str) -> None:
        if not is_usual(encoding):
            raise InputError(
                f"{self.name} seems to be {encoding}, but only UTF-8, UTF-16 and Windows-1252 are "
                f"read without being named. To read it, {self.encoding_remedy}."
            )
        if not is_utf_8(encoding):
            notice = f"{self.name} is read as {encoding}. If that is wrong, {self.encoding_remedy}."
            self.problems.warn(f"encoding {encoding}", notice)

    def _name_damage(self, line: int) -> None:
        problem = f"Bytes that are not {self.encoding}, here and later, are read as \ufffd."
        remedy = f"If that is wrong, {self.encoding_remedy}."
        self.problems.warn("damage", str(self.error(line, f"{problem} {remedy}")))


@contextmanager
def open_source(
    path: PathLike,
    encoding: str | None = None,
    problems: Problems | None = None,
    member: str | None = None,
) -> Iterator[Source]:
    """Open `path`, or standard input for "-", and undo its compression."""
    name = "standard input" if path == "-" else os.fspath(path)
    try:
        with open_unpacked(os.fspath(path), member) as (stream, ending):
            yield Source(stream, name, ending, encoding, problems)
    except UnicodeError as error:  # The given encoding lacks the mark that it must start with.
        raise InputError(f"{name} is not {encoding} ({error}). Leave the encoding out.") from None
    except DAMAGE as error:
        if getattr(error, "errno", None):  # The system's fault, not the file's.
            raise
        raise InputError(f"{name} is damaged or cut short ({error}). Copy it again.") from None
