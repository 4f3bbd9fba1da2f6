"""The stems that a saved clustering holds.

A stem does not tell its word, so an older file cannot be rewritten. New posts get its stems.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from spacy_msa.concepts.analyzer import stem as analyzer_stem
from spacy_msa.lang.candidates import UNKNOWN
from spacy_msa.lang.language import DOTLESS_I, UNSPACED, without_accents
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.numbers import split_amount
from spacy_msa.reading.reader import ANALYSIS_VERSION
from spacy_msa.reading.term import CONTENT, NUMBER, Term
from spacy_msa.reading.topics import Texts, stems_of, untranslated_stem

ANALYZER = 0
"""In place of a version of the analysis: the stems of the concept spaces' analyzer."""


def analysis_of(content: dict[str, Any]) -> int:
    """The version of the analysis that gave a file's stems. Files before version 3 name none."""
    if content["version"] < 3:
        return ANALYZER if content["version"] == 1 or content.get("stems") == "analyzer" else 1
    if content["analysis"] not in range(ANALYSIS_VERSION + 1):
        raise ValueError("its words were analysed by a later release of spacy-msa")
    return int(content["analysis"])


def cut_under(analysis: int, batch: Batch) -> Batch:
    """Before version 2, Chinese and Japanese were cut as an unknown language is."""
    if analysis >= 2 or set(UNSPACED).isdisjoint(batch.languages):
        return batch
    codes = [UNKNOWN if code in UNSPACED else code for code in batch.languages]
    return Batch.read(batch.rules.settings, batch.texts, codes, batch.posts)


def stems_under(analysis: int, batch: Batch) -> Texts:
    """Each term's topical stem, as that version of the analysis had it."""
    if analysis == ANALYSIS_VERSION:
        return stems_of(batch)
    terms = [_as_in_version_1(term) for post in batch for term in post.all_terms]
    stems = list(map(untranslated_stem, terms))
    if analysis == ANALYZER:
        pairs = zip(stems, terms, strict=True)
        stems = [stem and analyzer_stem(without_accents(term.word)) for stem, term in pairs]
    return np.array(stems, object)


def _as_in_version_1(term: Term) -> Term:
    """It knew no Turkish capitals, strokes, vowel points or Korean particles, nor "£3m"."""
    if term.kind is NUMBER:
        language = load_language(term.language)
        amount, unit = split_amount(term.written.lower(), language)
        is_scaled = any(
            entry.startswith(f"{unit.strip()}=") for entry in language.words("MONEY_SCALE")
        )
        return replace(term, word=amount, stem=amount) if is_scaled else term
    if term.kind is not CONTENT or (term.word.isascii() and term.language not in DOTLESS_I):
        return term
    language, written = load_language(term.language), term.written.lstrip("#")[: len(term.word)]
    word = written.lower() if language.lower(written) == term.word else term.word
    return replace(term, word=word, stem=language.snowball_stem(without_accents(word)))
