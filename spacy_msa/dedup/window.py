"""Which kept posts a new post is compared with: all, the last so many, or those near in time."""

import re
from datetime import datetime, timedelta

from spacy_msa.dedup.index import Index, Kept
from spacy_msa.errors import InputError, SettingError
from spacy_msa.posts.post import Post

Size = int | timedelta | None

SWEEP_POSTS = 64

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


class Window:
    """Says which kept posts are within reach, and removes those that have had their time.

    Times may run forwards, backwards or out of order, and one may be absurd. So a post leaves a
    time window only when a whole run of `SWEEP_POSTS` arrivals lay beyond its reach. `recent` is
    the earliest and the latest time of the current run.
    """

    def __init__(self, size: Size) -> None:
        is_count = isinstance(size, int) and not isinstance(size, bool) and size > 0
        if not (size is None or is_count or (isinstance(size, timedelta) and size > timedelta())):
            raise SettingError(
                f"The window is {size!r}. Pass a positive number of posts or a positive timedelta."
            )
        self.size = size
        self.recent: list[datetime] = []

    def check(self, post: Post | Kept) -> None:
        if post.time is None and isinstance(self.size, timedelta):
            raise InputError(
                f"Post {post.id} has no time, which a window by time needs. "
                "Give each post its time, or use a window by count."
            )

    def reaches(self, post: Post, earlier: Kept) -> bool:
        if not (isinstance(self.size, timedelta) and post.time and earlier.time):
            return True
        return abs(post.time - earlier.time) <= self.size

    def advance(self, index: Index, position: int, time: datetime | None) -> None:
        """Note the arrival at `position`, and remove the posts that later ones cannot repeat."""
        size = self.size
        if isinstance(size, int):
            while index and index.oldest()[0] <= position - size:
                index.remove_oldest()
        elif size and time:
            self.recent = first, last = [min([time, *self.recent]), max([time, *self.recent])]
            if (position + 1) % SWEEP_POSTS == 0:
                self.recent = []
                while (
                    index and (then := index.oldest()[1]) and max(first - then, then - last) > size
                ):
                    index.remove_oldest()
