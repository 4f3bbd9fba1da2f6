"""Undoing a slip of the fingers, at the cost of one look-up for a word that is none."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from spacy_msa.lang.english.frequencies import dictionary, frequencies, zipf

COMMON_ZIPF, LONG_WORD_ZIPF = 3.3, 2.8  # A long word has fewer neighbours, so it may be rarer.
SHORTEST_WORD = 5
SHORTEST_GAPPED = 8

_CONSONANTS = "bcdfghklmnprstvw"
_NO_VOWELS = str.maketrans("", "", "aeiouy")


def respelt(word: str) -> str:
    """The far commoner word that a non-word is one slip away from, or else the word itself."""
    if len(word) >= SHORTEST_WORD and word not in dictionary():
        for known in _near(word):
            is_as_long = -2 < len(word) - len(known) < 2
            if is_as_long and zipf(known) > zipf(word) + 1 and _is_slip(word, known):
                return known
    return word


def _near(word: str) -> Iterator[str]:
    """The common words with its consonants. A long word that nobody writes may have lost one."""
    known, own = _by_consonants(), _consonants(word)
    yield from known.get(own, ())
    for letter in _CONSONANTS * (len(word) >= SHORTEST_GAPPED and not zipf(word)):
        at = bisect_left(own, letter, 1)
        yield from (w for w in known.get(own[:at] + letter + own[at:], ()) if len(w) > len(word))


def _consonants(word: str) -> str:
    """What swapped or doubled letters and wrong vowels leave alone."""
    return word[0] + "".join(sorted(set(word[1:].translate(_NO_VOWELS))))


def _is_slip(a: str, b: str) -> bool:
    """Whether one letter was added, dropped or changed, or two neighbours changed places."""
    while a and a[0] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[1::-1] == b[:2] and a[2:] == b[2:])


@cache
def _by_consonants() -> dict[str, tuple[str, ...]]:
    """The common words under their consonants, the commonest first."""
    found: dict[str, tuple[str, ...]] = {}
    for word in takewhile(lambda word: zipf(word) >= LONG_WORD_ZIPF, frequencies()):
        shortest = SHORTEST_WORD if zipf(word) >= COMMON_ZIPF else SHORTEST_GAPPED + 1
        if len(word) >= shortest and word in dictionary():
            key = _consonants(word)
            found[key] = (*found.get(key, ()), word)
    return found
