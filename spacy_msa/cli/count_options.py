"""The options with which `cluster` and `tag` choose a period, count posts and say what changed."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy_msa.cli.paths import WritePath
from spacy_msa.errors import InputError, SettingError
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.periods import PERIODS, TimeRange
from spacy_msa.posts.post import Post
from spacy_msa.posts.writing import open_output
from spacy_msa.reports.comparison import compare_shares, sides_of
from spacy_msa.reports.counts import NO_TIMES, values_of

LISTED_CHANGES = 15

Rows = Sequence[dict[str, Any]]


def add_count_options(parser: argparse.ArgumentParser) -> None:
    periods = ", ".join(PERIODS)
    add = parser.add_argument_group("periods, counts and changes", "Times are UTC.").add_argument
    add("--since", metavar="TIME", help="only the posts from this day or time on")
    add("--until", metavar="TIME", help="only those up to the end of this day, or before this time")
    add("--summary", metavar="FILE", type=WritePath, help="a table of the counts")
    add(
        "--breakdown",
        action="append",
        metavar="BY",
        help=f"in the summary or the workbook, count by a column or by {periods}; repeatable",
    )
    add("--compare", metavar="BY", help=f"say what changed by a column, by {periods} or by time")
    add(
        "--between",
        nargs=2,
        metavar=("A", "B"),
        help="two values, periods, or ranges such as 2025-03-01..2025-03-07; default: the last two",
    )
    add("--changes", metavar="FILE", type=WritePath, help="a table of that comparison")


def is_workbook(args: argparse.Namespace) -> bool:
    return str(args.output).lower().endswith(".xlsx")


def check_count_options(args: argparse.Namespace) -> None:
    TimeRange.parse(args.since, args.until, args.date_order)
    if args.breakdown and not (args.summary or is_workbook(args)):
        raise SettingError(
            "--breakdown needs a table to go in. Add --summary FILE or -o FILE.xlsx."
        )
    if (args.between or args.changes) and not args.compare:
        raise SettingError("--between and --changes are for --compare. Add --compare BY.")


def check_columns(args: argparse.Namespace, posts: Sequence[Post]) -> None:
    """Refuse a wrong name before the long work."""
    for name in args.breakdown or ():
        values_of(posts, name)
    if args.compare:
        sides_of(posts, args.compare, args.between)


def in_period(args: argparse.Namespace, posts: Iterable[Post]) -> Iterator[Post]:
    if not (args.since or args.until):
        yield from posts
        return
    span, read, kept, undated = TimeRange.parse(args.since, args.until, args.date_order), 0, 0, 0
    for post in posts:
        read, undated = read + 1, undated + (post.time is None)
        if span.holds(post.time):
            kept += 1
            yield post
    if read and undated == read:
        raise InputError(NO_TIMES)
    without = f", of which {undated:,} had no time" if undated else ""
    print(f"Posts left out by --since and --until: {read - kept:,}{without}.", file=sys.stderr)


def write_counts(args: argparse.Namespace, output: Output, sheet: str, rows: Rows) -> None:
    output.add_sheet(sheet, rows)
    _write_table(args.summary, rows)


def write_changes(
    args: argparse.Namespace, output: Output, posts: Sequence[Post], labels: Sequence[str | None]
) -> None:
    if not args.compare:
        return
    a, b = sides_of(posts, args.compare, args.between)
    output.add_sheet("changes", rows := compare_shares(posts, labels, args.compare, args.between))
    _write_table(args.changes, rows)
    marked = [row for row in rows if row["change"]]
    lines = [f"From {a.name} ({len(a.rows):,} posts) to {b.name} ({len(b.rows):,}):"]
    for row in marked[:LISTED_CHANGES]:
        shares = f"{row['share_a']:6.1%} to {row['share_b']:6.1%}"
        lines.append(f"  {row['change']:4} {shares}  {row['label']}")
    if len(marked) > LISTED_CHANGES:
        lines.append(f"  and {len(marked) - LISTED_CHANGES:,} more")
    lines.append(f"  Within chance: {len(rows) - len(marked):,}.")
    print(*lines, sep="\n", file=sys.stderr)


def _write_table(path: str | None, rows: Rows) -> None:
    if path:
        with open_output(path) as table:
            for row in rows:
                table.write_row(row)
