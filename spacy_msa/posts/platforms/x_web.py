"""The records of X's web client, which Zeeschuimer collects."""

from typing import Any

from spacy_msa.posts.found import Found, Record, at
from spacy_msa.posts.platforms.x import whole_retweet

SHAPES = [{"legacy"}, {"__typename", "tweet"}, {"__typename", "tombstone"}]


def read(record: Record) -> Found | list[Any] | None:
    if "tombstone" in record:
        return []
    post = _visible(record)
    legacy, text = at(post, "legacy"), _text(post)
    if text is None or not isinstance(legacy, dict):
        return None
    text = whole_retweet(text, _text(_visible(at(legacy, "retweeted_status_result", "result"))))
    user = at(post, "core", "user_results", "result")
    author = at(user, "core", "screen_name") or at(user, "legacy", "screen_name")
    id = post.get("rest_id") or legacy.get("id_str")
    author = author or at(post, "user", "screen_name")
    is_private = any(at(user, key, "protected") is True for key in ("privacy", "legacy"))
    time, language = legacy.get("created_at"), legacy.get("lang")
    return Found(record, text, id, time, author, language, x_id=id, is_private=is_private)


def _visible(post: Any) -> Any:
    """A post whose replies or reach are limited lies one level deeper."""
    return at(post, "tweet") or post


def _text(post: Any) -> Any:
    long = at(post, "note_tweet", "note_tweet_results", "result", "text")
    return long or at(post, "legacy", "full_text")
