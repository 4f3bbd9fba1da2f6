"""`spacy-msa compare A B`: every measure's score for one pair, with its reasons."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from spacy_msa.cli.hybrid_options import add_measure_options, hybrid_options, measure_normalizer
from spacy_msa.measures.registry import load_measure
from spacy_msa.reading.reader import Reader

# LSA is left out because it needs a corpus.
MEASURES = ["hybrid", "msa", "esa", "stasis", "tfidf"]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A", help="a text")
    add("b", metavar="B", help="another text")
    add("--measure", action="append", choices=MEASURES, help="repeatable (default: all)")
    add("--json", action="store_true", help="write a JSON line per measure, with every reason")
    add_measure_options(parser)


def run(args: Namespace) -> None:
    hybrid = hybrid_options(args) | {"weights": args.weights}
    concepts = {"spaces": args.spaces, "settings": args.settings}
    options = {"hybrid": hybrid, "msa": concepts, "esa": concepts}
    normalizer = measure_normalizer(args)
    measures = {
        name: load_measure(name, normalizer=normalizer, **options.get(name, {}))
        for name in args.measure or MEASURES
    }
    a, b = Reader(normalizer).read_many([args.a, args.b])  # Once for all the measures.
    explanations = {name: measure.explain(a, b) for name, measure in measures.items()}
    if args.json:
        for name, explanation in explanations.items():
            print(json.dumps({"measure": name, **asdict(explanation)}))
    else:
        print("\n\n".join(f"{name} {explanation}" for name, explanation in explanations.items()))
