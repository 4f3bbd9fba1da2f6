"""The words inside HTML and Reddit's Markdown."""

import re
from html import unescape

_UNSEEN = re.compile(r"<(script|style)\b[^<>]*>.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S)
_LINE_BREAK = re.compile(r"<br\s*/?>|</(li|div|tr)>", re.I)
_PARAGRAPH_END = re.compile(r"</(p|blockquote|pre|h\d)>", re.I)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")

_MAY_BE_MARKDOWN = re.compile(r"[][*~>#\\&_]")
_QUOTE = re.compile(r"^ {0,3}>(?!!).*", re.M)
_BLOCK_MARK = re.compile(r"^ {0,3}(?:(?:>(?!!) ?)+|#{1,6} )", re.M)
_LINK = re.compile(r"(!?)\[([^][]*)\]\(((?:[^()\s]|\([^()\s]*\))+)(?: \"[^\"\n]*\")?\)")
_SPOILER = re.compile(r">!([^<>\n]*)!<")
_EMPHASIS = re.compile(
    r"(?<![\w\\*/])(\*{1,3}|__|~~)(?![\s*])((?:[^\n*~_]|_(?!_))+?)(?<![\s\\])\1(?!\w)"
)
_ESCAPE = re.compile(r"\\([!-/:-@[-`{-~])")
_ENTITY = re.compile(r"&(?:#x?[\da-fA-F]{1,6}|[a-z]{2,8});")
_EMPTY_LINES = re.compile(r"\n[\s\u200b]*\n")


def html_to_text(html: str) -> str:
    text = _PARAGRAPH_END.sub("\n\n", _LINE_BREAK.sub("\n", _UNSEEN.sub("", html)))
    return unescape(_TAG.sub("", text)).strip()


def without_escapes(text: str) -> str:
    """Reddit and Slack escape only these three, so "&copy=1" in a link is no entity."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def markdown_to_text(text: str, *, is_reply: bool) -> str:
    """A reply loses what it quotes, unless that is all it has. A link follows its words."""
    if not _MAY_BE_MARKDOWN.search(text):
        return text
    if is_reply and (own := _QUOTE.sub("", text).strip()):
        text = own
    text = _LINK.sub(_link, _SPOILER.sub(r"\1", _BLOCK_MARK.sub("", text)))
    text = _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", text))
    text = _ENTITY.sub(lambda entity: unescape(entity[0]), text)
    return _EMPTY_LINES.sub("\n\n", text).strip()


def with_link(words: str, address: str) -> str:
    """A link that lies behind words, as X would show it: after them, unless they spell it."""
    is_address = "." in words and words.rstrip(".…").lower() in address.lower()
    return address if is_address or not words else f"{words} {address}"


def _link(match: re.Match[str]) -> str:
    is_picture, words, address = match.groups()
    if not is_picture:
        return with_link(_ESCAPE.sub(r"\1", words), address)
    if address.startswith("giphy|"):
        return f"https://giphy.com/gifs/{address.split('|')[1]}"
    return address if "://" in address else ""
