"""Let a command finish its work on the posts of a live feed that was stopped."""

import argparse
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

from spacy_msa.cli.input_options import is_live
from spacy_msa.errors import SpacyMsaError
from spacy_msa.io.signals import HeldSignals

T = TypeVar("T")


@contextmanager
def until_stopped(args: argparse.Namespace, items: Iterable[T]) -> Iterator[Iterable[T]]:
    """A signal or a broken record only ends a live feed's items, and is raised after the block.

    It waits for the item in hand. Open the outputs around the block, so that they see the stop.
    """
    if not is_live(args):
        yield items
        return
    stops: list[BaseException] = []

    def so_far() -> Generator[T, None, None]:
        try:
            for item in items:
                with HeldSignals():
                    yield item
        except (KeyboardInterrupt, SystemExit, SpacyMsaError) as stop:
            stops.append(stop)

    with closing(so_far()) as arrived:
        yield arrived
    if stops:
        raise stops[0]
