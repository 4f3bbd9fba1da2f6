"""Which earlier posts a new post is compared with: all, the last so many, or those near in time."""

import re
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from statistics import median_low
from typing import Any, NamedTuple, Protocol

from spacy_msa.errors import InputError, SettingError

Size = int | timedelta | None

RUN_POSTS = 64
"""A window by time looks at the stream's times, and forgets, after each run of so many posts."""

PASSED_RUNS = 4
"""For how many runs a span of time stays current once the stream has moved on from it."""

LEFT_RUNS = 64
"""The same when the stream has jumped away, since it may be a backfill and come back."""

_JUMP_GAPS = 20  # In a sparse stream, a jump is also this many times its usual gap.

_EPOCH, _TICK, _EVER = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1), 2**62
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_SIZE = re.compile(r"(\d[\d,_]*(?:\.\d+)?) ?([a-z]*)")


def parse_size(written: str) -> int | timedelta:
    """100000 for "100,000", and six hours for "6h" or "6 hours"."""
    if match := _SIZE.fullmatch(written.strip()):
        amount, unit = re.sub("[,_]", "", match[1]), match[2]
        if not unit and amount.isdecimal():
            return int(amount)
        name = _UNITS.get(unit[:1], "")
        if unit and name.startswith(unit) and float(amount) < 1e8:
            return timedelta(**{name: float(amount)})
    raise SettingError(
        f"Cannot read the window {written!r}. Give a number of posts, such as 100000, or a time "
        "in s, m, h, d or w, such as 6h."
    )


class Timed(Protocol):
    @property
    def id(self) -> str | None: ...
    @property
    def time(self) -> datetime | None: ...


class Held(Protocol):
    """The posts that a job remembers, in the order of their arrival."""

    def __len__(self) -> int: ...
    def oldest(self) -> tuple[int, datetime | None]:
        """The position and the time of the first."""

    def remove_oldest(self) -> object: ...


class _Span(NamedTuple):
    """Where in time a run lay, in seconds since 1970, and the last run for which that counts."""

    first: float
    last: float
    expires: int

    def is_near(self, first: float, last: float, reach: float) -> bool:
        return self.first - reach <= last and first <= self.last + reach


class Window:
    """Says which earlier posts are within reach, and removes those that have had their time.

    Times may run forwards, backwards or out of order, and some may be wrong. So the present is
    taken from the bulk of each run of posts, never from one of them, and a post leaves once it is
    beyond the reach of every span that is still current. Runs are counted by position, so it
    makes no difference how a stream is batched or where it is resumed.
    """

    def __init__(self, size: Size) -> None:
        is_count = isinstance(size, int) and not isinstance(size, bool) and size > 0
        if not (size is None or is_count or (isinstance(size, timedelta) and size > timedelta())):
            raise SettingError(
                f"The window is {size!r}. Pass a positive number of posts or a positive timedelta."
            )
        self.size = size
        self._span = min(size // _TICK, _EVER) if isinstance(size, timedelta) else 0
        self._run: list[float] = []
        self._spans: list[_Span] = []

    def check(self, post: Timed) -> None:
        if post.time is None and isinstance(self.size, timedelta):
            raise InputError(
                f"Post {post.id} has no time, which a window by time needs. "
                "Give each post its time, or use a window by count."
            )

    def reaches(self, post: Timed, earlier: Timed) -> bool:
        """Ask this of each candidate: a window by time holds posts for longer than it must."""
        if not (isinstance(self.size, timedelta) and post.time and earlier.time):
            return True
        return abs(post.time - earlier.time) <= self.size

    def ticks(self, time: datetime | None) -> int:
        """A time as kernels take it. Unless the window is by time, all times are 0."""
        return (time - _EPOCH) // _TICK if self._span and time else 0

    def reach(self, time: datetime | None) -> tuple[int, int]:
        """The earliest and latest `ticks` that a post at this time reaches."""
        now = self.ticks(time)
        return now - self._span, now + self._span

    def advance(self, held: Held, position: int, time: datetime | None) -> None:
        """Note the arrival at `position`, and remove the posts that later ones cannot reach."""
        if isinstance(self.size, int):
            while held and held.oldest()[0] <= position - self.size:
                held.remove_oldest()
        elif self.size and time:
            self._run.append(time.timestamp())
            if (position + 1) % RUN_POSTS == 0:
                self._end_run(held, position // RUN_POSTS, self.size.total_seconds())

    def to_data(self) -> dict[str, Any]:
        """What a saved state needs besides the size, as plain data."""
        return {"run": list(self._run), "spans": [list(span) for span in self._spans]}

    def restore(self, data: dict[str, Any] | None) -> None:
        """Go on from `to_data`, or from None. Damage raises ValueError, TypeError or KeyError."""
        if data is not None and isinstance(self.size, timedelta):
            self._run = [float(time) for time in data["run"]]
            self._spans = [_Span(float(a), float(b), int(run)) for a, b, run in data["spans"]]

    def _end_run(self, held: Held, run: int, reach: float) -> None:
        if run and not self._spans and held and (time := held.oldest()[1]):
            # Resumed without spans: the held posts show where the stream was.
            self._spans = [_Span(time.timestamp(), time.timestamp(), run + LEFT_RUNS)]
        first, last, jump = _bulk(self._run, reach)
        spans, is_passed = [], False
        for span in self._spans:
            # This run continues one span. That and any excursion since then have been passed.
            is_open = span.expires > run + PASSED_RUNS
            is_passed = is_passed or (is_open and span.is_near(first, last, jump))
            expires = min(span.expires, run + PASSED_RUNS) if is_passed else span.expires
            if expires >= run:
                spans.append(span._replace(expires=expires))
        self._run, self._spans = [], [*spans, _Span(first, last, run + LEFT_RUNS)]
        while held and not self._is_current(*held.oldest(), run, reach):
            held.remove_oldest()

    def _is_current(self, position: int, time: datetime | None, run: int, reach: float) -> bool:
        """The posts of this run stay whatever their times, since a jump may have begun in it."""
        if time is None or position >= run * RUN_POSTS:
            return True
        seconds = time.timestamp()
        return any(span.is_near(seconds, seconds, reach) for span in self._spans)


def _bulk(times: list[float], reach: float) -> tuple[float, float, float]:
    """The first and last of the times that no jump parts from the median, and the least jump."""
    times = sorted(times)
    gaps = [later - earlier for earlier, later in pairwise(times)]
    jump = max(reach, _JUMP_GAPS * median_low(gaps or [0]))
    first = last = len(times) // 2
    while first > 0 and gaps[first - 1] <= jump:
        first -= 1
    while last < len(gaps) and gaps[last] <= jump:
        last += 1
    return times[first], times[last], jump
