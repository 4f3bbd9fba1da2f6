"""A story's developments: for each stretch of it, the post that best tells what was new then."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.timing import Times

STRETCHES = 6
TOLD_COSINE = 0.5


def timeline(vectors: csr_array, times: Times, standing: NDArray, start: float) -> Iterator[int]:
    """The rows of a few of a story's distinct posts, in order of time from `start`.

    `standing` is higher for a post that is more typical or more copied.
    """
    rows = np.flatnonzero(times >= start)
    rows = rows[np.argsort(times[rows], kind="stable")]
    columns, places = np.unique(vectors.indices, return_inverse=True)
    vectors = csr_array((vectors.data, places, vectors.indptr), (len(times), len(columns)))
    earlier, told, seen = np.zeros(len(columns)), np.zeros((STRETCHES, len(columns))), 0
    for number, stretch in enumerate(np.array_split(rows, STRETCHES)[: len(rows)]):
        own = vectors[stretch]
        uses = np.bincount(own.indices, minlength=len(columns))
        rise = np.maximum(uses - earlier * len(stretch) / max(seen, 1), 0) * ~told.any(axis=0)
        # A word that only one post uses is no development.
        appeal = (own @ np.log1p(rise * np.where(uses > 1, 1, 0.2))) * standing[stretch]
        appeal[(own @ told.T).max(axis=1) > TOLD_COSINE] = 0
        earlier, seen = earlier + uses, seen + len(stretch)
        if appeal.max() > 0:
            told[number] = own[[appeal.argmax()]].toarray()
            yield int(stretch[appeal.argmax()])
