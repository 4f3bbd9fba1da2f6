"""A post's keywords: every key once, where it first stands, as it was last used."""

from typing import Any

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records
from spacy_msa.reading.records import CAPITALISED, FIRST, SHOUTED
from spacy_msa.reading.term import FUNCTION
from spacy_msa.tracking import records
from spacy_msa.tracking.key_table import clear, get, put
from spacy_msa.tracking.records import DENIAL, DENIED, IDLE, NAME, NUMBER, PLAIN
from spacy_msa.tracking.word_facts import NOT

NAME_WEIGHT = 1.8


@helper
def find_keywords(
    terms: Records, words: Records, facts: NDArray, places: Records, found: Records, uses: NDArray
) -> int:
    """Fill `found`, and `uses` with the place of each one's term, or -1. Give their count.

    `facts` has the WORD records of each term and of its tag. `places` is room for a table.
    """
    count, before, run = 0, 0, 0
    clear(places)
    for at in range(len(terms)):
        term, fact, tag = terms[at], facts[at, 0], facts[at, 1]
        is_compound = term["tag"] != 0 and tag["meaning"] != words[term["row"]]["word"]
        if term["tag"] or fact["role"] == NUMBER or not (fact["key"] or term["kind"] == FUNCTION):
            run = at + 1
        if fact["key"] and not (is_compound and fact["weight"] == 1):
            place = _place_of(fact["key"], count, places)
            count, word, uses[place] = max(count, place + 1), found[place], at
            _describe(word, term, fact, is_compound)
            word["run"] = -1 if term["tag"] else run
            if not term["flags"] & FIRST and facts[at - 1, 0]["role"] == NUMBER:
                word["role"] = IDLE  # The "pm" of "4pm" is shown with its number.
            if before == NOT and word["role"] < IDLE:
                word["flags"] |= DENIED
            before = fact["key"]
        if is_compound and tag["key"] and (at + 1 == len(terms) or terms[at + 1]["flags"] & FIRST):
            place = _place_of(tag["key"], count, places)
            count, word, uses[place] = max(count, place + 1), found[place], -1
            word["key"] = word["meaning"] = before = tag["key"]
            word["weight"], word["role"] = round(tag["weight"]), IDLE
    return count


@helper
def _place_of(key: int, count: int, places: Records) -> int:
    """Where the post has the key already, or else the next place."""
    if not get(places, key):
        put(places, key, count + 1)
    return get(places, key) - 1


@helper
def _describe(word: Any, term: Any, fact: Any, is_compound: bool) -> None:
    is_word = fact["role"] != NUMBER and fact["key"] != NOT
    is_name = is_word and term["flags"] & CAPITALISED != 0 and term["tag"] == 0
    word["key"], word["meaning"] = fact["key"], fact["meaning"]
    word["row"], word["start"], word["end"] = term["row"], term["start"], term["end"]
    word["flags"] = word["flags"] & DENIED | term["flags"] & SHOUTED | fact["flags"]
    if term["flags"] & FIRST and not term["tag"] and fact["key"] != NOT:
        word["flags"] |= records.WRITTEN
    if fact["entries"][0] < 0:
        word["flags"] |= records.UNKNOWN
    word["weight"] = round(fact["weight"] * (NAME_WEIGHT if is_name else 1.0))
    word["role"] = fact["role"]
    if is_compound and fact["role"] < DENIAL:
        word["role"] = IDLE
    elif is_name and fact["role"] == PLAIN:
        word["role"] = NAME
