"""A post as a row of terms: the normaliser's pieces, with what deduplication asks about each.

Every term has a one-letter shape, so that the layout of a post is a short string that a regular
expression can read. "RT @ann: Dam bursts in #Leeds!" has the shape "Ra:Wwmh.".

    w  word             W  capitalised word      f  grammar word     m  minor word
    n  denial           0  number                $  symbol           x  interjection
    h  start of a tag   i  rest of a tag         a  mention          u  link
    R  retweet mark     v  credit ("via")        e  emoji            ~  ellipsis
    j  minor word in a tag                       . , : - | ? ( ) "  punctuation
"""

import html
import re
import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from itertools import chain, compress, count
from operator import attrgetter

from spacy_msa.dedup import vocabulary as words
from spacy_msa.dedup.meanings import (
    MULTIPLIERS,
    NUMBER_WORDS,
    meaning,
    number_meanings,
    phrases,
    respell,
    root,
)
from spacy_msa.normalization.normalizer import Normalizer
from spacy_msa.normalization.pieces import Kind, Piece

CACHED_TOKENS = 150_000
CACHED_TOKEN_CHARACTERS = 40


@dataclass(slots=True)
class Term:
    """`written` is the post's own spelling in lower case, and `word` the normalised one.

    Where one written word stands for several ("don't"), the first term holds the spelling.
    `joins` says that the term may form one unit with the next, as in "call off" or "two million".
    """

    shape: str
    written: str = ""
    word: str = ""
    meaning: str = ""
    joins: bool = False


_MARKS = {
    mark: Term(shape, "?" * (shape == "?"))
    for shape, marks in {
        ".": ".!;。！\\",
        ",": ",，、",
        ":": ":：",
        "-": "-–—―~/=>«»►→",
        "|": "|•·",
        "?": "?？؟",
        "(": "([{【",
        ")": ")]}】",
        '"': '"“”',
        "~": "…",
    }.items()
    for mark in marks
}
_SPOKEN_MARKS = {"&": "and", "@": "at", "%": "percent"}
_SIGNS = frozenset("-−+<>≤≥±")
_PLAIN_LINK = re.compile(r"https?://[\w./-]*\w", re.ASCII).fullmatch
_PLAIN_MENTION = re.compile(r"(@\w+)(:?)", re.ASCII).fullmatch
_DECIMAL = re.compile(r"\d{1,9}(?:\.\d{1,9})?").fullmatch
_EMOJI_VARIANTS = re.compile("[\U0001f3fb-\U0001f3ff\ufe0e\ufe0f]")
_NOT_SPELLING = str.maketrans("", "", "'’.")
_FIXED_SHAPES = {
    word: shape
    for shape, listed in {
        "f": words.GRAMMAR,
        "m": words.MINOR,
        "n": words.NEGATIONS,
        "v": words.CREDITS,
    }.items()
    for word in listed
}
_joins = attrgetter("joins")


class _TokenTerms(dict[str, tuple[Term, ...]]):
    """The terms of each token, remembered up to a bound. Links and mentions seldom come twice."""

    def __missing__(self, token: str) -> tuple[Term, ...]:
        if _PLAIN_LINK(token):
            return (_link(token),)
        if mention := _PLAIN_MENTION(token):
            term = _literal("a", mention[1].lower())
            return (term, _MARKS[":"]) if mention[2] else (term,)
        terms = _cut(token)
        if len(self) >= CACHED_TOKENS:
            self.clear()
        if len(token) <= CACHED_TOKEN_CHARACTERS:
            self[token] = terms
        return terms


_token_terms = _TokenTerms().__getitem__


def terms_of(text: str) -> list[Term]:
    tokens = text.replace("\n", " | ").split()
    terms = list(chain.from_iterable(map(_token_terms, tokens)))
    for at in reversed(list(compress(count(), map(_joins, terms[:-1])))):
        if joined := _join(terms[at], terms[at + 1]):
            terms[at : at + 2] = [joined]
    return terms


def _join(first: Term, second: Term) -> Term | None:
    name = None
    if first.shape == second.shape == "0" and _DECIMAL(first.meaning):
        amount = Decimal(first.meaning)
        if second.word in MULTIPLIERS:
            name = f"{(amount * MULTIPLIERS[second.word]).normalize():f}"
        elif first.word.endswith("ty") and second.word.isalpha() and len(second.meaning) == 1:
            name = str(amount + int(second.meaning))
    elif second.word and second.shape not in "hi":
        name = phrases().get(root(first.word), {}).get(root(second.word))
    if name is None:
        return None
    shape = first.shape if first.shape != "m" else "f"
    return Term(shape, f"{first.written} {second.written}", first.word, name)


