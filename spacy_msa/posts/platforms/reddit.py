"""Reddit's submissions and comments, from its dumps, its API or a table."""

import re
from typing import Any

from spacy_msa.posts.columns import find_column, plain_name
from spacy_msa.posts.found import Found, Record, cell, objects, string
from spacy_msa.posts.markup import markdown_to_text, without_escapes

TABLES = [{"title", "selftext"}, {"title", "subreddit", "created_utc"}, {"body", "subreddit"}]
TABLES += [{"body", "link_id"}]
SHAPES = [*TABLES, {"kind", "data"}]

# What stands in for a text or an author that is gone.
_GONE = re.compile(r"\[(removed|deleted|deleted by user)\]|\[ ?Removed by .{0,200}\]", re.I)


def read(record: Record) -> Found | list[Any] | None:
    if "kind" in record and "data" in record:
        return _inside(record)
    # A table of comments may repeat the title of their submission.
    is_comment = any(cell(record, name) for name in ("link_id", "parent_id", "comment_id"))
    title = "" if is_comment else cell(record, "title")
    body = cell(record, "selftext") or cell(record, "body")
    words = markdown_to_text(_remaining(body), is_reply=not title)
    text = "\n\n".join(filter(None, [_remaining(title), words]))
    author = cell(record, "author")
    return Found(
        record,
        # A table may have a title, and the body under a usual name such as "text".
        text if body or "selftext" in record or not _has_other_text(record) else None,
        time=cell(record, "created_utc") or None,
        author="" if _GONE.fullmatch(string(author)) else author or None,
        link=_link(record, is_submission=bool(title)),
        is_private=record.get("subreddit_type") == "private",
    )


def _remaining(text: Any) -> str:
    return "" if not text or _GONE.fullmatch(str(text).strip()) else without_escapes(str(text))


def _has_other_text(row: Record) -> bool:
    return plain_name(find_column(row, "text") or "body") != "body"


def _inside(thing: Record) -> list[Any] | None:
    """The API wraps each record with its kind. "more" lists comments that were not fetched."""
    if not isinstance(data := thing["data"], dict):
        return None
    if thing["kind"] == "t4":  # A message in the inbox.
        return [Found(data, is_private=True)]
    return [] if thing["kind"] == "more" else [data, *objects([data.get("replies")])]


def _link(record: Record, is_submission: bool) -> str:
    """A submission's `url` is the page that it shares, and not its own."""
    path = string(cell(record, "permalink"))
    if not path and (id := cell(record, "id")):
        if thread := string(cell(record, "link_id")).removeprefix("t3_"):
            path = f"/comments/{thread}/_/{id}/"
        elif is_submission:
            path = f"/comments/{id}/"
    return f"https://www.reddit.com{path}" if path.startswith("/") else path
