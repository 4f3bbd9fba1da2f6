"""Posts that can be shared: no contact details or personal links, and pseudonyms for accounts."""

import hmac
import secrets
from base64 import b32encode
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

import regex

from spacy_msa.errors import SettingError
from spacy_msa.io.json_codec import as_text, dumps
from spacy_msa.normalization.changes import edited
from spacy_msa.normalization.expressions import MASKS, find_expressions
from spacy_msa.normalization.pieces import MENTION, URL
from spacy_msa.posts.columns import column_named
from spacy_msa.posts.post import Post, as_posts
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.steps import tokens_of

SHORTEST_KEY = 12
PSEUDONYM_LETTERS = 10  # 50 bits, so that two of a million accounts seldom share one.

# An article's address spells out its headline, and a public body's holds nothing personal.
_is_public = regex.compile(
    r"(?i)(?:[\w-]+\.)+(?:(?:gov|gob|gouv|go|gc)\.[a-z]{2}|gov|int)(?:/[^@~]*)?"
    r"|(?:[\w-]+\.)+[a-z]+(?:/[\w.-]*)*/(?:[a-z0-9]+-){3,}[\w.]+/?"
).fullmatch
_is_personal = regex.compile(
    r"(?i)(?:^|\.)(?:twitter|x|facebook|instagram|linkedin|tiktok|youtube|reddit|threads|bsky|tumblr"
    r"|blogspot|wordpress|medium|substack|gofundme|justgiving|github|pinterest|flickr|vk|t|google)\."
    r"|/(?:u|users?|profiles?|people|in|authors?|members?|status)/|\d{3}\D?\d{4}"
).search
# Wider than a platform's rule, since any handle that is left gives its owner away.
_HANDLE = regex.compile(r"[@＠]+(?:\w+(?:[.@-]\w+)*| (?=\w*[_\d])\p{L}\w+)|(?<=\b[RM]T )\w+(?=:)")


def redact(
    posts: Iterable[Post | str], *, key: str | None = None, columns: Sequence[str] = ()
) -> Iterator[Post]:
    """Lazily make posts fit to share. A post's own words can still identify its author.

    E-mail addresses, phone numbers and personal links are masked. Ids, authors and mentions get
    pseudonyms. Times lose their seconds. The post's link, its source and its record are left out.

    Args:
        posts: Posts, strings, Docs, a frame or its column.
        key: A secret of 12 characters or more, which gives the same pseudonyms each time. Whoever
            has it can test a guess at an account. By default, a random one that is not kept.
        columns: Columns of the records to keep. Their texts are masked too.

    Returns:
        The new posts, in order.

    Example:
        >>> from spacy_msa import Post, redact
        >>> post = Post("@bo 3 hurt, call 0161 496 0000", author="ann")
        >>> (shared,) = redact([post], key="correct horse battery")
        >>> shared.text[:6], shared.text[17:], shared.author[:5]
        ('@user_', '3 hurt, call <phone>', 'user_')
    """
    if key is not None and not (isinstance(key, str) and len(key) >= SHORTEST_KEY):
        raise SettingError(f"That key could be guessed. Give {SHORTEST_KEY} characters or more.")
    redactor = _Redactor(key.encode() if key else secrets.token_bytes())
    return redactor.posts(as_posts(posts), [columns] if isinstance(columns, str) else columns)


class _Redactor:
    def __init__(self, key: bytes) -> None:
        self._key = key
        # Styled digits, invisible characters and HTML entities would hide from the patterns.
        self._repair = Normalizer.verbatim(entities=True, mojibake=True, unicode=True)

    def posts(self, posts: Iterable[Post], columns: Sequence[str]) -> Iterator[Post]:
        missing, is_empty = set(columns), True
        for post in posts:
            id, text = self._pseudonym("post", str(post.id)), self._text(post.text)
            author = post.author and self._account(post.author)
            time = post.time and post.time.replace(second=0, microsecond=0)
            fields = {
                "time": time and time.isoformat(),
                "author": author,
                "language": post.language,
            }
            record: dict[str, Any] = {"id": id, "text": text} | {
                k: v for k, v in fields.items() if v
            }
            known = {post.id: id, post.author: author, f"@{post.author}": author, post.link: None}
            old, is_empty = post.record or {}, False
            for wanted in columns:
                if (name := column_named(tuple(old), wanted)) is not None:
                    missing.discard(wanted)
                    record.setdefault(name, self._cell(old[name], known))
            yield Post(text, id, time, record, author, post.language)
        if missing and not is_empty:
            raise SettingError(f"No post has the column {min(missing)!r} to keep. Check its name.")

    def _cell(self, value: Any, known: dict[str | None, str | None]) -> Any:
        if value is None or value == "":
            return value
        text = dumps(value).decode() if isinstance(value, dict | list) else as_text(value)
        masked = known[text] if text in known else self._text(text)
        return value if masked == text else masked

    def _text(self, text: str) -> str:
        text = self._repair(text, "und").text
        tokens = tokens_of(self._repair.settings, [text]).values[["start", "end", "kind"]].tolist()
        links = [(start, end) for start, end, kind in tokens if kind == URL]
        edits = [(start, end, "", self._link(text[start:end])) for start, end in links]
        for start, end, step in find_expressions(text, links):
            edits += [(start, end, "", MASKS[step])] * (step in ("emails", "phones"))
        handles = [match.span() for match in _HANDLE.finditer(text)]
        handles += [(start, end) for start, end, kind in tokens if kind == MENTION]
        edits += [(a, b, "", f"@{self._account(text[a:b])}") for a, b in handles]

        # Where two overlap, the earlier or else the longer stands for both.
        apart: list[tuple[int, int, str, str]] = []
        for edit in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
            if apart and edit[0] < apart[-1][1]:
                start, end, _, mask = apart.pop()
                edit = start, max(end, edit[1]), "", mask
            apart.append(edit)
        return edited(text, apart)

    def _link(self, link: str) -> str:
        """A masked link still reads as one, so that posts with different links stay different."""
        try:
            parts = urlsplit(link if "://" in link else f"//{link}")
        except ValueError:
            parts = urlsplit("")
        address = parts.netloc + parts.path
        if _is_public(address) and not _is_personal(address):
            return f"{parts.scheme or 'https'}://{address}"
        return f"www.link.invalid/{self._pseudonym('link', link)}"

    def _account(self, name: str) -> str:
        handle = name.lstrip("@＠ /").removeprefix("u/").casefold()
        return f"user_{self._pseudonym('account', handle)}"

    def _pseudonym(self, kind: str, value: str) -> str:
        digest = hmac.digest(self._key, f"{kind} {value}".encode(errors="replace"), "sha256")
        return b32encode(digest).decode().lower()[: PSEUDONYM_LETTERS * (1 + (kind == "post"))]
