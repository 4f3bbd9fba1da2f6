"""One name for all the ways of writing a thing: inflections, synonyms, slips and numbers.

Sameness of meaning is made transitive on purpose. Two posts that say the same thing then have
the same set of meanings, and an index can find one from the other by hashing.
"""

import re
from functools import cache, lru_cache

from spacy_msa.lexicon.wordnet import load_wordnet
from spacy_msa.normalization.frequencies import dictionary, frequencies, zipf
from spacy_msa.storage import resource

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"

MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
NUMBER_WORDS = {
    word: str(value)
    for word, value in (
        *zip(_UNITS.split(), range(20), strict=True),
        *zip(_TENS.split(), range(20, 100, 10), strict=True),
        *zip(_ORDINALS.split(), (f"{n}th" for n in range(1, 11)), strict=True),
        *MULTIPLIERS.items(),
    )
}

_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_AMOUNT = re.compile(r"(\d[\d.,:/]*)(.*)")
_COMPARED = re.compile(r".*(?:er|est|ss)|worse|worst|more|most|less|least")
_VOWELS = str.maketrans("", "", "aeiouy")
_COMMON_ZIPF = 3.3


def number_meanings(written: str) -> list[str]:
    """["1000"] for "1,000", ["3", "pm"] for "3:00pm" and ["2th"] for "2nd"."""
    match = _AMOUNT.fullmatch(written)
    if match is None:
        return [written]
    amount, unit = match.groups()
    if _GROUPED.fullmatch(amount):
        amount = amount.replace(",", "")
    if unit in ("st", "nd", "rd", "th"):
        return [f"{amount}th"]
    if unit == "k" and amount.isdecimal():
        return [f"{amount}000"]
    amount = amount.removesuffix(":00") if amount.count(":") == 1 else amount
    return [amount, _groups().get(unit, unit)] if unit else [amount]


@lru_cache(maxsize=1 << 16)
def root(word: str) -> str:
    """The word without inflection. "Bigger" stays, since it does not say "big"."""
    if word in _groups() or _COMPARED.fullmatch(word):
        return word
    others = [lemma for lemma in load_wordnet().lemmas(word) if lemma != word]
    if not others:
        return word
    base = max(others, key=zipf)
    return root(base) if word.endswith("ings") else base


@lru_cache(maxsize=1 << 16)
def meaning(base: str, *, grammar: bool = False) -> str:
    """What a root shares with its synonyms: its group in our table, or its main WordNet sense."""
    if base in _groups():
        return _groups()[base]
    sense = main_sense(base) if len(base) > 3 and not grammar else None
    return base if sense is None else f"{sense}="


def main_sense(base: str) -> int | None:
    """The commonest sense in the part of speech where the word has the most senses."""
    wordnet = load_wordnet()
    senses = wordnet.senses(base)
    if len(senses) < 3:
        return senses[0] if senses else None
    parts = list(map(wordnet.part_of_speech, senses))
    return senses[parts.index(max(dict.fromkeys(parts), key=parts.count))]


def respell(word: str) -> str:
    """The common word that a non-word is one slip away from, or else the word itself."""
    if len(word) < 5 or word in dictionary():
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
def phrases() -> dict[str, dict[str, str]]:
    """The table's two-word phrases: first root -> second root -> meaning."""
    found: dict[str, dict[str, str]] = {}
    for entry, name in _groups().items():
        first, _, second = entry.partition("_")
        if second:
            found.setdefault(root(first), {})[root(second)] = name
    return found
