"""Put new posts into stories that were found earlier."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.communities import best_fit
from spacy_msa.clustering.keys import is_tag, keys_in
from spacy_msa.clustering.neighbours import unit
from spacy_msa.clustering.partition import Labels, mapped
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.clustering.weights import weighted
from spacy_msa.concepts.analyzer import stem
from spacy_msa.lang.language import without_accents
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import Term

UNSEEN_WEIGHT = 3.0  # About that of a rare term which one post uses.


@dataclass(frozen=True)
class StoryAssigner:
    """The terms and their weights, the profiles over those terms, and each profile's cluster.

    Version 1 of the file has the stems of the concept spaces' analyzer, and not the terms' own.
    """

    keys: list[str]
    weights: NDArray[np.float64]
    profiles: csr_array
    targets: Labels
    has_analyzer_stems: bool = False

    def assign(self, readings: Iterable[Reading]) -> Labels:
        terms = TermMatrix.of(readings, _analyzer_keys if self.has_analyzer_stems else keys_in)
        columns = np.array([self._columns.get(key, -1) for key in terms.keys], int)
        vectors = unit(weighted(terms.matrix, np.append(self.weights, UNSEEN_WEIGHT)[columns]))
        seen = np.flatnonzero(columns >= 0)
        shape = len(columns), len(self.keys)
        translation = csr_array((np.ones(len(seen), np.float32), (seen, columns[seen])), shape)
        return mapped(best_fit(vectors @ translation, self.profiles), self.targets)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {key: column for column, key in enumerate(self.keys)}

    def to_data(self) -> dict[str, Any]:
        return {
            "stems": "analyzer" if self.has_analyzer_stems else "terms",
            "terms": self.keys,
            "term_weights": self.weights.tolist(),
            "profile_starts": self.profiles.indptr.tolist(),
            "profile_terms": self.profiles.indices.tolist(),
            "profile_weights": self.profiles.data.tolist(),
            "profile_clusters": self.targets.tolist(),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any], clusters: int) -> Self:
        """Raise ValueError unless the arrays fit together, since the kernels do not check."""
        keys = [str(key) for key in data["terms"]]
        weights = np.array(data["term_weights"], np.float64).reshape(len(keys))
        targets = np.array(data["profile_clusters"], np.int64).ravel()
        entries = np.array(data["profile_weights"], np.float32)
        places = (np.array(data[name], np.int64) for name in ("profile_terms", "profile_starts"))
        profiles = csr_array((entries, *places), (len(targets), len(keys)))
        profiles.check_format()
        numbers = np.concatenate([weights, entries])
        if not np.all((numbers > 0) & (numbers < 1e6)):
            raise ValueError("a weight is out of range")
        if not np.all((targets >= -1) & (targets < clusters)):
            raise ValueError("a profile has no cluster")
        return cls(keys, weights, profiles, targets, data.get("stems", "analyzer") == "analyzer")


def _analyzer_keys(term: Term) -> tuple[str, ...]:
    return tuple(key if is_tag(key) else stem(without_accents(term.word)) for key in keys_in(term))
