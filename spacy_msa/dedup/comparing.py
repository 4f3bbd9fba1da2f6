"""Comparing a post with the nearest earlier ones, and choosing the one to which it adds least."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records
from spacy_msa.dedup.claim_words import (
    ADDRESS,
    ASIDE,
    GRAMMAR,
    IDLE,
    IN_TAG,
    NAME,
    NUMBER,
    TRUNCATED,
)
from spacy_msa.dedup.claims import MOST_WORDS
from spacy_msa.dedup.contrasts import CLOSE_WORDS, POINTED, contrasts
from spacy_msa.dedup.links import AT_ISSUE, LIKENESS, PARTNER, SAME, liken, link, lone_roles
from spacy_msa.dedup.redundancy import FEATURES, measure, score

PAIR = np.dtype(
    [
        ("post", "i8"),  # The other's place among those held.
        ("chance", "f8"),  # That ours adds nothing to it, from the model alone.
        ("contrasts", "i8"),
        ("features", "f8", len(FEATURES)),
        ("links", "i2", (MOST_WORDS, 3)),
        ("back", "i2", (MOST_WORDS, 3)),
        ("is_translated", "?"),
        ("is_contained", "?"),  # The other has every word that ours states.
        ("is_equal", "?"),  # And the reverse.
        ("is_minimal", "?"),  # Each has nearly all the other's words, at its edges too.
        ("needs_judge", "?"),  # They differ so little that a sign or a minor word may be the point.
    ],
    align=True,
)

NEAR_WORDS = 3
"""A post that shares fewer words does not show that a word has been told."""

MOST_UNTOLD = np.log1p(6)
"""A post that brings more than six middling words is new, however much it repeats."""

CONTAINED = 0.9
"""The least chance that a post adds nothing to one that has all its words, and more."""

CONTRASTED = 0.1
"""The greatest chance for a post with a contrast."""

_UNTOLD = FEATURES.index("untold weight")
_STATING = (1 << IDLE) - 1 - (1 << GRAMMAR)


@helper
def compare(
    post: Any, ours: Records, known: Any, held: Any, weights: NDArray, pairs: Records
) -> None:
    """Complete `pairs`. `held` has the earlier posts, their words, and the first word's serial
    number. `known` is as for `contrasts`, whose counts are made here."""
    (posts, words, base), told = held, known[2]
    for at in range(len(ours)):
        told[at] = 0
    for pair in pairs:
        other, links, shared = posts[pair["post"]], pair["links"], 0
        theirs = words[other["first"] - base : other["last"] - base]
        link(ours, theirs, links)
        link(theirs, ours, pair["back"])
        for at in range(len(ours)):
            shared += links[at, LIKENESS] == SAME and ours[at]["role"] < GRAMMAR
        for at in range(len(ours) if shared >= NEAR_WORDS else 0):
            told[at] += links[at, LIKENESS] == SAME
        is_foreign = post["language"] != other["language"]
        pair["is_translated"] = is_foreign and _has_own_words(ours, links, theirs)
        added, lost = lone_roles(ours, links), lone_roles(theirs, pair["back"])
        pair["is_equal"] = not (added[1] or lost[1] or pair["is_translated"])
        pair["is_contained"] = not added[0] & _STATING and shared > 1
        pair["is_contained"] &= not _has_own_edge(ours, links)
        pair["is_minimal"] = _lone(ours, links) + _lone(theirs, pair["back"]) <= CLOSE_WORDS
        pair["needs_judge"] = added[1] + lost[1] <= CLOSE_WORDS and not pair["is_translated"]
    for pair in pairs:
        other = posts[pair["post"]]
        theirs = words[other["first"] - base : other["last"] - base]
        liken(ours, pair["links"], theirs, pair["back"])
        measure(post, ours, other, theirs, pair, told)
        pair["contrasts"] = contrasts(post, ours, other, theirs, pair, known)
    score(pairs, weights)


@helper
def _lone(words: Records, links: NDArray) -> int:
    count = 0
    for at in range(len(words)):
        is_said = words[at]["role"] < IDLE and not words[at]["flags"] & (IN_TAG | ADDRESS)
        count += is_said and links[at, LIKENESS] < SAME
    return count


@helper
def _has_own_edge(ours: Records, links: NDArray) -> bool:
    """The end of a headline looks like a byline, so such words are left to the model."""
    for at in range(len(ours)):
        is_lone = links[at, LIKENESS] < SAME and ours[at]["role"] < GRAMMAR
        if is_lone and not ours[at]["flags"] & (IN_TAG | ADDRESS | TRUNCATED):
            return True
    return False


@helper
def _has_own_words(ours: Records, links: NDArray, theirs: Records) -> bool:
    """A short post's language is a guess. In a translation, few common words are spelt alike."""
    balance = 0
    for at in range(len(ours)):
        if ours[at]["role"] != NAME and ours[at]["role"] != NUMBER:
            place = links[at, PARTNER]
            balance += 1 if place < 0 or ours[at]["stem"] != theirs[place]["stem"] else -1
    return balance > 0


@helper
def choose(pairs: Records) -> tuple[int, float]:
    """The pair that decides, and the chance that the post adds nothing.

    That is the likeliest without a contrast, if it is likelier than not, and else the closest. But
    a post that is another with the point changed is new, unless a third has all its words.
    """
    best, closest, changed, most, is_told = 0, 0, -1, -1.0, False
    for at in range(len(pairs)):
        pair = pairs[at]
        chance = 1.0 if pair["is_equal"] else max(pair["chance"], CONTAINED * pair["is_contained"])
        if pair["contrasts"] or pair["features"][_UNTOLD] > MOST_UNTOLD:
            chance = min(chance, CONTRASTED)
        else:
            is_told |= pair["is_equal"] or pair["is_contained"]
        if pair["contrasts"] & POINTED and pair["is_minimal"] and changed < 0:
            changed = at
        if chance > most:
            best, most = at, chance
        if _closeness(pair) > _closeness(pairs[closest]):
            closest = at
    if changed >= 0 and not is_told:
        return changed, min(most, CONTRASTED)
    if most <= 0.5 and pairs[closest]["contrasts"]:
        return closest, min(most, CONTRASTED)
    return best, most


@helper
def _closeness(pair: Any) -> float:
    return float(pair["chance"] + pair["is_equal"])


@helper
def list_new_words(ours: Records, links: NDArray, terms: NDArray, new: NDArray) -> int:
    """Put in `new` the terms of the words at issue, or else of the lone ones. Give their count."""
    count = 0
    for is_at_issue in (True, False):
        for at in range(0 if count else len(ours)):
            is_lone = links[at, LIKENESS] < SAME and ours[at]["role"] < GRAMMAR
            if links[at, AT_ISSUE] if is_at_issue else is_lone and not ours[at]["flags"] & ASIDE:
                new[count] = terms[at]
                count += 1
    return count
