"""Runs of letters, which still meet where a stemmer fails or a word is misspelt."""

from collections.abc import Sequence

import numpy as np

from spacy_msa.arrays.ragged import Ragged, spans
from spacy_msa.measures.batch import KEY_BITS

_MIXER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing


def letter_runs(words: Sequence[str], size: int) -> Ragged:
    """A key for each run of `size` letters in each word, with a space before and after the word."""
    lengths = np.fromiter(map(len, words), np.int32, len(words)) + 2
    spelt = f" {'  '.join(words)} ".encode("utf-32-le", "surrogatepass")
    letters = np.frombuffer(spelt, "<u4")
    keys = np.zeros(max(len(letters) - size + 1, 0), np.uint64)
    for offset in range(size):
        keys = (keys + letters[offset : offset + len(keys)]) * _MIXER
    counts = np.maximum(lengths - size + 1, 0)
    inside = keys[spans(lengths.cumsum() - lengths, counts)]
    return Ragged.split((inside >> np.uint64(64 - KEY_BITS)).astype(np.int64), counts)
