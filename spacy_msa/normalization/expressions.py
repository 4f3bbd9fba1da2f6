"""E-mail addresses, phone numbers, sums of money, dates and times, which may span several pieces.

Every pattern is bounded, so finding them takes linear time.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from spacy_msa.normalization.changes import blanked
from spacy_msa.normalization.pieces import HASHTAG, URL, WORD, Piece, PlacedPieces
from spacy_msa.normalization.settings import Settings

MASKS = {
    "emails": "<email>",
    "dates": "<date>",
    "times": "<time>",
    "money": "<money>",
    "phones": "<phone>",
}

_AT = r"(?:[@＠]|\ ?[(\[]at[)\]]\ ?)"
_DOT = r"(?:\.|\ ?[(\[]dot[)\]]\ ?)"
_MAIL_HOSTS = r"(?:gmail|yahoo|ymail|hotmail|outlook|icloud|aol|proton(?:mail)?)"
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
_DAY, _YEAR = r"(?:[12]\d|3[01]|0?[1-9])", r"(?:19|20)\d\d"
_NTH = rf"{_DAY}(?:st|nd|rd|th)?"
_AMOUNT = r"\d{1,12}(?:[.,]\d{1,3}){0,5}(?:\ ?(?:[mb]illion|thousand|trillion|bn|mn|[kmb])\b)?"
_GAP = r"[\p{Zs}\p{Pd}.·/]"
_NEXT_FIGURE = r"\.\ \d{1,4}\ \p{L}|(?<=\d{4}|\d{3}[-.]\d{3})\ \d{1,3}\ \p{L}"  # "555-0102 12 dead"
_PATTERNS = {
    "emails": rf"""(?<![\w.+-])\w[\w.+-]{{0,63}}
        (?: {_AT}(?:[\w-]{{1,63}}{_DOT}){{1,5}}[a-z]{{2,12}}\b
          | (?:\ ?{_AT}\ ?|\ at\ ){_MAIL_HOSTS}(?:(?:\ ?{_DOT}\ ?|\ dot\ )[a-z]{{2,3}}\b){{1,2}}
          | {_AT}{_MAIL_HOSTS}\b )""",
    "dates": rf"""(?<![\w./-])
        (?: {_YEAR}([-/.])(?:1[0-2]|0?[1-9])\1{_DAY}
          | {_DAY}([-/.]){_DAY}\2{_YEAR} | {_DAY}/{_DAY}/\d\d
          | {_NTH}(?:\ of)?\ (?!(?-i:may|mar|march)\b(?!,?\ {_YEAR})){_MONTH}(?:,?\ {_YEAR})?
          | (?!(?-i:may|mar|march)\b){_MONTH}\.?\ (?:{_NTH}(?:,?\ {_YEAR})?|{_YEAR}) )
        (?![\w]|[./:-]\d|,\d{{3}})""",
    "times": r"""(?<![\w:.])
        (?: (?:1[0-2]|0?[1-9])(?:[:.][0-5]\d){0,2}\ ?(?:[ap]m\b|[ap]\.m\b\.?)
          | (?:[01]?\d|2[0-3])(?::[0-5]\d){1,2}(?!\d) )""",
    "money": rf"""(?:\b[a-z]{{1,2}}(?=\$))?\p{{Sc}}\ ?{_AMOUNT}
        | \b(?:USD|EUR|GBP|CAD|AUD|PHP|INR|Rs\.?)\ ?{_AMOUNT}
        | (?<![\w.,]|\d{{3}}-){_AMOUNT}\ ?
          (?:\p{{Sc}}(?!\ ?\d)|(?:dollars?|euros?|pesos?|rupees?|USD|EUR|GBP)\b)""",
    "phones": rf"""(?<!\d|\d\.)(?!(?<=\d[,:])\d{{2,3}}\b)
        (?: (?:1[-.\ ])?8([0345678])\1[-.](?=(?-i:[\dA-Z-]{{0,4}}[A-Z]))(?-i:[\dA-Z-]{{7,12}})
          | (?:\(?\+\ ?)?\(?\d(?:(?!{_NEXT_FIGURE})(?:\)|{_GAP}){{0,3}}\(?\d){{6,44}} )""",
}
_COMPILED = {
    step: regex.compile(pattern, regex.VERBOSE | regex.IGNORECASE)
    for step, pattern in _PATTERNS.items()
}
# Figures with enough digits for a phone number: 1.500.000, 1 500 000, 2000000, 2012-2013,
# 100-2000, 51.50731, 7.1 - 7.4, and a list of small numbers.
_FIGURE = (
    r"(?:[1-9]\d{0,2}(?:([. ])\d{3}){0,3}(?<=00)|[1-9]\d{0,4}000|(?:19|20)\d\d|[1-9]\d{0,2}0{2,6})"
)
_is_figure = regex.compile(
    rf"{_FIGURE}(?: ?[\p{{Pd}}/] ?{_FIGURE})?|[1-9]\d?\.\d{{3}}\.\d{{3}}"
    r"|(?:(?:(?:19|20)\d\d|\d{1,3}\.\d{1,2}(?!\.\d)|\d{1,2}\.\d{1,9}(?!\.\d)|1\d\d\.\d{5,9})(?!\d)"
    r"[\p{Pd} /().]{0,4}(?:\d{1,2}(?![\d.])[\p{Pd} /().]{0,4}){0,2}){1,9}"
).fullmatch


class Expression(NamedTuple):
    start: int
    end: int
    step: str


def find_expressions(text: str, skipped: Iterable[tuple[int, int]] = ()) -> Iterator[Expression]:
    """In the order of MASKS, so that a date or a sum of money is no phone number."""
    text = blanked(text, skipped, "\0")
    for step, pattern in _COMPILED.items():
        matches = pattern.finditer(text, concurrent=False)
        spans = [m.span() for m in matches if step != "phones" or not _is_figure(m[0].lstrip("("))]
        yield from (Expression(start, end, step) for start, end in spans)
        text = blanked(text, spans, "\0")


def with_expressions(post: PlacedPieces, settings: Settings) -> PlacedPieces:
    """The pieces of each expression that is to be masked or dropped become one."""
    text, pieces, starts, ends = post
    placed = zip(pieces, starts, ends, strict=True)
    skipped = [(start, end) for piece, start, end in placed if piece.kind in (URL, HASHTAG)]
    result, done = PlacedPieces(text, [], [], []), 0

    def copy(stop: int) -> None:
        for ours, theirs in zip(result[1:], post[1:], strict=True):
            ours.extend(theirs[done:stop])  # type: ignore[attr-defined,index]

    for start, end, step in sorted(find_expressions(text, skipped)):
        first, last = max(bisect_right(ends, start), done), bisect_left(starts, end)
        if (action := getattr(settings, step)) != "keep" and first < last:
            copy(first)
            mask = MASKS[step] if action == "mask" else ""
            result.pieces.append(Piece(WORD, "", mask, (mask,) if mask else (), step))
            result.starts.append(starts[first])
            result.ends.append(ends[last - 1])
            done = last
    copy(len(pieces))
    return result
