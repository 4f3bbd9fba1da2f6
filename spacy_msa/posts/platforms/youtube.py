"""YouTube's comments, from youtube-comment-downloader, yt-dlp and the Data API."""

from typing import Any

from spacy_msa.posts.found import Found, Record, at, cell, objects, string
from spacy_msa.posts.markup import html_to_text

TABLES = [{"cid", "text", key} for key in ("time_parsed", "votes", "channel")]
SHAPES = [*TABLES, *({"comments", key} for key in ("extractor", "webpage_url", "formats"))]
SHAPES += [{"kind", "snippet"}, {"extractor", "webpage_url"}]


def read(record: Record) -> Found | list[Any] | None:
    if "snippet" in record:
        return _from_api(record)
    if isinstance(record.get("comments"), list):
        is_youtube = "youtube" in f"{record.get('extractor')} {record.get('webpage_url')}"
        video = record.get("id") if is_youtube else None
        return [Found(each, link=_link(video, at(each, "id"))) for each in record["comments"]]
    if "extractor" in record:  # A playlist, or a video whose comments are off.
        return objects(record.get("entries"))
    if id := cell(record, "cid"):
        # `time` says "2 days ago", and `time_parsed` is what that meant when it was collected.
        return Found(record, id=id, time=cell(record, "time_parsed") or None)
    return None


def _from_api(record: Record) -> Found | list[Any] | None:
    snippet = record["snippet"]
    if first := at(snippet, "topLevelComment"):
        return [first, *objects(at(record, "replies", "comments"))]
    if record.get("kind") != "youtube#comment":
        return None
    return Found(
        record,
        at(snippet, "textOriginal") or html_to_text(string(at(snippet, "textDisplay"))),
        time=at(snippet, "publishedAt"),
        author=at(snippet, "authorDisplayName"),
        link=_link(at(snippet, "videoId"), record.get("id")),
    )


def _link(video: Any, comment: Any) -> str | None:
    is_known = string(video) and string(comment)
    return f"https://www.youtube.com/watch?v={video}&lc={comment}" if is_known else None
