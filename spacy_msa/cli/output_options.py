"""The options of every command that writes posts."""

import argparse
from collections.abc import Sequence
from contextlib import AbstractContextManager

from spacy_msa.cli.input_options import is_live
from spacy_msa.cli.paths import WritePath
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.writing import open_output


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=WritePath,
        help="a .jsonl, .json, .csv, .tsv, .xlsx, .parquet or .txt file, optionally with .gz, "
        ".bz2 or .xz; default: JSON Lines on standard output",
    )


def output_from(
    args: argparse.Namespace, *, append: bool = False, text_fields: Sequence[str] = ("text",)
) -> AbstractContextManager[Output]:
    return open_output(args.output, append=append, is_live=is_live(args), text_fields=text_fields)
