"""The options and the loop of every command that can follow a stream, stop and resume."""

import argparse
from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext
from datetime import timedelta
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from spacy_msa.cli.input_options import is_live
from spacy_msa.cli.paths import WritePath
from spacy_msa.cli.text_options import normalizer_from
from spacy_msa.errors import SettingError
from spacy_msa.io.signals import HeldSignals
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.options import Times
from spacy_msa.posts.outputs import Output
from spacy_msa.streams.window import Size, parse_size


class StreamJob(Protocol):
    def __init__(self, **settings: Any) -> None: ...
    @property
    def window(self) -> Size: ...
    def save(self, path: PathLike) -> None: ...
    @classmethod
    def load(cls, path: PathLike, **settings: Any) -> Self: ...


T = TypeVar("T")
Job = TypeVar("Job", bound=StreamJob)


def add_stream_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("streams").add_argument
    add("--window", metavar="SIZE", help="look back so many posts, or a time such as 30m, 6h or 2d")
    add(
        "--state",
        type=WritePath,
        metavar="PATH",
        help="resume from and save to PATH; appends output",
    )
    add("--save-every", type=float, default=5, metavar="SECONDS", help="with --state; default: 5")


def stream_job_from(args: argparse.Namespace, stack: ExitStack, kind: type[Job], **own: Any) -> Job:
    """A new job, or the saved one, which `stack` then holds locked.

    It gets the window, the text options and its `own` settings. Those that are None stay as saved.
    """
    if not 0 < args.save_every < 1e9:
        raise SettingError(f"--save-every is {args.save_every}. Give a positive number of seconds.")
    given = own | {
        "window": None if args.window is None else parse_size(args.window),
        "normalizer": normalizer_from(args) if args.replacements else None,
        "language": args.language,
    }
    settings = {name: value for name, value in given.items() if value is not None}
    if args.state:
        from spacy_msa.streams.checkpoints import exclusive

        stack.enter_context(exclusive(Path(args.state)))
        if Path(args.state).exists():
            return kind.load(args.state, **settings)
    return kind(**settings)


def times_for(args: argparse.Namespace, job: StreamJob) -> Times:
    """A state keeps the times that there are, since a later run may ask for a window by time."""
    if isinstance(job.window, timedelta):
        return "required"
    return "optional" if args.state else "ignored"


def run_stream(
    args: argparse.Namespace,
    job: StreamJob,
    items: Iterable[T],
    handle: Callable[[T], None],
    outputs: Iterable[object],
) -> None:
    """Handle each item. With `--state`, flush the outputs and save the job between two items."""
    if not args.state:
        # A feed's post that is decided is also written, unless that means waiting for a pipe.
        hold = HeldSignals() if args.output and is_live(args) else nullcontext()
        for item in items:
            with hold:
                handle(item)
        return
    from spacy_msa.streams.checkpoints import Checkpoints

    files = [output for output in outputs if isinstance(output, Output)]

    def save() -> None:
        for file in files:
            file.flush()
        job.save(args.state)

    Checkpoints(save, args.save_every).run(items, handle)
