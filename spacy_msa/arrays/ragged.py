"""Rows of different lengths in two flat arrays, the form that compiled kernels take."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Ragged(NamedTuple):
    """Row `i` is `values[starts[i]:starts[i + 1]]`."""

    starts: NDArray[np.integer]
    values: NDArray[Any]

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        lengths = np.fromiter(map(len, rows), np.int32, len(rows))
        return cls.split(np.fromiter(chain.from_iterable(rows), np.int32), lengths)

    @classmethod
    def split(cls, values: NDArray[Any], lengths: NDArray[np.integer]) -> "Ragged":
        starts = np.zeros(len(lengths) + 1, np.int32)
        np.cumsum(lengths, out=starts[1:])
        return cls(starts, values)

    @classmethod
    def load(cls, folder: Path, name: str) -> "Ragged":
        return cls(*(load_array(folder, f"{name}.{part}") for part in cls._fields))

    def save(self, folder: Path, name: str) -> None:
        for part, array in zip(self._fields, self, strict=True):
            np.save(folder / f"{name}.{part}.npy", array)

    def row(self, index: int) -> list[Any]:
        return self.values[self.starts[index] : self.starts[index + 1]].tolist()

    def take(self, rows: NDArray[np.integer]) -> "Ragged":
        firsts = self.starts[rows]
        lengths = self.starts[rows + 1] - firsts
        return self.split(self.values.take(spans(firsts, lengths)), lengths)

    def select(self, chosen: NDArray[np.bool_]) -> "Ragged":
        """The same rows, with only the values that are chosen."""
        places = chosen.nonzero()[0]
        return Ragged(places.searchsorted(self.starts).astype(np.int32), self.values.take(places))

    def copy(self) -> "Ragged":
        """With values of its own. NumPy would copy records a field at a time."""
        values = self.values[: self.starts[-1]]
        return Ragged(self.starts, np.frombuffer(bytearray(values.tobytes()), values.dtype))

    def owners(self) -> NDArray[np.intp]:
        """The row of each value."""
        return np.arange(len(self.starts) - 1).repeat(np.diff(self.starts))

    @classmethod
    def concatenate(cls, parts: Sequence["Ragged"]) -> "Ragged":
        lengths = np.concatenate([np.diff(part.starts) for part in parts])
        kind = parts[0].values.dtype
        raw = np.concatenate([part.values.view(np.uint8) for part in parts])  # Records are slow.
        return cls.split(raw.view(kind), lengths)


def spans(starts: NDArray[np.integer], counts: NDArray[np.integer]) -> NDArray[np.intp]:
    """The ranges of the given starts and lengths, one after another."""
    ends = counts.cumsum()
    return np.arange(counts.sum()) + (starts - ends + counts).repeat(counts)


def load_array(folder: Path, name: str) -> NDArray[Any]:
    """A memory-mapped array, as a plain view: `np.memmap` is slow to slice."""
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))


def with_room(array: NDArray[Any], size: int) -> NDArray[Any]:
    """The array if it is so long, or else a copy at least twice as long that ends in zeros."""
    if size <= len(array):
        return array
    longer = np.zeros((max(size, 2 * len(array)), *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer
