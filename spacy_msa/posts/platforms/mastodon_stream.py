"""The frames of Mastodon's WebSocket, which hold a status as JSON inside a string."""

from typing import Any

from spacy_msa.io.json_codec import loads
from spacy_msa.posts.found import Record

SHAPES = [{"event", "payload"}, {"event", "stream"}]


def read(frame: Record) -> list[Any] | None:
    """Deletions, edits and notifications are passed over."""
    if not isinstance(payload := frame.get("payload", ""), str):
        return None
    try:
        return [loads(payload)] if frame["event"] == "update" else []
    except (ValueError, RecursionError):
        return None
