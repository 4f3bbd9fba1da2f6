"""TikTok's Research API, and the records of its web client, which Zeeschuimer collects."""

from typing import Any

from spacy_msa.posts.found import Found, Record, at, string

SHAPES = [{"id", "desc", "createTime"}, {"cid", "aweme_id", "text"}]
SHAPES += [{"videos", "has_more"}, {"id", "username", "video_description"}]


def read(record: Record) -> Found | list[Any] | None:
    if "videos" in record and "has_more" in record:
        return record["videos"] if isinstance(record["videos"], list) else None
    if "aweme_id" in record:  # A comment.
        return Found(record, id=record.get("cid"), language=record.get("comment_language"))
    author = at(record, "author", "uniqueId") or string(
        record.get("author", record.get("username"))
    )
    link = f"https://www.tiktok.com/@{author}/video/{record.get('id')}" if author else ""
    limits = (
        record.get("privateItem"),
        record.get("forFriend"),
        at(record, "author", "privateAccount"),
    )
    return Found(record, record.get("desc"), author=author, link=link, is_private=True in limits)
