"""All that the tracker needs of a post, worked out for a whole Batch at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, key_of, paired
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.layout import body_start
from spacy_msa.reading.records import CAPITALISED, SHOUTED
from spacy_msa.reading.term import LINK, MENTION, NUMBER
from spacy_msa.tracking.key_table import ENTRY
from spacy_msa.tracking.keywords import find_keywords
from spacy_msa.tracking.meaning import add_vectors
from spacy_msa.tracking.records import GLOSS_WORDS, KEYWORD, POST
from spacy_msa.tracking.word_facts import WORDS

OPENING_TERMS = 7
"""A cut-off copy is found by this many of its first terms."""

_COLON = key_of(":")
_HEADER = POST[["start", "end", "wording", "opening"]]


class Features(NamedTuple):
    """A post's place in its Batch, its POST and KEYWORD records, and two of the first's keys."""

    batch: Batch
    place: int
    record: Records
    keywords: Records
    wording: int
    opening: int


def features_of(batch: Batch) -> list[Features]:
    terms, size, lexicon = batch.terms, len(batch.terms), batch.lexicon
    rows = np.empty((size, 2), np.int32)
    rows[:, 0], rows[:, 1] = terms["row"] * (terms["kind"] <= int(NUMBER)), terms["tag"]
    facts = WORDS(lexicon, rows.ravel()).reshape(size, 2)
    posts, found = np.zeros(len(batch), POST), np.zeros(2 * size, KEYWORD)
    entries = Ragged(np.zeros(len(batch) + 1, np.int32), np.empty(GLOSS_WORDS * size, np.int32))
    room = np.empty(4 * size + 1, ENTRY), np.empty(2 * size, np.int32)
    _describe(terms, batch.starts, lexicon.words, facts, *room, posts, found, *entries)
    add_vectors(entries, posts)
    features = []
    for at, (start, end, wording, opening) in enumerate(posts.view(_HEADER).tolist()):
        if wording == NO_TEXT:  # Then its links and mentions are all that it says.
            wording = opening = posts[at]["opening"] = key_of(batch.texts[at])
        features.append(Features(batch, at, posts[at : at + 1], found[start:end], wording, opening))
    return features


@kernel
def _describe(
    all_terms: Records,
    starts: NDArray,
    words: Records,
    all_facts: NDArray,
    places: Records,
    uses: NDArray,
    posts: Records,
    found: Records,
    entry_starts: NDArray,
    entries: NDArray,
) -> None:
    """Fill `posts` but for their vectors, their keywords, and their entries in the vector table."""
    end, count = 0, 0
    for at in range(len(posts)):
        post, own = posts[at], slice(starts[at], starts[at + 1])
        terms, facts, post["start"] = all_terms[own], all_facts[own], end
        _find_wording(post, terms[body_start(terms, words) :], words)
        for place in range(len(terms)):
            post["small_words"] |= facts[place, 0]["small_word"]
        size = find_keywords(terms, words, facts, places[: 4 * len(terms) + 1], found[end:], uses)
        post["end"] = end = end + size
        for use in uses[:size]:
            if use >= 0:
                post["unknown"] += facts[use, 0]["entries"][0] < 0
                for entry in facts[use, 0]["entries"]:
                    entries[count] = entry
                    count += entry >= 0
        entry_starts[at + 1] = count


@helper
def _find_wording(post: Any, body: Records, words: Records) -> None:
    key, count = NO_TEXT, 0
    for term in body:
        word = words[term["row"]]["word"]
        if term["kind"] != MENTION and term["kind"] != LINK and word != _COLON:
            key = extended(paired(key, word), term["flags"] & (CAPITALISED | SHOUTED))
            count += 1
            if count <= OPENING_TERMS:
                post["opening"] = key
    post["wording"] = key
