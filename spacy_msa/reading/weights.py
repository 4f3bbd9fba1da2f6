"""How much a word says, going by how common it is in its language."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spacy_msa.reading.term import COMMONEST_ZIPF


def rarity(zipf: ArrayLike, floor: float = 1.0, power: float = 1.0) -> NDArray[Any]:
    """0.1 for "the" and 1 for a middling word such as "storm". None is rarer than the `floor`."""
    return ((COMMONEST_ZIPF - np.maximum(zipf, floor)) / 3.5) ** power
