"""The word counts that the build step compiled for each language with a table."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Keys, key_of
from spacy_msa.lang.tables import table


@cache
def read_frequencies(code: str) -> dict[str, float]:
    """Each word's Zipf value, the commonest word first."""
    words = table(f"frequencies/{code}.words").tobytes().decode().split("\n")
    values = [hundredths / 100 for hundredths in range(900)]  # Words share these objects.
    zipfs = map(values.__getitem__, table(f"frequencies/{code}.zipfs").data)
    return dict(zip(words, zipfs, strict=True))


class WordKeys:
    """The places of some words in a list, found in arrays that stay memory-mapped.

    A dictionary would take megabytes for each language that one stray post is in.
    """

    def __init__(self, name: str) -> None:
        self._keys, self._places = table(f"{name}.keys"), table(f"{name}.places")

    @staticmethod
    def arrays(keys: Keys, places: Sequence[int]) -> dict[str, NDArray]:
        """What to store. Of equal keys, the first counts."""
        keys, firsts = np.unique(keys, return_index=True)
        return {"keys": keys, "places": np.array(places, np.int32)[firsts]}

    def place(self, word: str) -> int:
        """-1 for a word that is not there."""
        at = self._keys.searchsorted(key := key_of(word))
        return self._places.item(at) if at < len(self._keys) and self._keys.item(at) == key else -1

    def places(self, keys: Keys) -> NDArray[np.int32]:
        at = np.minimum(self._keys.searchsorted(keys), len(self._keys) - 1)
        return np.where(self._keys[at] == keys, self._places[at], -1)


def counted_zipf(code: str, word: str) -> float:
    """As `read_frequencies(code).get(word, 0.0)`."""
    place = _words(code).place(word)
    return table(f"frequencies/{code}.zipfs").item(place) / 100 if place >= 0 else 0.0


@cache
def simplified() -> dict[int, int]:
    """For `str.translate`: the counts have Chinese in simplified characters."""
    return dict(table("frequencies/simplified").tolist())


@cache
def _words(code: str) -> WordKeys:
    return WordKeys(f"frequencies/{code}")
