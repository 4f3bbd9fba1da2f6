"""`spacy-msa normalize`: add each post's normalised text."""

import argparse
import sys
from dataclasses import fields
from functools import partial

from spacy_msa.cli.annotating import annotate_posts
from spacy_msa.cli.input_options import add_input_options, posts_from
from spacy_msa.cli.output_options import add_output_options, output_from
from spacy_msa.cli.process_options import add_processes_option, map_posts
from spacy_msa.cli.redact_options import add_redact_options, check_redact_options, redacted
from spacy_msa.cli.scheduler_options import add_scheduler_option
from spacy_msa.cli.text_options import add_text_options, normalizer_from
from spacy_msa.normalization.settings import Settings
from spacy_msa.posts.post import Post
from spacy_msa.reading.normalizer import Normalizer

STEPS = [step for step in fields(Settings) if isinstance(step.default, str | bool)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add_output_options(parser)
    add_processes_option(parser)
    add_scheduler_option(parser)
    add_redact_options(parser)
    add_text_options(parser)
    add = parser.add_argument_group("steps").add_argument
    for step in STEPS:
        flag, help = step.name.replace("_", "-"), step.metadata["help"]
        if choices := step.metadata.get("choices"):
            help = f"{help}; default: {step.default}"
            add(f"--{flag}", choices=choices, help=help)
        elif step.default:
            add(f"--no-{flag}", dest=step.name, action="store_false", help=f"do not {help}")
        else:
            add(f"--{flag}", action="store_true", help=help)
    add(
        "--protect",
        action="append",
        metavar="WORD",
        help="leave this word, tag or mention as it is; can be repeated",
    )


def run(args: argparse.Namespace) -> None:
    check_redact_options(args)
    steps = {step.name: value for step in STEPS if (value := getattr(args, step.name)) is not None}
    if args.redact:
        steps.setdefault("mentions", "keep")  # They are pseudonyms by then.
    normalizer = normalizer_from(args, **steps, protect=args.protect) or Normalizer()
    if args.redact:
        count = _write_redacted(args, normalizer)
    else:
        count = annotate_posts(
            args, partial(_added_fields, normalizer), text_fields=("normalized",)
        )
    print(f"Normalised {count:,} post{'s' * (count != 1)}.", file=sys.stderr)


def _write_redacted(args: argparse.Namespace, normalizer: Normalizer) -> int:
    posts = redacted(args, posts_from(args, times="optional"))
    with output_from(args, text_fields=("normalized",)) as output:
        for post, added in map_posts(args, partial(_added_fields, normalizer), posts):
            row = {name: value for name, value in (post.record or {}).items() if name != "text"}
            output.write_row(row | added)
        return output.count


def _added_fields(normalizer: Normalizer, posts: list[Post]) -> list[dict[str, str]]:
    return [{"normalized": normalizer(post.text, post.language).text} for post in posts]
