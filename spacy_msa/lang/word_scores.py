"""How well a word fits each candidate language. A score is ten times a Zipf value."""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records, first_from
from spacy_msa.lang.tables import number_of

# `scripts` has a bit for each of its scripts. English comes first.
CANDIDATE = np.dtype([("scripts", "i8"), ("language", "i4"), ("handicap", "i4")])

UNLISTED = 20  # Of a word that a language's counts lack.
UNENGLISH = 14  # English's, for a word that it lacks and that has accents or is listed elsewhere.
IN_UNKNOWN_LANGUAGE = 32  # Of any lower-case word. A word in its own language mostly scores more.
BORROWING = 16  # Every language borrows English words, at this much below their English score.
HINDI_BORROWING = 7  # Those who type Hindi in Latin letters mix in whole English phrases.
STRONGEST = 35  # No one word favours a language over English by more.

_UNKNOWN, _HINDI = number_of("und"), number_of("hi")


@helper
def entry(word: int, place: int, score: int) -> int:
    """The table's key for a word's score in the candidate at `place`. It holds all three."""
    return word >> 16 << 16 | place << 8 | score


@helper
def add_scores(
    word: int,
    length: int,
    is_lower: bool,
    is_ascii: bool,
    entries: Records,
    candidates: Records,
    totals: NDArray,
) -> None:
    """Add to each candidate's total its score for the word with this key."""
    at = first_from(entries, entry(word, 0, 0))
    found = int(entries[at]["key"])
    english = UNLISTED if is_ascii and found >> 16 != word >> 16 else UNENGLISH
    if found >> 8 == entry(word, 0, 0) >> 8:
        english, at = found & 255, at + 1
    # A capital may mark a name, and a single letter may be anything.
    tenths = 4 if length == 1 else 10 if is_lower else 6
    least, most = max(UNLISTED, english - BORROWING), english + STRONGEST
    totals[0] += (tenths * english + 5) // 10
    for place in range(1, len(candidates)):
        score, found = least, int(entries[at]["key"])
        if found >> 8 == entry(word, place, 0) >> 8:
            score, at = max(least, found & 255), at + 1
        if candidates[place]["language"] == _HINDI:
            score = max(score, english - HINDI_BORROWING)
        elif candidates[place]["language"] == _UNKNOWN and is_lower:
            score = max(score, IN_UNKNOWN_LANGUAGE)
        totals[place] += (tenths * min(score, most) + 5) // 10


def places_knowing(word: int, entries: Records) -> list[int]:
    """The candidates whose counts have the word with this key, the highest score first."""
    at, found = first_from(entries, entry(word, 0, 0)), []
    while (key := int(entries[at]["key"])) >> 16 == word >> 16:
        found.append((-(key & 255), key >> 8 & 255))
        at += 1
    return [place for _, place in sorted(found)]
