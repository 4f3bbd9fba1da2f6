"""What a platform's module finds in a record, and the ways to look into one safely."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spacy_msa.posts.columns import column_named

Record = dict[str, Any]
Records = Iterator[tuple[int, Any]]  # Each with its line.

# What is found in a record whose text is the platform's own, such as "Ann has joined".
NO_POST: list[Any] = []


class Found(NamedTuple):
    """One post. What is None is looked up by its usual column names, and "" is known to be absent.

    `x_id` is set if the post is from X: its link, and its time if that is missing, follow from it.
    `inner` is the part of `record` that holds the post's fields, where the record is a wrapper.
    `is_private` is set if the record says that the post is not for everyone.
    """

    record: Any
    text: Any = None
    id: Any = None
    time: Any = None
    author: Any = None
    language: Any = None
    link: Any = None
    x_id: Any = None
    inner: Any = None
    is_private: bool | None = None


def at(value: Any, *keys: str) -> Any:
    """The value under nested keys, or None if any is missing."""
    for key in keys:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def objects(value: Any) -> list[Record]:
    """The JSON objects in what should be a list."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(value: Any) -> str:
    """What should be a string, or "" if it is not."""
    return value if isinstance(value, str) else ""


def cell(row: Record, name: str) -> Any:
    """A table's cell, however the column's name is cased and punctuated. "" if there is none."""
    if name not in row:
        name = column_named(tuple(row), name)
    return "" if (value := row.get(name)) is None else value
