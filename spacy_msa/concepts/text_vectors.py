"""Vectors for a space's numbered texts, such as glosses, in one byte for each number."""

from collections.abc import Callable
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.ragged import with_room

BYTE_SCALE = 127
POST_SCALE = 2**15 - 1


class TextVectors:
    """One encoder's. A text is embedded when it is first needed, which suits any encoder."""

    def __init__(self, texts: int, dimensions: int) -> None:
        self._rows = np.zeros(texts, np.int32)  # 0 until it is.
        self._vectors, self._count = np.zeros((1 << 14, dimensions), np.int8), 1
        self._lock = Lock()

    def including(
        self, texts: NDArray[np.integer], embed: Callable[[list[int]], NDArray[np.float32]]
    ) -> tuple[NDArray, NDArray]:
        """Each text's row, and the vectors, which have those of these texts."""
        with self._lock:
            if not (rows := self._rows.take(texts)).all():
                missing = list(set(texts[rows == 0].tolist()))
                vectors = embed(missing)
                start, end = self._count, self._count + len(missing)
                self._vectors = with_room(self._vectors, end)
                self._vectors[start:end], self._count = scaled(vectors, BYTE_SCALE), end
                self._rows[missing] = np.arange(start, end)
            return self._rows, self._vectors


def scaled(vectors: NDArray[np.float32], scale: int) -> NDArray[np.float32]:
    """Round to whole numbers, in place. Sums of those are the same in any order."""
    vectors *= scale
    return np.rint(vectors, vectors)


@helper
def dot(a: NDArray, b: NDArray) -> np.int32:
    total = np.int32(0)
    for i in range(len(a)):
        total = np.int32(total + np.int32(a[i]) * b[i])
    return total
