"""`spacy-msa search`: the posts that best match a query, or each row of a file of queries."""

import argparse
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import tee
from typing import Any

from spacy_msa.cli.encoder_options import add_encoder_option, encoder_from
from spacy_msa.cli.input_options import (
    add_input_options,
    add_reading_options,
    other_posts_from,
    posts_from,
)
from spacy_msa.cli.output_options import add_output_options, output_from
from spacy_msa.cli.paths import ReadPath, WritePath
from spacy_msa.cli.text_options import add_text_options, normalizer_from
from spacy_msa.errors import InputError, SettingError
from spacy_msa.posts.options import Times
from spacy_msa.posts.post import Post
from spacy_msa.posts.rows import row_of
from spacy_msa.reports.columns import record_columns
from spacy_msa.search.hits import Hit
from spacy_msa.search.index import PostIndex


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ask = parser.add_mutually_exclusive_group().add_argument
    ask("--query", metavar="TEXT", help='a few words or a post; a "quoted phrase" must appear')
    ask(
        "--queries",
        metavar="FILE",
        type=ReadPath,
        help="match each row of this file, and write its columns too, as query_NAME",
    )
    add = parser.add_argument
    add("-k", "--top", type=int, metavar="N", help="hits a query; default: 10, or 3 with --queries")
    add(
        "--threshold",
        type=float,
        help="the least score; default: 0.3, or for a post, likely matches",
    )
    add("--keep-copies", action="store_true", help="give each copy of a post its own hit")
    add("--save", metavar="FILE", type=WritePath, help="save the index, for --index")
    add("--index", metavar="FILE", type=ReadPath, help="search a saved index, and any FILE too")
    add = parser.add_argument_group("filters").add_argument
    add(
        "--since", metavar="TIME", help="from this time on, such as 2024-01-31 or 2024-01-31T09:30Z"
    )
    add("--until", metavar="TIME", help="before this time")
    add("--author", action="append", metavar="NAME", help="by this author; can be repeated")
    add("--only-language", action="append", metavar="CODE", help="in this language; likewise")
    add_output_options(parser)
    add_input_options(parser, required=False, joins_texts=True)
    add_reading_options(parser, "queries")
    add_text_options(parser)
    add_encoder_option(parser)


def run(args: argparse.Namespace) -> None:
    if args.query is None and not (args.queries or args.save):
        raise SettingError("Say what to look for, with --query TEXT or --queries FILE.")
    if args.query is not None and not args.query.strip():
        raise InputError("The query is empty. Pass a few words, or a post.")
    index = _index(args)
    if args.save:
        index.save(args.save)
        print(f"Saved an index of {len(index):,} posts to {args.save}.", file=sys.stderr)
    options = {name: getattr(args, name) for name in ("threshold", "since", "until", "author")}
    options |= {"language": args.only_language, "fold_copies": not args.keep_copies}
    if args.query is not None:
        _show(args, index.search(args.query, 10 if args.top is None else args.top, **options))
    elif args.queries:
        queries, asked = tee(other_posts_from(args, "queries"))
        found = index.search_many(asked, 3 if args.top is None else args.top, **options)
        _match(args, zip(queries, found, strict=True))


def _index(args: argparse.Namespace) -> PostIndex:
    encoder, normalizer = encoder_from(args), normalizer_from(args)
    if not (args.files or args.index):
        raise SettingError("Name a file of posts to search, or a saved index with --index FILE.")
    if args.index and normalizer:
        raise SettingError(
            "A saved index keeps the --language and --replacements that it was made with. "
            "Leave them out, or index the posts again."
        )
    if args.index:
        index = PostIndex.load(args.index, encoder=encoder)
    else:
        index = PostIndex(encoder=encoder, normalizer=normalizer)
    if args.files:
        times: Times = "optional" if args.since or args.until or args.save else "ignored"
        args.text_column, *others = args.text_column or [None]
        posts = posts_from(args, start=len(index), times=times)
        index.add_many(_with_columns(list(posts), others) if others else posts)
    return index


def _with_columns(posts: list[Post], names: list[str]) -> list[Post]:
    """Each further column is another line of the text."""
    rows = zip(posts, *record_columns(posts, names).values(), strict=True)
    return [replace(post, text="\n".join(filter(None, [post.text, *more]))) for post, *more in rows]


def _show(args: argparse.Namespace, hits: list[Hit]) -> None:
    if args.output or not sys.stdout.isatty():
        with output_from(args, text_fields=("score", "text")) as output:
            for hit in hits:
                output.write(hit.post, **_fields(hit))
    else:
        for hit in hits:
            text = "".join(c if c.isprintable() else " " for c in hit.post.text)
            copies = f"; {hit.copies:,} more like it" * bool(hit.copies)
            chance = f"; {hit.chance:.0%} likely to say the same" if hit.chance else ""
            print(f"{hit.score:.2f}  {text}\n      {hit.reason}{chance}{copies}")
    nothing = "No post matches. Try other words, fewer filters, or a lower --threshold."
    print(f"Hits: {len(hits):,}." if hits else nothing, file=sys.stderr)


def _match(args: argparse.Namespace, results: Iterable[tuple[Post, list[Hit]]]) -> None:
    """A query that matches nothing still gets a row, so that none is lost."""
    count = unmatched = 0
    with output_from(args, text_fields=("query_text", "score", "text")) as output:
        for query, hits in results:
            asked = {f"query_{name}": value for name, value in row_of(query, {}).items()}
            for rank, hit in enumerate(hits, 1):
                row = row_of(hit.post, asked | {"rank": rank} | _fields(hit))
                output.write_row(asked | row, hit.post)
            if not hits:
                output.write_row(asked | {"reason": "no match"})
            count, unmatched = count + 1, unmatched + (not hits)
    print(f"Queries: {count:,}. With no match: {unmatched:,}.", file=sys.stderr)


def _fields(hit: Hit) -> dict[str, Any]:
    return {"score": hit.score, "copies": hit.copies, "reason": hit.reason, "chance": hit.chance}
