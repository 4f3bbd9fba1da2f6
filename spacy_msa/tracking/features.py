"""All that the tracker needs of a post, worked out for a whole Batch at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, key_of, paired
from spacy_msa.dedup.claims import Claims, claims_of
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.layout import body_start
from spacy_msa.reading.records import CAPITALISED, FIRST, SHOUTED
from spacy_msa.reading.term import LINK, MENTION, NUMBER
from spacy_msa.tracking.key_table import ENTRY, clear, get, put
from spacy_msa.tracking.records import KEYWORD
from spacy_msa.tracking.word_facts import WORDS

OPENING_TERMS = 7
"""A cut-off copy is found by this many of its first terms."""

_COLON = key_of(":")


class Features(NamedTuple):
    """A post's place among its Batch's claims, and its KEYWORD records.

    `wording` is the key of all that it says, and `opening` that of its first few words.
    """

    claims: Claims
    place: int
    keywords: Records
    wording: int
    opening: int


def features_of(batch: Batch) -> list[Features]:
    terms, size, lexicon, claims = batch.terms, len(batch.terms), batch.lexicon, claims_of(batch)
    rows = np.empty((size, 2), np.int32)
    rows[:, 0], rows[:, 1] = terms["row"] * (terms["kind"] <= int(NUMBER)), terms["tag"]
    facts = WORDS(lexicon, rows.ravel()).reshape(size, 2)
    posts, found = np.empty((len(batch), 3), np.int64), np.empty(2 * size, KEYWORD)
    _describe(
        terms, batch.starts, lexicon.words, facts, np.empty(4 * size + 1, ENTRY), posts, found
    )
    features, start, referents = [], 0, claims.posts["referents"].tolist()
    for at, (end, wording, opening) in enumerate(posts.tolist()):
        if wording == NO_TEXT:  # Then its links and mentions are all that it says.
            wording = opening = key_of(batch.texts[at])
        features.append(Features(claims, at, found[start:end], wording ^ referents[at], opening))
        start = end
    return features


@kernel(same_types=True)
def _describe(
    all_terms: Records,
    starts: NDArray,
    words: Records,
    facts: NDArray,
    places: Records,
    posts: NDArray,
    found: Records,
) -> None:
    """Give each row of `posts` the end of its keywords in `found`, and its two keys."""
    end = 0
    for at in range(len(posts)):
        own = slice(starts[at], starts[at + 1])
        terms = all_terms[own]
        end += _find_keywords(terms, words, facts[own], places[: 4 * len(terms) + 1], found[end:])
        posts[at, 0] = end
        posts[at, 1], posts[at, 2] = _keys(terms[body_start(terms, words) :], words)


@helper
def _find_keywords(
    terms: Records, words: Records, facts: NDArray, places: Records, found: Records
) -> int:
    """Every key once, where it first stands, with the weight of its last use. Give their count.

    `facts` has the WORD records of each term and of its tag. `places` is room for a table.
    """
    count = 0
    clear(places)
    for at in range(len(terms)):
        term, fact, tag = terms[at], facts[at, 0], facts[at, 1]
        is_compound = term["tag"] != 0 and tag["letters"] != words[term["row"]]["word"]
        if fact["key"] and not (is_compound and fact["name_weight"] == 1):
            is_name = term["flags"] & CAPITALISED != 0 and term["tag"] == 0
            weight = fact["name_weight"] if is_name else fact["weight"]
            count = _note(fact["key"], weight, places, found, count)
        if is_compound and tag["key"] and (at + 1 == len(terms) or terms[at + 1]["flags"] & FIRST):
            count = _note(tag["key"], tag["weight"], places, found, count)
    return count


@helper
def _note(key: int, weight: int, places: Records, found: Records, count: int) -> int:
    if not get(places, key):
        count += 1
        put(places, key, count)
    word = found[get(places, key) - 1]
    word["key"], word["weight"] = key, weight
    return count


@helper
def _keys(body: Records, words: Records) -> tuple[int, int]:
    """Of the terms without links and mentions, and of the first few of those."""
    key, opening, count = NO_TEXT, 0, 0
    for term in body:
        word = words[term["row"]]["word"]
        if term["kind"] != MENTION and term["kind"] != LINK and word != _COLON:
            key = extended(paired(key, word), term["flags"] & (CAPITALISED | SHOUTED))
            key = extended(key, term["end"] - term["start"])  # A struck-out word is wider.
            count += 1
            opening = key if count <= OPENING_TERMS else opening
    return key, opening
