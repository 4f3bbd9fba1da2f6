"""Cut files into blocks that workers can read apart."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count, repeat
from pathlib import Path
from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.io.decoding import is_utf_8
from spacy_msa.io.files import (
    borrow,
    compression_of,
    filesystem_of,
    is_url,
    open_bytes,
    split_endings,
)
from spacy_msa.io.problems import Problems
from spacy_msa.io.sources import Source, open_source
from spacy_msa.posts.formats import format_of
from spacy_msa.posts.options import ReadOptions
from spacy_msa.posts.post import Post
from spacy_msa.posts.post_files import is_from_x, read_file, read_source

# Enough blocks to keep a small cluster busy, each worth a task and each fitting in memory.
WANTED_BLOCKS = 64
MIN_BLOCK_BYTES = 1 << 20
MAX_BLOCK_BYTES = 32 << 20

_CHUNK = 1 << 16


@dataclass(frozen=True)
class Block:
    """A whole file, or the lines that start within a `span` of its bytes.

    `name` is a path that holds on any worker, and `label` is the path as the user gave it.
    """

    name: str
    options: ReadOptions
    span: tuple[int, int] | None = None
    label: str = ""

    def posts(self, problems: Problems, position: int | None = None) -> Iterator[Post]:
        positions = repeat(None) if position is None else count(position)
        if self.span is None:
            yield from read_file(self.name, self.options, problems, positions, self.label)
            return
        with open_bytes(self.name) as stream:
            start, end = (_next_line_start(stream, offset) for offset in self.span)
            stream.seek(start)
            source = _Stretch(borrow(stream, end - start), self, start, problems)
            source.name = self.label or self.name
            judge = partial(is_from_x, self.name, self.options)
            yield from read_source(source, self.options, positions, judge)


def cut_into_blocks(names: list[str], options: ReadOptions) -> list[Block]:
    """The blocks depend on the files alone, so any cluster writes the same parts."""
    sizes = [_size(name) for name in names]
    step = min(max(sum(sizes) // WANTED_BLOCKS, MIN_BLOCK_BYTES), MAX_BLOCK_BYTES)
    blocks = []
    for label, size in zip(names, sizes, strict=True):
        name = label if is_url(label) else str(Path(label).resolve())
        if size > step and (format := _line_format(name, options)):
            known = replace(options, format=format)
            spans = ((start, min(start + step, size)) for start in range(0, size, step))
            blocks += [Block(name, known, span, label) for span in spans]
        else:
            blocks.append(Block(name, options, label=label))
    return blocks


def _size(name: str) -> int:
    filesystem, path = filesystem_of(name)
    if name == "-" or not filesystem.isfile(path):
        raise InputError(
            f"Workers cannot read {name}: it is missing, or is a folder or a stream. "
            "Name files, such as 'posts/*.jsonl', or leave out --scheduler."
        )
    return filesystem.size(path) or 0


def _line_format(name: str, options: ReadOptions) -> str | None:
    """The file's format, if a newline byte in it always ends a record."""
    with open_bytes(name) as stream:
        if compression_of(stream) or split_endings(name)[0] == ".zip":
            return None
    with open_source(name, options.encoding) as source:
        format = format_of(source, options)
        is_lines = format in ("jsonl", "text") and source.first_line.endswith("\n")
    return format if is_lines and is_utf_8(source.encoding) else None


def _next_line_start(stream: Any, offset: int) -> int:
    if offset == 0:
        return 0
    stream.seek(offset - 1)
    while (piece := stream.readline(_CHUNK)) and not piece.endswith(b"\n"):
        pass
    return stream.tell()


class _Stretch(Source):
    """Part of a file. The lines before it are counted only if an error has to name one."""

    def __init__(self, stream: Any, block: Block, start: int, problems: Problems) -> None:
        super().__init__(stream, block.name, "", block.options.encoding, problems)
        self._path, self._start = block.name, start

    def error(self, line: int, problem: object) -> InputError:
        return super().error(self._lines_before + line, problem)

    @cached_property
    def _lines_before(self) -> int:
        with open_bytes(self._path) as stream:
            chunks = iter(partial(borrow(stream, self._start).read, _CHUNK), b"")
            return sum(chunk.count(b"\n") for chunk in chunks)
