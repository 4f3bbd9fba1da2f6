"""X's API, v1.1 and v2, as it answers and as twarc stores it. The archive holds v1.1's posts."""

import re
from typing import Any

from spacy_msa.posts.found import Found, Record, at, objects

_PAGES = [{"data", "includes"}, {"data", "meta"}, {"data", "matching_rules"}]
_KEYS = ["id_str", "retweeted_status", "extended_tweet", "note_tweet", "note_post"]
_KEYS += ["referenced_tweets", "referenced_posts", "edit_history_tweet_ids"]
_KEYS += ["edit_history_post_ids", "public_metrics"]
SHAPES = [*_PAGES, *({key, text} for key in _KEYS for text in ("text", "full_text"))]
SHAPES += [{"extended_tweet"}, {"__twarc", "text"}]

_RETWEET_MARK = re.compile(r"RT @\w+: ")


def read(record: Record) -> Found | list[Any] | None:
    if "text" in record or "full_text" in record or "extended_tweet" in record:
        return _post(record)
    return _page(record)


def whole_retweet(text: Any, original: Any) -> Any:
    """A retweet's own text is cut off, so keep only its "RT @name: "."""
    if not (isinstance(text, str) and isinstance(original, str)):
        return text
    mark = _RETWEET_MARK.match(text)
    return (mark[0] if mark else "") + original


def _post(post: Record) -> Found:
    text = _own_text(post)
    original = post.get("retweeted_status")
    for reference in _references(post):
        if reference.get("type") in ("retweeted", "reposted"):
            original = reference
    if original:
        text = whole_retweet(text, _own_text(original))
    is_plain = text == (post.get("full_text") or post.get("text"))
    author, id = post.get("user") or post.get("author"), post.get("id_str") or post.get("id")
    is_private = type(author) is dict and author.get("protected") is True
    return Found(post, None if is_plain else text, x_id=id, is_private=is_private)


def _own_text(post: Any) -> Any:
    if not isinstance(post, dict):
        return None
    long = post.get("note_tweet") or post.get("note_post") or post.get("extended_tweet")
    whole = long and (at(long, "text") or at(long, "full_text"))
    return whole or post.get("full_text") or post.get("text")


def _references(post: Record) -> list[Record]:
    references = post.get("referenced_tweets") or post.get("referenced_posts")
    return objects(references) if references else []


def _page(page: Record) -> list[Any] | None:
    """Put a v2 page's authors and referenced posts into its posts, as `twarc2 flatten` does."""
    data, includes = page.get("data"), page.get("includes")
    posts = [data] if isinstance(data, dict) else data
    users = _by_id(at(includes, "users"))
    others = _by_id(at(includes, "tweets")) | _by_id(at(includes, "posts"))
    is_from_x = users or others or at(page, "meta", "newest_id") or "matching_rules" in page
    if not (is_from_x and isinstance(posts, list)):
        return None
    for post in objects(posts):
        if author := users.get(str(post.get("author_id"))):
            post.setdefault("author", author)
        for reference in _references(post):
            reference.update(others.get(str(reference.get("id")), {}))
    return [_post(post) if isinstance(post, dict) else post for post in posts]


def _by_id(items: Any) -> dict[str, Record]:
    return {str(item.get("id")): item for item in objects(items)}
