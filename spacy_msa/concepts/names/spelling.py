"""Keys for names, which ignore case, accents, spaces and marks: "#SaoPaulo" is "São Paulo".

A key comes from a polynomial hash of the letters, so a kernel can join those of several words.
Stored spaces hold these keys.
"""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, wrapped_product
from spacy_msa.arrays.keys import Keys, code_points
from spacy_msa.arrays.ragged import spans

MOST_WORDS = 7  # Of an alias.

_BASE, _MIXER = 0x1F3D5B79A3C6E5F7, 0x2545F4914F6CDD1D
_MASK = 2**62 - 1  # The sum of two hashes must not overflow.
_KEY_BITS = 2**63 - 2**19  # 44 bits tell aliases apart, and keep the committed table small.
_NO_LETTERS = re.compile(r"[^\w\n]+|_")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def folded(texts: Iterable[str]) -> list[str]:
    """Each text's letters and digits, in lower case and without accents."""
    lines = "".join(text.replace("\n", "") + "\n" for text in texts)
    if not lines.isascii():
        lines = unicodedata.normalize("NFKD", lines).casefold().translate(_PLAIN)
    return _NO_LETTERS.sub("", lines.lower()).split("\n")[:-1]


def hashes(spellings: list[str]) -> tuple[Keys, Keys]:
    """Each folded spelling's hash, and the factor that shifts another hash past it."""
    lengths = np.fromiter(map(len, spellings), np.intp, len(spellings))
    powers = np.append(np.uint64(1), np.full(lengths.max(initial=0), _BASE, np.uint64)).cumprod()
    letters = code_points("".join(spellings)).astype(np.uint64)
    shifted = letters * powers[-spans(1 - lengths, lengths)]
    sums = np.append(np.uint64(0), shifted.cumsum())[np.append(0, lengths.cumsum())]
    return _masked(np.diff(sums)), _masked(powers[lengths])


def name_keys(letters: Keys) -> Keys:
    """As `name_key`, for an array of hashes."""
    return letters * _MIXER & _KEY_BITS


@helper
def joined(first: int, second: int, shift: int) -> int:
    """The hash of two spellings in a row. `shift` is the second one's."""
    return (wrapped_product(int(first), int(shift)) & _MASK) + int(second) & _MASK


@helper
def name_key(letters: int) -> int:
    """The key under which a table has the spelling with this hash."""
    return wrapped_product(int(letters), _MIXER) & _KEY_BITS


def _masked(values: NDArray[np.uint64]) -> Keys:
    return values.view(np.int64) & _MASK
