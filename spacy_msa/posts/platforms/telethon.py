"""Telegram's messages as Telethon's `to_dict` gives them."""

from typing import Any

from spacy_msa.posts.found import Found, Record, at
from spacy_msa.posts.platforms.telegram import link_to

SHAPES = [{"_", "peer_id"}]


def read(message: Record) -> Found | list[Any]:
    if message["_"] in ("MessageService", "MessageEmpty"):
        return []
    return Found(
        message,
        author=message.get("post_author") or at(message, "from_id", "user_id"),
        link=link_to(at(message, "peer_id", "channel_id"), message.get("id")),
        is_private=at(message, "peer_id", "_") in ("PeerUser", "PeerChat"),
    )
