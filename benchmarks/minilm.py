"""all-MiniLM-L6-v2 as a peer, and a cache on disk so that no text is encoded twice."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache

import numpy as np
from platformdirs import user_cache_path

from spacy_msa.vectors.encoder import Encoder
from spacy_msa.vectors.minilm import load_minilm

_CHUNK = 512


class Cached:
    """An Encoder for accuracy figures. It opens the model only for a text that it has not seen."""

    def __init__(self, name: str, load: Callable[[], Encoder]) -> None:
        self.path = user_cache_path("spacy-msa", ensure_exists=True) / f"{name}.sqlite"
        self._load = cache(load)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        keys = [text.encode(errors="replace").decode() for text in texts]
        with closing(sqlite3.connect(self.path, timeout=120)) as store:
            store.execute("create table if not exists vectors (text primary key, vector)")

            def find(text: str) -> tuple[bytes] | None:
                return store.execute("select vector from vectors where text = ?", [text]).fetchone()

            found = {text: find(text) for text in keys}
            missing = sorted((text for text in found if found[text] is None), key=len)
            for start in range(0, len(missing), _CHUNK):
                chunk = missing[start : start + _CHUNK]
                rows = [row.astype(np.float16).tobytes() for row in self._load().encode(chunk)]
                with store:
                    store.executemany(
                        "replace into vectors values (?, ?)", zip(chunk, rows, strict=True)
                    )
                found.update(zip(chunk, zip(rows), strict=True))
        return np.array([np.frombuffer(found[text][0], np.float16) for text in keys], np.float32)


def minilm() -> Encoder:
    """The model itself, on ONNX Runtime, for speed figures."""
    return load_minilm()


def cached_minilm() -> Cached:
    return Cached("all-MiniLM-L6-v2", minilm)
