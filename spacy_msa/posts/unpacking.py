"""Find the posts in a record, by asking the platforms whose shape it has."""

import pkgutil
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any

from spacy_msa.posts import platforms
from spacy_msa.posts.columns import find_column, plain_name
from spacy_msa.posts.found import NO_POST, Found, Record, objects

# Keys under which an API response, or a user's own file, holds a list of posts or a single one.
_LISTS = ["data", "statuses", "results", "tweets", "posts", "feed", "orderedItems", "items"]
_LISTS += ["messages", "comments", "children", "hits", "records", "comments_v2"]
_SINGLES = ("data", "tweet", "thread", "hits")
# Lists that can outgrow the limit on a record, and whose posts need nothing that follows them.
_LONG_LISTS = {*_LISTS, "chats", "left_chats", "list"} - {"data"}
_RESULTS = frozenset({*_LISTS, *_SINGLES} - {"comments"})
# Messages that X's streams send between posts.
_NOTICES = {"delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "warning", "info"}
_NOTICES |= {"meta", "errors", "__twarc"}
# A record with none of these keys is no wrapper and no notice. The last two mark hidden posts.
_WRAPPING = frozenset({*_LISTS, *_SINGLES, *_NOTICES, "notFound", "blocked"})


@cache
def all_platforms() -> list[ModuleType]:
    found = (module.name for module in pkgutil.iter_modules(platforms.__path__))
    names = sorted(found, key=lambda name: name != "own")
    return [import_module(f"{platforms.__name__}.{name}") for name in names]


@lru_cache(1024)
def platforms_with(keys: tuple[Any, ...], is_table: bool) -> list[ModuleType]:
    """The platforms that have a shape among `keys`. A table's header may be spelt loosely."""
    spell, shapes = (plain_name, "TABLES") if is_table else (str, "SHAPES")
    present = set(map(spell, keys))
    return [
        platform
        for platform in all_platforms()
        if any(present.issuperset(map(spell, shape)) for shape in getattr(platform, shapes, ()))
    ]


def holds_posts(before: Record, key: str, text_column: str | None = None) -> bool:
    """Whether `key` leads to the posts of a large JSON object, given the members before it."""
    return key in _LONG_LISTS and not _has_text(before | {key: []}, text_column)


def is_plain(keys: tuple[Any, ...], is_table: bool) -> bool:
    """Whether any record with these keys is one post, with its fields under their usual names."""
    return not platforms_with(keys, is_table) and (is_table or _WRAPPING.isdisjoint(keys))


def unpack(value: Any, text_column: str | None = None, is_table: bool = False) -> Iterable[Found]:
    """The posts in a record: many in a page of results, and none in a like or a deletion."""
    opened = _open(value, text_column, is_table)
    if isinstance(opened, Found) and opened.inner is None:
        return (opened,)
    return _unpack_all([opened] if isinstance(opened, Found) else opened, text_column)


def _unpack_all(values: list[Any], text_column: str | None) -> Iterator[Found]:
    waiting = values[::-1]
    while waiting:
        value = waiting.pop()
        opened = value if isinstance(value, Found) else _open(value, text_column, False)
        if not isinstance(opened, Found):
            waiting += reversed(opened)
        elif opened.inner is None or _is_message(opened.inner):
            yield opened
        else:
            yield from (_wrapped(each, opened) for each in unpack(opened.inner, text_column))


def _is_message(inner: Record) -> bool:
    """Inside a wrapper, "message" is never an API's answer."""
    return isinstance(inner.get("message"), str) and not platforms_with(tuple(inner), False)


def _wrapped(post: Found, wrapper: Found) -> Found:
    """The wrapper stays the record, and gives whatever the post inside it lacks."""
    values = (outer if own is None else own for own, outer in zip(post, wrapper, strict=True))
    return Found(*values)._replace(record=wrapper.record, inner=post.inner or post.record)


def _open(value: Any, text_column: str | None, is_table: bool) -> Found | list[Any]:
    """One post, or the values inside a wrapper. A record with a text of its own is no wrapper."""
    if not isinstance(value, dict):
        is_list = isinstance(value, list) and len(objects(value)) == len(value)
        return value if is_list else Found(value)
    for platform in platforms_with(tuple(value), is_table):
        if (opened := platform.read(value)) is not None:
            is_post = isinstance(opened, list) and _own_text(value, text_column)
            return Found(value) if is_post and opened is not NO_POST else opened
    if is_table or _WRAPPING.isdisjoint(value) or _has_text(value, text_column):
        return Found(value)
    for key in (*_SINGLES, *_LISTS):
        inside = value.get(key)
        if isinstance(inside, dict) and key in _SINGLES:
            return [inside]
        if isinstance(inside, list) and key in _LISTS:
            return inside
    is_notice = value.get("notFound") or value.get("blocked") or value.keys() <= _NOTICES
    return [] if is_notice else Found(value)


def _has_text(value: Record, text_column: str | None) -> bool:
    """Whether the record is a post, even one whose text is null, and not a page of posts."""
    column = _text_column(tuple(value), text_column)
    is_null = column is not None and value[column] is None and _RESULTS.isdisjoint(value)
    return is_null or _own_text(value, text_column) is not None


def _own_text(value: Record, text_column: str | None) -> str | None:
    column = _text_column(tuple(value), text_column)
    is_answer = column == "message" and not text_column and "id" not in value
    if is_answer and not _RESULTS.isdisjoint(value):
        return None  # An API's "ok" beside its results.
    return text if isinstance(text := value.get(column), str) else None


@lru_cache(256)
def _text_column(keys: tuple[str, ...], chosen: str | None) -> Any:
    return find_column(keys, "text", chosen)
