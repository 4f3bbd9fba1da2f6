"""The JSON that Facebook, Instagram and Messenger give their users."""

from typing import Any

from spacy_msa.posts.columns import find_column
from spacy_msa.posts.found import Found, Record, at, objects, string

SHAPES = [{"sender_name", "timestamp_ms"}, {"media"}]
SHAPES += [{"timestamp", "data"}, {"timestamp", "attachments"}]


def read(record: Record) -> Found | None:
    if "sender_name" in record:
        text, author = _decoded(record.get("content")), _decoded(record["sender_name"])
        return Found(record, text, time=record.get("timestamp_ms"), author=author)
    return _on_facebook(record) if "timestamp" in record else _on_instagram(record)


def _on_facebook(post: Record) -> Found | None:
    """`title` only describes the act: "Ann shared a link"."""
    parts = objects(post.get("data"))
    others = (each for each in parts if not each.keys() & {"post", "comment"})
    has_text = any(find_column(each, "text") for each in (post, *others))
    if has_text or isinstance(post.get("data"), dict):
        return None  # Another kind of post, or an API's page with the time of its answer.
    attachments = objects(post.get("attachments"))
    attached = [part for each in attachments for part in objects(each.get("data"))]
    texts = [each.get("post") or at(each, "comment", "comment") for each in parts]
    texts += [at(each, "media", "description") for each in attached]
    text = next(filter(string, texts), "")
    links = [string(at(each, "external_context", "url")) for each in attached]
    words = [text, *(link for link in links if link not in text)]
    return Found(post, _decoded(" ".join(words).strip()))


def _on_instagram(post: Record) -> Found | None:
    """The caption is the title of the post, or of its only picture."""
    first = next(iter(objects(post.get("media"))), {})
    if "creation_timestamp" not in first:
        return None
    time = post.get("creation_timestamp") or first["creation_timestamp"]
    return Found(post, _decoded(post.get("title") or first.get("title")), time=time)


def _decoded(text: Any) -> str:
    """Meta writes each byte of UTF-8 as a character of its own."""
    try:
        return string(text).encode("latin-1").decode()
    except UnicodeError:
        return string(text)
