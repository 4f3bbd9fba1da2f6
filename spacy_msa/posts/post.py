"""A post, and the Python objects that can stand for one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from numbers import Integral
from os import PathLike
from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.limits import MAX_POST_CHARACTERS, check_text
from spacy_msa.posts.times import is_usable, parse_time

RAW_POST = ("._.", "spacy_msa.raw", 0, None)
"""The key in `user_data` of a Doc whose text is the normalised one."""


@dataclass(frozen=True, slots=True, init=False)
class Post:
    """A text, and whatever else is known of the post.

    Each argument is also an attribute.

    Args:
        text: The post's words, at most 100,000 characters.
        id: A string. A whole number is stored as one.
        time: An aware datetime, made from any usual spelling. One without a zone is taken as UTC.
        record: The row or JSON object that the post was read from.
        author: The handle without "@" where the platform has one, or else the name shown.
        language: The language that the platform or the file declares, such as "en".
        link: The post's own web address.
        source: The file that it was read from. Posts that differ only in this are equal.

    Example:
        >>> post = Post("Bridge closed", id=7, time="2024-01-31 09:30", author="ann")
        >>> post.id, post.time.isoformat()
        ('7', '2024-01-31T09:30:00+00:00')
    """

    text: str
    id: str | None = None
    time: datetime | None = None
    record: Mapping[str, Any] | None = field(default=None, repr=False, hash=False)
    author: str | None = None
    language: str | None = None
    link: str | None = None
    source: str | None = field(default=None, compare=False)

    def __init__(
        self,
        text: str,
        id: str | int | None = None,
        time: Any = None,
        record: Mapping[str, Any] | None = None,
        author: str | None = None,
        language: str | None = None,
        link: str | None = None,
        source: str | None = None,
    ) -> None:
        if not (id is None or isinstance(id, str)):
            if not isinstance(id, Integral):
                raise InputError(f"The id {id!r} is not a string. Pass ids as strings.")
            id = str(id)
        if type(text) is not str or len(text) > MAX_POST_CHARACTERS:
            check_text(text, "The post" if id is None else f"Post {id}")
        _set_text(self, text)
        _set_id(self, id)
        _set_time(self, time if time is None or is_usable(time) else parse_time(time))
        _set_record(self, record)
        _set_author(self, author)
        _set_language(self, language)
        _set_link(self, link)
        _set_source(self, source)


# A frozen dataclass sets its fields in a way that takes longer than parsing a line of JSON does.
_set_text, _set_id, _set_time, _set_record, _set_author, _set_language, _set_link, _set_source = (
    getattr(Post, each.name).__set__ for each in fields(Post)
)


def as_post(item: Any, position: int) -> Post:
    """A Post with an id, from a Post, a string, or a spaCy Doc or Span."""
    if isinstance(item, Post):
        if item.id is not None:
            return item
        return replace(item, id=str(position))
    if RAW_POST in getattr(item, "user_data", ()) and item._.has("raw_text"):
        return Post(item._.raw_text, str(position))  # Its links and mentions count too.
    return Post(getattr(item, "text", item), str(position))


def as_posts(items: Iterable[Any], *, start: int = 0) -> Iterator[Post]:
    """Lazily apply `as_post`."""
    return (as_post(item, position) for position, item in enumerate(many_items(items), start))


def many_items(items: Iterable[Any]) -> Iterable[Any]:
    """Check that these are many posts. A frame's rows are posts, and an empty cell a blank one."""
    if hasattr(type(items), "columns") or hasattr(items, "collect_schema"):
        from spacy_msa.posts.frames import frame_posts

        return frame_posts(items)
    if (
        isinstance(items, str | bytes | PathLike | Mapping)
        or not isinstance(items, Iterable)
        or hasattr(items, "vocab")  # One Doc, which would give its tokens.
    ):
        raise InputError(
            f"Expected many posts, not one {type(items).__name__}. "
            "Pass a list of texts, or read_posts(path) for a file."
        )
    if hasattr(items, "isna") or hasattr(items, "is_null"):
        from spacy_msa.posts.frames import cells_of

        return ["" if cell is None else cell for cell in cells_of(items)]
    return items
