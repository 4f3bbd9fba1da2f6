"""What kernels know of each character. resources/compilers/characters.py makes the table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import NO_TEXT, Records, extended

Chars = NDArray[np.int32]

CHARACTER = np.dtype([("lower", "i4"), ("kind", "u1"), ("flags", "u1"), ("script", "u2")])
COVERED = 0x20000  # The table's last row stands for every later character.

# Kinds. A token that holds a RARE character is left to the scanner.
RARE, MARK, PICTURE, MODIFIER, UNDERSCORE, DIGIT, LETTER = range(7)

# Flags.
IS_UPPER, IS_LOWER = 1, 2
IS_ALPHABETIC = 4  # A letter or a combining mark, even if it is RARE.
IS_COMBINING = 8
IS_SIMPLE = 16  # A word of these needs only `lower` to be looked up.
ENDS_MOJIBAKE = 32  # It may be the second byte of a character that was decoded wrongly.

# Scripts. Those that detection.tsv lists follow.
LATIN_OR_COMMON, UNLISTED_SCRIPT = 0, 1


@helper
def character(chars: Chars, at: int, table: Records) -> Any:
    return table[min(chars[at], COVERED - 1)]


@helper
def lower(chars: Chars, at: int, table: Records) -> int:
    """It also makes a curly apostrophe straight."""
    return table[chars[at]]["lower"] if chars[at] < COVERED else chars[at]


@helper
def is_wordlike(chars: Chars, at: int, table: Records) -> bool:
    """Whether it is a letter, a digit or an underscore."""
    found = character(chars, at, table)
    return found["kind"] >= UNDERSCORE or found["flags"] & IS_ALPHABETIC != 0


@helper
def lower_key(chars: Chars, start: int, end: int, table: Records) -> int:
    key = NO_TEXT
    for at in range(start, end):
        key = extended(key, lower(chars, at, table))
    return key
