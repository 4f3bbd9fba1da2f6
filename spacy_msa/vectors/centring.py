"""Putting any model's cosines on the scale that thresholds assume, where unrelated texts have 0.

Some models give all texts a large part in common: under E5, any two have a cosine of about 0.7.
That part is measured on fixed texts and taken away, so no vector depends on its batch.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from spacy_msa.io.storage import resource
from spacy_msa.vectors.packing import Vectors, unit_rows

MOST_UNRELATED = 0.15
"""A model is left as it is if its mean cosine between unrelated texts is no more than this."""

FEWEST_DIMENSIONS = 32
"""Fewer have no room for unrelated texts to be at right angles."""

PROBE = "Heavy rain has closed 3 roads, and I can't find my bag!"

COMMON_DIRECTIONS = 4
"""The main directions among unrelated texts go too: they tell a word from a sentence, say, and not
one subject from another. The number was chosen on HumAID."""

_REMEMBERED = 16

Encode = Callable[[list[str]], Vectors]


class Centre(NamedTuple):
    mean: Vectors
    directions: Vectors

    def removed_from(self, rows: Vectors) -> Vectors:
        """Unit rows. A row of zeros stays as it is."""
        moved = (rows - self.mean) * rows.any(axis=1, keepdims=True)
        for direction in self.directions:  # A matrix product would round differently by batch.
            moved -= (moved * direction).sum(axis=1, keepdims=True) * direction
        return unit_rows(moved)


_centres: dict[bytes, Centre | None] = {}


def centre_of(encode: Encode) -> Centre | None:
    """None if the model needs no centring. One that was measured before is known by its output."""
    key = encode([PROBE]).tobytes()
    with suppress(KeyError):
        return _centres[key]
    if len(_centres) >= _REMEMBERED:
        _centres.clear()
    return _centres.setdefault(key, _measured(encode))


def _measured(encode: Encode) -> Centre | None:
    lines = resource("unrelated_texts.txt").read_text("utf-8").splitlines()
    rows = encode([line for line in lines if not line.startswith("#")])
    cosines = (rows @ rows.T)[np.triu_indices(len(rows), 1)]
    if cosines.mean() <= MOST_UNRELATED or np.median(cosines) > 0.9999:  # Or it knows none of them.
        return None
    mean = rows.mean(axis=0)
    return Centre(mean, np.linalg.svd(rows - mean, full_matrices=False).Vh[:COMMON_DIRECTIONS])
