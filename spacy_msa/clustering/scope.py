"""Whether a new post is like those that the themes were found in.

It is scored by the log-likelihood ratio of its words, here against the language at large, and by
its mean cosine with its theme's posts. The floor is a low quantile of the old posts' own scores,
each worked out as if the post were new. Where nearly all of them address a few accounts, such as an
airline's, the floor is higher for a post that does not.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import keys_of
from spacy_msa.clustering.partition import Labels, sums, totals
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.clustering.themes import fits_of
from spacy_msa.clustering.weights import usual_rates
from spacy_msa.reading.batch import Mask
from spacy_msa.vectors.packing import Vectors

LEFT_OUT_SHARE = 0.04
MOST_UNADDRESSED_LEFT_OUT = 0.25
COSINE_WEIGHT = 5
SURE_COSINE = 0.2
STANDARD_ERRORS = 3  # A few posts tell little of how unlike them the next may be.


class Placed(NamedTuple):
    """Posts with their nearest themes, and whether each addresses an account."""

    texts: Sequence[str]
    terms: TermMatrix
    vectors: Vectors
    themes: Labels
    is_addressed: Mask


@dataclass(frozen=True)
class Scope:
    """`lifts` says how many times commoner each recurring key is here. `means` go by theme.

    `floors` are for a post that is not addressed, and one that is. `exempt` has the hashes of the
    old posts below them, so that each still gets its own theme again.
    """

    lifts: Mapping[str, float]
    means: Vectors
    floors: tuple[float, float]
    exempt: frozenset[int] = frozenset()

    @classmethod
    def of(cls, posts: Placed) -> Self:
        texts, terms, vectors, themes, is_addressed = posts
        counts, expected = terms.counts, terms.matrix.nnz * usual_rates(terms)
        others = np.where(counts > 2, counts - 1, 0) / expected
        scores = _log_ratios(terms, others) + COSINE_WEIGHT * fits_of(vectors, themes)
        own = np.sort(scores[themes >= 0] if (themes >= 0).any() else np.zeros(1))
        unaddressed = ((~is_addressed).sum() + 1) / (len(themes) + 1)
        shares = min(LEFT_OUT_SHARE / unaddressed, MOST_UNADDRESSED_LEFT_OUT), LEFT_OUT_SHARE
        margin = STANDARD_ERRORS * own.std() / len(own) ** 0.5
        high, low = (float(own[int(share * len(own))] - margin) for share in shares)
        recurring = np.flatnonzero(counts > 1)
        lifts = {terms.keys[at]: float(counts[at] / expected[at]) for at in recurring}
        means = sums(vectors, themes) / np.maximum(totals(themes), 1)[:, None]
        scope = cls(lifts, means.astype(np.float32), (high, low))
        below = np.flatnonzero(~scope.holds(posts) & (themes >= 0)).tolist()
        return replace(scope, exempt=frozenset(keys_of(texts[row] for row in below).tolist()))

    def holds(self, posts: Placed) -> Mask:
        texts, terms, vectors, themes, is_addressed = posts
        if not len(self.means):
            return themes >= 0
        lifts = np.array([self.lifts.get(key, 0) for key in terms.keys])
        cosines = (vectors * self.means.take(themes, axis=0, mode="clip")).sum(axis=1)
        scores = _log_ratios(terms, lifts) + COSINE_WEIGHT * cosines
        is_held = scores >= np.take(self.floors, is_addressed.astype(int))
        is_held |= cosines >= SURE_COSINE
        below = np.flatnonzero(~is_held).tolist()
        is_held[below] = [key in self.exempt for key in keys_of(texts[at] for at in below).tolist()]
        return is_held

    def to_data(self) -> dict[str, Any]:
        return vars(self) | {"means": self.means.tolist(), "exempt": sorted(self.exempt)}

    @classmethod
    def from_data(cls, data: dict[str, Any], shape: tuple[int, ...]) -> Self:
        lifts = {key: float(lift) for key, lift in dict(data["lifts"]).items()}
        if not all(0 < lift < np.inf for lift in lifts.values()):
            raise ValueError("a word's lift is out of range")
        means = np.array(data["means"], np.float32).reshape(shape)
        high, low = map(float, data["floors"])
        return cls(lifts, means, (high, low), frozenset(map(int, data["exempt"])))


def _log_ratios(terms: TermMatrix, lifts: NDArray) -> NDArray[np.float64]:
    """The mean over each post's keys, nearer 0 if they are few."""
    ratios = np.log(0.5 + 0.5 * lifts)  # Half of a post's words are taken to be any words.
    return terms.matrix @ ratios / (terms.matrix.sum(axis=1) + 2)
