"""How unlikely it is that someone writes a wording without having seen it."""

import numpy as np

from spacy_msa.arrays.keys import Records, pair_keys
from spacy_msa.campaigns.wordings import WEIGHT, Wordings
from spacy_msa.reading.batch import Mask

RAREST_ZIPF = 3.0  # Those who write about a rare name will all use it.
PRIOR = 50  # Uses of a word, after which the collection says as much as the language does.
DISCOUNT = 2  # Uses of a pair of words that are taken to be the wording's own, or stray copies.
MINOR_BITS = 2  # Of a link, a mention or a tag.


class WordPairs:
    """A bigram model of some of a collection's posts, backed by the language's word frequencies.

    So "thoughts and prayers" surprises little after a disaster.
    """

    def __init__(self, wordings: Wordings, is_counted: Mask) -> None:
        starts, records = wordings.words.take(is_counted.nonzero()[0])
        words, before = records["word"], np.append(0, records["word"])
        before[starts] = 0
        self._counts = np.bincount(before, minlength=len(wordings.zipfs))
        self._pairs = np.sort(pair_keys(before[:-1], words))
        self._chances = 10 ** (wordings.zipfs.clip(min=RAREST_ZIPF) - 9.0)

    def bits(self, wording: Records) -> float:
        words, before = wording["word"], np.append(0, wording["word"])[:-1]
        keys = pair_keys(before, words)
        seen = self._pairs.searchsorted(keys, "right") - self._pairs.searchsorted(keys)
        expected = (seen - DISCOUNT).clip(0) + PRIOR * self._chances[words]
        chances = np.maximum(expected / (self._counts[before] + PRIOR), self._chances[words])
        return float(np.where(wording["weight"] == WEIGHT, -np.log2(chances), MINOR_BITS).sum())
