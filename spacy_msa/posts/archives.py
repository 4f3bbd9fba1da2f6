"""The archives that X, Mastodon and WhatsApp give their users, zipped or not."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from html import unescape
from pathlib import Path
from typing import Any

from spacy_msa.io.files import zip_members
from spacy_msa.io.json_records import read_json
from spacy_msa.io.sources import open_source
from spacy_msa.posts.found import at, string
from spacy_msa.posts.post import Post
from spacy_msa.posts.times import parse_time
from spacy_msa.posts.x_ids import link_to

_X_POSTS = re.compile(r"(?<![^/\\])tweets?(?:-part(\d+))?\.js$")
_X_NOTES = re.compile(r"(?<![^/\\])note-tweet(?:-part\d+)?\.js$")
_OUTBOX_OR_CHAT = re.compile(r"(^|/)(outbox\.json|_chat\.txt|WhatsApp Chat[^/]*\.txt)$")
_REPLY_TO = re.compile(r"(@\w+ )*")
_NOT_WORDS = re.compile(r"https?://\S+|\W")
_KEY_LETTERS = 12
_SAME_MOMENT = timedelta(seconds=5)


def members_with_posts(name: str) -> list[str | None]:
    """The files to read in an archive's zip, in order. Any other file is read whole: [None]."""
    members = zip_members(name)
    parts = sorted((int(part[1] or 0), m) for m in members if (part := _X_POSTS.search(m)))
    return [member for _, member in parts] or [*filter(_OUTBOX_OR_CHAT.search, members)] or [None]


def without_merged_notes(names: list[str]) -> list[str]:
    """Leave out a note-tweet.js that is named with its tweets.js, whose posts take its texts."""
    folders = {Path(name).parent for name in names if _X_POSTS.search(name)}
    return [name for name in names if not (_X_NOTES.search(name) and Path(name).parent in folders)]


def is_x_archive(name: str, member: str | None) -> bool:
    return bool(_X_POSTS.search(member or name))


class XArchive:
    """Completes the posts of tweets.js with the author and the long texts that lie beside it."""

    def __init__(self, name: str, member: str | None) -> None:
        self._name, self._member = name, member
        accounts = self._records(re.compile(r"(?<![^/\\])account\.js$"))
        self._author = next((string(at(each, "account", "username")) for each in accounts), "")
        self._notes: dict[str, list[tuple[str, datetime]]] = defaultdict(list)
        for record in self._records(_X_NOTES):
            text, time = (
                at(record, "noteTweet", "core", "text"),
                at(record, "noteTweet", "createdAt"),
            )
            if string(text) and time:
                self._notes[_letters(text)[:_KEY_LETTERS]].append((text, parse_time(time)))

    def complete(self, post: Post) -> Post:
        author = post.author or self._author or None
        link = link_to(string(at(post.record, "id_str")), author) or post.link
        return replace(post, text=self._whole_text(post), author=author, link=link)

    def _whole_text(self, post: Post) -> str:
        """No id ties a note to its post: it starts with the same words, at the same moment."""
        letters = _letters(post.text)
        notes = self._notes.get(letters[:_KEY_LETTERS], ())
        notes = [note for note in notes if _letters(note[0]).startswith(letters)]
        if not notes or not (stated := at(post.record, "created_at")):
            return post.text
        time = parse_time(stated)
        text, noted = min(notes, key=lambda note: abs(note[1] - time))
        if abs(noted - time) > _SAME_MOMENT:
            return post.text
        return text if _reply_to(text) else _reply_to(post.text) + text

    def _records(self, wanted: re.Pattern[str]) -> Iterator[Any]:
        files: list[tuple[str, str | None]]
        if self._member:
            files = [(self._name, each) for each in zip_members(self._name)]
        else:
            files = [(str(path), None) for path in sorted(Path(self._name).parent.glob("*.js"))]
        for name, member in files:
            if wanted.search(member or name):
                with open_source(name, member=member) as source:
                    yield from (record for _, record in read_json(source))


def _reply_to(text: str) -> str:
    """The mentions that start a reply, which its note lacks."""
    return _REPLY_TO.match(text)[0]  # type: ignore[index]


def _letters(text: str) -> str:
    return _NOT_WORDS.sub("", unescape(text.removeprefix(_reply_to(text))))
