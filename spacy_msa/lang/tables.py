"""The tables that kernels read. The build step writes them, and they stay memory-mapped."""

from functools import cache

import numpy as np

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records, extended, find, paired
from spacy_msa.arrays.ragged import load_array
from spacy_msa.io.storage import resource

# A word with counts. `zipf` is in hundredths, and `shapes` are its labels for the slang rules.
# `plain` has a bit for each letter case in which no rule rewrites it, if it `is_analysed`.
LISTED_WORD = np.dtype(
    [
        *[("key", "i8"), ("zipf", "i2")],
        *[(name, "u1") for name in ("kind", "shapes", "plain", "lists", "is_analysed")],
    ],
    align=True,
)
# The bits of `lists`.
IN_DICTIONARY, IS_SHORT_WORD, IS_CONTRACTION, IS_ENDING = 1, 2, 4, 8

# Each language's words are a hash table of their own, so that it takes no memory until it is met.
LISTED_LANGUAGE = np.dtype([("key", "i8"), ("start", "i4"), ("end", "i4")])

# Two English words, and log10 of the second's probability after the first, in hundredths.
BIGRAM = np.dtype([("key", "i8"), ("probability", "i2")])


def number_of(code: str) -> int:
    """A language as kernels know it: its code's letters in one integer, and 0 for none."""
    return int.from_bytes(code.encode(), "little")


@cache
def code_of(number: int) -> str:
    return number.to_bytes(4, "little").rstrip(b"\0").decode()


ENGLISH = number_of("en")


@helper
def word_key(spelling: int, language: int) -> int:
    """The key of a word of one language, from the key of its lower-case spelling."""
    return extended(spelling, language)


@helper
def listed_place(key: int, language: int, words: Records, languages: Records) -> int:
    """The place among all languages' `words` of a `word_key`, or -1, where there are zeros."""
    part = languages[find(languages, word_key(0, language))]
    at = find(words[part["start"] : part["end"]], key) if part["end"] else -1
    return at if at < 0 else at + int(part["start"])


@cache
def english_words() -> Records:
    """English's part of the listed words."""
    languages = table("lexicon/languages")
    part = languages[find(languages, word_key(0, ENGLISH))]
    return table("lexicon/words")[part["start"] : part["end"]]


@helper
def pair_lift(first: int, second: int, second_zipf: float, bigrams: Records) -> tuple[bool, float]:
    """Whether two spellings are a known bigram, and log10 of how much that beats chance."""
    at = find(bigrams, paired(first, second))
    return at >= 0, bigrams[at]["probability"] / 100 - (second_zipf - 9)


@cache
def table(name: str) -> Records:
    """A compiled array, such as "words/bigrams"."""
    return load_array(resource("compiled"), name)
