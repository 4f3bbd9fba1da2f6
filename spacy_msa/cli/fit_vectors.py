"""`spacy-msa fit --vectors`: fit a table of vectors on the user's posts."""

import shlex
import sys
from argparse import ArgumentParser, Namespace

from spacy_msa.cli.input_options import add_reading_options, other_posts_from
from spacy_msa.cli.paths import ReadPath
from spacy_msa.cli.text_options import normalizer_from
from spacy_msa.errors import SettingError
from spacy_msa.vectors.fitting import fit_vectors
from spacy_msa.vectors.table import check_replaceable

ENGLISH_TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_SIZES = ("dimensions", "words")


def add_vector_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "vectors", "Fit a table of vectors instead of the hybrid. -o is then a folder."
    ).add_argument
    add("--vectors", nargs="+", metavar="FILE", type=ReadPath, help="posts; they need no labels")
    add(
        "--teacher",
        metavar="NAME_OR_DIR",
        type=ReadPath,
        help=f"the model to imitate; NAME@REVISION pins it (default: {ENGLISH_TEACHER})",
    )
    add("--dimensions", type=int, metavar="N", help="the length of a vector (default: 256)")
    add("--words", type=int, metavar="N", help="the most words to hold (default: 80000)")
    add("--skip-bad", action="store_true", help="count and skip broken records instead of stopping")
    add("--include-private", action="store_true", help="also read posts that were not public")
    add_reading_options(parser, "vectors")


def wants_vectors(args: Namespace) -> bool:
    for name in ("teacher", *_SIZES):
        if getattr(args, name) is not None and not args.vectors:
            raise SettingError(f"--{name} is for fitting vectors. Add --vectors FILE.")
    return bool(args.vectors)


def run_vectors(args: Namespace) -> None:
    if args.encoder:
        raise SettingError("--encoder is for fitting the hybrid. With --vectors, use --teacher.")
    check_replaceable(args.output)
    args.vectors_encoding = args.vectors_encoding or args.encoding
    table = fit_vectors(
        other_posts_from(args, "vectors"),
        args.teacher or f"{ENGLISH_TEACHER}@{REVISION}",
        normalizer=normalizer_from(args),
        progress=True,
        **{name: getattr(args, name) for name in _SIZES if getattr(args, name) is not None},
    )
    table.save(args.output)
    print(
        f"Fitted {len(table.vocabulary):,} vectors for {', '.join(table.vocabulary.languages)}. "
        f"Use --encoder {shlex.quote(args.output)}",
        file=sys.stderr,
    )
    if not args.teacher and table.vocabulary.languages != ("en",):
        print("The default teacher knows only English. Pass a --teacher.", file=sys.stderr)
