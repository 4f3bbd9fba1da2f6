"""The terms under which a post is indexed, and by which a query looks for it."""

import re
from functools import lru_cache

from spacy_msa.lang.registry import load_language
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import CONTENT, MENTION, NUMBER, Term

SOUGHT_KINDS = frozenset({CONTENT, NUMBER, MENTION})

_HUMPS = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])").findall


def keys_of(reading: Reading) -> list[Term]:
    """A hashtag or a handle counts whole and by its words, so "@AnnLee" is found by "Ann Lee"."""
    keys = reading.terms.copy()
    if "#" in reading.text or "@" in reading.text:
        for term in reading.all_terms:
            if term.kind is MENTION:
                keys += term, *_handle_words(term.written, reading.language)
            elif term.hashtag and term.written:
                keys.append(Term(CONTENT, term.written, term.hashtag, term.hashtag, term.hashtag))
    return keys


@lru_cache(maxsize=20_000)
def _handle_words(handle: str, code: str) -> list[Term]:
    """Each is shown as the whole handle."""
    language = load_language(code)
    words = [word for word in map(str.lower, _HUMPS(handle)) if language.zipf(word) < 6.5]
    return [Term(CONTENT, "", handle.lower(), stem, stem) for stem in map(language.stem, words)]
