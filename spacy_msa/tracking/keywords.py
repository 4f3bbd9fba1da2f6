"""A post's keywords: how much each says about a story, and what it is worth as news."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, key_of, paired
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.lexicon import Column, Lexicon, Places
from spacy_msa.reading.records import CAPITALISED, FIRST, SHOUTED
from spacy_msa.reading.term import NEGATION, Term, TermKind
from spacy_msa.reading.topics import ANY_NUMBER_ZIPF, TAGS, topic_stem, topic_zipf
from spacy_msa.reading.weights import rarity
from spacy_msa.tracking.key_table import ENTRY, get, put
from spacy_msa.tracking.records import (
    DENIAL,
    DENIED,
    IDLE,
    KEYWORD,
    NAME,
    NUMBER,
    PLAIN,
    SHORT,
    SYMPATHY,
    WRITTEN,
)

RARE_ZIPF = 3.2
RARITY_POWER = 1.2
NAME_WEIGHT = 1.8
UNIT = 16
"""The weight of a middling word. Whole numbers add up alike in any order, so resuming is exact."""

SHORT_NUMBER = 2

NOT = key_of("not")
"""The key of every negation."""

PASSIVE = 1 << 62
"""The bit among a post's `small_words` for the "by" of a passive."""

_CLASS_ROLES = {"LABEL": IDLE, "NO_TOPIC": IDLE, "GENERIC": IDLE}
_CLASS_ROLES |= {"REMARK": SYMPATHY, "DENIAL": DENIAL, "SYMPATHY": SYMPATHY}
_TAG_WEIGHT = round(UNIT * float(rarity(0, RARE_ZIPF, RARITY_POWER)))
_FACTS = np.dtype(
    [
        ("key", "i8"),
        ("meaning", "i8"),
        ("weight", "f8"),
        ("role", "u1"),
        ("flags", "u1"),
        ("small_word", "i8"),
    ],
    align=True,
)


def keywords_of(batch: Batch, posts: Records) -> Ragged:
    """Each post's KEYWORD records: every key once, where it first stands, as it was last used.

    The POST records get their `small_words`.
    """
    facts, tags = batch.column(_FACTS_OF), TAGS(batch.lexicon, batch.tags)
    found, starts = np.zeros(2 * len(facts), KEYWORD), np.zeros(len(batch) + 1, np.int32)
    places = np.zeros(4 * len(facts) + 1, ENTRY)
    _find_keywords(
        batch.terms, batch.starts, batch.lexicon.words, facts, tags, places, found, starts, posts
    )
    return Ragged(starts, found[: starts[-1]])


@kernel
def _find_keywords(
    terms: Records,
    term_starts: NDArray,
    words: Records,
    facts: Records,
    tags: Records,
    places: Records,
    found: Records,
    starts: NDArray,
    posts: Records,
) -> None:
    count = 0
    for post in range(1, len(starts)):
        before, end = 0, term_starts[post]
        for at in range(term_starts[post - 1], end):
            term, fact = terms[at], facts[at]
            posts[post - 1]["small_words"] |= fact["small_word"]
            is_compound = term["tag"] != 0 and tags[at]["word"] != words[term["row"]]["word"]
            if fact["key"] and not (is_compound and fact["weight"] == 1):
                place = _place_of(fact["key"], post, count, places)
                count = max(count, place + 1)
                _describe(found[place], term, fact, is_compound)
                if not term["flags"] & FIRST and facts[at - 1]["role"] == NUMBER:
                    found[place]["role"] = IDLE  # The "pm" of "4pm" is shown with its number.
                if before == NOT and found[place]["role"] < IDLE:
                    found[place]["flags"] |= DENIED
                before = fact["key"]
            if (
                is_compound
                and tags[at]["key"]
                and (at + 1 == end or terms[at + 1]["flags"] & FIRST)
            ):
                place = _place_of(tags[at]["key"], post, count, places)
                count, tag = max(count, place + 1), found[place]
                tag["key"] = tag["meaning"] = before = tags[at]["key"]
                tag["weight"], tag["role"] = _TAG_WEIGHT, IDLE
        starts[post] = count


@helper
def _place_of(key: int, post: int, count: int, places: Records) -> int:
    """Where the post has the key already, or else the next place."""
    if not get(places, paired(key, post)):
        put(places, paired(key, post), count + 1)
    return get(places, paired(key, post)) - 1


@helper
def _describe(word: Records, term: Records, fact: Records, is_compound: bool) -> None:
    is_word = fact["role"] != NUMBER and fact["key"] != NOT
    is_name = is_word and term["flags"] & CAPITALISED != 0 and term["tag"] == 0
    word["key"], word["meaning"] = fact["key"], fact["meaning"]
    word["row"], word["start"], word["end"] = term["row"], term["start"], term["end"]
    word["flags"] = word["flags"] & DENIED | term["flags"] & SHOUTED | fact["flags"]
    if term["flags"] & FIRST and not term["tag"] and fact["key"] != NOT:
        word["flags"] |= WRITTEN
    word["weight"] = round(fact["weight"] * (NAME_WEIGHT if is_name else 1.0))
    word["role"] = fact["role"]
    if is_compound and fact["role"] < DENIAL:
        word["role"] = IDLE
    elif is_name and fact["role"] == PLAIN:
        word["role"] = NAME


def _facts_of_rows(lexicon: Lexicon, rows: Places) -> Records:
    facts = np.zeros(len(rows), _FACTS)
    chosen = (lexicon.words["kind"][rows] <= int(TermKind.NUMBER)).nonzero()[0]
    if len(chosen):
        found = np.array([_facts(lexicon.term(row)) for row in rows[chosen].tolist()], _FACTS)
        zipfs = found["weight"]
        found["weight"] = np.where(zipfs < 0, 1, UNIT * rarity(zipfs, RARE_ZIPF, RARITY_POWER))
        facts[chosen] = found
    return facts


def _facts(term: Term) -> tuple[int, int, float, int, int, int]:
    """For the weight it has the Zipf value, or -1 if the word tells no stories apart."""
    roles, near, bits = _classes(term.language or "en")
    if term.kind is NEGATION:
        return NOT, NOT, -1, DENIAL, 0, bits.get(term.word, 0)
    if term.kind is TermKind.NUMBER:
        key, size = key_of(term.stem), len(term.stem)
        return (
            key,
            key,
            ANY_NUMBER_ZIPF if size > 1 else -1,
            NUMBER,
            SHORT * (size <= SHORT_NUMBER),
            0,
        )
    stem, meaning = topic_stem(term), near.get(term.meaning, term.meaning)
    key, role = key_of(stem) if stem else 0, roles.get(term.word, PLAIN)
    meaning_key = key if meaning == stem else key_of(meaning)
    return key, meaning_key, topic_zipf(term), role, 0, bits.get(term.word, 0)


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


_FACTS_OF = Column(_facts_of_rows, _FACTS)
