"""The data inside a report: every post as compact columns, and a summary of each group."""

import re
from collections.abc import Sequence
from datetime import datetime
from math import floor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.dedup.personal import parted_by_speaker
from spacy_msa.posts.post import Post
from spacy_msa.posts.times import has_assumed_zone
from spacy_msa.posts.x_ids import has_time_from_id
from spacy_msa.reports.activity import activity
from spacy_msa.reports.columns import coded, record_columns
from spacy_msa.reports.file_names import source_names
from spacy_msa.reports.groups import Group, GroupedPosts
from spacy_msa.reports.mentions import mentions

MAX_POSTS = 300_000
MAX_CHARACTERS = 50_000_000
DESCRIPTIONS, LONGEST_DESCRIPTION = 3, 300
# One, many, and the name for the posts in none.
NOUNS = {
    "story": ("story", "stories", "In no story"),
    "theme": ("theme", "themes", "In no theme"),
    "label": ("label", "labels", "No label"),
}
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)

Rows = NDArray[np.int64]


def content(grouped: GroupedPosts, columns: Sequence[str] = ()) -> dict[str, Any]:
    """The last of its `groups` holds the posts that are in none."""
    posts = grouped.posts
    one, many, no_group = NOUNS[grouped.kind]
    groups = [*grouped.groups, Group(no_group)]
    labels = np.asarray(grouped.labels, np.int64) % len(groups)
    times = np.array([post.time.timestamp() if post.time else np.nan for post in posts])
    copy_of = _earliest(_copy_of(grouped), times)
    members = np.split(np.argsort(labels), np.bincount(labels, minlength=len(groups)).cumsum()[:-1])
    rows = _held_rows(grouped, labels, copy_of, times)
    places = {row: place for place, row in enumerate(rows.tolist())}
    fields = {
        "author": [post.author for post in posts],
        "language": [post.language for post in posts],
        "source": source_names(posts),
        "thread": grouped.threads or [None] * len(posts),
    }
    return {
        "nouns": [one, many],
        "timesFromIds": any(map(has_time_from_id, posts)),
        "zoneAssumed": any(post.time and has_assumed_zone(post.time) for post in posts),
        "threshold": grouped.threshold,
        "all": _summary(posts, np.arange(len(posts)), copy_of),
        "groups": [
            _description(group, places) | _summary(posts, own, copy_of)
            for group, own in zip(groups, members, strict=True)
        ],
        "posts": _post_columns(grouped, rows, labels, copy_of),
        "fields": {
            field: coded(cells[row] for row in rows.tolist()) for field, cells in fields.items()
        },
        "columns": [
            {"name": name} | coded(cells[row] for row in rows.tolist())
            for name, cells in record_columns(posts, columns).items()
        ],
        **mentions([posts[row] for row in places], grouped.reader, grouped.spaces),
    }


def _copy_of(grouped: GroupedPosts) -> Rows:
    if grouped.copy_of is not None:
        return np.asarray(grouped.copy_of, np.int64)
    first: dict[str, int] = {}
    rows = [first.setdefault(post.text, row) for row, post in enumerate(grouped.posts)]
    return np.array(parted_by_speaker(grouped.posts, rows), np.int64)


def _earliest(copy_of: Rows, times: NDArray) -> Rows:
    """Let each set's earliest post stand for it. Where times do not decide, the given one does."""
    order = np.lexsort((copy_of != np.arange(len(copy_of)), times, copy_of))
    return order[copy_of[order].searchsorted(copy_of)]


def _held_rows(grouped: GroupedPosts, labels: Rows, copy_of: Rows, times: NDArray) -> Rows:
    """The posts that fit in the page, by group, the most typical first and each before its copies.

    Past a limit, copies go first, and then the least typical posts of the largest groups.
    """
    rows = np.arange(len(labels))
    fits = grouped.scores if grouped.fits is None else grouped.fits
    fit = np.zeros(len(rows)) if fits is None else np.asarray(fits, float)[copy_of]
    is_copy = copy_of != rows
    order = np.lexsort((times, is_copy, copy_of, -fit, labels))
    place_in_group = rows - np.searchsorted(labels[order], labels[order])
    by_priority = np.lexsort((place_in_group, is_copy[order]))
    lengths = np.array([len(post.text) for post in grouped.posts], np.int64)
    fitting = by_priority[lengths[order[by_priority]].cumsum() <= MAX_CHARACTERS][:MAX_POSTS]
    return order[np.sort(fitting)]


def _post_columns(grouped: GroupedPosts, rows: Rows, labels: Rows, copy_of: Rows) -> dict[str, Any]:
    """`back` is how many rows earlier a post's original is: small numbers compress well."""
    posts = [grouped.posts[row] for row in rows.tolist()]
    places = np.zeros(len(labels), np.int64)
    places[rows] = np.arange(len(rows))
    left_out = np.bincount(np.delete(copy_of, rows), minlength=len(labels))
    scores, reasons = grouped.scores, grouped.reasons
    return {
        "text": [post.text for post in posts],
        "id": [post.id for post in posts],
        "time": [post.time and _seconds(post.time) for post in posts],
        "link": [_short_link(post) for post in posts],
        "group": labels[rows].tolist(),
        "back": (places[rows] - places[copy_of[rows]]).tolist(),
        "copiesLeftOut": left_out[rows].tolist(),
        "score": None if scores is None else np.asarray(scores, float)[rows].round(3).tolist(),
        "reason": None if reasons is None else [reasons[row] for row in rows.tolist()],
    }


def _short_link(post: Post) -> str | None:
    """The link, with a tab for the post's id and a line break for its author, to save room."""
    link = post.link and post.link.strip()
    if not link or not _WEB_ADDRESS.match(link):
        return None
    link = re.sub(r"[\t\n]", "", link)  # Browsers ignore these in an address.
    for part, mark in ((post.id, "\t"), (post.author, "\n")):
        if part and part.isprintable():
            link = link.replace(f"/{part}", f"/{mark}")
    return link


def _description(group: Group, places: dict[int, int]) -> dict[str, Any]:
    return {
        "name": group.name,
        "parent": group.parent,
        "example": group.example,
        "isNew": group.is_new,
        "timeline": [places[row] for row in group.timeline if row in places],
        "descriptions": [text[:LONGEST_DESCRIPTION] for text in group.descriptions[:DESCRIPTIONS]],
        "moreDescriptions": max(len(group.descriptions) - DESCRIPTIONS, 0),
        "words": list(group.words),
        "hashtags": list(group.hashtags),
        "concepts": [list(title) for title in group.concepts],
    }


def _summary(posts: Sequence[Post], rows: Rows, copy_of: Rows) -> dict[str, Any]:
    """Counts over all of these posts, whether or not the page holds them."""
    own = [posts[row] for row in rows.tolist()]
    times = activity(post.time for post in own)
    return {
        "size": len(own),
        "distinct": len(set(copy_of[rows].tolist())),
        "authors": len({post.author for post in own if post.author}),
        "first": times and _seconds(times.first),
        "tookOff": times and _seconds(times.took_off),
        "last": times and _seconds(times.last),
        "peak": times and _seconds(times.peak),
        "peakPosts": times and times.peak_posts,
    }


def _seconds(time: datetime) -> int:
    return floor(time.timestamp())
