"""`spacy-msa cluster`."""

import argparse
import sys
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_msa.arrays.batching import batched
from spacy_msa.cli.count_options import (
    add_count_options,
    check_columns,
    check_count_options,
    in_period,
    is_workbook,
    write_changes,
    write_counts,
)
from spacy_msa.cli.encoder_options import add_encoder_option, encoder_from
from spacy_msa.cli.input_options import add_input_options, is_live, posts_from
from spacy_msa.cli.output_options import add_output_options, output_from
from spacy_msa.cli.paths import ReadPath, WritePath
from spacy_msa.cli.redact_options import add_redact_options, check_redact_options, redacted
from spacy_msa.cli.report_options import add_report_options, check_report_options, describe_report
from spacy_msa.cli.space_options import add_space_option
from spacy_msa.cli.text_options import add_text_options, normalizer_from
from spacy_msa.clustering.model import ASSIGNED_AT_ONCE, Clustering
from spacy_msa.clustering.pipeline import KINDS, cluster
from spacy_msa.clustering.story import Cluster
from spacy_msa.errors import SettingError
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.post import Post
from spacy_msa.reports.columns import record_columns

SETTINGS = ("by", "resolution", "clusters", "min_size", "split_above", "ignore_terms", "spaces")
NOT_WITH_ASSIGN = (*SETTINGS, "save", "language", "replacements")
OVER_ALL_POSTS = ("add_new", "report", "summary", "compare", "save_labels")
MOST_HELD = 20_000  # Of the posts that fit no cluster, when the others are only passed on.
PLURALS = {"story": "stories", "theme": "themes"}
LISTED = {"story": 10, "theme": 30}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("what to find").add_argument
    add("--by", choices=KINDS, help="one event each, or broad subjects; default: story")
    add("--clusters", type=int, metavar="K", help="make this many clusters")
    add("--resolution", type=float, help="2 gives finer stories and 0.5 coarser; default: 1")
    add("--min-size", type=int, metavar="N", help="the fewest posts in a cluster; default: 2")
    add("--split-above", type=int, metavar="N", help="split stories of more posts into sub-stories")
    add(
        "--ignore-terms",
        action="extend",
        type=lambda terms: terms.split(","),
        metavar="TERM,...",
        help="words and hashtags to keep out of names, and from deciding themes",
    )
    add_space_option(parser, default="the bundled two")
    add_encoder_option(parser)
    add_report_options(written := parser.add_argument_group("what else to write"))
    add = written.add_argument
    add("--save-labels", metavar="FILE", type=WritePath, help="a table to edit, for `tag --labels`")
    add("--save", metavar="FILE", type=WritePath, help="the clustering, for --assign")
    add = parser.add_argument_group("new posts").add_argument
    add(
        "--assign",
        metavar="FILE",
        type=ReadPath,
        help="put them into a saved clustering's clusters",
    )
    add(
        "--add-new", action="store_true", help="give those that fit none their new clusters, not -1"
    )
    add_count_options(parser)
    add_redact_options(parser)
    add_text_options(parser)
    add_output_options(parser)
    add_input_options(parser)


def run(args: argparse.Namespace) -> None:
    _check(args)
    posts = redacted(args, in_period(args, posts_from(args, times="optional")))
    with output_from(args, text_fields=("cluster", "cluster_name", "text")) as output:
        if args.assign and not (is_workbook(args) or any(map(vars(args).get, OVER_ALL_POSTS))):
            clustering, sizes = _assign(args, posts, output)
        else:
            clustering, sizes = _cluster(args, list(posts), output)
    _list(clustering, [story for story in clustering.clusters if not story.is_new])
    print(
        f"Posts: {sizes.total():,}. {PLURALS[clustering.by].title()}: {len({*sizes} - {-1}):,}. "
        f"In no {clustering.by}: {sizes[-1]:,}.",
        file=sys.stderr,
    )
    if new := [story for story in clustering.clusters if story.is_new]:
        hint = "" if args.add_new else ", which --add-new would write"
        print(f"New {PLURALS[clustering.by]} in the posts that fit none{hint}:", file=sys.stderr)
        _list(clustering, new)


def _check(args: argparse.Namespace) -> None:
    check_report_options(args)
    check_count_options(args)
    check_redact_options(args)
    if args.assign and any(getattr(args, name) is not None for name in NOT_WITH_ASSIGN):
        raise SettingError(
            "--assign uses the saved clustering as it is. Leave out --save and the options that "
            "shape clusters or read words, or cluster the posts afresh."
        )
    if args.add_new and not args.assign:
        raise SettingError("--add-new is for --assign. Add that, or leave it out.")


def _cluster(
    args: argparse.Namespace, posts: list[Post], output: Output
) -> tuple[Clustering, Counter[int]]:
    record_columns(posts, args.report_columns)  # Refuse wrong names before the long work.
    check_columns(args, posts)
    if args.assign:
        clustering = Clustering.load(args.assign, encoder=encoder_from(args)).apply(posts)
    else:
        given = {name: value for name in SETTINGS if (value := getattr(args, name)) is not None}
        normalizer = normalizer_from(args)
        clustering = cluster(posts, encoder=encoder_from(args), normalizer=normalizer, **given)
    if args.save:
        clustering.save(args.save)
    if args.report:
        clustering.write_report(args.report, columns=args.report_columns)
        describe_report(args, posts)

    offered = {story.id for story in clustering.clusters if story.is_new and not args.add_new}
    labels = [-1 if label in offered else label for label in clustering.labels]
    has_threads = any(story.threads for story in clustering.clusters)
    rows = zip(posts, labels, clustering.names, clustering.thread_names, strict=True)
    for post, label, name, thread in rows:
        name, thread = (name, thread) if label >= 0 else (None, None)
        output.write(
            post, cluster=label, cluster_name=name, **({"thread": thread} if has_threads else {})
        )
    summary = clustering.summary(breakdown=args.breakdown or ())
    write_counts(args, output, PLURALS[clustering.by], summary)
    write_changes(args, output, posts, clustering.names)
    if args.save_labels:
        clustering.write_labels(args.save_labels)
    return clustering, Counter(labels)


def _assign(
    args: argparse.Namespace, posts: Iterator[Post], output: Output
) -> tuple[Clustering, Counter[int]]:
    """Stream the posts, and give the clustering of the latest that fit no cluster."""
    saved = Clustering.load(args.assign, encoder=encoder_from(args))
    names, sizes = [*(story.name for story in saved.clusters), None], Counter[int]()
    left_out: deque[Post] = deque(maxlen=MOST_HELD)
    for batch in batched(posts, 1 if is_live(args) else ASSIGNED_AT_ONCE):
        for post, label in zip(batch, saved.assign(batch), strict=True):
            output.write(post, cluster=label, cluster_name=names[label])
            sizes[label] += 1
            if label < 0:
                left_out.append(replace(post, record=None))
    return saved.apply(left_out), sizes


def _list(clustering: Clustering, stories: Sequence[Cluster]) -> None:
    for story in sorted(stories, key=lambda story: -story.size)[: LISTED[clustering.by]]:
        english = f" ({story.english_name})" if story.english_name else ""
        print(f"{story.size:>8,}  {story.name}{english}", file=sys.stderr)
        if 2 * story.size > len(clustering.labels):
            for thread in story.threads:
                print(f"{thread.size:>16,}  {thread.name}", file=sys.stderr)
