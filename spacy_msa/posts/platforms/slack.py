"""Slack's messages, from a workspace's export or its API."""

import re
from typing import Any

from spacy_msa.posts.found import NO_POST, Found, Record, at, string
from spacy_msa.posts.markup import with_link, without_escapes

SHAPES = [{"ts", "text", key} for key in ("user", "bot_id", "subtype")]

_SERVICE = re.compile(r"(channel|group)_|(un)?pinned_|bot_(add|remove)|tombstone")
_REFERENCE = re.compile(r"<([@#!]|(?=\w+:))([^<>|]+)(?:\|([^<>]*))?>")


def read(message: Record) -> Found | list[Any]:
    """`ts` is the time, and also the id."""
    if _SERVICE.match(string(message.get("subtype"))):
        return NO_POST
    text = message.get("original_text", message["text"])  # Our own output has both.
    return Found(
        message,
        without_escapes(_REFERENCE.sub(_reference, text)) if isinstance(text, str) else None,
        message.get("id", message["ts"]),
        message["ts"],
        author=at(message, "user_profile", "name"),
        is_private=message.get("channel_type") in ("im", "mpim", "group"),
    )


def _reference(match: re.Match[str]) -> str:
    mark, target, words = match.groups(default="")
    if not mark:
        return with_link(words, target)
    return ("#" if mark == "#" else "@") + (words or target).removeprefix("@")
