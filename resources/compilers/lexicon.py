"""What is known of each word that has counts, for the Lexicon to copy when it meets the word."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from spacy_msa.arrays.keys import hash_table, key_of, key_set, paired
from spacy_msa.io.storage import resource
from spacy_msa.lang import tables
from spacy_msa.lang.english.frequencies import dictionary
from spacy_msa.lang.english.rules import condition, rule_table, shapes_of, word_classes
from spacy_msa.lang.frequencies import read_frequencies
from spacy_msa.normalization.piece_maker import TESTED_CLASSES, PieceMaker
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.analysis import analysis_of
from spacy_msa.reading.records import PLAIN_LOWER, PLAIN_MIXED, PLAIN_UPPER

RAREST_ANALYSED = 1.5
"""A Zipf value. Rarer words are so seldom met that analysing them would only slow the install."""

_STEPS = ("slang", "contractions")
_WITH_KEYS = np.dtype([*(field for field in tables.LISTED_WORD.descr if field[0]), ("keys", "2i8")])


def compile_into(folder: Path) -> None:
    codes = sorted(path.stem for path in resource("languages").glob("??.tsv"))
    rows = hash_table(np.fromiter((row for code in codes for row in _rows(code)), _WITH_KEYS))
    words = np.zeros(len(rows), tables.LISTED_WORD)
    for name in tables.LISTED_WORD.names or ():
        words[name] = rows[name]
    np.save(folder / "words.npy", words)
    np.save(folder / "stems.npy", rows["keys"][:, 0])
    np.save(folder / "meanings.npy", rows["keys"][:, 1])
    np.save(folder / "members.npy", key_set(_members()))


def _rows(code: str) -> Iterator[tuple[object, ...]]:
    analysis, maker, number = (
        analysis_of(code),
        PieceMaker(Settings(), code),
        tables.number_of(code),
    )
    lists = _english_lists() if code == "en" else {}
    for word, zipf in read_frequencies(code).items():
        if not word.isalnum():
            continue
        key, plain, kind, keys = key_of(word), 0, 0, (0, 0)
        if zipf >= RAREST_ANALYSED and word.isalpha() and word == word.casefold():
            term = analysis.term_of(word)
            cases = {PLAIN_LOWER: word, PLAIN_UPPER: word.upper(), PLAIN_MIXED: word.capitalize()}
            plain = sum(
                b for b, w in cases.items() if analysis.is_ordinary(w) and maker.is_plain(w)
            )
            plain *= word not in _cased_rules() and term.word == word
            kind, keys = term.kind, (key_of(term.stem), key_of(term.meaning))
        facts = round(100 * zipf), kind, shapes_of(word), plain, lists.get(word, 0)
        yield tables.word_key(key, number), *facts, keys


def _english_lists() -> dict[str, int]:
    lists: dict[str, int] = {}
    for bit, words in {
        tables.IN_DICTIONARY: dictionary(),
        tables.IS_SHORT_WORD: word_classes()["SHORT"],
        tables.IS_CONTRACTION: rule_table("contractions"),
        tables.IS_ENDING: word_classes()["ENDING"],
    }.items():
        lists |= {word: lists.get(word, 0) | bit for word in words}
    return lists


@cache
def _cased_rules() -> frozenset[str]:
    """The words that have a rule for one way of writing them, such as "RTs"."""
    return frozenset(word.lower() for step in _STEPS for word in rule_table(step))


def _members() -> Iterator[int]:
    """A key for each word of each set that a rule or a test asks for."""
    rules = [rule for step in _STEPS for each in rule_table(step).values() for rule in each]
    sets = {side for rule in rules for side in (rule.before, rule.after)}
    for words in sets | {frozenset(word_classes()[name]) for name in TESTED_CLASSES}:
        yield from (paired(condition(words)[0], key_of(word)) for word in words)
