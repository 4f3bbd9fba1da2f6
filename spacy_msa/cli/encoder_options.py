"""The option of every command that uses vectors."""

import argparse
from typing import TYPE_CHECKING

from spacy_msa.cli.paths import ReadPath

if TYPE_CHECKING:
    from spacy_msa.vectors.models import Encoder


def add_encoder_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument_group("other vectors").add_argument(
        "--encoder",
        metavar="NAME_OR_DIR",
        type=ReadPath,
        help="minilm, a table from `fit --vectors`, or a sentence-transformers or model2vec "
        "model; default: the bundled table",
    )


def encoder_from(args: argparse.Namespace) -> "Encoder | None":
    """The encoder that the option names, or None for the bundled table."""
    if args.encoder is None:
        return None
    from spacy_msa.vectors.models import load_encoder  # SciPy would double the start-up of dedup.

    return load_encoder(args.encoder)
