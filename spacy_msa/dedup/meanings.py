"""One name for all the ways of writing a thing: inflections, synonyms, slips and numbers.

Sameness of meaning is made transitive on purpose. Two posts that say the same thing then have
the same set of meanings, and an index can find one from the other by hashing.
"""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import TypeVar

from spacy_msa.dedup import vocabulary
from spacy_msa.lexicon.wordnet import load_wordnet
from spacy_msa.normalization.frequencies import dictionary, frequencies, zipf
from spacy_msa.normalization.normalizer import Normalizer
from spacy_msa.normalization.rules import rule_table
from spacy_msa.storage import resource

T = TypeVar("T")

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"

_POWERS = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
NUMBER_WORDS = {
    word: str(value)
    for word, value in (
        *zip(_UNITS.split(), range(20), strict=True),
        *zip(_TENS.split(), range(20, 100, 10), strict=True),
        *zip(_ORDINALS.split(), (f"{n}th" for n in range(1, 11)), strict=True),
        *_POWERS.items(),
    )
}
_MULTIPLIERS = frozenset(map(str, _POWERS.values()))
_TENS_IN_DIGITS = frozenset(map(str, range(20, 100, 10)))

_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_AMOUNT = re.compile(r"(\d[\d.,:/]*)(.*)")
_COMPARED = re.compile(r".*(?:er|est|ss)|worse|worst|more|most|less|least")
_AMERICAN = {
    "our": "or",
    "ise": "ize",
    "yse": "yze",
    "isation": "ization",
    "tre": "ter",
    "nce": "nse",
}
_BRITISH = re.compile(f"(?<=..)(?:{'|'.join(_AMERICAN)})$")
_VOWELS = str.maketrans("", "", "aeiouy")
_COMMON_ZIPF = 3.3
_RARE_ZIPF = 2.0


_DECIMAL = re.compile(r"\d{1,9}(?:\.\d{1,9})?").fullmatch
_MAY_BE_INFORMAL = re.compile(r"(.)\1\1|\d|in$|haha|hehe|lolo").search
_LETTER_WORDS = {"r": "are", "n": "and", "u": "you"}
_GRAMMAR = vocabulary.GRAMMAR | vocabulary.MINOR | vocabulary.NEGATIONS


class Memo(dict[str, T]):
    """A function's results for short strings. It starts afresh when full, so memory is flat."""

    MOST_ENTRIES = 150_000
    LONGEST_KEY = 40

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, key: str) -> T:
        result = self._function(key)
        if len(key) <= self.LONGEST_KEY:
            if len(self) >= self.MOST_ENTRIES:
                self.clear()
            self[key] = result
        return result


