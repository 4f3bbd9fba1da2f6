"""Concept vectors as plain arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

EXPLICIT = -1


class Vector(NamedTuple):
    """One text's concepts, in no order. `via` is the column that implied each, or EXPLICIT."""

    columns: NDArray[np.uint32]
    weights: NDArray[np.float32]
    via: NDArray[np.int32]

    def take(self, places: NDArray[np.intp]) -> "Vector":
        return Vector(self.columns[places], self.weights[places], self.via[places])

    def strongest(self, limit: int | None = None) -> "Vector":
        """In order of weight. Of equals, the explicit come first, and then the lower columns."""
        kept = self
        if limit and limit < len(self.weights):
            cut = np.partition(self.weights, -limit)[-limit]
            kept = self.take(np.flatnonzero(self.weights >= cut))
        return kept.take(np.lexsort((kept.columns, kept.via != EXPLICIT, -kept.weights))[:limit])

    def row(self, width: int) -> "csr_array":
        return Vectors(np.array([0, len(self.columns)]), *self).matrix(width).sorted_indices()


@dataclass(frozen=True)
class Vectors:
    """The vectors of several texts, end to end."""

    starts: NDArray[np.int64]
    columns: NDArray[np.uint32]
    weights: NDArray[np.float32]
    via: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[Vector]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, row: int) -> Vector:
        span = slice(self.starts[row], self.starts[row + 1])
        return Vector(self.columns[span], self.weights[span], self.via[span])

    def matrix(self, width: int) -> "csr_array":
        from scipy.sparse import csr_array

        arrays = (self.weights, self.columns.astype(np.int32), self.starts.astype(np.int32))
        return csr_array(arrays, shape=(len(self), width))
