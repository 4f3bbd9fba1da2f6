"""Put new posts into stories that were found earlier."""

import math
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.communities import best_fit
from spacy_msa.clustering.neighbours import unit
from spacy_msa.clustering.partition import Labels, mapped
from spacy_msa.clustering.stored_stems import analysis_of, cut_under, stems_under
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.clustering.timing import Times, times_of
from spacy_msa.clustering.weights import weighted
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.reader import ANALYSIS_VERSION

UNSEEN_WEIGHT = 3.0  # About that of a rare term which one post uses.


@dataclass(frozen=True)
class StoryAssigner:
    """The terms and their weights, the profiles over them, and each one's cluster and span."""

    keys: list[str]
    weights: NDArray[np.float64]
    profiles: csr_array
    targets: Labels
    spans: Times | None
    analysis: int = ANALYSIS_VERSION

    def assign(self, batch: Batch) -> Labels:
        terms = TermMatrix.of(cut_under(self.analysis, batch), partial(stems_under, self.analysis))
        columns = np.array([self._columns.get(key, -1) for key in terms.keys], int)
        vectors = unit(weighted(terms.matrix, np.append(self.weights, UNSEEN_WEIGHT)[columns]))
        seen = np.flatnonzero(columns >= 0)
        shape = len(columns), len(self.keys)
        translation = csr_array((np.ones(len(seen), np.float32), (seen, columns[seen])), shape)
        times = times_of(batch.posts) if batch.posts else np.full(len(batch), np.nan)
        found = best_fit(vectors @ translation, self.profiles, times, self.spans)
        return mapped(found, self.targets)

    @cached_property
    def _columns(self) -> dict[str, int]:
        """Version 1 of the analysis left half-width kana as they were written."""
        columns = {key: column for column, key in enumerate(self.keys)}
        return {normalize("NFKC", key): column for key, column in columns.items()} | columns

    def to_data(self) -> dict[str, Any]:
        return {
            "terms": self.keys,
            "term_weights": self.weights.tolist(),
            "profile_starts": self.profiles.indptr.tolist(),
            "profile_terms": self.profiles.indices.tolist(),
            "profile_weights": self.profiles.data.tolist(),
            "profile_clusters": self.targets.tolist(),
            "profile_spans": None if self.spans is None else _stored(self.spans),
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
        spans = data.get("profile_spans")
        spans = None if spans is None else np.array(spans, np.float64).reshape(len(targets), 2)
        return cls(keys, weights, profiles, targets, spans, analysis_of(data))


def _stored(spans: Times) -> list[list[float | None]]:
    """JSON has no NaN."""
    return [[None if math.isnan(time) else time for time in span] for span in spans.tolist()]
