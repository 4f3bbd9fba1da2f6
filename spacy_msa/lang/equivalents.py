"""English for the words of other languages, which benchmarks/fit_equivalents.py fits.

A word has a weighted sum of a few rows of the bundled table of vectors and, if one is likely
enough, a translation.
"""

from functools import cache

import numpy as np
import regex

from spacy_msa.arrays.keys import find, key_of
from spacy_msa.io.storage import resource
from spacy_msa.lang.candidates import candidates
from spacy_msa.lang.frequencies import WordKeys
from spacy_msa.lang.language import is_hangul, without_accents
from spacy_msa.lang.registry import load_language
from spacy_msa.lang.tables import ENGLISH, english_words, table, word_key
from spacy_msa.lang.word_scores import places_knowing

MOST_ENTRIES = 5
LEVELS, UNIT_LEVEL = 128, 40  # A weight is its level over UNIT_LEVEL.

# `english` is the row of the translation, or 0. An entry of level 0 is padding.
EQUIVALENT = np.dtype(
    [("english", "u2"), ("rows", "u2", MOST_ENTRIES), ("levels", "u1", MOST_ENTRIES)]
)
STEM_MARK = "-"  # Follows a stem, among the words.

BORROWED_ZIPF = 2.5  # A word that English knows as well as this stands for itself.
HOME_ZIPF = 3.5
SHORTEST_PART = 4
LONGEST_WORD = 40

_SCRIPTS = {
    "zh": r"\p{Han}",
    "ja": r"[\p{Hiragana}\p{Katakana}]",
    "ko": r"\p{Hangul}",
    "ru": r"\p{Cyrillic}",
    "ar": r"\p{Arabic}",
    "el": r"\p{Greek}",
    "hi": r"\p{Devanagari}",
}
_SCRIPT_OF = regex.compile("|".join(f"(?P<{code}>{each})" for code, each in _SCRIPTS.items())).match


class Equivalents:
    """One language's `records`, at the places of its `words`. All stays memory-mapped."""

    def __init__(self, code: str) -> None:
        self._language = load_language(code)
        self.words = WordKeys(f"equivalents/{code}")
        self.records = table(f"equivalents/{code}.records")

    def own_place(self, word: str) -> int:
        """That of the word, or else of the commonest with its stem unless it is English, or -1."""
        word = self._language.as_counted(word).rstrip("'")
        if (place := self.words.place(word)) >= 0 or english_zipf(word) >= BORROWED_ZIPF:
            return place
        return self.words.place(self._language.stem(word) + STEM_MARK)

    def places_of_parts(self, word: str) -> list[int]:
        """Those of the known words within a compound, or of a known word before its endings."""
        language, place = self._language, self.words.place
        word, found, start, covered = language.as_counted(word)[:LONGEST_WORD], [], 0, 0
        is_dense = language.is_unspaced or is_hangul(word)
        shortest = SHORTEST_PART if not is_dense else 1 if "一" <= word[0] <= "鿿" else 2
        while start <= len(word) - shortest:
            ends = range(len(word), start + shortest - 1, -1)
            if end := next((end for end in ends if place(word[start:end]) >= 0), 0):
                found.append(place(word[start:end]))
                covered += end - start
            start = end or start + 1
        # What is not a word of the language is mostly a name, whose parts mean nothing.
        share = 0 if is_dense else 0.5 if language.zipf(word) else 0.75
        return found if covered >= share * len(word) else []


@cache
def bridged_codes() -> frozenset[str]:
    """Of the languages that have equivalents."""
    files = resource("compiled", "equivalents").glob("*.records.npy")
    return frozenset(file.name.partition(".")[0] for file in files)


load_equivalents = cache(Equivalents)


def equivalents_of(word: str, code: str) -> list[np.void]:
    """The records for a word of a post in a bridged language. None means that it stays as it is.

    A word that is neither English nor of that language may be of a third.
    """
    own = load_equivalents(code)
    if (place := own.own_place(word)) >= 0:
        return [own.records[place]]
    if word[0].isdecimal() or english_zipf(word) >= BORROWED_ZIPF:
        return []
    if not load_language(code).zipf(word):
        for other in map(load_equivalents, _languages_of(word)):
            if (place := other.own_place(word)) >= 0:
                return [other.records[place]]
    return [own.records[place] for place in own.places_of_parts(word)]


def english_of(word: str, code: str) -> str:
    """A lower-case word's translation, or "" if it has none that is likely enough."""
    if code not in bridged_codes():
        return ""
    own = load_equivalents(code)
    if (place := own.own_place(word)) < 0 and is_hangul(word):
        place = next(iter(own.places_of_parts(word)), -1)
    if place < 0 or not (row := own.records["english"].item(place)):
        return ""
    start, end = table("equivalents/english.starts")[row : row + 2]
    return table("equivalents/english.values")[start:end].tobytes().decode()


def home_of(word: str) -> str:
    """The bridged language of a word that is common there, and that English lacks, or ""."""
    if english_zipf(word) >= BORROWED_ZIPF or (word.isascii() and len(word) < SHORTEST_PART):
        return ""
    common = (code for code in _languages_of(word) if load_language(code).zipf(word) >= HOME_ZIPF)
    return next(common, "")


def english_zipf(word: str) -> float:
    """With or without its accents. It needs no dictionary of English in memory."""
    if not (word := without_accents(word)).isascii():
        return 0.0
    words = english_words()
    return int(words[find(words, word_key(key_of(word), ENGLISH))]["zipf"]) / 100


def _languages_of(word: str) -> list[str]:
    """The bridged languages that a word is common in, or else the main one of its script."""
    places = places_knowing(key_of(word), table("detection/scores"))
    codes = [candidates()[place].code for place in places]
    codes += [script.lastgroup] if (script := _SCRIPT_OF(word)) else []
    return [code for code in codes if code in bridged_codes()]
