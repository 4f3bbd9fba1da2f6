"""The word counts that the build step compiled for each language with a table."""

from functools import cache

from spacy_msa.arrays.keys import key_of
from spacy_msa.lang.tables import table


@cache
def read_frequencies(code: str) -> dict[str, float]:
    """Each word's Zipf value, the commonest word first."""
    words = table(f"frequencies/{code}.words").tobytes().decode().split("\n")
    values = [hundredths / 100 for hundredths in range(900)]  # Words share these objects.
    zipfs = map(values.__getitem__, table(f"frequencies/{code}.zipfs").data)
    return dict(zip(words, zipfs, strict=True))


def counted_zipf(code: str, word: str) -> float:
    """One word's Zipf value, or 0. A dictionary would take megabytes for each language met."""
    keys, key = table(f"frequencies/{code}.keys"), key_of(word)
    at = keys.searchsorted(key)
    if at == len(keys) or keys.item(at) != key:
        return 0.0
    return float(table(f"frequencies/{code}.key_zipfs").item(at) / 100)
