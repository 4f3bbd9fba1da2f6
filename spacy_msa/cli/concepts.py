"""`spacy-msa concepts`: what one text is about, or each post of some files."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial
from os.path import isdir, isfile
from pathlib import Path
from typing import Any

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
from spacy_msa.errors import InputError, SettingError
from spacy_msa.io.files import find_files
from spacy_msa.limits import MAX_RECORD_BYTES
from spacy_msa.normalization.settings import Settings
from spacy_msa.posts.post import Post
from spacy_msa.posts.writing import open_output
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors.encoder import Embedder

TEXT_LIMIT, POST_LIMIT, MOST_COLUMNS = 15, 3, 1000
COMMONEST_SHOWN = 15
WORDS_SHOWN = 5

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
    add_space_options(parser)
    add("--no-normalize", action="store_true", help="take the words as they are")
    add_encoder_option(parser)
    add_processes_option(parser)
    add_text_options(parser)
    add_parameter_options(parser, "These imply --raw, and override the defaults and --settings.")


def run(args: Namespace) -> None:
    finder = ConceptFinder.open(
        args.spaces or ["wordnet"],
        embedder=Embedder(encoder_from(args)),
        raw=args.raw,
        settings=args.settings,
        **parameters_from(args),
    )
    reader = Reader(normalizer_from(args, **(Settings.all_off() if args.no_normalize else {})))
    (_show_text if _is_text(args) else _write_posts)(args, finder, reader)


def _is_text(args: Namespace) -> bool:
    """Whatever may be a mistyped file name is refused, and not analysed as words."""
    name, *others = args.files
    wants_posts = others or args.output or args.summary or args.format or args.text_column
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
    for space, _ in finder.spaces:
        concepts = [concept for concept in found if concept.space == space.name]
        if not concepts:
            hint = f" It was read as {language!r}: --language en reads it as English."
            hint *= language != "en"
            print(f"No concept in {space.name} matches the text's words.{hint}", file=sys.stderr)
        elif len(finder.spaces) > 1 and not args.json:
            print(f"{space.name}:")
        for concept in concepts:
            origin = (
                f"implicit, via {concept.via}" if concept.implicit else ", ".join(concept.words)
            )
            line = f"{concept.weight:8.2f}  {concept.title:<40}  {origin or 'explicit'}"
            print(json.dumps(concept) if args.json else line)


def _write_posts(args: Namespace, finder: ConceptFinder, reader: Reader) -> None:
    limit = POST_LIMIT if args.limit is None else args.limit
    if not 1 <= limit <= MOST_COLUMNS:
        raise SettingError(f"--limit is a number of columns here. Use 1 to {MOST_COLUMNS:,}.")
    names = [space.name for space, _ in finder.spaces]
    columns = {
        name: [f"{name}_" * (len(names) > 1) + f"concept_{rank + 1}" for rank in range(limit)]
        for name in names
    }
    tally = _Tally()
    posts = posts_from(args, times="ignored")
    found = map_posts(args, partial(_find, finder, reader, limit), posts)
    with ExitStack() as stack:
        opened = args.summary and open_output(args.summary, is_live=is_live(args))
        summary = opened and stack.enter_context(opened)
        fields = [column for each in columns.values() for column in each]
        output = stack.enter_context(output_from(args, text_fields=fields))
        for post, concepts in stack.enter_context(until_stopped(args, found)):
            output.write(post, **_cells(concepts, columns))
            tally.add(concepts)
        output.add_sheet("concepts", rows := tally.rows())
        if summary:
            for row in rows:
                summary.write_row(row)
    print(f"Found concepts in {tally.matched:,} of {tally.posts:,} posts.", file=sys.stderr)
    for row in rows[:COMMONEST_SHOWN]:
        print(f"{row['posts']:8,}  {row['concept']:<40}  {row['words']}".rstrip(), file=sys.stderr)


def _find(
    finder: ConceptFinder, reader: Reader, limit: int, posts: list[Post]
) -> list[list[Concept]]:
    return finder.find(reader.batch(posts), limit)


def _cells(concepts: list[Concept], columns: dict[str, list[str]]) -> dict[str, str | None]:
    cells: dict[str, str | None] = {}
    for space, names in columns.items():
        remaining = (concept for concept in concepts if concept.space == space)
        for name in names:
            concept = next(remaining, None)
            cells[name] = concept.title if concept else None
            cells[f"{name}_words"] = ", ".join(concept.words) if concept else None
    return cells


class _Tally:
    """How many posts have each concept, and with which words."""

    def __init__(self) -> None:
        self.posts = self.matched = 0
        self._posts: Counter[tuple[str, str]] = Counter()
        self._words: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, concepts: list[Concept]) -> None:
        self.posts += 1
        self.matched += bool(concepts)
        for concept in concepts:
            self._posts[concept.title, concept.space] += 1
            self._words[concept.title, concept.space].update(concept.words)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "concept": title,
                "space": space,
                "posts": posts,
                "share": round(posts / self.posts, 4),
                "words": ", ".join(dict(self._words[title, space].most_common(WORDS_SHOWN))),
            }
            for (title, space), posts in self._posts.most_common()
        ]
