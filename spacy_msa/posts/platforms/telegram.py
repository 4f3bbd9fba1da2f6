"""Telegram Desktop's result.json, of one chat or of a whole account."""

from typing import Any

from spacy_msa.posts.found import NO_POST, Found, Record, at, objects, string
from spacy_msa.posts.markup import with_link

_MESSAGES = [{"text", "text_entities"}, {"text", "date_unixtime"}, {"text", "type", "from_id"}]
SHAPES = [*_MESSAGES, {"messages", "type", "id"}, {"chats"}, {"left_chats"}]

_NO_POSTS = ("service", "unsupported")


def read(record: Record) -> Found | list[Any] | None:
    if "text" in record:
        return NO_POST if record.get("type") in _NO_POSTS else _message(record, {})
    if "messages" in record:
        return _messages(record) if isinstance(record["messages"], list) else None
    lists = [at(record, key, "list") for key in ("chats", "left_chats")]
    if lists == [None, None]:
        return None
    chats = (chat for chats in lists for chat in objects(chats))
    return [_in_account(message, chat) for chat in chats for message in _messages(chat)]


def link_to(chat: Any, message: Any) -> str | None:
    """A message from before its group became a supergroup has a negative id, and no link."""
    return f"https://t.me/c/{chat}/{message}" if chat and str(message).isdigit() else None


def _messages(chat: Record) -> list[Found]:
    messages = objects(chat.get("messages"))
    return [_message(each, chat) for each in messages if each.get("type") not in _NO_POSTS]


def _in_account(found: Found, chat: Record) -> Found:
    """Each chat numbers its own messages. Most chats of an account are not for other eyes."""
    message, kind = found.record, string(chat.get("type"))
    message.setdefault("chat", chat.get("name") or kind)
    id = f"{chat['id']}/{message['id']}" if "id" in chat and "id" in message else None
    return found._replace(id=id, is_private=not kind.startswith("public_"))


def _message(message: Record, chat: Record) -> Found:
    """`date` is in the exporter's zone, so it is used only where `date_unixtime` is missing."""
    has_links = string(chat.get("type")).endswith(("_channel", "_supergroup"))
    return Found(
        message,
        _plain(message.get("text")) or _plain(at(message, "poll", "question")),
        time=message.get("date_unixtime"),
        author=message.get("from"),
        link=link_to(chat.get("id"), message.get("id")) if has_links else None,
    )


def _plain(text: Any) -> Any:
    """Formatted text is a list of strings and objects."""
    return "".join(map(_part, text)) if isinstance(text, list) else text or ""


def _part(part: Any) -> str:
    words, address = string(part) or string(at(part, "text")), string(at(part, "href"))
    return with_link(words, address) if address else words
