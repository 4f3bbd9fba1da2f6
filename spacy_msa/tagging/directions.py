"""Turn the mean of a label's texts into the direction that best tells its posts from others."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from spacy_msa.lang.frequencies import read_frequencies
from spacy_msa.lang.registry import load_language
from spacy_msa.tagging.features import Floats, unit
from spacy_msa.vectors.packing import Vectors
from spacy_msa.vectors.table import VectorTable

NEIGHBOURS = 80
COMMON_ZIPF = 3.5, 5.8  # Words that posts often use, short of function words.
NEIGHBOURS_WEIGHT = 2.0  # Beside 1 for the label's own texts, if they are all descriptions.
RIVAL_WEIGHT = 0.5
OVERLAP_RIDGE = 0.5
LABELS_AT_ONCE = 128  # Each has a cosine with every common word.


def widened(centres: Floats, described: Floats, table: VectorTable) -> Floats:
    """Add the common words that are near each label, and not so near another.

    "Donations" then also points at "fundraiser" and "charity", which posts say in its place.
    `described` is the share of each centre that comes from descriptions, which need it most.
    """
    words = _common_words(table)
    if len(words) <= NEIGHBOURS:
        return centres
    two_best = np.zeros((2, len(words)))
    for cosines in _cosines(centres, words):
        two_best = np.partition(np.vstack([two_best, cosines]), -2, axis=0)[-2:]
    rivals = RIVAL_WEIGHT * two_best[0]
    around = np.vstack([_around(cosines - rivals, words) for cosines in _cosines(centres, words)])
    weights = NEIGHBOURS_WEIGHT**described * centres.any(axis=1)
    return unit(centres + around * weights[:, None])


def with_neighbours(keys: Floats, table: VectorTable) -> Floats:
    """Move each word towards the common words near it, so that it stands for its kind."""
    words = _common_words(table)
    if len(words) <= NEIGHBOURS:
        return keys
    around = np.vstack([_around(cosines, words) for cosines in _cosines(keys, words)])
    return unit(keys + around * keys.any(axis=1, keepdims=True))


def focus(directions: Floats, table: VectorTable) -> Floats:
    """How close each label's nearest words are to it, where the labels' mean is 1.

    A label that lists unlike things is close to no word, and yet a little close to most posts.
    """
    parts = _cosines(directions, _common_words(table))
    cosines = np.vstack([np.sort(part, axis=1)[:, -NEIGHBOURS:].copy() for part in parts])
    is_known = directions.any(axis=1) & bool(cosines.size)
    found = np.ones(len(directions))
    if is_known.any():
        found[is_known] = cosines[is_known].mean(axis=1).clip(0.1)
        found[is_known] /= found[is_known].mean()
    return found


def separated(centres: Floats) -> Floats:
    """Play down what labels share, such as "flight" in "Late flight" and "Cancelled flight"."""
    # (CC' + rI)⁻¹C is C(C'C + rI)⁻¹, which needs no matrix of labels by labels.
    overlaps = centres.T @ centres + OVERLAP_RIDGE * np.eye(centres.shape[1])
    return unit(np.linalg.solve(overlaps, centres.T).T.astype(np.float64))


def _cosines(rows: Floats, words: Vectors) -> Iterator[Floats]:
    parts = np.split(rows, range(LABELS_AT_ONCE, len(rows), LABELS_AT_ONCE))
    return (part @ words.T for part in parts)


def _around(cosines: Floats, words: Vectors) -> Floats:
    nearest = np.argpartition(-cosines, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    return unit(words[nearest].sum(axis=1, dtype=np.float64))


@lru_cache(1)
def _common_words(table: VectorTable) -> Vectors:
    least, most = COMMON_ZIPF
    words = (
        word
        for code in table.vocabulary.languages
        if load_language(code).has_table
        for word, zipf in read_frequencies(code).items()
        if least < zipf < most and word.isalpha()
    )
    return table.sums(table.vocabulary.of_words(words))
