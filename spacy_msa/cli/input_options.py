"""The options of every command that reads posts."""

import argparse
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_msa.cli.paths import ReadPath
from spacy_msa.errors import SpacyMsaError
from spacy_msa.io.files import find_files, is_url
from spacy_msa.posts.options import FORMATS, PLATFORMS, ReadOptions, Times
from spacy_msa.posts.post import Post
from spacy_msa.posts.post_files import files_of_posts, read_files
from spacy_msa.posts.times import DATE_ORDERS
from spacy_msa.posts.writing import is_table

# The flags that describe a file. Each sets the field of `ReadOptions` that has its name.
_FLAGS: dict[str, dict[str, Any]] = {
    "format": {"choices": FORMATS, "help": "default: by the ending, or else the first line"},
    "text-column": {"help": "the column or field of the text; a.b is nested"},
    "id-column": {"help": "that of the id; '' numbers the posts from 0"},
    "time-column": {"help": "that of the time"},
    "author-column": {"help": "that of the author"},
    "language-column": {"help": "that of each post's language"},
    "link-column": {"help": "that of the post's web address"},
    "source-column": {"help": "that of where the post came from; default: the file's name"},
    "platform": {"choices": PLATFORMS, "help": "the ids are X's, and give links and missing times"},
    "columns": {
        "metavar": "NAME,...",
        "type": lambda names: names.split(","),
        "help": "the columns of a table that has no header, such as label,text",
    },
    "separator": {"metavar": "CHARACTER", "help": "default: a comma, tab, semicolon or |"},
    "sheet": {"help": "default: a workbook's first sheet with a text column"},
    "date-order": {"choices": DATE_ORDERS, "help": "how to read 01/02/2024"},
    "encoding": {"help": "such as cp1251; default: UTF-8, UTF-16 or Windows-1252"},
}
_FLAG_IN_MESSAGE = re.compile(rf"(?<= )--(?=({'|'.join(_FLAGS)})\b)")


def add_input_options(
    parser: argparse.ArgumentParser, *, required: bool = True, joins_texts: bool = False
) -> None:
    parser.add_argument(
        "files",
        nargs="+" if required else "*",
        metavar="FILE",
        type=ReadPath,
        help="posts as JSON, CSV, TSV, xlsx, Parquet or text, compressed or not; - is stdin",
    )
    add = parser.add_argument_group("reading", "Needed only when a file does not say.").add_argument
    for flag, settings in _FLAGS.items():
        if joins_texts and flag == "text-column":
            settings = {
                "action": "append",
                "help": f"{settings['help']}; repeat it to join several",
            }
        add(f"--{flag}", **{"metavar": None if "choices" in settings else "NAME", **settings})
    add("--skip-bad", action="store_true", help="count and skip broken records instead of stopping")
    add(
        "--include-private",
        action="store_true",
        help="also read direct messages, followers-only posts and an account's private chats",
    )


def add_reading_options(parser: argparse.ArgumentParser, prefix: str) -> None:
    """Give the file of the option `--PREFIX` its own flags, such as `--PREFIX-text-column`."""
    add = parser.add_argument_group(
        f"reading --{prefix}",
        f"Each reading option with a value has a twin for this file, such as --{prefix}-format.",
    ).add_argument
    for flag, settings in _FLAGS.items():
        shown = f"as --{flag}" if flag in ("text-column", "id-column") else argparse.SUPPRESS
        add(f"--{prefix}-{flag}", **{"metavar": "NAME", **settings, "help": shown})


def read_options_from(
    args: argparse.Namespace, times: Times = "optional", *, prefix: str = ""
) -> ReadOptions:
    if times == "ignored" and not prefix and _may_lose_times(args):
        times = "quiet"
    return ReadOptions(
        times=times,
        skip_bad=args.skip_bad,
        include_private=args.include_private,
        # A run that resumes a state takes batches, and a quiet hour's batch has no posts.
        may_be_empty=not prefix and bool(getattr(args, "state", None)),
        inputs=() if prefix else tuple(files_of_posts(args.files or ())),
        **_given(args, prefix),
    )


def _may_lose_times(args: argparse.Namespace) -> bool:
    """Whether the output may have to state times that the job has no use for."""
    names = [getattr(args, "output", None), *(args.files or ())]
    return any(map(is_table, names)) or bool(_given(args, ""))


def _given(args: argparse.Namespace, prefix: str) -> dict[str, Any]:
    names = (flag.replace("-", "_") for flag in _FLAGS)
    values = {name: getattr(args, f"{prefix}_{name}" if prefix else name) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def posts_from(
    args: argparse.Namespace,
    files: Sequence[str] | None = None,
    *,
    start: int = 0,
    times: Times = "optional",
) -> Iterator[Post]:
    """The posts in `files`, or in the command's own, counted on a terminal as they are read."""
    return _counted(args, read_files(files or args.files, read_options_from(args, times), start))


def other_posts_from(
    args: argparse.Namespace, prefix: str, *, inherit: bool = False, times: Times = "ignored"
) -> Iterator[Post]:
    """The posts in the file or files of `--PREFIX`, read by the flags of `add_reading_options`.

    With `inherit`, the main input's flags apply as long as none of these is given.
    """
    files = getattr(args, prefix)
    own = "" if inherit and not _given(args, prefix) else prefix
    options = read_options_from(args, times, prefix=own)
    posts = read_files(files if isinstance(files, list) else [files], options)
    return _counted(args, _naming_flags(posts, prefix))


def _naming_flags(posts: Iterator[Post], prefix: str) -> Iterator[Post]:
    """Make an error's remedy name the flag that applies to this file."""
    try:
        yield from posts
    except SpacyMsaError as error:
        raise type(error)(_FLAG_IN_MESSAGE.sub(f"--{prefix}-", str(error))) from None


def _counted(args: argparse.Namespace, posts: Iterator[Post]) -> Iterator[Post]:
    is_screen_free = getattr(args, "output", None) or not sys.stdout.isatty()
    if sys.stderr.isatty() and is_screen_free:
        from tqdm import tqdm

        return iter(tqdm(posts, unit=" posts", unit_scale=True, leave=False, delay=1))
    return posts


def is_live(args: argparse.Namespace) -> bool:
    """Whether posts may arrive slowly, from a pipe or a terminal."""
    return any(not (is_url(name) or Path(name).is_file()) for name in find_files(args.files))
