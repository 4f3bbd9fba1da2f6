"""When stories run. Times are seconds since 1970, and NaN for a post that has none."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from spacy_msa.clustering.partition import Labels, members, renumbered
from spacy_msa.posts.post import Post

Times = NDArray[np.float64]

DAY = 86_400
LULL = 10 * DAY
LULL_GAPS = 10  # A slow story must also be quiet for so many times its usual gap between posts.
LULL_SHARE = 0.02  # Of the posts in the busiest such period on either side.
EPISODE_POSTS, EPISODE_SHARE = 10, 0.05
LEAD = 2 * DAY
AFTERMATH = 0.4  # People go on talking about what has happened, but not about what will.


def times_of(posts: Iterable[Post]) -> Times:
    return np.array([post.time.timestamp() if post.time else np.nan for post in posts], float)


def may_lull(times: Times) -> bool:
    known = times[~np.isnan(times)]
    return len(known) > 0 and bool(np.ptp(known) > LULL)


def episodes(labels: Labels, times: Times) -> Labels:
    """Cut each story where it falls quiet. A few stray posts, and those without a time, get -1."""
    found, count = labels.copy(), labels.max(initial=-1) + 1
    for rows in members(labels):
        dated = rows[np.argsort(times[rows], kind="stable")][: (~np.isnan(times[rows])).sum()]
        if may_lull(times[dated]):
            lull = max(LULL, LULL_GAPS * np.median(np.diff(times[dated])))
            if len(parts := list(_between_lulls(dated, times, lull))) > 1:
                found[rows] = -1
                for part in parts:
                    if len(part) >= np.clip(EPISODE_SHARE * len(dated), 2, EPISODE_POSTS):
                        found[part], count = count, count + 1
    return renumbered(found)


def spans_of(labels: Labels, times: Times) -> Times:
    """Each story's first and last times. They are NaN unless most of its posts have one."""
    spans = np.full((labels.max(initial=-1) + 1, 2), np.nan)
    for story, rows in enumerate(members(labels)):
        if 2 * len(known := times[rows][~np.isnan(times[rows])]) > len(rows):
            spans[story] = known.min(), known.max()
    return spans


def timeliness(times: Times, spans: Times) -> NDArray[np.float64]:
    """1 for a time within its span or where either is unknown, and less the further outside."""
    early, late = np.fmax(spans[..., 0] - times, 0), np.fmax(times - spans[..., 1], 0)
    # Of two stories that are long over, the later still counts for a little more.
    return np.exp(-early / LEAD) * (AFTERMATH + (1 - AFTERMATH) / (1 + late / LULL))


def _between_lulls(rows: NDArray, times: Times, lull: float) -> Iterator[NDArray]:
    """`rows` are in order of time."""
    waiting = [rows]
    while waiting:
        own = times[part := waiting.pop()]
        places = np.arange(len(own))
        ends = own.searchsorted(own + lull, "right")
        following = ends - places - 1
        before = np.maximum.accumulate(places + 1 - own.searchsorted(own - lull))
        after = np.append(np.maximum.accumulate(following[::-1] + 1)[::-1], 0)[ends]
        quietness = LULL_SHARE * np.minimum(before, after) - following
        if quietness.max() > 0:
            waiting += np.split(part, [quietness.argmax() + 1])
        else:
            yield part
