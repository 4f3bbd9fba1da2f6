"""What is known of each word that has counts, for the Lexicon to copy when it meets the word."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import regex

from spacy_msa.arrays.keys import hash_table, key_of, key_set, paired
from spacy_msa.lang import tables
from spacy_msa.lang.english.frequencies import dictionary, zipf
from spacy_msa.lang.english.rules import condition, rule_table, shapes_of, word_classes
from spacy_msa.lang.english.spelling import common_words, may_run_together
from spacy_msa.lang.frequencies import read_frequencies
from spacy_msa.lang.language import UNSPACED, listed_codes, load_classes
from spacy_msa.normalization.piece_maker import LOOKALIKES, TESTED_CLASSES, PieceMaker
from spacy_msa.normalization.screen import near_spellings
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.analysis import Analysis, analysis_of
from spacy_msa.reading.records import PLAIN_LOWER, PLAIN_MIXED, PLAIN_POSSESSIVE, PLAIN_UPPER

RAREST_ANALYSED = 2.0
"""A Zipf value. Rarer words are so seldom met that analysing them would only slow the install."""

RAREST_ANALYSED_ELSEWHERE = 3.6
UNLISTED = (*UNSPACED, "ko")
"""Their counts are not of what stands between spaces, which is all that a kernel looks up."""

_NUMBER = re.compile(r"[\d.,:/]+").fullmatch
_IS_WORD = regex.compile(r"[\p{L}\p{M}]+").fullmatch
_STEPS = ("slang", "contractions")
_WITH_KEYS = np.dtype([*(field for field in tables.LISTED_WORD.descr if field[0]), ("keys", "2i8")])


def compile_into(folder: Path) -> None:
    codes = [code for code in listed_codes() if code not in UNLISTED]
    parts = [hash_table(np.fromiter(_rows(code), _WITH_KEYS)) for code in codes]
    rows, bounds = np.concatenate(parts), pairwise(accumulate(map(len, parts), initial=0))
    words = np.zeros(len(rows), tables.LISTED_WORD)
    for name in tables.LISTED_WORD.names or ():
        words[name] = rows[name]
    np.save(folder / "words.npy", words)
    np.save(folder / "stems.npy", rows["keys"][:, 0])
    np.save(folder / "meanings.npy", rows["keys"][:, 1])
    np.save(folder / "near.npy", key_set(_near()))
    keys = (tables.word_key(0, tables.number_of(code)) for code in codes)
    languages = [(key, *each) for key, each in zip(keys, bounds, strict=True)]
    np.save(folder / "languages.npy", hash_table(np.array(languages, tables.LISTED_LANGUAGE)))
    np.save(folder / "members.npy", key_set(_members()))


def _rows(code: str) -> Iterator[tuple[object, ...]]:
    """Every word that a table names is analysed, so that the kernel may take any other as usual."""
    analysis, number = analysis_of(code), tables.number_of(code)
    maker, lists = PieceMaker(Settings(), code), _english_lists() if code == "en" else {}
    named = {
        word.lower().partition("=")[0] for each in load_classes(code).values() for word in each
    }
    named |= {*LOOKALIKES, *(word.removesuffix("'s") for word in _ruled() if code == "en")}
    rarest = RAREST_ANALYSED if code == "en" else RAREST_ANALYSED_ELSEWHERE
    for word, frequency in (dict.fromkeys(sorted(named), 0.0) | read_frequencies(code)).items():
        is_word = word.isalpha() or (code != "en" and bool(_IS_WORD(word)))
        if not (is_word or word.isalnum() or _NUMBER(word)):
            continue
        plain, kind, keys = 0, 0, (0, 0)
        is_analysed = word in named or (frequency >= rarest and is_word)
        if is_analysed and is_word:
            term = analysis.term_of(word)
            plain = _plain_cases(word, analysis, maker) if term.word == word else 0
            kind, keys = term.kind, (key_of(term.stem), key_of(term.meaning))
        facts = kind, shapes_of(word) if frequency else 0, plain, lists.get(word, 0), is_analysed
        yield tables.word_key(key_of(word), number), round(100 * frequency), *facts, keys


def _plain_cases(word: str, analysis: Analysis, maker: PieceMaker) -> int:
    if analysis.language.code == "en" and word in _ruled():  # Perhaps in one case, as "RTs" is.
        return 0
    cases = word, word.upper(), word.capitalize(), f"{word}'s"
    bits = PLAIN_LOWER, PLAIN_UPPER, PLAIN_MIXED, PLAIN_POSSESSIVE
    pairs = zip(bits, cases, strict=True)
    return sum(bit for bit, each in pairs if analysis.is_ordinary(each) and maker.is_plain(each))


def _near() -> Iterator[int]:
    common = [word for word in common_words() if zipf(word) >= 5]
    grammar = [word for word in common if zipf(word) >= 6.3]
    pairs = (pair for a in grammar for b in common for pair in ((a, b), (b, a)))
    joined = ("".join(pair) for pair in pairs if may_run_together(*pair))
    return map(key_of, set(near_spellings(dictionary().intersection(common_words()), joined)))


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
def _ruled() -> frozenset[str]:
    """The words that a table of rules lists, in any letter case."""
    return frozenset(word.lower() for step in _STEPS for word in rule_table(step))


def _members() -> Iterator[int]:
    """A key for each word of each set that a rule or a test asks for."""
    rules = [rule for step in _STEPS for each in rule_table(step).values() for rule in each]
    sets = {side for rule in rules for side in (rule.before, rule.after)}
    for words in sets | {frozenset(word_classes()[name]) for name in TESTED_CLASSES}:
        yield from (paired(condition(words)[0], key_of(word)) for word in words)
