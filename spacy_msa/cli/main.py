"""Find the command, run it, and turn a user's mistake into one message."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from spacy_msa import __version__
from spacy_msa.errors import SpacyMsaError

# Each is a module here with `add_arguments(parser)` and `run(args)`. Only the one asked for is
# imported, which keeps start-up short.
COMMANDS = {
    "dedup": "Drop the posts that repeat another.",
    "cluster": "Group posts into named stories.",
    "normalize": "Add each post's normalised text.",
    "concepts": "Show what a text is about.",
    "compare": "Score two texts with every measure, and say why.",
    "evaluate": "Score measures, clustering or the normaliser against labelled data.",
    "build": "Build a concept space from Wikipedia or your own articles.",
    "tune": "Find a concept space's best parameters on rated pairs.",
    "fit": "Fit the hybrid measure on rated pairs.",
    "info": "Show versions, the spaces found and whether the extras work.",
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="spacy-msa",
        description="Normalise, compare, deduplicate and cluster social-media posts.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name in argv[:1]:
            module = import_module(f"spacy_msa.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv or ["--help"])


def main(argv: Sequence[str] | None = None) -> int:
    # The word caches are large and free of cycles, so frequent collections only walk them in vain.
    gc.set_threshold(100_000, 50, 100)
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (SpacyMsaError, OSError) as error:
        print(f"spacy-msa: error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
