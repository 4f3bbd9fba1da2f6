"""Caches that hold spaces, and so keep their files mapped. Windows cannot replace such a file."""

import gc
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

_caches: list[Any] = []


def space_cache(size: int) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """An `lru_cache` that `release` empties."""

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        _caches.append(cached := lru_cache(size)(function))
        return cached

    return decorate


def release(folder: Path) -> None:
    """Before `folder` is replaced, unmap every space that only the caches hold."""
    if folder.exists():
        for cache in _caches:
            cache.cache_clear()
        gc.collect()
