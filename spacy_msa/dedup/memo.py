"""A cache that costs one dictionary look-up a hit, and whose memory is flat."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

MOST_ENTRIES = 200_000
LONGEST_KEY = 40


class _Memo(dict[str, T]):
    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, key: str) -> T:
        result = self._function(key)
        if len(key) <= LONGEST_KEY:
            if len(self) >= MOST_ENTRIES:
                self.clear()
            self[key] = result
        return result


def memoised(function: Callable[[str], T]) -> Callable[[str], T]:
    """Remember the results for short strings, and start afresh when there are too many."""
    return _Memo(function).__getitem__
