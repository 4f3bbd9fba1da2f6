"""`spacy-msa concepts`: what one text is about, or each post of some files."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain, islice, zip_longest
from os.path import isdir, isfile
from pathlib import Path

from spacy_msa.cli.concept_counts import Counts, Grouping
from spacy_msa.cli.encoder_options import add_encoder_option, encoder_from
from spacy_msa.cli.feeds import until_stopped
from spacy_msa.cli.input_options import add_input_options, is_live, posts_from
from spacy_msa.cli.output_options import add_output_options, output_from
from spacy_msa.cli.paths import WritePath
from spacy_msa.cli.process_options import add_processes_option, map_posts
from spacy_msa.cli.space_options import add_parameter_options, add_space_options, parameters_from
from spacy_msa.cli.text_options import add_text_options, normalizer_from
from spacy_msa.concepts.concept import Concept
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.concepts.names.regions import commonest_region
from spacy_msa.errors import InputError, SettingError
from spacy_msa.io.files import find_files
from spacy_msa.io.storage import replacing
from spacy_msa.limits import MAX_RECORD_BYTES
from spacy_msa.normalization.settings import Settings
from spacy_msa.posts.periods import PERIODS
from spacy_msa.posts.post import Post
from spacy_msa.posts.writing import open_output
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors.encoder import Embedder

TEXT_LIMIT, POST_LIMIT, MOST_COLUMNS = 15, 3, 1000
COMMONEST_SHOWN, NAMES_SHOWN = 15, 6
HEADINGS = {"person": "People", "organization": "Organisations", "place": "Places"}
AUTO, REGION_POSTS = "auto", 50_000

# A path, one word with an ending of any kind, or a few words with the ending of a file of posts.
_FILE_NAME = re.compile(
    r"(?:[./~]|\w:)\S*[/\\]\S*|\S*[^\s.]{2}\.[a-z]\w{0,7}|\S*\*\.\w+"
    r"|(?:[^\s:]+ ){1,4}[^\s:]+\.(?:[ct]sv|jsonl?|ndjson|xlsx?|parquet|txt|gz|bz2|xz|zst|zip)",
    re.IGNORECASE,
).fullmatch


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] TEXT\n       %(prog)s [options] FILE [FILE ...]"
    parser.epilog = "A lone - is one text on standard input. With -o or --format, it is posts."
    add_input_options(parser)
    add = parser.add_argument
    add("--text", action="store_true", help="the argument is a text, though it looks like a file")
    add(
        "--limit",
        type=int,
        metavar="N",
        help=f"concepts per space; default: {TEXT_LIMIT} for a text (0: all), {POST_LIMIT} a post",
    )
    add("--raw", action="store_true", default=None, help="give MSA's own ranking")
    add("--no-raw", dest="raw", action="store_false", help="do not, even with parameters")
    add("--json", action="store_true", help="write a JSON line for each concept of a text")
    add_output_options(parser)
    add("--summary", metavar="FILE", type=WritePath, help="write each concept's count of posts")
    add("--names", metavar="FILE", type=WritePath, help="write each name's count of posts")
    add("--geojson", metavar="FILE", type=WritePath, help="write the places, for a map")
    add("--by", metavar="COLUMN", help=f"count by a column, or by {', '.join(PERIODS)} (UTC)")
    add(
        "--region",
        action="append",
        metavar="PLACE",
        help="where the posts are about, to settle towns that share a name; repeatable; or auto",
    )
    add_space_options(parser, "the bundled two")
    add("--no-normalize", action="store_true", help="take the words as they are")
    add_encoder_option(parser)
    add_processes_option(parser)
    add_text_options(parser)
    add_parameter_options(parser, "These imply --raw, and override the defaults and --settings.")


def run(args: Namespace) -> None:
    finder = ConceptFinder.open(
        args.spaces,
        embedder=Embedder(encoder_from(args)),
        raw=args.raw,
        settings=args.settings,
        **parameters_from(args),
    )
    reader = Reader(normalizer_from(args, **(Settings.all_off() if args.no_normalize else {})))
    is_text = _is_text(args)
    if args.region:
        finder = replace(finder, region=_region(args, finder, reader, is_text))
    (_show_text if is_text else _write_posts)(args, finder, reader)


def _is_text(args: Namespace) -> bool:
    """Whatever may be a mistyped file name is refused, and not analysed as words."""
    name, *others = args.files
    wants_counts = args.summary or args.names or args.geojson or args.by
    wants_posts = others or args.output or wants_counts or args.format or args.text_column
    if args.text and wants_posts:
        raise SettingError("--text takes one text, in quotes, and none of the options for files.")
    if args.text or not (wants_posts or _may_be_file(name)):
        return True
    try:
        find_files(args.files)
    except InputError as error:
        remedy = "Give a text alone, in quotes." if wants_posts else "If it is a text, add --text."
        raise InputError(f"{error} {remedy}") from None
    return False


def _may_be_file(name: str) -> bool:
    """Unlike Path's methods, these do not fail on a text that is too long to be a path."""
    if len(name) > 4096:
        return False
    is_in_folder = "/" in name and " " not in name and isdir(Path(name).parent)  # noqa: PTH112
    return isfile(name) or is_in_folder or bool(_FILE_NAME(name))  # noqa: PTH113


