"""`spacy-msa tag`: sort posts into the user's own categories."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from spacy_msa.cli.count_options import (
    add_count_options,
    check_columns,
    check_count_options,
    in_period,
    write_changes,
    write_counts,
)
from spacy_msa.cli.feeds import until_stopped
from spacy_msa.cli.input_options import add_input_options, is_live, posts_from
from spacy_msa.cli.label_options import add_label_options, tagger_from
from spacy_msa.cli.output_options import add_output_options, output_from
from spacy_msa.cli.paths import WritePath
from spacy_msa.cli.process_options import add_processes_option, map_posts
from spacy_msa.cli.redact_options import add_redact_options, check_redact_options, redacted
from spacy_msa.cli.report_options import add_report_options, check_report_options, describe_report
from spacy_msa.cli.scheduler_options import add_scheduler_option, job_from
from spacy_msa.cli.tag_summary import count_rows, summary
from spacy_msa.errors import InputError, SettingError
from spacy_msa.posts.columns import lookup
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.post import Post
from spacy_msa.posts.writing import open_output
from spacy_msa.reports.columns import record_columns
from spacy_msa.tagging.tagger import MOST_LEARNED, Tagger
from spacy_msa.tagging.tags import annotations
from spacy_msa.tagging.tally import Agreement, LeastCertain

OVER_ALL_POSTS = ("summary", "breakdown", "compare")
NOT_ON_WORKERS = ("since", "until", "report_columns", *OVER_ALL_POSTS)


class Result(NamedTuple):
    """What a worker sends back for a post. `fields` are those that are written."""

    fields: dict[str, Any]
    labels: tuple[str, ...]
    margin: float
    truth: Any


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_label_options(parser)
    add = parser.add_argument
    add("--learn", action="store_true", help=f"first learn from the first {MOST_LEARNED:,} posts")
    add("--save", metavar="FILE", type=WritePath, help="save the tagger, for --tagger")
    add("--truth", metavar="COLUMN", help="print precision, recall and confusions against it")
    add(
        "--review",
        metavar="FILE",
        type=WritePath,
        help="write the least certain posts, to correct and pass back as more --labels",
    )
    add("--review-size", type=int, default=50, metavar="N", help="how many; default: %(default)s")
    add_report_options(parser)
    add_output_options(parser)
    add_count_options(parser)
    add_redact_options(parser)
    add_processes_option(parser)
    add_scheduler_option(parser)
    add_input_options(parser)


def run(args: argparse.Namespace) -> None:
    if args.review_size < 1:
        raise SettingError(f"--review-size cannot be {args.review_size}. Use a number from 1.")
    check_report_options(args)
    check_count_options(args)
    check_redact_options(args)
    if args.scheduler and any(map(vars(args).get, NOT_ON_WORKERS)):
        raise SettingError(
            "With --scheduler the posts' columns stay on the workers. Leave out --report-column "
            "and the options for periods, counts and changes, or use --processes."
        )
    tagger = tagger_from(args)
    counts: Counter[tuple[str, ...]] = Counter()
    agreement = Agreement(tagger.labels) if args.truth else None
    doubtful: LeastCertain[tuple[Post, Result]] = LeastCertain(args.review_size)
    reported: list[tuple[Post, Result]] = []
    is_held = args.report or any(map(vars(args).get, OVER_ALL_POSTS))
    with ExitStack() as stack:
        review = args.review and stack.enter_context(
            open_output(args.review, is_live=is_live(args))
        )
        output = None
        if not args.scheduler:
            output = stack.enter_context(output_from(args, text_fields=("label", "text")))
        with until_stopped(args, _write_posts(args, tagger, stack, output)) as tagged:
            for post, result in tagged:
                counts[result.labels] += 1
                if agreement:
                    agreement.add(result.truth, result.labels)
                if review and post.text.strip():
                    doubtful.add(post.text, result.margin, (post, result))
                if is_held:
                    reported.append((post, result))
            for post, result in doubtful.items():
                review.write(post, **result.fields)
            if output and any(map(vars(args).get, OVER_ALL_POSTS)):
                posts = [post for post, _ in reported]
                labels = [next(iter(result.labels), None) for _, result in reported]
                rows = count_rows(tagger.labels, posts, labels, args.breakdown or ())
                write_counts(args, output, "labels", rows)
                write_changes(args, output, posts, labels)
    if args.report:
        _report(args, tagger, reported)
    if agreement and not agreement.judged:
        raise InputError(f"No post has a value in the column {args.truth!r}. Check --truth.")
    print(*summary(tagger.labels, counts, agreement), sep="\n", file=sys.stderr)


def _write_posts(
    args: argparse.Namespace, tagger: Tagger, stack: ExitStack, output: Output | None
) -> Iterator[tuple[Post, Result]]:
    """Tag and write each post, here or on a cluster, and pass it on with its result."""
    times: Any = (
        "optional" if args.report or any(map(vars(args).get, NOT_ON_WORKERS)) else "ignored"
    )
    posts = redacted(args, in_period(args, posts_from(args, times=times)))
    if (args.report_columns or args.breakdown or args.compare) and not is_live(args):
        record_columns(held := list(posts), args.report_columns)  # Refuse a wrong name at once.
        check_columns(args, held)
        posts = iter(held)
    if args.learn:
        first = list(islice(posts, MOST_LEARNED))
        tagger.learn(first)
        posts = chain(first, posts)
    if args.save:
        tagger.save(args.save)
    if output is None:
        job = stack.enter_context(job_from(args, times=times))
        for post, result in job.map(partial(_results, tagger, args.truth)):
            job.write(post, **result.fields)
            yield replace(post, record=None), result
        return
    for post, result in map_posts(args, partial(_results, tagger, None), posts):
        output.write(post, **result.fields)
        # Worker processes are not sent the records, so the true label is looked up here.
        yield post, result._replace(truth=_truth(post, args.truth)) if args.truth else result


def _results(tagger: Tagger, column: str | None, posts: list[Post]) -> list[Result]:
    return [
        Result(annotations(tag), tag.labels, tag.margin, column and _truth(tag.post, column))
        for tag in tagger.tag_stream(posts)
    ]


def _truth(post: Post, column: str) -> Any:
    try:
        return lookup(dict(post.record or ()), column)
    except KeyError:
        return None


def _report(args: argparse.Namespace, tagger: Tagger, tagged: list[tuple[Post, Result]]) -> None:
    """A post with several labels is shown under its best."""
    from spacy_msa.reports.groups import Group, GroupedPosts
    from spacy_msa.reports.page import write_report

    results = [result for _, result in tagged]
    used = {result.labels[0] for result in results if result.labels}
    names = [name for name in tagger.labels if name in used]
    grouped = GroupedPosts(
        [post for post, _ in tagged],
        # A label's examples may be real posts.
        [Group(name, descriptions=[] if args.redact else tagger.texts[name]) for name in names],
        [names.index(result.labels[0]) if result.labels else -1 for result in results],
        kind="label",
        scores=[result.fields["score"] for result in results],
        reasons=[result.fields["reason"] for result in results],
        threshold=tagger.threshold,
        reader=tagger.reader,
    )
    write_report(args.report, grouped, columns=args.report_columns)
    describe_report(args, grouped.posts)
