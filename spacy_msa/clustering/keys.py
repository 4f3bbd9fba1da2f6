"""Which of a post's terms can say what it is about, and the keys that they are counted under."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from spacy_msa.lang.language import without_accents
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.term import CONTENT, NUMBER, Term

LONGEST_KEY = 50
BORROWED_ZIPF = 2.5


@lru_cache(2**16)
def keys_in(term: Term) -> tuple[str, ...]:
    """A topical word's stem. The first term of a tag of several words also has the whole tag."""
    keys = [_stem(term)] if _is_topical(term) else []
    if term.written and in_compound_tag(term):
        keys.append(without_accents(term.hashtag))
    return tuple([key for key in keys if len(key) <= LONGEST_KEY])


def keys_of(terms: Iterable[Term]) -> Iterable[str]:
    return chain.from_iterable(map(keys_in, terms))


def is_tag(key: str) -> bool:
    return key.startswith(("#", "$"))


def in_compound_tag(term: Term) -> bool:
    """True of the words of "#BigStorm", but not of "#storm", which is only a word."""
    return term.in_hashtag and term.hashtag[1:] != term.word


def zipf_of(term: Term) -> float:
    """A language without counts has only a guess, and English's counts know its names better."""
    is_foreign = term.language not in ("en", "")
    if is_foreign and term.word.isascii() and not load_language(term.language).has_table:
        return load_language("en").zipf(term.word)
    return term.zipf


def _stem(term: Term) -> str:
    """A word that English knows too, as it does most names, has one stem in every language."""
    if term.language != "en" and term.kind is CONTENT:
        english, word = load_language("en"), without_accents(term.word)
        if english.zipf(word) >= BORROWED_ZIPF:
            return english.stem(word)
    return term.stem


def _is_topical(term: Term) -> bool:
    if term.kind not in (CONTENT, NUMBER) or (len(term.stem) < 2 and term.stem.isascii()):
        return False
    return term.word not in _chatter(term.language)


@lru_cache(64)
def _chatter(language: str) -> frozenset[str]:
    """Posts in every language borrow English's chatter."""
    return load_language(language).words("CHATTER") | load_language("en").words("CHATTER")
