"""What tracking knows of a word: how much it says about a story, and what it is worth as news."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache, partial
from itertools import chain

from spacy_msa.clustering.keys import LONGEST_KEY, in_compound_tag, is_tag, keys_in, zipf_of
from spacy_msa.dedup.tokens import CLOSERS, OPENERS
from spacy_msa.lang.registry import load_language
from spacy_msa.memo import memoised
from spacy_msa.normalization.hashtags import split_hashtag
from spacy_msa.normalization.word_rules import WordRules
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.term import CONTENT, NEGATION, Term, TermKind
from spacy_msa.vectors.glosses import gloss_of

RARE_ZIPF = 3.2
COMMON_ZIPF = 7.5
NUMBER_ZIPF = 4.5
RARITY_POWER = 1.2
NAME_WEIGHT = 1.8
UNIT = 16
"""The weight of a middling word. Whole numbers add up alike in any order, so resuming is exact."""

NOT = "not"
"""The key of every negation."""


class Role(Enum):
    """What a word may add to a story."""

    PLAIN = auto()
    NAME = auto()
    NUMBER = auto()
    DENIAL = auto()  # "not", "hoax"
    IDLE = auto()  # "today", "photo", and the words of "#BigStorm"
    SYMPATHY = auto()  # "praying", "awful"


PLAIN, NAME, NUMBER, DENIAL, IDLE, SYMPATHY = Role

_CLASS_ROLES = {"LABEL": IDLE, "NO_TOPIC": IDLE, "GENERIC": IDLE}
_CLASS_ROLES |= {"REMARK": SYMPATHY, "DENIAL": DENIAL, "SYMPATHY": SYMPATHY}
_UNUSUAL_CLASSES = ("FUNCTION", "NEGATION", "FILLER")
_REMEMBERED_TOKENS = 150_000
_LETTERS = "[A-Za-zà-öø-ÿ]"
_SHAPES = re.compile(
    rf"(?P<word>{_LETTERS}{{3,{LONGEST_KEY}}})(?:['’]s)?"
    rf"|#(?P<tag>[A-Za-z][A-Za-z0-9]{{2,{LONGEST_KEY - 2}}})"
    rf"|(?P<joined>{_LETTERS}{{2,}}(?:(?:[-/,:!?]+|\.\.+){_LETTERS}{{3,}})+)"
).fullmatch
_keys_in = keys_in.__wrapped__  # Each term is asked about once, so its cache would only fill up.
_PARTS = re.compile(f"{_LETTERS}+").findall


@dataclass(slots=True, eq=False)
class Word:
    """Stories are matched by `key`, which is the stem. `meaning` is shared with synonyms.

    `english` is what the vector table is asked for: the word itself, or its gloss.
    """

    key: str
    weight: int
    meaning: str
    text: str
    role: Role
    english: str = ""


Words = tuple[Word, ...]


class Vocabulary:
    """Reads each token alone, and only once. That is much quicker than reading whole posts."""

    def __init__(self, reader: Reader, code: str) -> None:
        # The speller is slow, and could make two names one.
        self._normalizer = Normalizer(**reader.to_data() | {"spelling": False})
        self._language = language = load_language(code)
        settings, is_english = self._normalizer.settings, code == "en"
        self._is_usual = replace(settings, language=None) == Normalizer(spelling=False).settings
        self._rules = WordRules(settings if is_english else settings.without_english())
        self._split = partial(split_hashtag, language=code)
        self._unusual = set(language.numbers).union(*map(language.words, _UNUSUAL_CLASSES))
        self._roles = {
            word: role for name, role in _CLASS_ROLES.items() for word in language.words(name)
        }
        groups = (group.split("/") for group in sorted(language.words("NEAR")))
        self._loose = {language.meaning(word): group[0] for group in groups for word in group}
        self.words_of = memoised(_REMEMBERED_TOKENS // (1 if is_english else 10))(self._read)

    def _read(self, token: str) -> Words:
        bare = token.lstrip(OPENERS).rstrip(CLOSERS + "?")
        if bare != token and bare[-1:].isalnum() and "&" not in bare:
            return self.words_of(bare)
        words = self._read_quickly(token) if self._is_usual else None
        return self._read_fully(token) if words is None else words

    def _read_quickly(self, token: str) -> Words | None:
        """Nearly every new token is a word or a tag that the normaliser would not mend."""
        if not (shape := _SHAPES(token)):
            return None
        word, tag, joined = shape.groups()
        if word:
            return self._read_plain(word)
        if joined:
            parts = _PARTS(joined)
            is_number = parts[0].lower() in self._language.numbers  # "twenty-five"
            return None if is_number else tuple(chain.from_iterable(map(self.words_of, parts)))
        first, *rest = (part.lower() for part in self._split(tag))
        if not rest:
            return self.words_of(first)
        words = chain.from_iterable(map(self.words_of, (first, *rest)))
        return (*(_in_tag(word) for word in words if word.weight > 1), _whole_tag(token.lower()))

    def _read_plain(self, word: str) -> Words | None:
        language, lower = self._language, word.lower()
        if lower in self._unusual or self._rules.of(word, False):
            return None
        zipf, stem = language.zipf(lower), language.stem(lower)
        meaning = language.meaning(lower) if zipf and language.code == "en" else stem
        spellings, is_capitalised = (word, lower, stem, meaning), word[0].isupper()
        return self._words(Term(CONTENT, *spellings, zipf, language.code, is_capitalised))

    def _read_fully(self, token: str) -> Words:
        code = self._language.code
        terms = Reader(self._normalizer).read(token, code).terms
        words = [word for term in terms for word in self._words(term)]
        if len(words) == 2 and words[0].role is NUMBER and words[0].text == token:
            words[1].role = IDLE  # The "pm" of "4pm" is shown with its number.
        return tuple(words)

    def _words(self, term: Term) -> Words:
        text = term.word if term.hashtag else term.written or term.word
        if term.kind is NEGATION and not in_compound_tag(term):
            return (Word(NOT, 1, NOT, term.word, DENIAL, NOT),)
        if term.kind is TermKind.NUMBER and not term.hashtag:
            weight = _weight(NUMBER_ZIPF) if len(term.stem) > 1 else 1
            return (Word(term.stem, weight, term.stem, text, NUMBER, term.stem),)
        is_name = term.is_capitalised and not term.hashtag
        role = self._roles.get(term.word) or (NAME if is_name else PLAIN)
        meaning, words = self._loose.get(term.meaning, term.meaning), []
        english = gloss_of(term) or term.word
        for key in _keys_in(term):
            word = Word(key, _weight(zipf_of(term), is_name), meaning, text, role, english)
            if term.hashtag and in_compound_tag(term):
                word = _whole_tag(key) if is_tag(key) else _in_tag(word)
            words.append(word)
        return tuple(words)


def _in_tag(word: Word) -> Word:
    role = word.role if word.role in (SYMPATHY, DENIAL) else IDLE
    return Word(word.key, word.weight, word.meaning, word.text, role, word.english)


def _whole_tag(tag: str) -> Word:
    return Word(tag, _weight(0), tag, tag, IDLE)


@lru_cache(2048)
def _weight(zipf: float, is_name: bool = False) -> int:
    """The rarer a word is in its language, the more it says."""
    rarity = (8 - min(max(zipf, RARE_ZIPF), COMMON_ZIPF)) / 3.5
    return round(UNIT * rarity**RARITY_POWER * (NAME_WEIGHT if is_name else 1))


@lru_cache(maxsize=4)
def vocabularies_for(reader: Reader) -> Callable[[str], Vocabulary]:
    """Each language's vocabulary, which all trackers with the same settings share."""
    return lru_cache(24)(partial(Vocabulary, reader))
