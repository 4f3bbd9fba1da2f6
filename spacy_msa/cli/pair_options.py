"""The options of the commands that read rated pairs."""

from argparse import ArgumentParser, Namespace
from typing import Any

from spacy_msa.cli.paths import ReadPath
from spacy_msa.evaluation.datasets import load_pairs
from spacy_msa.evaluation.pairs import RatedPairs

OPTIONS = ("text_columns", "rating_column", "group_column", "ratings", "scale", "encoding")


def add_pair_options(parser: ArgumentParser, *, groups: bool = True) -> None:
    group = parser.add_argument_group(
        "rated pairs", "A column is given by its name, or by its number from 1."
    )
    group.add_argument(
        "--data-dir",
        metavar="DIR",
        type=ReadPath,
        help="look for the public sets here before downloading them",
    )
    group.add_argument(
        "--text-columns", nargs=2, metavar="COLUMN", help="the two texts (default: detected)"
    )
    group.add_argument("--rating-column", metavar="COLUMN", help="the ratings (default: detected)")
    if groups:
        group.add_argument(
            "--group-column", metavar="COLUMN", help="pairs that belong together, such as a topic's"
        )
    group.add_argument(
        "--ratings", metavar="FILE", type=ReadPath, help="the ratings, one a line, if kept apart"
    )
    group.add_argument(
        "--scale",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="the ratings' scale (default: the first of 0-1, 0-5, 0-10 and 0-100 that holds them)",
    )
    group.add_argument("--encoding", help="of the file; default: UTF-8, UTF-16 or Windows-1252")


def pair_options(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("data_dir", *OPTIONS) if name in args}


def pairs_from(args: Namespace, source: str) -> RatedPairs:
    return load_pairs(source, **pair_options(args))
