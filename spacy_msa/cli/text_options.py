"""The options of every command that reads text."""

import argparse

from spacy_msa.cli.paths import ReadPath
from spacy_msa.posts.replacements import read_replacements
from spacy_msa.reading.normalizer import Normalizer


def add_text_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("wording").add_argument
    add(
        "--language",
        metavar="CODE",
        help="such as en or de, for every post; default: what its record says, or else detected",
    )
    add(
        "--replacements",
        metavar="FILE",
        type=ReadPath,
        help="a table of your own words and what they mean, such as: gm,good morning",
    )


def normalizer_from(args: argparse.Namespace, **settings: object) -> Normalizer | None:
    """The normaliser that the options ask for, or None if they leave it as it is."""
    if args.replacements:
        settings["replacements"] = read_replacements(args.replacements)
    if args.language:
        settings["language"] = args.language
    return Normalizer(**settings) if settings else None
