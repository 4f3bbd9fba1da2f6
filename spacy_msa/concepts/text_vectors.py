"""Vectors for the sense inventory's glosses and spellings, in one byte for each number."""

from functools import lru_cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import with_room
from spacy_msa.concepts.inventory import load_inventory
from spacy_msa.vectors.encoder import Embedder
from spacy_msa.vectors.table import VectorTable

BYTE_SCALE = 127


class TextVectors:
    """One encoder's. A text is embedded when it is first needed, which suits any encoder."""

    def __init__(self, dimensions: int) -> None:
        self._rows = np.zeros(len(load_inventory().texts.starts), np.int32)  # 0 until it is.
        self._vectors, self._count = np.zeros((1 << 14, dimensions), np.int8), 1
        self._lock = Lock()

    def including(self, texts: NDArray[np.int32], embedder: Embedder) -> tuple[NDArray, NDArray]:
        """Each text's row, and the vectors, which have those of these texts."""
        with self._lock:
            if not (rows := self._rows.take(texts)).all():
                missing = list(set(texts[rows == 0].tolist()))
                vectors = _embedded(missing, embedder)
                start, end = self._count, self._count + len(missing)
                self._vectors = with_room(self._vectors, end)
                self._vectors[start:end], self._count = scaled(vectors, BYTE_SCALE), end
                self._rows[missing] = np.arange(start, end)
            return self._rows, self._vectors


def _embedded(texts: list[int], embedder: Embedder) -> NDArray[np.float32]:
    inventory, table = load_inventory(), embedder.encoder
    if isinstance(table, VectorTable) and (rows := inventory.table_rows(table.fingerprint)):
        return table.sums(rows.take(np.array(texts)))
    return embedder.phrases(inventory.decoded(texts))


@lru_cache(2)
def text_vectors(encoder: str, dimensions: int) -> TextVectors:
    """`encoder` is an Embedder's identity."""
    return TextVectors(dimensions)


def scaled(vectors: NDArray[np.float32], scale: int) -> NDArray[np.float32]:
    """Round to whole numbers, in place. Sums of those are the same in any order."""
    vectors *= scale
    return np.rint(vectors, vectors)
