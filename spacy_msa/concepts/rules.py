"""The rule table, which adds implicit concepts to the explicit ones."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spacy_msa.concepts import kernels
from spacy_msa.concepts.folder import read_array
from spacy_msa.concepts.index import Hits
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.vectors import EXPLICIT, Vectors


class RuleTable:
    def __init__(self, folder: Path) -> None:
        parts = ("starts", "consequents", "supports", "confidences")
        self.arrays = tuple(read_array(folder, f"rule_{part}") for part in parts)
        self._transactions = read_array(folder, "transactions")
        self._title_words = read_array(folder, "title_words")
        self._factors = lru_cache(4)(self._concept_factors)

    def consequents(self, column: int, limit: int) -> list[int]:
        """What a concept's most confident rules imply."""
        start, end = self.arrays[0][column : column + 2].tolist()
        return self.arrays[1][start : min(end, start + limit)].tolist()

    def expand(self, hits: Hits, parameters: Parameters) -> Vectors:
        if not parameters.expand:
            return Vectors(*hits, np.full(len(hits[1]), EXPLICIT, np.int32))
        return Vectors(
            *kernels.expand(
                *hits[1:],
                hits[0],
                self.arrays,
                *self._factors(parameters),
                parameters.max_expanded or parameters.max_explicit,
                (parameters.min_support, np.float32(parameters.min_confidence)),
                parameters.weighting == "proportional",
                parameters.merge == "sum",
            )
        )

    def _concept_factors(self, parameters: Parameters) -> tuple[NDArray, NDArray]:
        """What each concept multiplies a rule's weight by, as antecedent and as consequent."""
        counts = self._transactions.clip(min=1).astype(np.float32)
        gives = parameters.damping * counts / (counts + parameters.shrinkage)
        gives[self._transactions < parameters.min_transactions] = 0
        takes = counts**-parameters.hub_penalty
        takes[self._title_words > (parameters.max_implicit_title_words or np.inf)] = 0
        return gives, takes
