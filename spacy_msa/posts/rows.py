"""The row that a post is written as, such that it reads back as the same post.

Every format but text reads back as the same posts, with no options. Where the record alone would
not give a post's time, author, language or link, as when X's `user` has become a cell of JSON, the
row also gets `msa_time`, `msa_author`, `msa_language` and `msa_link`. Reading then trusts these,
`id` and `text` above any other column.
"""

import io
from collections.abc import Mapping
from datetime import datetime
from itertools import repeat
from typing import Any, NamedTuple

from spacy_msa.errors import InputError
from spacy_msa.io.problems import Problems
from spacy_msa.io.sources import Source
from spacy_msa.posts.fields import PostMaker
from spacy_msa.posts.options import ReadOptions, Times
from spacy_msa.posts.platforms import own
from spacy_msa.posts.post import Post

Row = Mapping[str, Any]


def row_of(post: Post, added: Row) -> dict[str, Any]:
    """The post's record with its id, its text and `added`. A field in the way is renamed."""
    row = dict(post.record or ())
    if (id := row.get("id")) != post.id and id not in (None, "") and str(id) != post.id:
        _set_aside(row, "id")
    if row.get("text") not in (post.text, None):
        _set_aside(row, "text")
    row["id"], row["text"] = post.id, post.text
    for name, value in added.items():
        if name in row:
            _set_aside(row, name)
        row[name] = value
    return row


def _set_aside(row: dict[str, Any], name: str) -> None:
    spare = name
    while spare in row:
        spare = f"original_{spare}"
    row[spare] = row[name]


class Details(NamedTuple):
    """What is known of a post besides its id and text, in the order of `own.COLUMNS`."""

    time: datetime | None
    author: str | None
    language: str | None
    link: str | None

    @classmethod
    def of(cls, post: Post) -> "Details":
        return cls(post.time, post.author, post.language, post.link)

    def added_to(self, row: Row) -> dict[str, Any]:
        """A time that the job did not read stays as the row has it."""
        time = self.time.isoformat() if self.time else row.get(own.COLUMNS[0])
        return {**row, **dict(zip(own.COLUMNS, (time, *self[1:]), strict=True))}


class Proofreader:
    """Reads rows as `read_posts` would, one after another, from a file in some format."""

    def __init__(self, format: str) -> None:
        self._timed, self._untimed = _maker(format, "optional"), _maker(format, "ignored")

    def read(self, row: Row, *, with_time: bool = True) -> Post | None:
        """None if the row gives an error, or not exactly one post."""
        maker = self._timed if with_time else self._untimed
        try:
            posts = list(maker.posts([(0, dict(row))]))
        except InputError:
            return None
        return posts[0] if len(posts) == 1 else None

    def reads_back(self, row: Row, details: Details) -> bool:
        """Whether the row gives its own `id` and `text`, and these details."""
        post = self.read(row, with_time=details.time is not None)
        return (
            post is not None
            and (post.time, post.author, post.language, post.link) == details
            and (post.id, post.text) == (row["id"], row["text"])
        )


def _maker(format: str, times: Times) -> PostMaker:
    source = Source(io.BufferedReader(io.BytesIO()), "", "", problems=Problems(is_quiet=True))
    return PostMaker(source, ReadOptions(times=times), format, repeat(None), lambda: False)
