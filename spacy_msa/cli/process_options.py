"""The option that spreads a command's work on each post over this machine's cores."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from loky import cpu_count

from spacy_msa.cli.input_options import is_live
from spacy_msa.parallel import map_batches
from spacy_msa.posts.packing import PackedPosts
from spacy_msa.posts.post import Post

T = TypeVar("T")


def add_processes_option(parser: argparse.ArgumentParser, default: str = "1") -> None:
    parser.add_argument(
        "--processes",
        type=_count,
        default=default,
        metavar="N",
        help="work on N cores, or on 'all'; the result is the same; default: %(default)s",
    )


def map_posts(
    args: argparse.Namespace, function: Callable[[list[Post]], Iterable[T]], posts: Iterable[Post]
) -> Iterator[tuple[Post, T]]:
    """Each post in order, with its result. `function` gives a result for each post of a batch.

    It must be picklable, as must its results, and it cannot count on the posts' records.
    """
    return map_batches(function, posts, args.processes, is_live=is_live(args), pack=PackedPosts)


def _count(written: str) -> int:
    if written.lower() == "all":
        return cpu_count()
    if not written.isdecimal() or int(written) < 1:
        raise argparse.ArgumentTypeError(f"cannot be {written}. Use a whole number from 1, or all.")
    return int(written)
