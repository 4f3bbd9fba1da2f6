"""The words and phrases of English posts that may name a concept."""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.concepts.inventory import NO_ENTRY
from spacy_msa.concepts.priors import Case

HEADLINE_CAPITALS = 0.7  # The share of content words with a capital, above which they say nothing.

# The post's place in its batch, the inventory's entry, and what the neighbour and the letters show.
MENTION = np.dtype([("post", "i4"), ("entry", "i4"), ("slot", "u1"), ("case", "u1")])


@kernel(allocates=True)
def mentions_in(terms: NDArray, breaks: NDArray) -> NDArray:
    """The mentions in what `TermRows.of` gives, in order."""
    mentions, count = np.empty(len(terms), MENTION), 0
    for post in range(len(breaks) - 1):
        start, end = breaks[post] + 1, breaks[post + 1]
        is_headline = _is_headline(terms[start:end])
        for at in range(start, end):
            if terms[at]["entry"] != NO_ENTRY:
                mention = mentions[count]
                mention["post"], mention["entry"] = post, terms[at]["entry"]
                mention["slot"] = terms[at - 1]["slot"]
                mention["case"] = _case(terms[at - 1], terms[at], terms[at + 1], is_headline).value
                count += 1
    return mentions[:count]


@helper
def _is_headline(terms: NDArray) -> bool:
    words = capitals = 0
    for term in terms:
        if term["is_content"] and not term["in_hashtag"]:
            words += 1
            capitals += term["is_capitalised"]
    return capitals > HEADLINE_CAPITALS * words


@helper
def _case(before: np.void, term: np.void, after: np.void, is_headline: bool) -> Case:
    if term["in_hashtag"]:
        return Case.UNKNOWN
    if not term["is_capitalised"]:
        return Case.LOWER
    if term["is_shouted"]:
        is_alone = not (before["is_shouted"] or after["is_shouted"])
        return Case.ACRONYM if is_alone and term["is_short"] else Case.UNKNOWN
    return Case.UNKNOWN if before["ends_sentence"] or is_headline else Case.CAPITAL
