"""What is known about one group of copies: who began it, and how it spread."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple

from spacy_msa.posts.post import Post

# Where the text has no mark, an export says that a post is a retweet by filling in one of these.
_RETWEET_FIELDS = (
    *("retweeted_status", "referenced_tweets.retweeted.id", "retweeted_id", "retweet_id"),
    *("is_retweet", "isRetweet", "retweet", "reblog"),
)
_UNSET = {"", "false", "0", "na", "nan", "none", "null", "no"}


class Member(NamedTuple):
    """A post of a group, and its place in the input."""

    position: int
    post: Post
    is_retweet: bool


@dataclass(frozen=True, slots=True)
class CopyGroup:
    """A kept post and its copies. For posts that were pasted with changes, see `find_campaigns`.

    Attributes:
        post: The post that stands for the group.
        copies: How many posts were dropped in its favour.
        first: The earliest post. Where times are equal or missing, it is the first in the input,
            but a retweet comes after any other post.
        authors: How many different authors the posts name.
        span: From the earliest time to the latest, or None if no post has a time.
        retweets: How many of the posts are marked as retweets, in their text or their record.
        pasted: How many posts after the first are not so marked.
        pasters: How many different authors pasted, apart from the first post's.
        positions: Where each of the posts is in the input, counting from 0.

    Example:
        >>> from spacy_msa import Post, group_copies
        >>> text = "Vote no to the new bypass on Thursday"
        >>> (group,) = group_copies([Post(text, author=name) for name in ("ann", "bo", "cy")])
        >>> group.first.author, group.retweets, group.pasted, group.pasters
        ('ann', 0, 2, 2)
    """

    post: Post
    copies: int
    first: Post
    authors: int
    span: timedelta | None
    retweets: int
    pasted: int
    pasters: int
    positions: tuple[int, ...] = field(repr=False)

    def to_row(self) -> dict[str, Any]:
        """Describe the group for a table.

        Returns:
            Its counts, as in `dedup --groups`. Those of authors are None if none is known.
        """
        return {
            "id": self.post.id,
            "text": self.post.text,
            "copies": self.copies,
            "retweets": self.retweets,
            "pasted": self.pasted,
            "authors": self.authors or None,
            "pasters": self.pasters if self.authors else None,
            "first_author": self.first.author,
            "first_id": self.first.id,
            "first_time": self.first.time,
            "minutes": None if self.span is None else round(self.span.total_seconds() / 60, 1),
        }


def group_of(kept: Post, members: Sequence[Member]) -> CopyGroup:
    first, *later = sorted(members, key=_posting_order)
    pasted = [member for member in later if not member.is_retweet]
    times = [member.post.time for member in members if member.post.time]
    return CopyGroup(
        post=kept,
        copies=len(later),
        first=first.post,
        authors=len(_authors(members)),
        span=max(times) - min(times) if times else None,
        retweets=sum(member.is_retweet for member in members),
        pasted=len(pasted),
        pasters=len(_authors(pasted) - _authors([first])),
        positions=tuple(member.position for member in members),
    )


def is_flagged_retweet(post: Post) -> bool:
    values = map((post.record or {}).get, _RETWEET_FIELDS)
    return any(
        value and (isinstance(value, dict) or str(value).lower() not in _UNSET) for value in values
    )


def _posting_order(member: Member) -> tuple[float, bool, int]:
    time = member.post.time
    return time.timestamp() if time else float("inf"), member.is_retweet, member.position


def _authors(members: Sequence[Member]) -> set[str]:
    return {member.post.author.casefold() for member in members if member.post.author}
