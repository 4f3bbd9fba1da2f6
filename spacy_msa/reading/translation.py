"""The English for a post's words, by which jobs match posts in different languages."""

import numpy as np

from spacy_msa.arrays.keys import key_of
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.equivalents import BORROWED_ZIPF, bridged_codes, english_of, home_of
from spacy_msa.lang.registry import load_language
from spacy_msa.lang.tables import ENGLISH, code_of, number_of
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.analysis import analysis_of
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.lexicon import Column, Lexicon, Places
from spacy_msa.reading.records import CAPITALISED
from spacy_msa.reading.term import CONTENT, FUNCTION

FEWEST_FOREIGN = 2  # One such word in an English post is more often a name or a slip.

_GERMAN = number_of("de")


def _translations(lexicon: Lexicon, rows: Places) -> list[str]:
    words = lexicon.words[["language", "kind"]][rows].tolist()
    return [
        english_of(lexicon.spellings[row], code_of(language)) if kind == CONTENT else ""
        for row, (language, kind) in zip(rows.tolist(), words, strict=True)
    ]


TRANSLATIONS = Column(_translations, object)
"""A content word's English, or "" if it is English or has no sure translation."""


def _keys(name: str) -> Column:
    def compute(lexicon: Lexicon, rows: Places) -> list[int]:
        form_of = getattr(load_language("en"), name)
        return [key_of(form_of(word)) if word else 0 for word in TRANSLATIONS(lexicon, rows)]

    return Column(compute, np.int64)


ENGLISH_STEMS, ENGLISH_MEANINGS = _keys("stem"), _keys("meaning")
"""The keys of the translation's stem and meaning, or 0."""


def foreign_terms(batch: Batch) -> Places:
    """The places of the content words of the posts that are not English."""
    if not (is_foreign := batch.language_numbers != ENGLISH).any():
        return np.empty(0, np.intp)
    return (is_foreign[batch.owners] & (batch.kinds == int(CONTENT))).nonzero()[0]


def translated(text: str, settings: Settings, code: str) -> str:
    """A few words in English, one by one. Tags, names and words of English stay as they are."""
    own, english, parts, done = load_language(code), load_language("en"), list[str](), 0
    for term in Batch.read(settings, [text], [code])[0].all_terms:
        is_foreign = own.zipf(term.word) > english.zipf(term.word) or not term.word.isascii()
        word = english_of(term.word, code) if is_foreign and not term.in_hashtag else ""
        if word and word != term.word:
            word = word.capitalize() if term.is_capitalised or not term.start else word
            parts += text[done : term.start], f" {word} " if own.is_unspaced else word
            done = max(done, term.end)
    return " ".join("".join([*parts, text[done:]]).split()).replace(" ,", ",")


def mixed_rows(batch: Batch) -> Places:
    """The terms' rows. In an English post with a foreign part, that part has its own language's."""
    words = batch.words
    is_odd = (words["zipf"] < BORROWED_ZIPF) & (batch.kinds == int(CONTENT)) & (batch.tags == 0)
    places = (is_odd & (words["language"] == ENGLISH)).nonzero()[0]
    if len(places) < FEWEST_FOREIGN or not len(
        places := places[_are_several(batch.owners[places])]
    ):
        return batch.rows
    homes = _HOME_ROWS(batch.lexicon, batch.rows[places])
    places, homes, rows = places[homes > 0], homes[homes > 0], batch.rows.copy()
    is_part = _are_several(batch.owners[places])
    rows[places[is_part]] = homes[is_part]
    return rows


def _are_several(posts: Places) -> Mask:
    return np.bincount(posts)[posts] >= FEWEST_FOREIGN


def _home_rows(lexicon: Lexicon, rows: Places) -> list[int]:
    words = [lexicon.spellings[row] for row in rows.tolist()]
    homes = zip(words, map(home_of, words), strict=True)
    return [lexicon.row_of(analysis_of(code).term_of(word)) if code else 0 for word, code in homes]


def in_english(batch: Batch) -> Batch:
    """The posts word for word, as far as their languages have equivalents. Terms keep their places.

    A word without a translation is left blank, so that Spanish "red" is not taken for a colour.
    """
    numbers = batch.language_numbers
    codes = [number for number in set(numbers.tolist()) if code_of(number) in bridged_codes()]
    if not codes:
        return batch
    is_bridged, terms = np.isin(numbers, codes), Ragged(batch.starts, batch.terms).copy()
    places = (is_bridged[batch.owners] & (batch.kinds <= int(FUNCTION))).nonzero()[0]
    rows = terms.values["row"][places] = _ENGLISH_ROWS(batch.lexicon, batch.rows[places])
    terms.values["kind"][places] = np.where(rows, batch.lexicon.words["kind"][rows], FUNCTION)
    terms.values["flags"][(numbers == _GERMAN)[batch.owners]] &= 255 ^ CAPITALISED  # As nouns are.
    numbers = np.where(is_bridged, ENGLISH, numbers).astype(np.int32)
    return Batch(batch.rules, batch.texts, numbers, batch.tokens, terms, batch.posts)


def _english_rows(lexicon: Lexicon, rows: Places) -> list[int]:
    term_of = analysis_of("en").term_of
    return [lexicon.row_of(term_of(word)) if word else 0 for word in TRANSLATIONS(lexicon, rows)]


_ENGLISH_ROWS, _HOME_ROWS = Column(_english_rows, np.int32), Column(_home_rows, np.int32)
