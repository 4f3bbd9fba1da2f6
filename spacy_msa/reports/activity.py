"""When a group of posts began, took off, peaked and ended."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_HOUR = timedelta(hours=1)
SURGE_SHARE = 0.05
SURGE_SLACK = 10


class Activity(NamedTuple):
    """`peak` is the start of the busiest hour in UTC, and `peak_posts` the posts in that hour."""

    first: datetime
    took_off: datetime
    last: datetime
    peak: datetime
    peak_posts: int


def activity(times: Iterable[datetime | None]) -> Activity | None:
    """None if no post has a time.

    Among hours that are equally busy, the peak is the earliest on the busiest day.
    """
    known = sorted(time for time in times if time is not None)
    if not known:
        return None
    hours = Counter((time - _EPOCH) // _HOUR for time in known)
    days = Counter(hour // 24 for hour in hours.elements())
    peak = max(hours, key=lambda hour: (hours[hour], days[hour // 24], -hour))
    return Activity(known[0], _take_off(known), known[-1], _EPOCH + peak * _HOUR, hours[peak])


def _take_off(times: list[datetime]) -> datetime:
    """The first post from which a twentieth of all come at a tenth of their highest rate or more.

    Any post that is far ahead of even those is a stray.
    """
    run = max(2, round(SURGE_SHARE * len(times)))
    if len(times) <= run:
        return times[0]
    hours = np.array([(time - times[0]) / _HOUR for time in times])
    spans = hours[run:] - hours[:-run]
    # Posts that have only a date are a day apart.
    step = 24 if not (hours % 24).any() else 1
    start = int((spans <= SURGE_SLACK * max(spans.min(), step)).argmax())
    gaps = np.diff(hours[start : start + run + 1])
    lulls = np.flatnonzero(gaps[: run // 2] > max(SURGE_SLACK * np.median(gaps), step))
    return times[start + lulls.max(initial=-1) + 1]
