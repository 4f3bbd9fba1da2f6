"""Files and streams -> Posts."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence

from spacy_msa.errors import InputError
from spacy_msa.posts.fields import PostMaker
from spacy_msa.posts.options import ReadOptions
from spacy_msa.posts.platforms import unpack
from spacy_msa.posts.post import Post
from spacy_msa.posts.records import read_records
from spacy_msa.posts.sources import Source, check_exists, open_source
from spacy_msa.storage import PathLike

logger = logging.getLogger(__name__)


def read_posts(
    *paths: PathLike,
    format: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    columns: Sequence[str] | None = None,
    separator: str | None = None,
    sheet: str | None = None,
    date_order: str | None = None,
    encoding: str = "utf-8",
    skip_bad: bool = False,
) -> Iterator[Post]:
    """Lazily read the posts in files, one file after another. "-" is standard input.

    The format, the separator and the text, id and time columns are found unless they are given.
    `columns` names the columns of a table without a header, and `date_order` ("dmy" or "mdy")
    settles dates such as 01/02/2024. A broken record raises an InputError that names its line;
    with `skip_bad` it is skipped, and the count is logged. A post without an id gets its position.
    """
    options = ReadOptions(
        format=format,
        text_column=text_column,
        id_column=id_column,
        time_column=time_column,
        columns=columns,
        separator=separator,
        sheet=sheet,
        date_order=date_order,
        encoding=encoding,
        skip_bad=skip_bad,
    )
    return read_files(paths, options)


def read_files(paths: Sequence[PathLike], options: ReadOptions, start: int = 0) -> Iterator[Post]:
    """Refuse a missing file at once, before any work is spent on the others."""
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError("Pass one or more paths, each as its own argument: read_posts(*paths).")
    names = [os.fspath(path) for path in paths]
    for name in names:
        check_exists(name)
    return _read_files(names, options, start)


def _read_files(names: list[str], options: ReadOptions, start: int) -> Iterator[Post]:
    skipped = Skipped()
    position = start
    try:
        for name in names:
            with open_source(
                name, options.encoding, skipped if options.skip_bad else None
            ) as source:
                for post in read_source(source, options, position):
                    yield post
                    position += 1
    finally:
        skipped.report()
    if position == start:
        raise no_posts(names)


def read_source(source: Source, options: ReadOptions, position: int = 0) -> Iterator[Post]:
    make_post = PostMaker(source, options)
    for line, value in read_records(source, options):
        for found in unpack(value):
            try:
                post = make_post(found, line, position)
            except InputError as error:
                source.reject(line, error)
            else:
                yield post
                position += 1


def no_posts(names: Iterable[str]) -> InputError:
    listed = ", ".join("standard input" if name == "-" else name for name in names)
    return InputError(
        f"There are no posts in {listed}: the input is empty, or holds only a header or other "
        "records. Check that it is the right one."
    )


class Skipped:
    """Counts broken records. The first is reported at once, since a stream may never end."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: InputError) -> None:
        if not self.count:
            logger.warning("Skipping %s", error)
        self.count += 1

    def report(self) -> None:
        if self.count:
            logger.warning("Skipped %d broken record%s.", self.count, "s" * (self.count > 1))
