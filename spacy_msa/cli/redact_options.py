"""The options that make the posts, and all that is written of them, fit to share."""

import argparse
import os
import sys
from collections.abc import Iterator

from spacy_msa.errors import SettingError
from spacy_msa.posts.periods import PERIODS
from spacy_msa.posts.post import Post

KEY_VARIABLE = "SPACY_MSA_KEY"
_NO_COLUMNS = {*PERIODS, "time", "author", "language", "source", None}


def add_redact_options(parser: argparse.ArgumentParser) -> None:
    warning = "A post's own words can still identify its author."
    add = parser.add_argument_group("sharing", warning).add_argument
    add(
        "--redact",
        action="store_true",
        help="mask e-mail addresses, phone numbers and personal links, give accounts and ids "
        "pseudonyms, and leave out other columns",
    )
    add(
        "--redact-key",
        metavar="SECRET",
        help=f"gives the same pseudonyms each time; default: ${KEY_VARIABLE}, or a random one",
    )
    add(
        "--keep-column",
        action="append",
        default=[],
        metavar="COLUMN",
        help="keep this column too, with its text masked; repeatable",
    )


def check_redact_options(args: argparse.Namespace) -> None:
    if (args.redact_key is not None or args.keep_column) and not args.redact:
        raise SettingError("--redact-key and --keep-column are for --redact. Add that.")
    if args.redact and getattr(args, "scheduler", None):
        raise SettingError("--redact does not work with --scheduler. Use --processes.")


def redacted(args: argparse.Namespace, posts: Iterator[Post]) -> Iterator[Post]:
    """A column that any option names is kept."""
    if not args.redact:
        return posts
    from spacy_msa.redaction import redact

    options = vars(args)
    counted = [*(options.get("breakdown") or ()), options.get("compare")]
    columns = [*args.keep_column, *options.get("report_columns", ())]
    columns += [name for name in (*counted, options.get("truth")) if name not in _NO_COLUMNS]
    key = os.environ.get(KEY_VARIABLE) if args.redact_key is None else args.redact_key
    shared = redact(posts, key=key, columns=columns)
    hint = (
        "" if key else " With no --redact-key, the pseudonyms differ from those of any other run."
    )
    print(f"Redacting. A post's own words can still identify its author.{hint}", file=sys.stderr)
    return shared
