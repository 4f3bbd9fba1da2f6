"""Repairs to a token's characters, made before it is scanned, that remember their offsets."""

import html
import re
import unicodedata
from collections.abc import Callable
from html.entities import html5
from itertools import accumulate

import regex

from spacy_msa.normalization.settings import Settings

_ENTITY = re.compile(r"&(?:amp;)*+(?:#\d{1,7};|#[xX][\da-fA-F]{1,6};|[a-zA-Z]\w{1,30};)?")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
UTF8_READ_AS_LATIN = re.compile("[Â-ô][\x80-\xbfŒœŠšŸŽžƒˆ˜–-›€™]|‚Ä|√[©°±≠≥∫º]")
# UTF-8 marks after a spreadsheet has saved them in another encoding, which ftfy cannot undo.
_MANGLED_MARKS = {
    start + last: mark
    for start in ("‰Û", "\x89Û")
    for last, mark in zip("_ª÷Ï\x9d\ufffdÓÒ", "…’‘“””—–", strict=True)
} | {"\ufffd\ufffd_": "…"}
_MANGLED = re.compile("|".join(_MANGLED_MARKS))
_SURROGATES = re.compile("[\ud800-\udbff][\udc00-\udfff]")
# Joiners are kept after emoji and in the scripts that spell with them.
_INVISIBLE = regex.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\xad\u034f\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    r"\ud800-\udfff\ufeff\ufffc\ufffd]+"
    r"|(?<![^\p{Latin}\p{P}\p{N}\s\u200b])[\u200c\u200d]+"
    r"|(?<=\p{Latin})[\u0332-\u0338]+"
)
_STYLED = re.compile(
    "[\U0001d400-\U0001d7ff\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189"
    "Ａ-Ｚａ-ｚ０-９＃＠Ⓐ-ⓩﬀ-ﬆℂℊ-ℎℐ-ℒℕℙ-ℝℤℨℬℭℯ-ℱℳℴᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ](?!\ufe0f)"
    "|[｡-ﾟ]+"  # Half-width kana, whose voicing marks join the letter before.
)
# An accent, a backtick or the like that was typed for the apostrophe of "don't" or "l'eau".
_FALSE_APOSTROPHE = re.compile(
    r"(?<=[a-z])[´`ʼ‘′](?=(?:[tsdm]|re|ve|ll)\b)|(?<=\b[cdjlmns])[´ʼ](?=[a-zà-ÿ])", re.IGNORECASE
)
_SUSPECT = re.compile(r"&[#\w]+;|\w[`‘]|[^\n -~À-ÿ‘’“”…Ѐ-ӿ]|[Â-ô][‘’“”…]")

REPAIRS = ("", "entities", "mojibake", "unicode")


def may_need_repair(token: str) -> bool:
    return bool(_SUSPECT.search(token))


class Repaired:
    """A token after repair. Its character `i` began at `starts[i]` in the token."""

    def __init__(self, token: str, settings: Settings) -> None:
        self.text = token
        self.starts = list(range(len(token) + 1))
        self._steps = [""] * (len(token) + 1)
        if settings.entities and "&" in token:
            self._substitute(_ENTITY, _decoded, "entities")
        if settings.mojibake and not token.isascii():
            self._substitute(_MANGLED, lambda match: _MANGLED_MARKS[match[0]], "mojibake")
        if settings.mojibake and UTF8_READ_AS_LATIN.search(self.text):
            self._substitute(_NOT_ASCII, _reencoded, "mojibake")
        if settings.unicode and not (self.text.isascii() and self.text.isprintable()):
            self._substitute(_SURROGATES, _joined, "unicode")
            self._substitute(_INVISIBLE, lambda match: "", "unicode")
            self._substitute(_STYLED, _plain, "unicode")
        if settings.unicode:
            self._substitute(_FALSE_APOSTROPHE, lambda match: "'", "unicode")

    def step(self, start: int, end: int) -> str:
        """The repair that touched this part of the token, or the place where it would be."""
        steps = self._steps[start:end] or self._steps[max(0, start - 1) : start + 1]
        return next(filter(None, steps), "")

    def _substitute(
        self, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], step: str
    ) -> None:
        parts: list[str] = []
        starts: list[int] = []
        done = 0
        for match in pattern.finditer(self.text):
            if (new := replace(match)) == match[0]:
                continue
            start, end = match.span()
            first, width = self.starts[start], self.starts[end] - self.starts[start]
            self._steps[first : first + width] = [step] * width
            # Mojibake has a character for each byte, so bytes say where each new one began.
            sizes = [0, *accumulate(len(c.encode(errors="replace")) for c in new)]
            parts += self.text[done:start], new
            starts += self.starts[done:start]
            starts += (first + width * size // sizes[-1] for size in sizes[:-1])
            done = end
        if parts:
            self.text = "".join(parts) + self.text[done:]
            self.starts = starts + self.starts[done:]


def _decoded(match: re.Match[str]) -> str:
    """Platforms escape again what was escaped already, so "&amp;lt;" is "<"."""
    entity = match[0].replace("amp;", "")
    return html.unescape(entity) if entity[1:2] == "#" or entity[1:] in html5 else entity


def _reencoded(match: re.Match[str]) -> str:
    from ftfy import fix_encoding

    # ftfy judges by the letters on either side.
    before = match.string[max(0, match.start() - 1) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    return fix_encoding(before + match[0] + after).removeprefix(before).removesuffix(after)


def _joined(match: re.Match[str]) -> str:
    return match[0].encode("utf-16", "surrogatepass").decode("utf-16")


def _plain(match: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", match[0])
    if plain != match[0]:
        return plain
    name = unicodedata.name(match[0], "")  # Such as "LATIN LETTER SMALL CAPITAL A".
    return name[-1].lower() if "SMALL" in name else name[-1:] or plain
