"""Spread work over the cores without reading ahead of it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

from spacy_msa.workers import worker_pool

BATCH_CHARACTERS = 1_000_000
_ITEM_CHARACTERS = 500  # What an item costs however short its text is.


class HasText(Protocol):
    @property
    def text(self) -> str: ...


Item = TypeVar("Item", bound=HasText)
Result = TypeVar("Result")


def map_in_order(
    function: Callable[[Item], Result], items: Iterable[Item], processes: int
) -> Iterator[Result]:
    """Like `map`. A small job is done here, since starting processes would take longer."""
    batches = _batches(items)
    first = list(islice(batches, 3))
    if processes == 1 or len(first) < 3:
        yield from map(function, chain.from_iterable(chain(first, batches)))
        return
    pending: deque[Future] = deque()
    with worker_pool(processes, "Try fewer --processes.") as pool:
        for batch in chain(first, batches):
            pending.append(pool.submit(_apply, function, batch))
            if len(pending) > 2 * processes:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()


def _apply(function: Callable[[Any], Result], batch: list[Any]) -> list[Result]:
    return list(map(function, batch))


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += len(item.text) + _ITEM_CHARACTERS
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
