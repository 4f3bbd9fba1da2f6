"""The chance that a hit says the same thing as a query that is a whole post.

It is a logistic regression, which benchmarks/fit_chance.py fits.
"""

from functools import cache

import numpy as np
import orjson
from numpy.typing import NDArray

from spacy_msa.arrays.keys import pair_keys
from spacy_msa.io.storage import resource
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.term import CONTENT, NUMBER
from spacy_msa.reading.topics import ZIPFS
from spacy_msa.reading.translation import ENGLISH_STEMS

Floats = NDArray[np.float64]

LIKELY = 0.5
RIVALS = slice(4, 10)
"""The ranks of the hits that show what a post scores by chance in this index."""

LEAST_SCORE = 0.4
"""Below this a hit is never likely, so its words need not be read."""

SMALLEST_INDEX, LEAST_RIVAL = 100, 0.3  # A smaller one is taken to be like those of the fit.
COMMON_ZIPF = 6.0

FEATURES = (
    *("intercept", "evidence", "lead", "gap to the best", "size of the index"),
    *("shared weight", "share of the query", "share of the hit", "shared neighbours"),
    "weight of the query",
)


def standing(scores: Floats, size: int) -> Floats:
    """The first FEATURES of one query's best hits, among `size` posts."""
    evidence = -np.log1p(-scores.clip(max=0.999))
    usual = max(evidence[RIVALS].sum() / (RIVALS.stop - RIVALS.start), LEAST_RIVAL)
    size = max(size, SMALLEST_INDEX)
    columns = 1, np.log1p(evidence), evidence - usual, evidence[:1] - evidence, np.log10(size)
    return np.column_stack(np.broadcast_arrays(*columns))


def overlap(queries: Batch, hits: Batch) -> Floats:
    """The other FEATURES, for the pairs that two Batches make. A word weighs the more the rarer."""
    sides = [_words(batch) for batch in (queries, hits)]
    (keys, pairs, owners, weights), (their_keys, their_pairs, their_owners, their_weights) = sides
    size, is_first = len(queries), _is_first(keys)
    total = np.bincount(owners, weights * is_first, size) + 1
    shared = np.bincount(owners, weights * is_first * np.isin(keys, their_keys), size)
    other = np.bincount(their_owners, their_weights * _is_first(their_keys), size) + 1
    neighbours = np.bincount(owners, np.isin(pairs, their_pairs) & (pairs != 0), size)
    shares = shared / total, shared / other
    return np.column_stack([np.log1p(shared), *shares, np.log1p(neighbours), np.log(total)])


def chances(features: Floats) -> Floats:
    return (1 / (1 + np.exp(-features @ weights()))).round(3)


@cache
def weights() -> Floats:
    fitted = orjson.loads(resource("match_weights.json").read_bytes())
    return np.array([fitted[name] for name in FEATURES])


def _words(batch: Batch) -> tuple[NDArray, NDArray, NDArray, Floats]:
    """The content words' keys within their post, those with the word before, posts and weights."""
    batch = batch.select((batch.kinds == int(CONTENT)) | (batch.kinds == int(NUMBER)))
    english, owners = batch.column(ENGLISH_STEMS), batch.owners
    keys = pair_keys(np.where(english, english, batch.stems), owners)
    pairs = pair_keys(keys, np.roll(keys, 1)) * ~batch.opens_post
    return keys, pairs, owners, (COMMON_ZIPF - batch.column(ZIPFS).clip(min=2.5)).clip(min=0.2)


def _is_first(keys: NDArray) -> NDArray[np.bool_]:
    is_first = np.zeros(len(keys), bool)
    is_first[np.unique(keys, return_index=True)[1]] = True
    return is_first
