"""`spacy-msa track`: give each post its story as it arrives."""

import argparse
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice, repeat

from spacy_msa.cli.input_options import add_input_options, is_live, posts_from
from spacy_msa.cli.output_options import add_output_options, output_from
from spacy_msa.cli.stream_options import add_stream_options, run_stream, stream_job_from, times_for
from spacy_msa.cli.text_options import add_text_options
from spacy_msa.dedup.novelty import NEW
from spacy_msa.errors import InputError, SettingError
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.post import Post
from spacy_msa.tracking.tracker import READ_AHEAD, Placement, StoryTracker, annotations

MAIN_STORIES = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add_output_options(parser)
    add = parser.add_argument_group("what is new").add_argument
    add("--new-only", action="store_true", help="write only first posts and developments")
    add(
        "--threshold",
        type=float,
        metavar="SCORE",
        help=f"the least novelty that --new-only writes; default: {NEW}",
    )
    add(
        "--summary-every",
        type=float,
        default=30,
        metavar="SECONDS",
        help="show the main and growing stories on standard error; 0 for never; default: 30",
    )
    add_text_options(parser)
    add_stream_options(parser)


def run(args: argparse.Namespace) -> None:
    _check(args)
    with ExitStack() as stack:
        tracker = stream_job_from(args, stack, StoryTracker)
        posts = posts_from(args, start=tracker.position, times=times_for(args, tracker))
        fields = ("text", "story", "new_words") if args.new_only else ("text", "story")
        output = stack.enter_context(output_from(args, append=bool(args.state), text_fields=fields))
        job = _Run(args, tracker, output)
        with job.summarising():
            run_stream(
                args,
                tracker,
                _pending(tracker, posts, 1 if is_live(args) else READ_AHEAD),
                job.handle,
                [output],
            )
    job.summarise()


def _pending(
    tracker: StoryTracker, posts: Iterator[Post], ahead: int
) -> Iterator[Iterator[Placement]]:
    """For each post, an iterator whose next step places it. So no state knows an unwritten post."""
    while True:
        some: list[Post] = []
        try:
            some.extend(islice(posts, ahead))
        except InputError:  # The posts before a bad record are still written.
            yield from repeat(tracker.add_many(some), len(some))
            raise
        if not some:
            return
        yield from repeat(tracker.add_many(some), len(some))


class _Run:
    """Writes each post with its placement, and a summary from time to time."""

    def __init__(self, args: argparse.Namespace, tracker: StoryTracker, output: Output) -> None:
        self._tracker, self._output = tracker, output
        self._threshold = NEW if args.threshold is None else args.threshold
        self._is_selective, self._interval = args.new_only, args.summary_every
        self._read = self._first = self._developments = 0

    def handle(self, placements: Iterator[Placement]) -> None:
        placed = next(placements)
        is_new = placed.novelty >= self._threshold
        self._read += 1
        self._first += placed.is_first
        self._developments += is_new and not placed.is_first
        if is_new or not self._is_selective:
            self._output.write(placed.post, **annotations(placed))

    @contextmanager
    def summarising(self) -> Iterator[None]:
        """A thread keeps the time, so that a summary does not wait for the next post."""
        ended = threading.Event()

        def at_intervals() -> None:
            shown = 0
            while self._interval and not ended.wait(self._interval):
                if shown < (shown := self._read):
                    self.summarise()

        timer = threading.Thread(target=at_intervals, daemon=True)
        timer.start()
        try:
            yield
        finally:
            ended.set()
            timer.join()

    def summarise(self) -> None:
        lines = [
            f"Read {self._read:,} posts: {self._first:,} began a story, "
            f"{self._developments:,} added to one."
        ]
        if self._interval and (trends := self._tracker.largest(MAIN_STORIES)):
            lines.append("Largest of late:")
            for each in trends:
                others = f" and {len(each.others)} more" if each.others else ""
                size = each.recent + each.before
                lines.append(f"  story {each.story}{others}: {each.name} ({size:,} posts)")
                lines += [f"    {thread}" for thread in each.threads]
        if self._interval and (trends := self._tracker.growing()):
            lines += ["Growing fastest:"] + [
                f"  story {each.story}: {each.name} ({each.recent} posts, up from {each.before})"
                for each in trends
            ]
        print("\n".join(lines), file=sys.stderr)


def _check(args: argparse.Namespace) -> None:
    if args.threshold is not None and not args.new_only:
        raise SettingError("--threshold is for --new-only. Add that, or leave it out.")
    if not 0 <= (args.threshold or 0) <= 1:
        raise SettingError(f"--threshold is {args.threshold}. Give a number from 0 to 1.")
    if not 0 <= args.summary_every < 1e9:
        raise SettingError(f"--summary-every is {args.summary_every}. Give 0 or more seconds.")