def _show_text(args: Namespace, finder: ConceptFinder, reader: Reader) -> None:
    text = sys.stdin.read(MAX_RECORD_BYTES) if args.files == ["-"] else str(args.files[0])
    if not text.strip():
        raise InputError("The text is empty. Pass some words, in quotes.")
    batch = reader.batch([text])
    (language,) = batch.languages
    (found,) = finder.find(batch, TEXT_LIMIT if args.limit is None else args.limit or None)
    for spaces in finder.rankings:
        concepts, label = [c for c in found if c.space in spaces], " or ".join(spaces)
        if not concepts:
            hint = f" It was read as {language!r}: --language en reads it as English."
            hint *= language != "en"
            print(f"No concept in {label} matches the text's words.{hint}", file=sys.stderr)
        elif len(finder.rankings) > 1 and not args.json:
            print(f"{' and '.join(spaces)}:")
        for concept in concepts:
            origin = (
                f"implicit, via {concept.via}" if concept.implicit else ", ".join(concept.words)
            )
            line = f"{concept.weight:8.2f}  {concept.title:<40}  {origin or 'explicit'}"
            if concept.kind != "topic" and not concept.implicit:
                line += f"  [{'unknown ' * (concept.id < 0)}{concept.kind}]"
            print(json.dumps(concept) if args.json else line)


def _write_posts(args: Namespace, finder: ConceptFinder, reader: Reader) -> None:
    limit = POST_LIMIT if args.limit is None else args.limit
    if not 1 <= limit <= MOST_COLUMNS:
        raise SettingError(f"--limit is a number of columns here. Use 1 to {MOST_COLUMNS:,}.")
    if (args.names or args.geojson) and (finder.raw or not finder.with_names):
        raise SettingError("--names and --geojson need a space with names, and not --raw.")
    is_prefixed = len(finder.rankings) > 1
    columns = [
        (spaces, [f"{spaces[0]}_" * is_prefixed + f"concept_{n + 1}" for n in range(limit)])
        for spaces in finder.rankings
    ]
    counts, names, group_of = Counts("concept", args.by), Counts("name", args.by), Grouping(args.by)
    posts = posts_from(args, times="optional" if args.by in PERIODS else "ignored")
    found = map_posts(args, partial(_find, finder, reader, limit if finder.raw else None), posts)
    with ExitStack() as stack:
        summary, of_names = (
            path and stack.enter_context(open_output(path, is_live=is_live(args)))
            for path in (args.summary, args.names)
        )
        draft = args.geojson and stack.enter_context(replacing(args.geojson))
        fields = [column for _, each in columns for column in each]
        output = stack.enter_context(output_from(args, text_fields=fields))
        for post, concepts in stack.enter_context(until_stopped(args, found)):
            shown = [[c for c in concepts if c.space in spaces][:limit] for spaces, _ in columns]
            output.write(post, **_cells(shown, [each for _, each in columns]))
            counts.add(chain(*shown), group := group_of(post))
            names.add((c for c in concepts if c.kind != "topic" and not finder.raw), group)
        group_of.check()
        for sheet, file, rows in (
            ("concepts", summary, counts.rows()),
            ("names", of_names, names.rows()),
        ):
            if rows or sheet == "concepts":
                output.add_sheet(sheet, rows)
            for row in rows if file else ():
                file.write_row(row)
        if draft:
            draft.write_text(json.dumps(names.geojson(), ensure_ascii=False) + "\n", "utf-8")
    _print_counts(counts, names)


def _print_counts(counts: Counts, names: Counts) -> None:
    print(f"Found concepts in {counts.matched:,} of {counts.posts:,} posts.", file=sys.stderr)
    for row in counts.totals()[:COMMONEST_SHOWN]:
        print(f"{row['posts']:8,}  {row['concept']:<40}  {row['words']}".rstrip(), file=sys.stderr)
    rows = names.totals()
    for kind, heading in HEADINGS.items():
        commonest = [f"{row['name']} ({row['posts']:,})" for row in rows if row["kind"] == kind]
        if commonest:
            print(f"{heading}: {'; '.join(commonest[:NAMES_SHOWN])}", file=sys.stderr)


def _region(args: Namespace, finder: ConceptFinder, reader: Reader, is_text: bool) -> list[str]:
    if args.region != [AUTO]:
        return args.region
    if is_text or is_live(args) or not finder.with_names:
        raise SettingError(
            "--region auto needs files, which it reads twice, and a space with names. Give the "
            "place instead: --region Colorado."
        )
    posts = islice(posts_from(args, times="ignored"), REGION_POSTS)
    region = commonest_region(reader.batches(posts), finder.with_names)
    print(f"Region: {'; '.join(region) or 'none stands out'}.", file=sys.stderr)
    return region


def _find(
    finder: ConceptFinder, reader: Reader, limit: int | None, posts: list[Post]
) -> list[list[Concept]]:
    return finder.find(reader.batch(posts), limit, related=False)


def _cells(rankings: list[list[Concept]], columns: list[list[str]]) -> dict[str, str | None]:
    cells: dict[str, str | None] = {}
    for concepts, names in zip(rankings, columns, strict=True):
        for name, concept in zip_longest(names, concepts):
            cells[name] = concept.title if concept else None
            cells[f"{name}_words"] = ", ".join(concept.words) if concept else None
    return cells
