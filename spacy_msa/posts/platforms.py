"""Find the posts, with their full text, in the JSON of X, Mastodon and Bluesky."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any, NamedTuple

from spacy_msa.posts.columns import find_column

Record = dict[str, Any]

# Keys under which an API response, or a user's own file, lists its posts.
_LISTS = ("statuses", "results", "tweets", "posts", "feed", "orderedItems", "items", "messages")
# Messages that X's streams send between posts.
_NOTICES = {"delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "warning", "info"}
_NOTICES |= {"meta", "errors", "__twarc"}
_BLUESKY_POST = "app.bsky.feed.post"
_RETWEET_MARK = re.compile(r"RT @\w+: ")
_LINE_BREAK = re.compile(r"<br\s*/?>|</li>", re.I)
_PARAGRAPH_END = re.compile(r"</(p|blockquote|pre|h\d)>", re.I)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")

# A record with none of these keys is a plain one, which spares most records the tests below.
_TELLING_KEYS = frozenset(
    {*_LISTS, *_NOTICES, "data", "tweet", "thread", "post", "did", "uri", "object"}
    | {"account", "attributedTo", "retweeted_status", "extended_tweet", "referenced_tweets"}
    | {"note_tweet"}
)


class Found(NamedTuple):
    """A post's record. What is None here is looked up by its usual column names."""

    record: Any
    text: Any = None
    id: Any = None
    time: Any = None


def unpack(value: Any, text_column: str | None = None) -> Iterator[Found]:
    """The posts in a JSON value: many in a page of results, and none in a like or a deletion."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if not isinstance(value, dict):
            if isinstance(value, list) and len(_objects(value)) == len(value):
                waiting += reversed(value)
            else:
                yield Found(value)
        elif _TELLING_KEYS.isdisjoint(value):
            yield Found(value)
        elif found := _bluesky(value) or _mastodon(value) or _gnip(value) or _tweet(value):
            yield found
        elif _has_text(value, text_column):
            yield Found(value)
        elif "did" in value and "kind" in value:
            yield from _jetstream(value)
        elif "actor" in value and "object" in value and "type" in value:
            yield from _activity(value)
        elif (contents := _contents(value)) is not None:
            waiting += reversed(contents)
        elif not _is_notice(value):
            yield Found(value)


def _has_text(value: Record, text_column: str | None) -> bool:
    column = find_column(value, "text", text_column)
    if column == "message" and not text_column and "id" not in value:
        return False  # An API's "ok" beside its results.
    return isinstance(value.get(column), str)


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _contents(value: Record) -> list[Any] | None:
    if isinstance(data := value.get("data"), dict | list):
        return _flattened(data if isinstance(data, list) else [data], value.get("includes"))
    if _at(value, "post", "record"):
        parent = [value["parent"]] if "parent" in value else []
        return [*parent, value["post"], *_objects(value.get("replies"))]
    for key in ("tweet", "thread"):
        if isinstance(value.get(key), dict):
            return [value[key]]
    return next((value[key] for key in _LISTS if isinstance(value.get(key), list)), None)


def _is_notice(value: Record) -> bool:
    is_hidden = value.get("notFound") or value.get("blocked")  # In a Bluesky thread.
    return bool(is_hidden) or value.keys() <= _NOTICES


def _flattened(tweets: list[Any], includes: Any) -> list[Any]:
    """Put a v2 page's authors and referenced tweets into the tweets, as `twarc2 flatten` does."""
    users, others = (
        {str(item.get("id")): item for item in _objects(_at(includes, kind))}
        for kind in ("users", "tweets")
    )
    for tweet in _objects(tweets):
        if author := users.get(str(tweet.get("author_id"))):
            tweet.setdefault("author", author)
        for reference in _objects(tweet.get("referenced_tweets")):
            reference.update(others.get(str(reference.get("id")), {}))
    return tweets


def _tweet(tweet: Record) -> Found | None:
    text = _own_text(tweet)
    references = _objects(tweet.get("referenced_tweets"))
    retweeted = (each for each in references if each.get("type") == "retweeted")
    original = tweet.get("retweeted_status") or next(retweeted, None)
    full = _retweet(text, _own_text(original))
    return (
        None if full in (None, tweet.get("full_text") or tweet.get("text")) else Found(tweet, full)
    )


def _own_text(tweet: Any) -> Any:
    return (
        _at(tweet, "note_tweet", "text")
        or _at(tweet, "extended_tweet", "full_text")
        or _at(tweet, "full_text")
        or _at(tweet, "text")
    )


def _retweet(text: Any, original: Any) -> Any:
    """A retweet's own text is cut off, so keep only its "RT @name: "."""
    if not (isinstance(text, str) and isinstance(original, str)):
        return text
    mark = _RETWEET_MARK.match(text)
    return (mark[0] if mark else "") + original


def _gnip(activity: Record) -> Found | None:
    if "body" not in activity or "postedTime" not in activity:
        return None
    text, original = (
        _at(each, "long_object", "body") or _at(each, "text") or _at(each, "body")
        for each in (activity, activity.get("object"))
    )
    id = activity.get("id")
    id = id.rpartition(":")[2] if isinstance(id, str) else id
    return Found(activity, _retweet(text, original), id)


def _mastodon(status: Record) -> Found | None:
    is_status = isinstance(status.get("account"), dict) or "attributedTo" in status
    html = _at(status, "reblog", "content") or status.get("content")
    return Found(status, _plain(html)) if is_status and isinstance(html, str) else None


def _activity(activity: Record) -> Iterator[Found]:
    """An outbox's entry. A boost there holds only a link, and so is no post."""
    note = activity["object"]
    if isinstance(html := _at(note, "content"), str):
        yield Found(activity, _plain(html), note.get("id"), note.get("published"))


def _plain(html: str) -> str:
    """Mastodon's HTML is sanitised: a "<" in the text is always an entity."""
    text = _PARAGRAPH_END.sub("\n\n", _LINE_BREAK.sub("\n", html))
    return unescape(_TAG.sub("", text)).strip()


def _bluesky(view: Record) -> Found | None:
    post = view.get("record") or view.get("value")
    if "uri" not in view or not isinstance(post, dict) or "text" not in post:
        return None
    return Found(view, post["text"], view["uri"], post.get("createdAt"))


def _jetstream(event: Record) -> Iterator[Found]:
    """The time is the relay's: a post's own `createdAt` is whatever its author claims."""
    commit = event.get("commit")
    if _at(commit, "collection") == _BLUESKY_POST and _at(commit, "record"):
        uri = f"at://{event['did']}/{_BLUESKY_POST}/{_at(commit, 'rkey')}"
        yield Found(event, _at(commit, "record", "text") or "", uri, event.get("time_us"))
