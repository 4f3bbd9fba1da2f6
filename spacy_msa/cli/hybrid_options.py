"""The options that say what goes into the hybrid and the other measures."""

from argparse import ArgumentParser, Namespace
from typing import Any

from spacy_msa.cli.encoder_options import add_encoder_option, encoder_from
from spacy_msa.cli.paths import ReadPath
from spacy_msa.cli.space_options import add_space_option
from spacy_msa.cli.text_options import add_text_options, normalizer_from
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.normalizer import Normalizer


def add_hybrid_options(parser: ArgumentParser) -> None:
    add_space_option(
        parser, "for msa and esa, and for the hybrid only if given: ", "the bundled two"
    )
    add_encoder_option(parser)
    add_text_options(parser)


def add_measure_options(parser: ArgumentParser) -> None:
    """For the commands that score with any measure."""
    add = parser.add_argument
    add("--no-normalize", dest="normalize", action="store_false", help="score the raw texts")
    add(
        "--settings",
        metavar="FILE",
        type=ReadPath,
        help="for msa and esa, a file that `tune` wrote",
    )
    add("--weights", metavar="FILE", type=ReadPath, help="for the hybrid, a file that `fit` wrote")
    add_hybrid_options(parser)


def measure_normalizer(args: Namespace) -> Normalizer | None:
    """`--no-normalize` turns off every step but the user's own replacements."""
    return normalizer_from(args, **({} if args.normalize else Settings.all_off()))


def hybrid_options(args: Namespace) -> dict[str, Any]:
    return {"spaces": args.spaces, "encoder": encoder_from(args)}
