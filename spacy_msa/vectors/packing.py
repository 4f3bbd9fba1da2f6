"""Rows of floats in four bits a number, and rows of unit length."""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import kernel
from spacy_msa.lang.equivalents import LEVELS, UNIT_LEVEL

Vectors = NDArray[np.float32]

ROW_BITS = 24
"""The bits above these in a row's number are the level of its weight. Level 0 is a weight of 1."""

_ROW = (1 << ROW_BITS) - 1
_WEIGHTS = np.append(1, np.arange(1, LEVELS) / UNIT_LEVEL).astype(np.float32)

# The 16 values that round a standard normal variable with the least error (Max, 1960).
_HALF = np.array([0.128, 0.388, 0.657, 0.942, 1.256, 1.618, 2.069, 2.733], np.float32)
_LEVELS = np.concatenate([-_HALF[::-1], _HALF])
# The two floats of each byte, viewed as one item so that one look-up fetches both.
_OF_BYTE = np.column_stack([np.repeat(_LEVELS, 16), np.tile(_LEVELS, 16)]).view(np.uint64).ravel()


def pack(rows: Vectors) -> tuple[NDArray[np.uint8], NDArray[np.float16]]:
    """Two numbers a byte, and a scale for each row. The rows' length must be even."""
    scales = np.sqrt(np.mean(rows**2, axis=1))
    standard = rows / np.where(scales > 0, scales, 1)[:, None]
    levels = np.searchsorted((_LEVELS[1:] + _LEVELS[:-1]) / 2, standard).astype(np.uint8)
    return np.ascontiguousarray(levels[:, ::2] * 16 + levels[:, 1::2]), scales.astype(np.float16)


def unpack(codes: NDArray[np.uint8]) -> Vectors:
    """The rows, still to be multiplied by their scales."""
    return _OF_BYTE.take(codes).view(np.float32)


def sum_rows(rows: NDArray, starts: NDArray, codes: NDArray, scales: Vectors) -> Vectors:
    """For each run of rows, the weighted sum of their vectors."""
    sums = np.zeros((len(starts) - 1, 2 * codes.shape[1]), np.float32)
    one = np.empty(codes.shape[1], np.uint64)
    _add_rows(rows, starts, codes, scales, sums, _OF_BYTE, one, one.view(np.float32))
    return sums


def _add_with_numpy(
    rows: NDArray, starts: NDArray, codes: NDArray, scales: Vectors, sums: Vectors, *_: NDArray
) -> None:
    sizes = np.diff(starts)
    for step in range(sizes.max(initial=0)):
        runs = (sizes > step).nonzero()[0]
        chosen = rows[starts[runs] + step]
        chosen, weights = chosen & _ROW, _WEIGHTS[chosen >> ROW_BITS]
        sums[runs] += (weights * scales[chosen])[:, None] * unpack(codes[chosen])


@kernel(plain=_add_with_numpy, small=200_000)
def _add_rows(
    rows: NDArray,
    starts: NDArray,
    codes: NDArray,
    scales: Vectors,
    sums: Vectors,
    of_byte: NDArray,
    pairs: NDArray,
    numbers: Vectors,
) -> None:
    """`pairs` and `numbers` are two views of the room for one row."""
    for run in range(len(sums)):
        total = sums[run]
        for at in range(starts[run], starts[run + 1]):
            row = rows[at] & _ROW
            code, scale = codes[row], _WEIGHTS[rows[at] >> ROW_BITS] * scales[row]
            for place in range(len(pairs)):
                pairs[place] = of_byte[code[place]]
            for place in range(len(numbers)):
                total[place] += scale * numbers[place]


def lengths(rows: Vectors) -> Vectors:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


def unit_rows(rows: Vectors) -> Vectors:
    """Scale each row to length 1, in place. A row of zeros stays as it is."""
    sizes = lengths(rows)
    rows /= np.where(sizes > 0, sizes, 1)[:, None]
    return rows
