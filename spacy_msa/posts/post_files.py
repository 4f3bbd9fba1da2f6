"""Files and streams -> Posts."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from itertools import count, islice
from pathlib import Path
from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.io.files import find_files
from spacy_msa.io.problems import Problems
from spacy_msa.io.sources import Source, open_source
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.archives import (
    XArchive,
    is_x_archive,
    members_with_posts,
    without_merged_notes,
)
from spacy_msa.posts.comment_tables import comment_column
from spacy_msa.posts.dating import proven_date_order
from spacy_msa.posts.fields import Positions, PostMaker
from spacy_msa.posts.formats import format_of, read_records
from spacy_msa.posts.options import ReadOptions
from spacy_msa.posts.post import Post
from spacy_msa.posts.x_ids import are_from_x

_SAMPLE_POSTS = 200


def read_posts(
    *paths: PathLike | Any,
    format: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    author_column: str | None = None,
    language_column: str | None = None,
    link_column: str | None = None,
    source_column: str | None = None,
    platform: str | None = None,
    columns: Sequence[str] | None = None,
    separator: str | None = None,
    sheet: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
    include_private: bool = False,
) -> Iterator[Post]:
    """Lazily read the posts in files, one file after another.

    The format, the platform and the columns are found unless they are given. A column's name may
    be a path such as "user.name", and "" stands for none.

    Args:
        *paths: Files, patterns or URLs, compressed or not. "-" is standard input. Or one
            pandas or Polars frame, to name its columns.
        format: "jsonl", "json", "csv", "tsv", "xlsx", "parquet", "text", "rss", "sse" or
            "whatsapp".
        text_column: The column or field of the text.
        id_column: That of the id. A post without an id gets its position, from 0.
        time_column: That of the time.
        author_column: That of the author.
        language_column: That of the language's code.
        link_column: That of the post's web address.
        source_column: The one that gives `Post.source`, instead of the file's name.
        platform: "x" says that the ids are X's, so they give links and any missing times.
        columns: The names of the columns of a table that has no header.
        separator: A table's separator: one character, or "tab".
        sheet: The name of a workbook's sheet.
        date_order: "dmy" or "mdy", to settle dates such as 01/02/2024.
        encoding: The text's encoding. UTF-8, UTF-16 and Windows-1252 are found without it.
        skip_bad: Skip broken records and log their count, instead of raising an `InputError`.
        include_private: Also read direct messages, followers-only posts and an account's private
            chats, instead of leaving them out and logging their count.

    Returns:
        An iterator of `Post`s.

    Example:
        >>> post = next(read_posts("examples/posts.jsonl"))
        >>> post.text[:13], post.source
        ('Flood warning', 'examples/posts.jsonl')
    """
    options = ReadOptions(
        format=format,
        text_column=text_column,
        id_column=id_column,
        time_column=time_column,
        author_column=author_column,
        language_column=language_column,
        link_column=link_column,
        source_column=source_column,
        platform=platform,
        columns=columns,
        separator=separator,
        sheet=sheet,
        date_order=date_order,
        encoding=encoding,
        skip_bad=skip_bad,
        include_private=include_private,
    )
    if len(paths) == 1 and hasattr(type(paths[0]), "columns"):
        from spacy_msa.posts.frames import frame_posts

        return iter(frame_posts(paths[0], options))
    return read_files(paths, options)


def read_files(paths: Sequence[PathLike], options: ReadOptions, start: int = 0) -> Iterator[Post]:
    """Refuse a missing file at once, before any work is spent on the others."""
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError("Pass one or more paths, each as its own argument: read_posts(*paths).")
    return _read_files(files_of_posts(paths), options, start)


def files_of_posts(paths: Sequence[PathLike]) -> list[str]:
    return without_merged_notes(find_files(os.fspath(path) for path in paths))


def _read_files(names: list[str], options: ReadOptions, start: int) -> Iterator[Post]:
    problems = Problems(options.skip_bad)
    positions = count(start)
    try:
        for name in names:
            yield from read_file(name, options, problems, positions)
    finally:
        problems.report()
    if next(positions) == start and not options.may_be_empty:
        raise no_posts(names)


def read_file(
    name: str, options: ReadOptions, problems: Problems, positions: Positions, label: str = ""
) -> Generator[Post, None, None]:
    """The posts of one file, which is called `label` in them and in messages if that is given."""
    for member in members_with_posts(name):
        with open_source(name, options.encoding, problems, member) as source:
            source.name = label or source.name
            posts = read_source(source, options, positions, partial(is_from_x, name, options))
            if is_x_archive(name, member):
                posts = map(XArchive(name, member).complete, posts)
            yield from posts


def read_source(
    source: Source, options: ReadOptions, positions: Positions, is_from_x: Callable[[], bool]
) -> Iterator[Post]:
    format = format_of(source, options)
    records = read_records(source, options, format)
    if options.text_column is None:
        column, records = comment_column(source, records)
        options = replace(options, text_column=column)
    is_file = source.stream.seekable()  # A live stream cannot wait for its later rows.
    if is_file and not options.date_order and (options.times != "ignored" or options.time_column):
        order, records = proven_date_order(records, options.time_column)
        options = replace(options, date_order=order)
    return PostMaker(source, options, format, positions, cache(is_from_x)).posts(records)


def is_from_x(name: str, options: ReadOptions) -> bool:
    """Judge a file by its first posts. A stream cannot be read twice, so it is never judged."""
    if name == "-" or not Path(name).is_file():
        return False
    options = replace(options, times="ignored", time_column=None)
    with closing(
        read_file(name, options, Problems(skip_bad=True, is_quiet=True), count())
    ) as posts:
        return are_from_x(list(islice(posts, _SAMPLE_POSTS)))


def no_posts(names: Sequence[str]) -> InputError:
    listed = ", ".join("standard input" if name == "-" else name for name in names[:3])
    return InputError(
        f"There are no posts in {listed}{', ...' * (len(names) > 3)}: the input is empty, or holds "
        "only a header or other records. Check that it is the right one."
    )
