"""Text to index terms. Articles and queries go through the same function.

Stored spaces depend on every detail here, stop words included, so a change needs a new name in
ANALYZERS.
"""

import re
import threading
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from Stemmer import Stemmer

Analyzer = Callable[[str], tuple[str, ...]]

CACHED_WORDS = 2**17

_WORD = re.compile(
    r"""(?:[^\W\d_]\.){1,8}[^\W\d_]\b  # u.s
      | \d+(?:[.,]\d+)+                # 3.14
      | [^\W_]+(?:'[^\W_]+)*           # o'clock""",
    re.VERBOSE,
)
_LUCENE_WORD = re.compile(r"\w+(?:(?:(?<=[^\W\d])['.:](?=[^\W\d])|(?<=\d)['.,;](?=\d))\w+)*")
_LONGEST_TERM = 64
_STOP_WORDS = frozenset(
    """a about above after again against all also although am among an and another any are as at
    be because been before being below between both but by can cannot could did do does doing down
    during each either else etc ever every few for from further had has have having he her here
    hers herself him himself his how however i if in into is it its itself just may me might more
    most much must my myself neither no nor not now of off on once only onto or other others our
    ours ourselves out over own per s same shall she should since so some such than that the their
    theirs them themselves then there these they this those though through thus to too toward
    towards under until up upon us very via was we were what when where whether which while who
    whom whose why will with within without would yet you your yours yourself yourselves
    """.split()  # noqa: SIM905
)


class _Stemmers(threading.local):
    """A stemmer has state, so each thread gets its own."""

    def __init__(self) -> None:
        self.english = Stemmer("english", 0).stemWord
        self.porter = Stemmer("porter", 0).stemWord


_stemmers = _Stemmers()


@lru_cache(CACHED_WORDS)
def stem(word: str) -> str:
    """The Snowball stem of a lower-case English word."""
    return _stemmers.english(word.encode("utf-8", "replace").decode())


def content_words(text: str) -> list[str]:
    """In lower case, without accents or function words."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = (word.removesuffix("'s") for word in _WORD.findall(text.lower()))
    return [w for w in words if w not in _STOP_WORDS and len(w) <= _LONGEST_TERM]


def english(text: str) -> tuple[str, ...]:
    """The Snowball stems of the content words."""
    return tuple(map(stem, content_words(text)))


def unstemmed(text: str) -> tuple[str, ...]:
    """The words that Pyserini indexes when told not to stem."""
    found = _LUCENE_WORD.findall(text.lower().replace("’", "'"))
    words = (word.removesuffix("'s") for word in found)
    return tuple(w for w in words if w not in _STOP_WORDS and len(w) <= _LONGEST_TERM)


def porter(text: str) -> tuple[str, ...]:
    """The stems that Pyserini indexes by default."""
    return tuple(map(_lucene_stem, unstemmed(text)))


def _lucene_stem(word: str) -> str:
    """Porter's algorithm, with the three departures of his own code, which Lucene follows."""
    if len(word) <= 2:
        return word
    root = _stemmers.porter(word)
    if re.search("[aeiouy][^aeiou].*logi$", root):
        return root[:-1]
    if re.search("[aeiouy][^aeiou].*bli$", root):
        return _stemmers.porter(f"{root[:-1]}e")
    return root


ANALYZERS: dict[str, Analyzer] = {"english": english, "porter": porter, "unstemmed": unstemmed}


def term_key(term: str) -> int:
    """The 64-bit hash that stands for a term in the arrays."""
    return int.from_bytes(blake2b(term.encode(), digest_size=8).digest())


def _keyed(analyze: Analyzer) -> Callable[[str], tuple[int, ...]]:
    return lru_cache(CACHED_WORDS)(lambda word: tuple(map(term_key, analyze(word))))


WORD_KEYS = {name: _keyed(analyze) for name, analyze in ANALYZERS.items()}


def phrase_keys(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """A key for each two neighbouring terms. An index may hold some, such as "ice cream"."""
    return keys[:-1] * np.uint64(0x9E3779B97F4A7C15) + keys[1:]
