"""Mastodon's statuses, and the ActivityPub records of its outbox.json."""

import re
from typing import Any

from spacy_msa.posts.found import Found, Record, at, objects, string
from spacy_msa.posts.markup import html_to_text

SHAPES = [{"account", "content"}, {"account", "reblog"}, {"attributedTo", "content"}]
SHAPES += [{"actor", "object", "type"}, {"ancestors", "descendants"}]
TABLES = [{"content", "visibility", "spoiler_text"}]

# The line "RE: link" that stands in for a quoted post in clients that cannot show one.
_QUOTE_FALLBACK = re.compile(
    r'<(p|span) class="[^"<>]*quote-inline[^"<>]*">(?:.{0,2000}?</a>|[^<]*(?:<br ?/?>[^<]*)*)</\1>',
    re.S,
)
_EVERYONE = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
_PROFILE = re.compile(r"/@([\w.-]+)/")


def read(record: Record) -> Found | list[Any] | None:
    if isinstance(record.get("account"), dict):
        return _status(record)
    if "descendants" in record:
        return objects(record.get("ancestors")) + objects(record["descendants"])
    if "attributedTo" in record:
        return _note(record, record)
    if "actor" in record and "object" in record:
        is_boost = record.get("type") == "Announce"
        return [] if is_boost else _note(record, record["object"]) or []
    if "spoiler_text" in record:  # A row of a table.
        text = None if "text" in record else _plain(str(record.get("content") or ""))
        return Found(record, text, is_private=_is_private(record))
    return None


def _status(status: Record) -> Found | None:
    shown = status["reblog"] if at(status, "reblog", "content") else status
    if not isinstance(html := shown.get("content"), str):
        return None
    link = shown.get("url") or shown.get("uri")
    return Found(
        status,
        _plain(html),
        language=shown.get("language"),
        link=link,
        author=at(status, "account", "acct") or at(status, "account", "username"),
        is_private=_is_private(status) or _is_private(shown),
    )


def _is_private(status: Record) -> bool:
    return status.get("visibility") in ("private", "direct", "limited")


def _note(record: Record, note: Any) -> Found | None:
    if not isinstance(html := at(note, "content"), str):
        return None
    profile = string(note.get("attributedTo") or record.get("actor"))
    # Newer servers name an account by a number, but a note's address still has the handle.
    handle = _PROFILE.search(string(note.get("url")))
    versions = note.get("contentMap")
    return Found(
        record,
        _plain(html),
        note.get("id"),
        note.get("published"),
        author=handle[1] if handle else profile.rstrip("/").rpartition("/")[2],
        language=next(iter(versions), None) if isinstance(versions, dict) else None,
        link=note.get("url") or note.get("id"),
        is_private=_is_for_few(record, note),
    )


def _is_for_few(*parts: Record) -> bool:
    """Whether an activity and its note have addressees, and the public is not among them."""
    fields = [part[key] for part in parts for key in ("to", "cc") if key in part]
    lists = (field if isinstance(field, list) else [field] for field in fields)
    return bool(fields) and not any(each in _EVERYONE for names in lists for each in names)


def _plain(html: str) -> str:
    return html_to_text(_QUOTE_FALLBACK.sub("", html, count=1))
