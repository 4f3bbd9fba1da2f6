"""How common English words and pairs of words are. Each table is read on first use."""

from functools import cache

from spacy_msa.arrays.keys import key_of
from spacy_msa.io.storage import resource
from spacy_msa.lang.frequencies import read_frequencies
from spacy_msa.lang.tables import pair_lift, table


def zipf(word: str) -> float:
    """log10 of a lower-case word's uses per billion words: "the" has 7.7, an unknown word 0."""
    return frequencies().get(word, 0.0)


@cache
def frequencies() -> dict[str, float]:
    return read_frequencies("en")


@cache
def dictionary() -> frozenset[str]:
    """Correctly spelt words. The frequency table also holds slang, names and misspellings."""
    return frozenset(resource("compiled", "words", "dictionary.txt").read_text("utf-8").split("\n"))


def lift(first: str, second: str) -> float | None:
    """log10 of how much likelier the second word is after the first, if they are a known pair."""
    is_known, found = pair_lift(key_of(first), key_of(second), zipf(second), table("words/bigrams"))
    return found if is_known else None
