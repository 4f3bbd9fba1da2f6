"""The terms that one piece stands for."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from spacy_msa.lang.registry import load_language
from spacy_msa.normalization.pieces import PUNCTUATION, URL, Kind, Piece
from spacy_msa.reading.numbers import split_amount
from spacy_msa.reading.scripts import has_unspaced, unspaced_words
from spacy_msa.reading.term import (
    CONTENT,
    FILLER,
    FUNCTION,
    LINK,
    MARK,
    MENTION,
    NEGATION,
    NUMBER,
    RETWEET,
    SYMBOL,
    Term,
    TermKind,
)

SYMBOL_ZIPF = ACRONYM_ZIPF = 5.0
NUMBER_ZIPF = 3.0  # Of digits that the frequency table lacks.

_LAYOUT = {Kind.MENTION: MENTION, Kind.URL: LINK, Kind.RETWEET: RETWEET}
_FACES = frozenset({Kind.EMOJI, Kind.EMOTICON})
_SPOKEN_MARKS = frozenset("%‰‱§٪％")  # Unicode calls them punctuation.
_EMOJI_VARIANTS = re.compile("[\U0001f3fb-\U0001f3ff\ufe0e\ufe0f]")
_INITIALS = re.compile(r"(?:\w\.)+\w?").fullmatch


class Analysis:
    """The analysis of one language's words."""

    def __init__(self, code: str) -> None:
        self.language = language = load_language(code)
        self._kinds = {
            word: kind
            for kind in (FILLER, FUNCTION, NEGATION)
            for word in language.words(kind.name)
        }
        self._acronyms = language.words("ACRONYM")

    def is_ordinary(self, written: str) -> bool:
        """Whether a word of plain letters or digits is the one term that `term_of` gives."""
        return written not in self._acronyms

    def term_of(self, word: str) -> Term:
        """Of a lower-case word of plain letters, or a number without a unit."""
        return self._terms(word)[0]

    def kind_and_zipf(self, word: str) -> tuple[TermKind, float]:
        """As `term_of` gives them, without the cost of a stem and a meaning."""
        if word[0].isdecimal():
            return NUMBER, self._number_zipf(word)
        kind = NUMBER if word in self.language.numbers else self._kinds.get(word, CONTENT)
        return kind, self.language.zipf(word)

    def terms_of(self, piece: Piece) -> list[Term]:
        kind, written = piece.kind, piece.original
        is_rewritten = piece.step not in ("", "lowercase")
        if kind in _LAYOUT and not (piece.words and is_rewritten):
            key = written if kind is URL else written.lower()
            return [Term(_LAYOUT[kind], written, key, key, key)]
        if kind is PUNCTUATION and not piece.words:
            return self._mark(piece)
        if kind in _FACES and piece.step != "replacements":
            return self._face(piece)
        is_filler = self._kinds.get(written.lower()) is FILLER and piece.step != "replacements"
        text = piece.text if is_rewritten and not is_filler else written  # "Lol" is not laughing.
        return [term for word in text.split() for term in self._of_word(word.lstrip("#＃$"))]

    def _mark(self, piece: Piece) -> list[Term]:
        mark = piece.text.strip() or piece.original
        if not mark:
            return []
        if mark == "&" and (words := self.language.words("AND")):
            return self._of_word(min(words))
        if mark[0] in _SPOKEN_MARKS or not unicodedata.category(mark[0]).startswith("P"):
            sign = mark[0]
            return [Term(SYMBOL, piece.original, sign, sign, sign, SYMBOL_ZIPF)]
        return [Term(MARK, piece.original, mark, mark, mark)]

    def _face(self, piece: Piece) -> list[Term]:
        face = _EMOJI_VARIANTS.sub("", piece.original)
        if not (face and piece.text):
            return []
        return [Term(SYMBOL, piece.original, piece.text.lower(), face, face, SYMBOL_ZIPF)]

    def _of_word(self, written: str) -> list[Term]:
        word = self.language.lower(written)
        if (name := written.replace(".", "")) in self._acronyms:
            terms = [self._term(CONTENT, name.lower(), name, name, ACRONYM_ZIPF)]
        else:
            terms = self._terms(word if word.isascii() else unicodedata.normalize("NFC", word))
        if terms:
            terms[0].is_capitalised = written[0].isupper()
            terms[0].is_shouted = len(written) > 1 and written.isupper()
        return terms

    def _terms(self, word: str) -> list[Term]:
        if not word.isascii() and has_unspaced(word):
            return [
                term
                for unit, zipf in unspaced_words(word, self.language)
                for term in (self._terms(unit) if zipf is None else [self._plain(unit, zipf)])
            ]
        if word[:1].isdecimal():
            amount, unit = split_amount(word, self.language)
            zipf = self._number_zipf(word.removesuffix(unit))
            number = self._term(NUMBER, word.removesuffix(unit), amount, amount, zipf)
            return [number, self._plain(unit)] if unit.isalpha() else [_whole(number, word, unit)]
        if not word.isalpha():
            word = word.replace("’", "'")
            elided, apostrophe, rest = word.partition("'")
            if rest and "'" not in rest and elided + apostrophe in self._kinds:
                return [self._plain(elided + apostrophe), *self._terms(rest)]
            word = word.removesuffix("'s").strip("'")
            word = word.replace(".", "") if _INITIALS(word) else word
        return [self._plain(word)] if word else []

    def _number_zipf(self, amount: str) -> float:
        return self.language.zipf(amount) if len(amount) == 1 else NUMBER_ZIPF

    def _plain(self, word: str, zipf: float | None = None) -> Term:
        language = self.language
        zipf = language.zipf(word.rstrip("'")) if zipf is None else zipf
        if digits := language.numbers.get(word):
            return self._term(NUMBER, word, digits, digits, zipf)
        kind = self._kinds.get(word, CONTENT)
        return Term(
            kind, "", word, language.stem(word), language.meaning(word), zipf, language.code
        )

    def _term(self, kind: TermKind, word: str, stem: str, meaning: str, zipf: float) -> Term:
        return Term(kind, "", word, stem, meaning, zipf, self.language.code)


def _whole(number: Term, word: str, rest: str) -> Term:
    """A code such as "4x4" or "90's" is one number, spelt as it is."""
    return replace(number, word=word, stem=word, meaning=word) if rest else number


analysis_of = lru_cache(maxsize=64)(Analysis)
