"""The fitted weights that say which words are a name, and which thing a name means."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Keys
from spacy_msa.io.storage import resource

UNIT = 16  # A feature of 1 is held as this whole number.
WEIGHT_UNIT = 512
ENDINGS = 512  # A word that has no vector of its own shares one with those that end as it does.


@dataclass(frozen=True, eq=False)
class Model:
    """A network of one hidden layer for spans, and a linear model for links.

    `vectors` has a row for each ending, and then for each of `words`, which are sorted keys. The
    last row of a layer is its bias. All but `link_weights` are whole numbers, whose sums are exact,
    so a span's scores do not depend on its batch.
    """

    words: Keys
    vectors: NDArray[np.int8]
    hidden: NDArray[np.float32]
    output: NDArray[np.float64]
    link_weights: NDArray[np.float64]

    def kinds(self, features: NDArray[np.int8]) -> NDArray[np.float64]:
        """For each span, the chance of each kind. TOPIC's is the chance that it is no name."""
        sums = features.astype(np.float32) @ self.hidden[:-1]
        sums += UNIT * self.hidden[-1]
        scores = np.maximum(sums, 0, out=sums) @ self.output[:-1] / (UNIT * WEIGHT_UNIT)
        odds = np.exp(((scores + self.output[-1]) / WEIGHT_UNIT).clip(-60, 60))
        return odds / odds.sum(axis=1, keepdims=True)


@cache
def load_model() -> Model:
    with np.load(resource("names", "model.npz")) as arrays:
        return Model(**arrays)