def _read_word(written: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The plain words that a written word stands for, and their meanings. Filler has none.

    Capitals and neighbours have no say, so a word reads the same in every post.
    """
    word = written.replace(".", "")
    if not word.isascii():
        word = _without_accents(word.replace("’", "'"))
    words = (_LETTER_WORDS.get(word, word),)
    if "'" in word or word in _informal() or (word not in dictionary() and _MAY_BE_INFORMAL(word)):
        words = tuple(w for p in _normalizer().pieces(words[0]) for w in p.words) or words
    if word in vocabulary.INTERJECTIONS or words[0] in vocabulary.INTERJECTIONS:
        return (), ()
    return words, tuple(map(meaning, words))


read_word = Memo(_read_word).__getitem__


def joined_meaning(first: str, second: str) -> str | None:
    """The one meaning of two in a row, as in "call off", "two million" and "twenty five"."""
    if not (second.isdecimal() and _DECIMAL(first)):
        return phrases().get((first, second))
    if second in _MULTIPLIERS:
        return f"{(Decimal(first) * int(second)).normalize():f}"
    return first[0] + second if first in _TENS_IN_DIGITS and len(second) == 1 else None


@cache
def joining_words() -> frozenset[str]:
    """The meanings that can be the second of such a pair."""
    return frozenset((*(second for _, second in phrases()), *_MULTIPLIERS, *"123456789"))


def read_number(written: str) -> list[tuple[str, str]]:
    """Words and meanings: "1,000" means 1000, "2nd" means 2th and "3:00pm" means 3 and pm."""
    match = _AMOUNT.fullmatch(written)
    if match is None or (written in _informal() and match[2]):
        return list(zip(*read_word(written), strict=True))
    amount, unit = match.groups()
    if _GROUPED.fullmatch(amount):
        amount = amount.replace(",", "")
    if unit in ("st", "nd", "rd", "th"):
        amount, unit = f"{amount}th", ""
    elif unit == "k" and (thousands := joined_meaning(amount, "1000")):
        amount, unit = thousands, ""
    elif amount.count(":") == 1:
        amount = amount.removesuffix(":00")
    return [(written, amount), (unit, meaning(unit))] if unit else [(written, amount)]


def root(word: str) -> str:
    """The word without inflection. "Bigger" stays, since it does not say "big"."""
    if word in _groups() or _COMPARED.fullmatch(word):
        return word
    others = [lemma for lemma in load_wordnet().lemmas(word) if lemma != word]
    if not others:
        return word
    base = max(others, key=zipf)
    return root(base) if word.endswith("ings") else base


def meaning(word: str) -> str:
    """What a plain word shares with its synonyms: its group in our table, or its main sense."""
    if word in _GRAMMAR or word in NUMBER_WORDS:
        return NUMBER_WORDS.get(word) or _groups().get(word, word)
    if word not in dictionary():
        word = _respelt(word)
        if word not in dictionary() and word not in _groups() and zipf(word) < _RARE_ZIPF:
            return word
    base = root(word)
    if _BRITISH.search(base) and base not in _groups():
        american = _BRITISH.sub(lambda match: _AMERICAN[match[0]], base)
        base = american if american in load_wordnet().synonyms(base) else base
    if base in _groups():
        return _groups()[base]
    sense = main_sense(base) if len(base) > 3 and not _is_comparative(base) else None
    return base if sense is None else f"{sense}="


def _is_comparative(word: str) -> bool:
    return bool(_COMPARED.fullmatch(word)) and set(load_wordnet().lemmas(word)) - {word} != set()


def main_sense(base: str) -> int | None:
    """The commonest sense in the part of speech where the word has the most senses."""
    wordnet = load_wordnet()
    senses = wordnet.senses(base)
    if len(senses) < 3:
        return senses[0] if senses else None
    parts = list(map(wordnet.part_of_speech, senses))
    return senses[parts.index(max(dict.fromkeys(parts), key=parts.count))]


def _respelt(word: str) -> str:
    """The common word that a non-word is one slip away from, or else the word itself."""
    if len(word) < 5:
        return word
    for known in _by_consonants().get(_consonants(word), ()):
        if _is_slip(word, known) and zipf(known) > zipf(word) + 1:
            return word if load_wordnet().lemmas(word) else known
    return word


def _consonants(word: str) -> str:
    return word[0] + "".join(sorted(set(word[1:].translate(_VOWELS))))


def _is_slip(a: str, b: str) -> bool:
    """Whether one letter was added, dropped or changed, or two neighbours changed places."""
    if abs(len(a) - len(b)) > 1:
        return False
    at = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(a))
    a, b = a[at:], b[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[1::-1] == b[:2] and a[2:] == b[2:])


@cache
def _by_consonants() -> dict[str, list[str]]:
    words: dict[str, list[str]] = {}
    common = [word for word, value in frequencies().items() if value >= _COMMON_ZIPF]
    for word in sorted(common, key=zipf, reverse=True):
        if len(word) > 4 and word in dictionary():
            words.setdefault(_consonants(word), []).append(word)
    return words


@cache
def _groups() -> dict[str, str]:
    lines = resource("synonyms.txt").read_text("utf-8").splitlines()
    groups = (line.split() for line in lines if not line.startswith("#"))
    return {word: group[0] for group in groups for word in group}


@cache
def phrases() -> dict[tuple[str, ...], str]:
    listed = ((entry.split("_"), name) for entry, name in _groups().items() if "_" in entry)
    return {tuple(map(meaning, parts)): name for parts, name in listed}


@cache
def _informal() -> frozenset[str]:
    return frozenset((*rule_table("slang"), *rule_table("contractions")))


@cache
def _normalizer() -> Normalizer:
    return Normalizer(spelling=False)


def _without_accents(word: str) -> str:
    """Only for Latin letters: in other scripts a mark often makes another word."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    return bare if bare.isascii() and bare else word
