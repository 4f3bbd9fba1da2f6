"""Find the command, run it, and turn a user's mistake into one message."""

import argparse
import errno
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from spacy_msa import __version__
from spacy_msa.cli.console import escaping_controls, flush_or_discard, prepare_streams
from spacy_msa.cli.overwriting import check_paths
from spacy_msa.errors import SpacyMsaError
from spacy_msa.io.signals import exiting_on_signals
from spacy_msa.io.storage import NO_ROOM, STANDARD_OUTPUT

# Each is a module here with `add_arguments(parser)` and `run(args)`. Only the one asked for is
# imported, which keeps start-up short.
COMMANDS = {
    "dedup": "Drop the posts that repeat another.",
    "search": "Find the posts that match a query, by words and by meaning.",
    "tag": "Sort posts into your own categories.",
    "cluster": "Group posts into named stories or themes.",
    "track": "Follow stories in a stream, and see what is new.",
    "normalize": "Add each post's normalised text.",
    "concepts": "Show what a text is about.",
    "compare": "Score two texts with every measure, and say why.",
    "evaluate": "Score measures, clustering or the normaliser against labelled data.",
    "build": "Build a concept space from Wikipedia or your own articles.",
    "tune": "Find a concept space's best parameters on rated pairs.",
    "fit": "Fit the hybrid measure on rated pairs, or vectors on your posts.",
    "info": "Show versions, the spaces found and whether the extras work.",
}

_LAST_GROUPS = ("wording", "other ", "reading", "MSA's parameters")
_CLOSED = "Standard output is closed. Send it to a file, or pass -o FILE."
_WINDOWS_PIPE = (errno.EINVAL, STANDARD_OUTPUT)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="spacy-msa",
        description="Clean, deduplicate, search, tag and follow social-media posts.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name in argv[:1]:
            module = import_module(f"spacy_msa.cli.{name}")
            module.add_arguments(command)
            _everyday_first(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def _everyday_first(command: argparse.ArgumentParser) -> None:
    """A short usage line, and last the options that few people need."""

    def lateness(group: Any) -> int:
        titles = enumerate(_LAST_GROUPS, 1)
        return next((place for place, title in titles if str(group.title).startswith(title)), 0)

    command._action_groups.sort(key=lateness)
    if not command.usage:
        formatter = argparse.HelpFormatter("")
        needed = [each for each in command._actions if each.required or not each.option_strings]
        formatter.add_usage(None, needed, [], prefix="")
        command.usage = f"%(prog)s [options] {' '.join(formatter.format_help().split())}"


def main(argv: Sequence[str] | None = None) -> int:
    # The word caches are large and free of cycles, so frequent collections only walk them in vain.
    gc.set_threshold(100_000, 50, 100)
    argv = (sys.argv[1:] if argv is None else argv) or ["--help"]
    prepare_streams()
    try:
        with exiting_on_signals():
            args = parse(argv)
            with escaping_controls():
                return _run(argv[0], args)
    except KeyboardInterrupt:
        return 130
    finally:
        flush_or_discard()


def _run(command: str, args: argparse.Namespace) -> int:
    try:
        check_paths(command, args)
        args.run(args)
        sys.stdout.flush()
    except (SpacyMsaError, OSError) as error:
        if _is_closed_pipe(error):
            return 141  # The reader, such as `head`, has had enough.
        print(f"spacy-msa: error: {_message(error)}", file=sys.stderr)
        return 1
    return 0


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument."""
    is_invalid = isinstance(error, OSError) and (error.errno, error.filename) == _WINDOWS_PIPE
    return is_invalid or isinstance(error, BrokenPipeError)


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno == errno.EBADF:
        return _CLOSED
    if isinstance(error, OSError) and error.errno in NO_ROOM and error.filename:
        return f"Cannot write {error.filename}: {error.strerror}. Make room, or write elsewhere."
    return str(error)
