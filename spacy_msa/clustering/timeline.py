"""Count posts in equal spans of time."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.clustering.partition import Labels

MOST_SPANS = 72
OUTLIERS = 0.002
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_UNITS = (
    ("minute", 60, (1, 5, 15, 30)),
    ("hour", 3600, (1, 2, 3, 6, 12)),
    ("day", 86_400, (1, 2, 7, 14, 30, 91, 365, 3650, 73_000)),
)
_STEPS = {
    count * seconds: f"{count} {unit}s" if count > 1 else unit
    for unit, seconds, counts in _UNITS
    for count in counts
}


class Timeline(NamedTuple):
    """`counts` has a column for each span, and a row for each cluster with a last one for -1."""

    start: datetime
    end: datetime
    step: str
    counts: NDArray[np.int64]
    ticks: list[tuple[float, str]]


def timeline(times: Sequence[datetime | None], labels: Labels) -> Timeline | None:
    """None unless there are two different times. A few far-off ones do not stretch the axis."""
    seconds = np.array([time.timestamp() if time else np.nan for time in times])
    if np.isnan(seconds).all():
        return None
    first, last = np.nanquantile(seconds, [OUTLIERS, 1 - OUTLIERS], method="nearest")
    if first == last:
        return None
    step = next(step for step in _STEPS if (last - first) / step < MOST_SPANS)
    origin = first // step * step
    spans, width = (seconds - origin) // step, int((last - origin) // step) + 1
    shown = (spans >= 0) & (spans < width)
    counts = np.zeros((labels.max() + 2, width), np.int64)
    np.add.at(counts, (labels[shown], spans[shown].astype(int)), 1)

    gap = next(gap for gap in _STEPS if (gap >= step and (last - first) / gap < 6) or gap > 1e9)
    style = "%H:%M" if gap < 86_400 else "%d %b" if gap < 30 * 86_400 else "%b %Y"
    ticks = [
        ((tick - origin) / (width * step), f"{_time(tick):{style}}")
        for tick in np.arange(-(-first // gap) * gap, last, gap)
    ]
    return Timeline(_time(first), _time(last), _STEPS[step], counts, ticks)


def _time(seconds: float) -> datetime:
    return _EPOCH + timedelta(seconds=seconds)
