"""Runs of letters, which still meet where a stemmer fails or a word is misspelt."""

import numpy as np

from spacy_msa.arrays.keys import code_points, pair_keys
from spacy_msa.arrays.ragged import Ragged, spans
from spacy_msa.reading.lexicon import Column, Lexicon, ListColumn, Places


def _sizes(lexicon: Lexicon, rows: Places) -> list[int]:
    return [len(lexicon.spellings[row]) for row in rows.tolist()]


def _trigrams(lexicon: Lexicon, rows: Places) -> Ragged:
    """With a space before and after it, a word has as many trigrams as letters."""
    words = [lexicon.spellings[row] for row in rows.tolist()]
    letters, sizes = code_points(f" {'  '.join(words)} "), SIZES(lexicon, rows)
    keys = pair_keys(pair_keys(letters[:-2], letters[1:-1]), letters[2:])
    return Ragged.split(keys[spans((sizes + 2).cumsum() - sizes - 2, sizes)], sizes)


SIZES, TRIGRAMS = Column(_sizes, np.int32), ListColumn(_trigrams, np.int64)
