"""The words and phrases of English posts that may name a concept."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, find, key_of, paired
from spacy_msa.concepts.priors import Case
from spacy_msa.lang.tables import ENGLISH
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.records import CAPITALISED, SHOUTED
from spacy_msa.reading.term import CONTENT, MARK, SYMBOL

HEADLINE_CAPITALS = 0.7  # The share of content words with a capital, above which they say nothing.
SHORTEST_WORD = 3
LONGEST_ACRONYM = 4

# The places of the post and of its first and last terms in the batch, the entry's in the inventory,
# the concept that it comes to ground, and what the neighbours show.
MENTION = np.dtype(
    [
        *[(name, "i4") for name in ("post", "first", "last", "entry", "concept")],
        *[("slot", "u1"), ("case", "u1")],
    ],
    align=True,
)

_HYPHEN, _COMMA = key_of("-"), key_of(",")


def mentions_in(batch: Batch, entries: Records) -> Records:
    """In order. WordNet is English, so a post in another language has none."""
    mentions = np.empty(len(batch.terms), MENTION)
    posts = batch.terms, batch.starts, batch.language_numbers, batch.lexicon.words
    return mentions[: _find_mentions(*posts, entries, mentions)]


@kernel
def _find_mentions(
    terms: Records,
    starts: NDArray,
    languages: NDArray,
    words: Records,
    entries: Records,
    mentions: Records,
) -> int:
    count = 0
    for number in range(len(languages)):
        post = terms[starts[number] : starts[number + 1]]
        is_headline, at = _is_headline(post), 0
        while at < len(post) and languages[number] == ENGLISH:
            entry, last = _longest_entry(post, at, words, entries)
            is_long = post[at]["kind"] == CONTENT and entries[entry]["letters"] >= SHORTEST_WORD
            if entries[entry]["start"] < entries[entry]["end"] and (is_long or last > at):
                mention, before = mentions[count], _neighbour(post, at, -1, words)
                mention["post"], mention["entry"] = number, entry
                mention["first"], mention["last"] = starts[number] + at, starts[number] + last
                mention["slot"] = entries[find(entries, _word(post, before, words))]["slot"]
                mention["case"] = _case(post, at, words, entries[entry], is_headline).value
                count += 1
            at = last + 1
    return count


@helper
def _longest_entry(post: Records, at: int, words: Records, entries: Records) -> tuple[int, int]:
    """The longest entry that begins at a term, or -1, and the place of its last word."""
    key = _word(post, at, words)
    entry = found = find(entries, key)
    last = at
    while entries[found]["begins_phrase"]:
        at = _neighbour(post, at, 1, words)
        key = paired(key, _word(post, at, words))
        found = find(entries, key)
        if entries[found]["text"]:
            entry, last = found, at
    return entry, last


@helper
def _neighbour(post: Records, at: int, step: int, words: Records) -> int:
    """The place of the term on one side, passing over hyphens. It may lie outside the post."""
    at += step
    while 0 <= at < len(post) and words[post[at]["row"]]["word"] == _HYPHEN:
        at += step
    return at


@helper
def _word(post: Records, at: int, words: Records) -> int:
    """The key of the word or number at a place, or 0."""
    is_word = 0 <= at < len(post) and post[at]["kind"] < SYMBOL
    return words[post[at]["row"]]["word"] if is_word else 0


@helper
def _is_headline(post: Records) -> bool:
    words = capitals = 0
    for at in range(len(post)):
        if post[at]["kind"] == CONTENT and not post[at]["tag"]:
            words += 1
            capitals += 1 if post[at]["flags"] & CAPITALISED else 0
    return capitals > HEADLINE_CAPITALS * words


@helper
def _case(post: Records, at: int, words: Records, entry: Any, is_headline: bool) -> Case:
    if post[at]["tag"]:
        return Case.UNKNOWN
    if not post[at]["flags"] & CAPITALISED:
        return Case.LOWER
    before, after = _neighbour(post, at, -1, words), _neighbour(post, at, 1, words)
    if _is_shouted(post, at):
        is_alone = not (_is_shouted(post, before) or _is_shouted(post, after))
        return Case.ACRONYM if is_alone and entry["letters"] <= LONGEST_ACRONYM else Case.UNKNOWN
    follows_comma = before >= 0 and words[post[before]["row"]]["word"] == _COMMA
    is_within_sentence = follows_comma or _word(post, before, words) != 0
    return Case.CAPITAL if is_within_sentence and not is_headline else Case.UNKNOWN


@helper
def _is_shouted(post: Records, at: int) -> bool:
    return 0 <= at < len(post) and post[at]["kind"] <= MARK and post[at]["flags"] & SHOUTED != 0
