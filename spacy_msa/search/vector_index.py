"""The posts' vectors, in a byte a number, and in a bit a number for a quick first pass."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spacy_msa.search.kernels import differing_bits

# A large index compares only the first signs of each vector.
SIGNS_A_QUERY = 25_000_000
FEWEST_SIGNS = 128
QUERIES_AT_ONCE = 8  # They share one pass over the signs.
BLOCK = 10_000  # Rows whose signs are held unpacked at one time.


class VectorIndex:
    def __init__(self) -> None:
        # A bytearray grows in place, where joining arrays would hold every row twice.
        self._bytes, self._width = bytearray(), 1

    def add(self, vectors: NDArray[np.number]) -> None:
        """Rows of floats, or the `rows` of another index."""
        if vectors.dtype != np.int8:
            largest = np.abs(vectors).max(axis=1, keepdims=True)
            vectors = np.rint(vectors * 127 / largest.clip(min=1e-9)).astype(np.int8)
        self._bytes += np.ascontiguousarray(vectors).data
        self._width = vectors.shape[1]
        self.__dict__.pop("_signs", None)

    @property
    def rows(self) -> NDArray[np.int8]:
        """A view, which must be let go before the next `add`."""
        return np.frombuffer(self._bytes, np.int8).reshape(-1, self._width)

    @property
    def bits(self) -> int:
        """How many of each vector's signs are compared."""
        return min(self._width, max(FEWEST_SIGNS, SIGNS_A_QUERY // len(self.rows) // 64 * 64))

    def sign_distances(self, queries: NDArray[np.float32]) -> Iterator[NDArray[np.uint16]]:
        """For each query, how many signs of each post differ from its own."""
        planes, signs = self._signs, self._signs_of(queries)
        for start in range(0, len(signs), QUERIES_AT_ONCE):
            part = signs[start : start + QUERIES_AT_ONCE]
            distances = np.zeros((len(part), planes.shape[1]), np.uint16)
            differing_bits(distances.ravel(), planes, part)
            yield from distances

    @cached_property
    def _signs(self) -> NDArray[np.uint64]:
        """A column for each post."""
        blocks = np.split(self.rows, range(BLOCK, len(self.rows), BLOCK))
        return np.ascontiguousarray(np.concatenate(list(map(self._signs_of, blocks))).T)

    def _signs_of(self, rows: NDArray[np.number]) -> NDArray[np.uint64]:
        signs = np.zeros((len(rows), -(-self.bits // 128) * 128), bool)
        np.greater(rows[:, : self.bits], 0, out=signs[:, : self.bits])
        return np.packbits(signs, axis=1).view(np.uint64)
