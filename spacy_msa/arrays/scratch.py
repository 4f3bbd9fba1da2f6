"""Room for a kernel's working. Fresh memory costs more than most kernels do, so it is kept."""

import threading
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


class Scratch(threading.local):
    """Each call gives this thread's array of at least `size` items, and overwrites the last."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._array = np.empty(0, dtype)

    def __call__(self, size: int) -> NDArray[Any]:
        if size > len(self._array):
            self._array = np.empty((2 * size, *self._array.shape[1:]), self._array.dtype)
        return self._array
