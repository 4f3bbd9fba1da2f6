"""Linking the words of two claims.

Each word has a row of `links`: the place of its partner in the other post, its likeness to the
nearest word there in percent, and whether it is at issue. A word without the SAME partner is lone.
"""

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records
from spacy_msa.dedup.claim_words import ASIDE, IDLE, NAME, SIGN_BITS

PARTNER, LIKENESS, AT_ISSUE = range(3)
SAME = 100


@helper
def link(ours: Records, theirs: Records, links: NDArray) -> None:
    """A word prefers the partner that follows its neighbour's."""
    last = -1
    for at in range(len(ours)):
        stem, meaning, place = ours[at]["stem"], ours[at]["meaning"], last
        links[at, PARTNER], links[at, LIKENESS], links[at, AT_ISSUE] = -1, 0, 0
        for _ in range(len(theirs)):
            place = place + 1 if place + 1 < len(theirs) else 0
            if stem == theirs[place]["stem"] or meaning == theirs[place]["meaning"]:
                links[at, PARTNER], links[at, LIKENESS], last = place, SAME, place
                break


@helper
def liken(ours: Records, links: NDArray, theirs: Records, back: NDArray) -> None:
    """Give the lone words of both posts their likeness: 0 where two fifths of the signs differ."""
    for at in range(len(ours)):
        signs = ours[at]["signs"]
        for place in range(len(theirs) if ours[at]["role"] <= NAME and signs[0] else 0):
            is_needed = links[at, LIKENESS] < SAME or back[place, LIKENESS] < SAME
            if is_needed and theirs[place]["role"] <= NAME:
                differing = differing_signs(signs, theirs[place]["signs"])
                alike = min(SAME - 1, 200 - 500 * differing // SIGN_BITS)
                links[at, LIKENESS] = max(links[at, LIKENESS], alike)
                back[place, LIKENESS] = max(back[place, LIKENESS], alike)


@helper
def differing_signs(ours: NDArray, theirs: NDArray) -> int:
    differing = 0
    for at in range(len(ours)):
        bits = int(ours[at] ^ theirs[at])
        bits -= bits >> 1 & 0x55555555
        bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333)
        differing += ((bits + (bits >> 4) & 0x0F0F0F0F) * 0x01010101 >> 24) & 0xFF
    return differing


@helper
def lone_roles(words: Records, links: NDArray) -> tuple[int, int]:
    """A bit for the role of each stated word that is lone, and how many of them say something."""
    roles, count = 0, 0
    for at in range(len(words)):
        if links[at, LIKENESS] < SAME and not words[at]["flags"] & ASIDE:
            roles, count = roles | 1 << int(words[at]["role"]), count + (words[at]["role"] < IDLE)
    return roles, count
