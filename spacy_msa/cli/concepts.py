"""`spacy-msa concepts TEXT`"""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from spacy_msa.cli.space_options import add_parameter_options, add_space_options, parameters_from
from spacy_msa.concepts.settings import open_spaces
from spacy_msa.errors import InputError
from spacy_msa.limits import MAX_RECORD_BYTES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="the text, or - for standard input")
    add_space_options(parser)
    parser.add_argument(
        "--limit",
        type=int,
        default=15,
        metavar="N",
        help="concepts per space (default: 15; 0: all)",
    )
    parser.add_argument("--no-normalize", action="store_true", help="take the words as they are")
    parser.add_argument("--json", action="store_true", help="write a JSON line for each concept")
    add_parameter_options(parser, "These override each space's defaults and --settings.")


def run(args: Namespace) -> None:
    spaces = open_spaces(
        args.spaces or ["wordnet"], settings=args.settings, **parameters_from(args)
    )
    text = sys.stdin.read(MAX_RECORD_BYTES) if args.text == "-" else args.text
    if not text.strip():
        raise InputError("The text is empty. Pass some words, in quotes.")
    for space, parameters in spaces:
        concepts = space.concepts(
            text, limit=args.limit or None, normalize=not args.no_normalize, **asdict(parameters)
        )
        if not concepts:
            print(f"No concept in {space.name} matches the text's words.", file=sys.stderr)
        elif len(spaces) > 1 and not args.json:
            print(f"{space.name}:")
        for concept in concepts:
            origin = f"implicit, via {concept.via}" if concept.implicit else "explicit"
            line = f"{concept.weight:8.2f}  {concept.title:<40}  {origin}"
            print(json.dumps(asdict(concept)) if args.json else line)
