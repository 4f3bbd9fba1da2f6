"""What the shared analysis says about some text, and about a token when it is read alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise, permutations

from spacy_msa.dedup.tokens import CLOSERS, OPENERS, is_picture, listed
from spacy_msa.lang.english.rules import UNCHANGED, rule_table
from spacy_msa.lang.language import Language
from spacy_msa.lang.registry import load_language
from spacy_msa.memo import memoised
from spacy_msa.normalization.word_rules import WordRules
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.term import CONTENT, MENTION, NEGATION, NUMBER, SYMBOL, Term

CAPTION_WORDS = 3
POINTING_CAPTION_WORDS = 5
"""A post with no more specific words than these leans on its link, tag or mention."""

ENOUGH_WORDS = 8
"""No rule asks for more specific words than this."""

_UNSPACED_SCRIPTS = "\u0e00"  # Thai, Chinese, Japanese and the styled letters start here.
_LONGEST_CAPTION = 10  # Words of any kind.
_HANDLE = re.compile(r"@\w+", re.ASCII).fullmatch
_CODE = re.compile(r"(\d+)([a-z]*)|[a-z]*\d[a-z\d]*", re.ASCII).fullmatch  # "10km", "a320".
_BARE_POINT = re.compile(r"(?<![\w.])\.(?=\d)").sub
_MONEY = re.compile(r"([$£€]\d[\d.]*)([mM]|[bB][nN])\b").sub
_NOT_LETTERS = re.compile(r"[\W_]+").sub

Words = tuple[str, ...]
Exchange = tuple[frozenset[str], frozenset[str]]


class Lexicon:
    """A token alone is read as English. That joins words which another language would part."""

    def __init__(self, reader: Reader) -> None:
        # The speller could make two names one. `Language.meaning` forgives the plain slips.
        self.reader = Reader(Normalizer(**reader.to_data() | {"spelling": False}))
        settings = self.reader.normalizer.settings
        self.english = english = load_language("en")
        self.stated = memoised(60_000)(self._stated)
        self._specific = memoised(60_000)(self._count_specific)
        self.decoration = memoised(20_000)(partial(self.terms, language="en"))
        self._rules = WordRules(settings)
        self._unusual = {*dict(settings.replacements), *settings.protect, *english.numbers}
        self._ordinals = english.words("ORDINAL_ENDING")
        self._minor = frozenset(map(english.meaning, listed("MINOR", "FILLER")))
        grammar = map(english.meaning, english.words("FUNCTION") | english.words("NEGATION"))
        self.grammar = self._minor.union(grammar, english.words("ACRONYM"))

    def __reduce__(self) -> tuple[object, ...]:
        return Lexicon, (self.reader,)

    def terms(self, text: str, language: str) -> list[Term]:
        """The terms of a statement or of some decoration, with ".5", "£3m" and "%" spelt out."""
        if _HANDLE(text) and text.lower() not in self._unusual:
            return [Term(MENTION, text, handle := text.lower(), handle, handle)]
        if not text.isalpha():
            text = _BARE_POINT("0.", text)
            if language == "en":
                text = _MONEY(_spelt_out, text).replace("%", " percent ")
        return self.reader.read(text, language).all_terms

    def meanings(self, token: str) -> Words:
        """Of a lower-case token without marks. Most need no normaliser, and none is remembered."""
        if self._is_plain(token):
            return (self.english.meaning(token),)
        if (code := _CODE(token)) and not self.has_rule(token):
            amount, unit = code.groups()
            if unit and unit not in self._ordinals:
                return amount, *self.meanings(unit)
            return (amount or token,)
        return self._read(token)

    def specific(self, statement: str) -> int:
        """How many words, up to enough, tie a statement to one event. Tags alone tie it to none."""
        tokens = statement.split()
        if statement[:1] in "#@" and not any(token[0].isalnum() for token in tokens):
            return 0
        count = 0.0
        for token in sorted(tokens, key=str.isalpha, reverse=True):  # Plain words are quickest.
            if (count := count + self._specific(token)) >= ENOUGH_WORDS:
                break
        return int(count)

    @cached_property
    def exchanges(self) -> dict[str, set[Exchange]]:
        """For a meaning, the pairs of spellings in which a context can make or unmake it.

        "Call off" may be "cancel", "2" may be "to", and "drei" may be "3".
        """
        found = defaultdict(set)
        for spellings in _readings(self.english):
            for one, other in permutations({frozenset(s) - self._minor for s in spellings}, 2):
                for meaning in one ^ other:
                    found[meaning].add((one, other))
        return dict(found)

    def has_rule(self, token: str) -> bool:
        """Whether the normaliser or the user may rewrite a lower-case token."""
        return token in self._unusual or bool(self._rules.of(token, False))

    def _is_plain(self, word: str) -> bool:
        """Whether the normaliser would leave it alone. Most new tokens are, and need no reading."""
        return word.isalpha() and word[0] < _UNSPACED_SCRIPTS and not self.has_rule(word)

    def _stated(self, token: str) -> Words:
        """The meanings of a token that need a partner."""
        word = token.lstrip(OPENERS).rstrip(CLOSERS + "?").lower()
        if len(word) > 2 and self._is_plain(word):
            meaning = self.english.meaning(word)
            return () if meaning in self._minor else (meaning,)
        return self._read(word if len(word) > 2 and word.isalpha() else token)

    def _read(self, token: str) -> Words:
        meanings = map(_coarse, self.terms(token, "en"))
        return tuple([meaning for meaning in meanings if meaning and meaning not in self._minor])

    def _count_specific(self, token: str) -> float:
        """Two characters of Chinese make one word."""
        if token.strip(CLOSERS + "?").lower() in listed("GENERIC", "POINTER", "LABEL", "REMARK"):
            return 0
        words = (word for word in self.stated(token) if word not in self.grammar)
        return sum(0.5 if "\u2e7f" < word[0] < "\ua000" else 1 for word in words)


def _readings(english: Language) -> Iterator[set[Words]]:
    """Each set of spellings that may mean the same, as rows of meanings."""

    def meanings(text: str) -> Words:
        words = text.lower().split()
        return tuple(
            english.numbers.get(w, "").removesuffix("th") or english.meaning(w) for w in words
        )

    for word, rules in (*rule_table("slang").items(), *rule_table("contractions").items()):
        if not all(rule.is_certain for rule in rules):
            yield set(map(meanings, {word, *(rule.meaning for rule in rules)} - {UNCHANGED}))
    yield {meanings("retweet"), meanings("rt"), ()}  # Alone, "RT" is only a mark.
    phrases: dict[str, set[Words]] = defaultdict(set)
    for parts, whole in english.phrases.items():
        phrases[whole] |= {(whole,), tuple(english.numbers.get(part, part) for part in parts)}
    yield from phrases.values()
    for word, _, digits in (entry.partition("=") for entry in listed("NUMBER")):
        yield {meanings(word), (digits.removesuffix("th"),)}


def _coarse(term: Term) -> str:
    """Languages differ in what the marks in a number mean, and "3rd" may be the date "3"."""
    if term.kind is NUMBER:
        return term.meaning.replace(".", "").replace(",", "").removesuffix("th")
    if term.kind is SYMBOL:
        return "" if term.meaning in "|™®©" or is_picture(term.meaning) else term.meaning
    return term.meaning if CONTENT <= term.kind <= NEGATION or term.kind is MENTION else ""


def _spelt_out(money: re.Match[str]) -> str:
    return f"{money[1]} {'million' if money[2] in 'mM' else 'billion'}"


def is_slight(statement: str, specific: int) -> bool:
    """Whether it could stand under any picture, or is short and points: "look at this mess"."""
    return specific <= CAPTION_WORDS or (specific <= POINTING_CAPTION_WORDS and points(statement))


def points(statement: str) -> bool:
    """Whether it is short and has a word such as "this", other than in "this year"."""
    words = [word.strip(CLOSERS) for word in statement.lower().split()]
    if len(words) > _LONGEST_CAPTION:
        return False
    pointers, times = listed("POINTER"), listed("PERIOD", "DATE")
    return any(word in pointers and then not in times for word, then in pairwise([*words, ""]))


def is_respaced(statement: str, other: str) -> bool:
    """Whether two statements differ only in a few spaces and marks."""
    return abs(len(statement) - len(other)) <= 8 and letters(statement) == letters(other)


def letters(statement: str) -> str:
    """What is left alone by spacing and punctuation: "flood waters" and "#floodwaters"."""
    return _NOT_LETTERS("", statement).lower()
