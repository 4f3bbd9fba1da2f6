"""What tracking knows of a word: how much it says about a story, and what it is worth as news."""

from functools import cache
from typing import Any

import numpy as np

from spacy_msa.arrays.keys import key_of
from spacy_msa.lang.equivalents import english_of
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.lexicon import Column
from spacy_msa.reading.term import NEGATION, Term, TermKind
from spacy_msa.reading.topics import ANY_NUMBER_ZIPF, tag_key, topic_stem, topic_zipf
from spacy_msa.reading.weights import rarity
from spacy_msa.tracking.meaning import entries_of
from spacy_msa.tracking.records import DENIAL, IDLE, NUMBER, PLAIN, SHORT, SYMPATHY, WORD

RARE_ZIPF = 3.2
RARITY_POWER = 1.2
UNIT = 16
"""The weight of a middling word. Whole numbers add up alike in any order, so resuming is exact."""

SHORT_NUMBER = 2

NOT = key_of("not")
"""The key of every negation."""

PASSIVE = 1 << 62
"""The bit among a post's `small_words` for the "by" of a passive."""

_WEIGHTS = (UNIT * rarity(np.arange(800) / 100, RARE_ZIPF, RARITY_POWER)).tolist()
_CLASS_ROLES = {"LABEL": IDLE, "NO_TOPIC": IDLE, "GENERIC": IDLE}
_CLASS_ROLES |= {"REMARK": SYMPATHY, "DENIAL": DENIAL, "SYMPATHY": SYMPATHY}


def _facts(term: Term) -> tuple[Any, ...]:
    """A WORD record. Negations and single digits weigh 1, as they tell no stories apart."""
    if not term.language:
        key = key_of(tag) if (tag := tag_key(term.word)) else 0
        return key, key_of(term.word[1:]), _WEIGHTS[0], 0, entries_of(""), IDLE, 0
    roles, near, bits = _classes(term.language)
    bit = bits.get(term.word, 0)
    if term.kind is NEGATION:
        return NOT, NOT, 1, bit, entries_of("not"), DENIAL, 0
    if term.kind is TermKind.NUMBER:
        key, size = key_of(term.stem), len(term.stem)
        weight = _weight(ANY_NUMBER_ZIPF) if size > 1 else 1
        return key, key, weight, bit, entries_of(term.stem), NUMBER, SHORT * (size <= SHORT_NUMBER)
    stem, meaning = topic_stem(term), near.get(term.meaning, term.meaning)
    key, entries = (
        key_of(stem) if stem else 0,
        entries_of(english_of(term.word, term.language) or term.word),
    )
    keys = key, key if meaning == stem else key_of(meaning)
    return *keys, _weight(topic_zipf(term)), bit, entries, roles.get(term.word, PLAIN), 0


WORDS = Column.of_terms(_facts, WORD)


def _weight(zipf: float) -> float:
    return float(_WEIGHTS[round(100 * zipf)])


@cache
def small_words(code: str) -> list[str]:
    """Words such as "on" and "off", in pairs of opposites. English's come first in any language."""
    words = [] if code == "en" else [*small_words("en")]
    language = load_language(code)
    for pair in (entry.split("/") for entry in sorted(language.words("CONTRARY"))):
        words += [] if language.words("FUNCTION").isdisjoint(pair) else pair
    return words[:60]


@cache
def _classes(code: str) -> tuple[dict[str, int], dict[str, str], dict[str, int]]:
    """The words' roles, one name for meanings that are nearly alike, and the small words' bits."""
    language = load_language(code)
    roles = {word: role for name, role in _CLASS_ROLES.items() for word in language.words(name)}
    groups = (group.split("/") for group in sorted(language.words("NEAR")))
    bits = dict.fromkeys(language.words("PASSIVE_BY"), PASSIVE)
    for place, word in enumerate(small_words(code)):
        bits[word] = bits.get(word, 0) | 1 << place
    return roles, {language.meaning(word): group[0] for group in groups for word in group}, bits
