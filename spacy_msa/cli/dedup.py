"""`spacy-msa dedup`: drop the posts that repeat another."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from spacy_msa.cli.encoder_options import add_encoder_option
from spacy_msa.cli.feeds import until_stopped
from spacy_msa.cli.group_options import GroupFiles, add_group_options, group_option
from spacy_msa.cli.input_options import (
    add_input_options,
    add_reading_options,
    is_live,
    other_posts_from,
    posts_from,
)
from spacy_msa.cli.output_options import add_output_options, output_from
from spacy_msa.cli.paths import ReadPath, WritePath
from spacy_msa.cli.process_options import add_processes_option, map_posts
from spacy_msa.cli.scheduler_options import add_scheduler_option, job_from
from spacy_msa.cli.space_options import add_space_option
from spacy_msa.cli.stream_options import add_stream_options, run_stream, stream_job_from, times_for
from spacy_msa.cli.text_options import add_text_options
from spacy_msa.dedup.copies import LEVELS, Copies
from spacy_msa.dedup.copy_group import is_flagged_retweet
from spacy_msa.dedup.deduplicator import Deduplicator, Verdict, annotations, engine_of
from spacy_msa.dedup.groups import KEEP, grouped, step
from spacy_msa.dedup.kept import Match
from spacy_msa.dedup.paraphrase import DEFAULT_THRESHOLD
from spacy_msa.dedup.review import close_call, explanation
from spacy_msa.dedup.sketch import Sketch, Sketcher
from spacy_msa.distributed.job import Job
from spacy_msa.errors import SettingError
from spacy_msa.posts.options import Times
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.post import Post
from spacy_msa.posts.writing import open_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add_output_options(parser)
    add = parser.add_argument_group("what is a duplicate").add_argument
    add("--level", choices=LEVELS, help="each drops more than the last; default: reworded")
    add(
        "--threshold",
        type=float,
        metavar="SCORE",
        help=f"the least hybrid score of a paraphrase (default: {DEFAULT_THRESHOLD}); "
        "at the other levels, the least score of a drop",
    )
    add_space_option(parser, "for the paraphrase level, ")
    add("--keep", choices=KEEP, help="who stands for a group; reads all input before writing")
    add(
        "--against",
        action="append",
        metavar="FILE",
        type=ReadPath,
        help="drop only the posts that repeat one in FILE; can be repeated",
    )
    add_reading_options(parser, "against")
    add = parser.add_argument_group("seeing why").add_argument
    add("--annotate", action="store_true", help="write every post with duplicate_of, score, reason")
    add("--explain", action="store_true", help="show each drop and its original on standard error")
    add(
        "--review",
        metavar="FILE",
        type=WritePath,
        help="list the close calls with the words that differ",
    )
    add_group_options(parser)
    add_encoder_option(parser)
    add_text_options(parser)
    add_stream_options(parser)
    add_processes_option(parser)
    add_scheduler_option(parser)


def run(args: argparse.Namespace) -> None:
    _check(args)
    with ExitStack() as stack:
        own = {"level": args.level, "threshold": args.threshold, "spaces": args.spaces}
        own["encoder"] = args.encoder
        dedup = stream_job_from(args, stack, Deduplicator, **own)
        copies = engine_of(dedup)
        times: Times = "required" if args.keep == "earliest" else times_for(args, dedup)
        if times == "ignored" and _lists_groups(args):
            times = "optional"
        output: Output | Job
        if args.scheduler:
            output = stack.enter_context(job_from(args, times=times))
            items = _sketched_on_cluster(output, copies.sketcher)
        else:
            posts = posts_from(args, start=dedup.position, times=times)
            items = _sketched(args, copies.sketcher, posts)
            fields = ("text", "duplicate_of", "score", "reason") if args.annotate else ("text",)
            opened = output_from(args, append=bool(args.state), text_fields=fields)
            output = stack.enter_context(opened)
        review = None
        if args.review:
            opened = open_output(args.review, append=bool(args.state), is_live=is_live(args))
            review = stack.enter_context(opened)
        job = _Run(args, copies, output, review)
        if args.against:
            dedup.remember(other_posts_from(args, "against", inherit=True))
        if _counts_copies(args):
            groups = (
                GroupFiles(args, stack, copies.sketcher.reader) if _lists_groups(args) else None
            )
            with until_stopped(args, items) as arrived:
                _write_groups(job, arrived, groups)
        else:
            if args.state:
                stack.callback(job.summarise)
            run_stream(args, dedup, items, job.handle, [output, review])
    if not args.state:
        job.summarise()


def _sketched(
    args: argparse.Namespace, sketcher: Sketcher, posts: Iterator[Post]
) -> Iterator[tuple[Post, Sketch]]:
    """A stream with a state is never read ahead, since a stop would lose what was read."""
    if is_live(args) and (args.state or args.processes == 1):
        return ((post, (sketcher.alone(post), 0)) for post in posts)
    return map_posts(args, sketcher.each, posts)


def _sketched_on_cluster(job: Job, sketcher: Sketcher) -> Iterator[tuple[Post, Sketch]]:
    """Records stay with the workers, so they also say which of them mark a retweet."""
    for post, (sketch, is_flagged) in job.map(partial(_with_retweet_flags, sketcher)):
        if is_flagged:
            post = replace(post, record={**(post.record or {}), "is_retweet": True})
        yield post, sketch


def _with_retweet_flags(sketcher: Sketcher, posts: list[Post]) -> Iterator[tuple[Sketch, bool]]:
    return zip(sketcher.each(posts), map(is_flagged_retweet, posts), strict=True)


@dataclass
class _Run:
    """Sends each decision wherever the options ask."""

    args: argparse.Namespace
    copies: Copies
    output: Output | Job
    review: Output | None
    counts: Counter[str] = field(default_factory=Counter)

    def handle(self, item: tuple[Post, Sketch]) -> None:
        self.write(self.step(*item)[0])

    def step(self, post: Post, sketch: Sketch) -> tuple[Verdict, Match | None]:
        verdict, match = step(self.copies, post, sketch, remember=not self.args.against)
        self.counts[verdict.reason.partition(":")[0]] += 1
        if match and self.args.explain:
            print(explanation(verdict, match), file=sys.stderr)
        if self.review and (row := close_call(self.copies, verdict, sketch, match)):
            self.review.write_row(row)
        return verdict, match

    def write(self, verdict: Verdict, **added: Any) -> None:
        if self.args.annotate:
            self.output.write(verdict.post, **annotations(verdict), **added)
        elif verdict.duplicate_of is None:
            self.output.write(verdict.post, **added)

    def summarise(self) -> None:
        total, kept = self.counts.total(), self.counts[""]
        kinds = ", ".join(f"{n:,} {kind}" for kind, n in self.counts.most_common() if kind)
        dropped = f"dropped {total - kept:,}" + (f" ({kinds})" if kinds else "")
        print(f"Read {total:,} posts: kept {kept:,}, {dropped}.", file=sys.stderr)


def _write_groups(
    job: _Run, items: Iterable[tuple[Post, Sketch]], groups: GroupFiles | None
) -> None:
    """Write each kept post with its number of copies, and the groups if they are wanted."""
    for placed in grouped(items, job.args.keep or "first", job.step):
        job.write(placed.verdict, copies=placed.copies)
        if groups:
            groups.add(placed)
    if groups and isinstance(job.output, Output):
        groups.write(job.output)


def _lists_groups(args: argparse.Namespace) -> bool:
    """A workbook always gets a sheet of them, if copies are counted."""
    is_workbook = str(args.output).lower().endswith(".xlsx")
    return _counts_copies(args) and bool(group_option(args) or is_workbook)


def _counts_copies(args: argparse.Namespace) -> bool:
    """Copies can be counted only once all input is read, which a stream cannot wait for."""
    streams = args.window or args.state or args.against or args.annotate or is_live(args)
    return bool(args.keep or group_option(args)) or not streams


def _check(args: argparse.Namespace) -> None:
    groups = group_option(args)
    for one, other, is_given in (
        ("--keep", "--state", args.keep and args.state),
        ("--keep", "--against", args.keep and args.against),
        ("--keep fullest", "--window", args.keep == "fullest" and args.window),
        (groups, "--state", groups and args.state),
        (groups, "--against", groups and args.against),
        (groups, "--scheduler", groups and args.scheduler),
        ("--scheduler", "--state", args.scheduler and args.state),
        ("--against", "--window", args.against and args.window),
        ("--against", "--state", args.against and args.state),
    ):
        if is_given:
            raise SettingError(f"{one} cannot be combined with {other}. Leave one out.")
