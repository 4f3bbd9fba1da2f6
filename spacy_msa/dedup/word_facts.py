"""What the sketch needs to know about each word: a code for its meaning, and its classes."""

from collections import defaultdict
from functools import cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Records, hash_table, paired
from spacy_msa.dedup.sides import spoken_signs
from spacy_msa.dedup.specificity import grammar, is_silent_symbol, specificity
from spacy_msa.lang.registry import load_language
from spacy_msa.reading import term as kinds
from spacy_msa.reading.decoration import decorating_words, is_web_link, listed
from spacy_msa.reading.lexicon import Column, Lexicon, Places
from spacy_msa.reading.scripts import has_unspaced
from spacy_msa.reading.segments import BORDERS, COUNTER, JUNK

CODE, FLAGS, LETTERS = range(3)
"""A word's facts. LETTERS add up to the same however a text is spaced."""

SPECIFICITY = 3  # The first two bits of the flags.
SILENT = 1 << 2  # It needs no partner: a mark, link, picture, filler or minor word.
LISTED = 1 << 3  # It is often decoration, so no key is made of it.
DECORATING = 1 << 4  # It may be decoration at an edge.
OUTLET, INTRODUCER, PLEA = 1 << 5, 1 << 6, 1 << 7  # As the tables of languages have them.
COUNTING = 1 << 8  # It may be a counter, or junk.
CLOSING = 1 << 9  # A mark that says nothing at the end of a post.
ELLIPSIS = 1 << 10
WEB_LINK = 1 << 11
GRAMMAR = 1 << 12
OPENS_PHRASE = 1 << 13
CREDITING = 1 << 14  # "Via" or "RT", which needs no mark to set it apart.
BYLINE_BORDER = 1 << 15  # A name that follows it may be a byline.
POINTER = 1 << 16
VERB = 1 << 17  # A mention before it is the subject.

_CODE_BITS = 26


def code_of(meaning: str) -> int:
    return crc32(meaning.encode("utf-8", "replace")) >> 32 - _CODE_BITS


def _facts(lexicon: Lexicon, rows: Places) -> NDArray[np.int32]:
    """Every word is taken for English, so that a wrong guess at a language loses no copy."""
    english, (by_word, by_meaning), facts = load_language("en"), _classes(), list[int]()
    acronyms = set(map(str.lower, english.words("ACRONYM")))
    for row, kind in zip(rows.tolist(), lexicon.words["kind"][rows].tolist(), strict=True):
        word = meaning = lexicon.spellings[row]
        if kind == kinds.LINK:
            flags = (
                SILENT | BYLINE_BORDER | WEB_LINK * is_web_link(word) | ELLIPSIS * (word[-1] == "…")
            )
            facts += 0, flags, 0
            continue
        flags = by_word.get(word, 0)
        if kind <= kinds.NEGATION or kind == kinds.FILLER:
            is_acronym = kind == kinds.CONTENT and word in acronyms
            meaning = word.upper() if is_acronym else english.meaning(word.rstrip("*"))
            flags |= by_meaning.get(meaning, 0) | COUNTING * _may_count(word)
        elif kind == kinds.NUMBER:  # Languages differ in their marks, and "3rd" may be a date.
            meaning = word if word.isdecimal() and word.isascii() else lexicon.term(row).meaning
            meaning = meaning.replace(".", "").replace(",", "").removesuffix("th")
            flags |= by_meaning.get(meaning, 0) | COUNTING * _may_count(word)
        elif kind == kinds.SYMBOL:
            sign = lexicon.term(row)
            meaning = spoken_signs().get(sign.meaning, sign).meaning
            flags = flags & BYLINE_BORDER | SILENT * is_silent_symbol(meaning)
        elif kind != kinds.MENTION:
            flags = flags & BYLINE_BORDER | SILENT | CLOSING * (not word.strip(".,:!…"))
            flags |= ELLIPSIS * (word[:2] in ("..", "…"))
        flags |= specificity(kind, word, meaning)
        facts += code_of(meaning), flags, sum(word.encode("utf-8", "replace"))
    return np.array(facts, np.int32).reshape(-1, 3)


def _may_count(word: str) -> bool:
    return not word.isalpha() and bool(COUNTER(word) or JUNK(word))


FACTS = Column(_facts, (np.int32, 3))


@cache
def phrase_table() -> Records:
    """The "code" of a phrase such as "call off", under the key of its two words' codes."""
    english = load_language("en")
    rows = [
        (paired(code_of(first), code_of(english.numbers.get(then, then))), code_of(whole))
        for (first, then), whole in english.phrases.items()
    ]
    return hash_table(np.array(rows, [("key", "i8"), ("code", "i8")]))


@cache
def _classes() -> tuple[dict[str, int], dict[str, int]]:
    """The flags that go by a word's spelling, and those that its synonyms share."""
    english = load_language("en")
    by_word, by_meaning = defaultdict[str, int](int), defaultdict[str, int](int)
    labels = "".join(filter(has_unspaced, listed("LABEL")))
    credits = "/".join(listed("CREDIT")).split("/")
    for flag, words in (
        (DECORATING, (*decorating_words(), *labels)),
        (OUTLET, listed("OUTLET")),
        (INTRODUCER, listed("INTRODUCER")),
        (PLEA, listed("PLEA")),
        (CREDITING, (*credits, *listed("SHARE"), "retweet")),
        (BYLINE_BORDER, (*credits, "by", *BORDERS, "(", "[")),
        (POINTER, listed("POINTER")),
        (VERB, listed("AUXILIARY", "MODAL")),
    ):
        for word in words:
            by_word[word] |= flag
    by_word["cont"] = ELLIPSIS | LISTED
    for flag, meanings in (
        (SILENT, map(english.meaning, listed("MINOR", "FILLER"))),
        (LISTED, map(english.meaning, (*listed("LABEL", "REMARK", "OUTLET", "GLUE"), *credits))),
        (GRAMMAR, grammar()),
        (OPENS_PHRASE, (first for first, _ in english.phrases)),
    ):
        for meaning in meanings:
            by_meaning[meaning] |= flag
    return dict(by_word), dict(by_meaning)
