"""Bluesky's posts, as its API gives them alone, in feeds and in threads."""

import re
from typing import Any

from spacy_msa.posts.found import Found, Record, at, objects, string
from spacy_msa.posts.markup import with_link

SHAPES = [{"uri", "record"}, {"uri", "value"}, {"post"}, {"$type", "text", "createdAt"}]

COLLECTION = "app.bsky.feed.post"

_URI = re.compile(rf"at://([\w.:%-]+)/{COLLECTION}/([\w.:~-]+)")


def read(view: Record) -> Found | list[Any] | None:
    if at(view, "post", "record"):
        parent = [view["parent"]] if "parent" in view else []
        return [*parent, view["post"], *objects(view.get("replies"))]
    post = view if view.get("$type") == COLLECTION else view.get("record") or view.get("value")
    if not isinstance(post, dict) or "text" not in post:
        is_like_or_follow = string(at(post, "$type")).startswith("app.bsky.")
        return [] if is_like_or_follow else None
    # The Python SDK writes names in snake_case.
    return found_in(view, post, view.get("uri"), post.get("createdAt") or post.get("created_at"))


def found_in(record: Record, post: Record, uri: Any, time: Any) -> Found:
    """Without a handle, the author is the account's lasting identifier."""
    address = _URI.fullmatch(string(uri))
    if (author := at(record, "author", "handle")) in (None, "", "handle.invalid"):
        author = address and address[1]
    # A bare post that we wrote out has its links in `text` already, and its own text set aside.
    text = (post is record and post.get("original_text")) or post.get("text")
    if isinstance(text, str) and ("facets" in post or "embed" in post):
        text = _with_embed(_with_whole_links(text, post.get("facets")), post.get("embed"))
    return Found(record, text or "", uri, time, author, post.get("langs"), _link(uri))


def _link(uri: Any) -> str | None:
    address = _URI.fullmatch(string(uri))
    return address and f"https://bsky.app/profile/{address[1]}/post/{address[2]}"


def _with_whole_links(text: str, facets: Any) -> str:
    """The text shows a link cut short. A facet holds it whole, with its place in UTF-8 bytes."""
    links = []
    for facet in objects(facets):
        start = at(facet, "index", "byteStart") or at(facet, "index", "byte_start") or 0
        end = at(facet, "index", "byteEnd") or at(facet, "index", "byte_end")
        for feature in objects(facet.get("features")):
            if type(start) is type(end) is int and (uri := string(feature.get("uri"))):
                links.append((start, end, uri))
    data, parts, done = text.encode(errors="surrogatepass"), [], 0
    try:
        for start, end, uri in sorted(links):
            if done <= start < min(end, len(data)):
                before, shown = (
                    part.decode(errors="surrogatepass")
                    for part in (data[done:start], data[start:end])
                )
                after = " " * data[end : end + 1].isalnum()
                parts += [before, with_link(shown, uri), after]
                done = end
        return "".join(parts) + data[done:].decode(errors="surrogatepass")
    except UnicodeError:  # Some clients count characters instead of bytes.
        return text


def _with_embed(text: str, embed: Any) -> str:
    """Add the address of a link card or a quoted post, which X would have put in the text."""
    card = at(embed, "external") or at(embed, "media", "external")
    quoted = at(embed, "record", "uri") or at(embed, "record", "record", "uri")
    text = text or string(at(card, "title"))
    links = (string(at(card, "uri")), _link(quoted))
    return " ".join(filter(None, [text, *(link for link in links if link and link not in text)]))
