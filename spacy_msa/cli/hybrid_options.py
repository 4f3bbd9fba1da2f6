"""The options that say what goes into the hybrid measure."""

from argparse import ArgumentParser, Namespace
from typing import Any


def add_hybrid_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--space", action="append", help="a concept space; repeatable (default: wordnet)")
    add("--neural", action="store_true", help="add MiniLM to the hybrid; needs the neural extra")
    add("--minilm", metavar="DIR", help="the same, with MiniLM from this folder, not the hub")


def hybrid_options(args: Namespace) -> dict[str, Any]:
    return {"spaces": args.space or ["wordnet"], "neural": args.minilm or args.neural}
