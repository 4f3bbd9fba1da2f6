"""What the id of a post on X tells: its link and, since November 2010, its time."""

import re
import time
from collections.abc import Sequence
from datetime import UTC, datetime

from spacy_msa.posts.post import Post

# All but an id's lowest 22 bits count the milliseconds since this Unix time.
_START_MS = 1_288_834_974_657
_LINK = re.compile(r"https?://(?:\w+\.)?(?:twitter|x)\.com/[\w/]+/status(?:es)?/(\d+)")
_MARK_OF_X = re.compile(r"^RT @\w+|://t\.co/\w|pic\.twitter\.com/")


def could_hold_time(id: str | None) -> bool:
    """Whether `id` is a number that X could have given to a post by now.

    X reached 16 digits within three days, so a shorter number is likelier some other count.
    """
    if not (id and 15 < len(id) < 20 and id.isdecimal()):
        return False
    return _START_MS + (int(id) >> 22) < 1000 * (time.time() + 86_400)


def time_in(id: str | None) -> datetime | None:
    """The time that `id` holds if it is X's. Other sites' ids look alike, so know that first."""
    if id is None or not could_hold_time(id):
        return None
    return datetime.fromtimestamp((_START_MS + (int(id) >> 22)) / 1000, UTC)


def has_time_from_id(post: Post) -> bool:
    """Whether the post's time is, to the millisecond, the one in its id."""
    return post.time is not None and post.time == time_in(id_in(post.link) or post.id)


def looks_rounded(id: str) -> bool:
    """A spreadsheet keeps 15 digits. A few in a thousand exact ids look like this too."""
    return len(id) > 17 and not id[15:].strip("0")


def link_to(id: str, author: str | None) -> str | None:
    if not (id.isascii() and id.isdigit()):
        return None
    is_handle = author and author.isascii() and author.replace("_", "a").isalnum()
    return f"https://x.com/{author if is_handle else 'i'}/status/{id}"


def id_in(link: str | None) -> str | None:
    match = _LINK.match(link or "")
    return match and match[1]


def are_from_x(posts: Sequence[Post]) -> bool:
    """Whether all the ids could be X's, and a quarter of the texts have its links or retweets."""
    marked = sum(bool(_MARK_OF_X.search(post.text)) for post in posts)
    return 4 * marked >= len(posts) > 0 and all(could_hold_time(post.id) for post in posts)
