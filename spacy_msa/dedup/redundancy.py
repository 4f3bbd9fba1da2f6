"""A logistic regression for whether a post adds nothing to an earlier one.

benchmarks/fit_redundancy.py fits it. A word counts for its weight, which rises with its rarity, and
a lone word is covered as far as its vector is like that of a word in the other post.
"""

from functools import cache
from math import exp, log1p
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records
from spacy_msa.dedup.claim_words import ASIDE, GRAMMAR, IN_TEASER, UNIT
from spacy_msa.dedup.links import LIKENESS, PARTNER, SAME, differing_signs
from spacy_msa.io.storage import resource

FEATURES = (
    "intercept",
    "coverage",  # Of the post by the other.
    "coverage of the other",
    "shared weight",
    "shared neighbours",
    "untold weight",  # Of the words that none of the nearest posts has.
    "untold share",
    "rarest untold word",
    "new in a teaser",
    "new at the edges",
    "question on one side",
    "vector likeness",
    "has other near posts",
    "coverage of those",
)
_OURS, _THEIRS, _HAS_OTHERS, _OF_OTHERS = 1, 2, len(FEATURES) - 2, len(FEATURES) - 1


@cache
def weights() -> NDArray[np.float64]:
    fitted = orjson.loads(resource("redundancy.json").read_bytes())
    return np.array([fitted.get(name, 0.0) for name in FEATURES])


@helper
def score(pairs: Records, weights: NDArray) -> None:
    """Complete the features of a post's pairs, and give each its "chance"."""
    total, mutual = 0.0, 0.0
    for pair in pairs:
        total += pair["features"][_OURS]
        mutual += pair["features"][_OURS] * pair["features"][_THEIRS]
    for pair in pairs:
        features, odds = pair["features"], 0.0
        others = mutual - features[_OURS] * features[_THEIRS]
        features[_HAS_OTHERS] = len(pairs) > 1
        features[_OF_OTHERS] = others / (1 + total - features[_OURS])
        for at in range(len(features)):
            odds += features[at] * weights[at]
        pair["chance"] = 1 / (1 + exp(-odds))


@helper
def measure(
    post: Any, ours: Records, other: Any, theirs: Records, pair: Any, told: NDArray
) -> None:
    """`told` says how many of the nearest posts have each of our words."""
    links, features = pair["links"], pair["features"]
    total = covered = shared = neighbours = untold = rarest = in_teaser = at_edges = 0.0
    for at in range(len(ours)):
        if ours[at]["role"] >= GRAMMAR:
            continue
        weight, likeness = ours[at]["weight"] / UNIT, links[at, LIKENESS] / SAME
        if likeness == 1:
            shared += weight
            neighbours += at > 0 and links[at, PARTNER] == links[at - 1, PARTNER] + 1 > 0
        if ours[at]["flags"] & IN_TEASER:
            in_teaser += weight * (1 - likeness)
        elif ours[at]["flags"] & ASIDE and likeness < 1:
            at_edges += weight
        else:
            total, covered = total + weight, covered + weight * likeness
            new = 0.0 if told[at] else weight * (1 - likeness)
            untold, rarest = untold + new, max(rarest, new)
    features[0], features[_OURS] = 1, (covered + 0.01) / (total + 0.01)
    features[_THEIRS] = _coverage(theirs, pair["back"])
    features[3], features[4], features[5] = log1p(shared), log1p(neighbours), log1p(untold)
    features[6], features[7] = untold / (total + 0.01), rarest
    features[8], features[9] = log1p(in_teaser), log1p(at_edges)
    features[10] = post["asks"] != other["asks"]
    features[11] = 1 - differing_signs(post["signs"], other["signs"]) / (16 * len(post["signs"]))


@helper
def _coverage(words: Records, links: NDArray) -> float:
    total = covered = 0.01
    for at in range(len(words)):
        if words[at]["role"] < GRAMMAR and not words[at]["flags"] & ASIDE:
            total += words[at]["weight"] / UNIT
            covered += words[at]["weight"] / UNIT * links[at, LIKENESS] / SAME
    return covered / total