def _cut(token: str) -> tuple[Term, ...]:
    if token.lower() in words.CREDITS:
        return (_literal("v", token.lower()),)
    body = token.removesuffix("…").removesuffix("...")
    pieces = _normalizer().pieces(body)
    terms: list[Term] = []
    for at, piece in enumerate(pieces):
        if piece.kind is Kind.PUNCTUATION:
            before = pieces[at - 1].kind if at else None
            after = pieces[at + 1].kind if at + 1 < len(pieces) else None
            terms += _mark(piece, before, after)
        else:
            terms += _piece_terms(piece)
    return tuple(terms) if body == token else (*terms, _MARKS["…"])


def _mark(piece: Piece, before: Kind | None, after: Kind | None) -> list[Term]:
    marks = piece.text.strip() or html.unescape(piece.original)
    mark = marks[0]
    if marks.startswith(".."):
        return [_MARKS["…"]]
    if mark in _SPOKEN_MARKS:
        return [_word(_SPOKEN_MARKS[mark], mark)]
    is_sign = after is Kind.NUMBER and before in (None, Kind.PUNCTUATION)
    is_suffix = before in (Kind.WORD, Kind.NUMBER) and after is None and mark in "+-"
    if (mark in _SIGNS and (is_sign or is_suffix)) or unicodedata.category(mark) == "Sc":
        return [_literal("$", mark)]
    is_hyphen = mark in "-/" and len(marks) == 1 and before and after in (Kind.WORD, Kind.NUMBER)
    return [_MARKS[mark]] if mark in _MARKS and not is_hyphen else []


def _piece_terms(piece: Piece) -> list[Term]:
    written = piece.original.lower()
    if piece.kind is Kind.URL:
        return [_link(piece.original)]
    if piece.kind is Kind.MENTION:
        return [_literal("a", written)]
    if piece.kind in (Kind.EMOJI, Kind.EMOTICON):
        face = _EMOJI_VARIANTS.sub("", written)
        return [_literal("n" if face in words.DENIALS else "e", face)]
    if piece.kind in (Kind.HASHTAG, Kind.CASHTAG):
        return _tag(piece)
    if piece.kind is Kind.RETWEET or piece.original in ("RT", "MT", "rt", "Rt"):
        return [Term("R", "", "rt")]
    if piece.kind is Kind.NUMBER:
        amount, *units = number_meanings(written)
        rest = (Term("w", "", unit, unit) for unit in units)
        return [Term("0", written, written, amount, joins=True), *rest]
    written = written.translate(_NOT_SPELLING)
    if written in words.INTERJECTIONS or (piece.words and piece.words[0] in words.INTERJECTIONS):
        return [_literal("x", written)]
    first, *rest_words = piece.words or (written,)
    capital = piece.original[0].isupper()
    return [_word(first, written, capital=capital), *(_word(word, "") for word in rest_words)]


def _tag(piece: Piece) -> list[Term]:
    terms = []
    for word in piece.words or (piece.original[1:].lower(),):
        term = _word(word, word, capital=True)
        if word in words.DENIALS:
            term.shape = "n"
        elif term.shape != "m" or not terms:
            term.shape = "i" if terms else "h"
        else:
            term.shape = "j"
        terms.append(replace(term, joins=False))
    return terms


def _word(word: str, written: str, *, capital: bool = False) -> Term:
    if word in NUMBER_WORDS:
        return Term("0", written, word, NUMBER_WORDS[word], joins=True)
    if not word.isascii():
        word = _without_accents(word)
    shape = _FIXED_SHAPES.get(word)
    if shape is None:
        base = root(word if capital else respell(word))
        return Term("W" if capital else "w", written, word, meaning(base), base in phrases())
    return Term(shape, written, word, meaning(word, grammar=True), root(word) in phrases())


def _without_accents(word: str) -> str:
    """Only for Latin letters: in other scripts a mark often makes another word."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    return bare if bare.isascii() and bare else word


def _literal(shape: str, written: str) -> Term:
    return Term(shape, written, written, written)


def _link(address: str) -> Term:
    return Term("u", "", "", address.removeprefix("https:").removeprefix("http:"))


@cache
def _normalizer() -> Normalizer:
    return Normalizer()
