"""`spacy-msa cluster`."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any

from spacy_msa.arrays.batching import batched
from spacy_msa.cli.encoder_options import add_encoder_option, encoder_from
from spacy_msa.cli.input_options import add_input_options, is_live, posts_from
from spacy_msa.cli.output_options import add_output_options, output_from
from spacy_msa.cli.paths import ReadPath, WritePath
from spacy_msa.cli.report_options import add_report_options, check_report_options, describe_report
from spacy_msa.cli.space_options import add_space_option
from spacy_msa.cli.text_options import add_text_options, normalizer_from
from spacy_msa.clustering.model import ASSIGNED_AT_ONCE, Clustering
from spacy_msa.clustering.pipeline import KINDS, cluster
from spacy_msa.clustering.summary import assigned_rows, values_of
from spacy_msa.errors import SettingError
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.post import Post
from spacy_msa.posts.writing import open_output
from spacy_msa.reports.columns import record_columns

SETTINGS = ("by", "resolution", "clusters", "min_size", "split_above", "ignore_terms", "spaces")
WRITTEN = ("save", "save_labels", "report", "summary", "breakdown")
NOT_WITH_ASSIGN = (*SETTINGS, *WRITTEN, "language", "replacements")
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
    add("--summary", metavar="FILE", type=WritePath, help="a table with each cluster's counts")
    add(
        "--breakdown",
        action="append",
        metavar="COLUMN",
        help="in the summary or the workbook, count posts by a column or by day; repeatable",
    )
    add("--save-labels", metavar="FILE", type=WritePath, help="a table to edit, for `tag --labels`")
    add("--save", metavar="FILE", type=WritePath, help="the clustering, for --assign")
    parser.add_argument(
        "--assign",
        metavar="FILE",
        type=ReadPath,
        help="put the posts into the stories or themes of a saved clustering",
    )
    add_text_options(parser)
    add_output_options(parser)
    add_input_options(parser)


def run(args: argparse.Namespace) -> None:
    _check(args)
    with output_from(args, text_fields=("cluster", "cluster_name", "text")) as output:
        clustering, sizes = _assign(args, output) if args.assign else _cluster(args, output)
    print(
        f"Posts: {sizes.total():,}. {PLURALS[clustering.by].title()}: {len({*sizes} - {-1}):,}. "
        f"In no {clustering.by}: {sizes[-1]:,}.",
        file=sys.stderr,
    )


def _check(args: argparse.Namespace) -> None:
    check_report_options(args)
    if args.assign and any(getattr(args, name) is not None for name in NOT_WITH_ASSIGN):
        raise SettingError(
            "--assign uses the saved clustering as it is. Leave out --report, --summary, --save, "
            "--save-labels and the options that shape clusters or read words, or cluster the posts "
            "afresh."
        )
    if args.breakdown and not (args.summary or str(args.output).lower().endswith(".xlsx")):
        raise SettingError(
            "--breakdown needs a table to go in. Add --summary FILE or -o FILE.xlsx."
        )


def _cluster(args: argparse.Namespace, output: Output) -> tuple[Clustering, Counter[int]]:
    settings = {name: value for name in SETTINGS if (value := getattr(args, name)) is not None}
    settings |= {"encoder": encoder_from(args), "normalizer": normalizer_from(args)}
    posts = list(posts_from(args, times="optional"))
    record_columns(posts, args.report_columns)  # Refuse wrong names before the long work.
    for name in args.breakdown or ():
        values_of(posts, name)
    clustering = cluster(posts, **settings)
    if args.save:
        clustering.save(args.save)
    if args.report:
        clustering.write_report(args.report, columns=args.report_columns)
    _write(output, posts, clustering.labels, clustering)
    rows = clustering.summary(breakdown=args.breakdown or ())
    output.add_sheet(PLURALS[clustering.by], rows)
    if args.summary:
        _write_summary(args.summary, rows)
    if args.save_labels:
        clustering.write_labels(args.save_labels)
    for story in clustering.clusters[: LISTED[clustering.by]]:
        english = f" ({story.english_name})" if story.english_name else ""
        print(f"{story.size:>8,}  {story.name}{english}", file=sys.stderr)
    if args.report:
        describe_report(args, posts)
    return clustering, Counter(clustering.labels)


def _assign(args: argparse.Namespace, output: Output) -> tuple[Clustering, Counter[int]]:
    clustering = Clustering.load(args.assign, encoder=encoder_from(args))
    posts, sizes = posts_from(args, times="optional"), Counter[int]()
    for batch in batched(posts, 1 if is_live(args) else ASSIGNED_AT_ONCE):
        sizes.update(assigned := clustering.assign(batch))
        _write(output, batch, assigned, clustering)
    output.add_sheet(PLURALS[clustering.by], assigned_rows(clustering.clusters, sizes))
    return clustering, sizes


def _write(
    output: Output, posts: Sequence[Post], labels: Sequence[int], clustering: Clustering
) -> None:
    names = [*(story.name for story in clustering.clusters), None]
    for post, label in zip(posts, labels, strict=True):
        output.write(post, cluster=label, cluster_name=names[label])


def _write_summary(path: str, rows: Sequence[dict[str, Any]]) -> None:
    with open_output(path) as table:
        for row in rows:
            table.write_row(row)
