"""The terms that can say what a post is about, and the keys under which stories count them.

A key is a topical word's stem, or a whole tag of several words.
"""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import key_of
from spacy_msa.lang.equivalents import english_of
from spacy_msa.lang.language import without_accents
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.lexicon import Column
from spacy_msa.reading.records import FIRST
from spacy_msa.reading.term import CONTENT, NUMBER, Term

LONGEST_KEY = 50
BORROWED_ZIPF = 2.5
COMMON_ZIPF = 7.5
ANY_NUMBER_ZIPF = 4.5
"""Every number tells stories apart about as well as a middling word does."""

Texts = NDArray[np.object_]


def topic_stem(term: Term) -> str:
    """A word's key, or "". That of a foreign word is its translation's, so that languages meet."""
    stem = untranslated_stem(term)
    if stem and term.kind is CONTENT and (word := english_of(term.word, term.language)):
        english = load_language("en")
        is_empty = word in english.words("FUNCTION") or word in english.words("CHATTER")
        return "" if is_empty else english.stem(word)
    return stem


def untranslated_stem(term: Term) -> str:
    """A word that English knows too, as it does most names, has English's stem."""
    if term.kind not in (CONTENT, NUMBER) or (len(term.stem) < 2 and term.stem.isascii()):
        return ""
    english, stem = load_language("en"), term.stem
    if term.word in english.words("CHATTER"):  # Posts in every language borrow it.
        return ""
    if term.language != "en":
        if term.word in load_language(term.language).words("CHATTER"):
            return ""
        if (
            term.kind is CONTENT
            and english.zipf(word := without_accents(term.word)) >= BORROWED_ZIPF
        ):
            stem = english.stem(word)
    return stem if len(stem) <= LONGEST_KEY else ""


def topic_zipf(term: Term) -> float:
    """English's counts know the names and the English words in a foreign post better."""
    if term.language not in ("en", "") and term.word.isascii():
        own = term.zipf * load_language(term.language).has_table  # Or else it is only a guess.
        return min(max(own, load_language("en").zipf(term.word)), COMMON_ZIPF)
    return min(term.zipf, COMMON_ZIPF)


def tag_key(tag: str) -> str:
    return key if len(key := without_accents(tag)) <= LONGEST_KEY else ""


def is_tag(key: str) -> bool:
    return key.startswith(("#", "$"))


def stems_of(batch: Batch) -> Texts:
    """Each term's `topic_stem`."""
    return _STEMS(batch.lexicon, batch.rows * (batch.kinds <= int(NUMBER)))


def in_compound_tag(batch: Batch) -> Mask:
    """True of the words of "#BigStorm", but not of "#storm", which is only a word."""
    return (batch.tags != 0) & (_TAG_WORDS(batch.lexicon, batch.tags) != batch.words["word"])


def whole_tags(batch: Batch) -> Texts:
    """The key of each compound tag at its first term, and "" elsewhere."""
    return _WHOLE_TAGS(batch.lexicon, batch.tags * (batch.has(FIRST) & in_compound_tag(batch)))


ZIPFS, _STEMS = Column.of_terms(topic_zipf, float), Column.of_terms(topic_stem, object)
_WHOLE_TAGS = Column.of_terms(lambda tag: tag_key(tag.word), object)
_TAG_WORDS = Column.of_terms(lambda tag: key_of(tag.word[1:]), np.int64)
