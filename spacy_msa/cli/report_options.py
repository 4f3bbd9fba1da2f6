"""The options of every command that writes a page of posts."""

import argparse
import sys
from collections.abc import Sequence

from spacy_msa.cli.paths import WritePath
from spacy_msa.errors import SettingError
from spacy_msa.posts.post import Post
from spacy_msa.reports.columns import FIELDS, other_columns, record_columns

MOST_SUGGESTED = 12


def add_report_options(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add("--report", metavar="FILE.html", type=WritePath, help="a page to read the posts in")
    add(
        "--report-column",
        dest="report_columns",
        action="append",
        default=[],
        metavar="COLUMN",
        help="put this column in the page too, to count and filter by; repeatable; default: none",
    )


def check_report_options(args: argparse.Namespace) -> None:
    if args.report_columns and not args.report:
        raise SettingError("--report-column needs a page to go in. Add --report FILE.html.")


def describe_report(args: argparse.Namespace, posts: Sequence[Post]) -> None:
    """Say what whoever gets the page can read, and which columns could be added."""
    fields = [field for field in FIELDS if any(getattr(post, field) for post in posts)]
    held = list(record_columns(posts, args.report_columns))
    columns = f"the column{'s' * (len(held) > 1)} {_quoted(held)}" if held else "no other column"
    lines = [f"Whoever has {args.report} can read each post's {', '.join(fields)}, and {columns}."]
    if others := [name for name in other_columns(posts) if name not in held]:
        rest = len(others) - MOST_SUGGESTED
        more = f" and {rest:,} more" if rest > 0 else ""
        lines.append(
            f"You can add, with --report-column: {_quoted(others[:MOST_SUGGESTED])}{more}."
        )
    print(*lines, sep="\n", file=sys.stderr)


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names))
