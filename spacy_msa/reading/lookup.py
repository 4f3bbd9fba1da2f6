"""Giving tokens their rows in the Lexicon, and hashtags their words."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, extended, find, slot_of
from spacy_msa.lang.characters import Chars, lower
from spacy_msa.lang.english.rules import NUMERAL
from spacy_msa.lang.english.spelling import LONGEST_MISSPELT
from spacy_msa.lang.language import DOTLESS_I
from spacy_msa.lang.tables import ENGLISH, listed_place, number_of, word_key
from spacy_msa.normalization.screen import has_pattern, may_be_misspelt
from spacy_msa.normalization.word_rules import LONGEST_CAPITALISED
from spacy_msa.reading import records, term
from spacy_msa.reading.analysis import NUMBER_ZIPF
from spacy_msa.reading.records import CASHTAG, HASHTAG, MENTION, NUMBER, URL

_CAPITAL_I, _BREAK = b"I\n"
_DOTLESS_I = tuple(map(number_of, DOTLESS_I))


class Listed(NamedTuple):
    """What was built at install. `languages` are those whose words are listed."""

    characters: Records
    words: Records
    near: Records
    languages: Records


@kernel(same_types=True)
def look_up(
    tokens: Records,
    starts: NDArray,
    chars: Chars,
    languages: NDArray,
    listed: Listed,
    words: Records,
    slots: NDArray,
    count: int,
    letters: Chars,
) -> tuple[int, int]:
    """Give each word, link, mention and tag its row, of which there are `count`.

    New rows are spelt on lines in `letters`. Give the numbers of rows and of letters.
    """
    spelt = 0
    for post in range(len(languages)):
        for at in range(starts[post], starts[post + 1]):
            token = tokens[at]
            kind, flags, language = token["kind"], token["flags"], languages[post]
            if HASHTAG <= kind <= URL:
                language = 0
            elif not flags & records.SIMPLE or _has_dotless_i(token, chars, language):
                continue
            spelling = token["text"] if kind == URL else token["word"]
            slot = slot_of(word_key(spelling, language), words, slots)
            if not slots[slot]:
                slots[slot], word, count = count, words[count], count + 1
                word["key"], word["word"] = word_key(spelling, language), spelling
                word["language"], first = language, spelt
                for place in range(token["first"], token["last"] - _ending(flags)):
                    is_exact = kind == URL
                    letters[spelt] = (
                        chars[place] if is_exact else lower(chars, place, listed.characters)
                    )
                    spelt += 1
                _fill(word, kind, letters[first:spelt], listed)
                letters[spelt], spelt = _BREAK, spelt + 1
            token["row"] = slots[slot]
    return count, spelt


@kernel(same_types=True)
def find_forms(
    tokens: Records,
    starts: NDArray,
    languages: NDArray,
    words: Records,
    usual_kinds: int,
    own: Records,
    forms: Records,
    slots: NDArray,
    count: int,
) -> int:
    """Give each token that rules may rewrite its row among `count` forms. Give their new number.

    `usual_kinds` has a bit for each kind that is treated as by default, and `own` has the keys of
    the user's own words.
    """
    for post in range(len(languages)):
        for at in range(starts[post], starts[post + 1]):
            token = tokens[at]
            is_restored = token["repair"] != 0 and token["kind"] != HASHTAG
            is_plain = _is_plain(token, words[token["row"]]["plain"]) and not is_restored
            if is_plain and is_usual(token, usual_kinds, own):
                continue
            state = (
                (token["flags"] & records.JOINED) + (32 if token["repair"] else 0) + token["kind"]
            )
            key = extended(extended(token["text"], languages[post]), state)
            slot = slot_of(key, forms, slots)
            if not slots[slot]:
                slots[slot], form, count = count, forms[count], count + 1
                form["key"], form["place"], form["language"] = key, at, languages[post]
            token["form"] = slots[slot]
    return count


@helper
def is_usual(token: Any, usual_kinds: int, own: Records) -> bool:
    return usual_kinds >> token["kind"] & 1 != 0 and find(own, token["word"]) < 0


@helper
def _is_plain(token: Any, plain: int) -> bool:
    flags = token["flags"]
    case = records.PLAIN_UPPER if flags & records.UPPER else records.PLAIN_MIXED
    case = records.PLAIN_LOWER if flags & records.LOWER else case
    return plain & (records.PLAIN_POSSESSIVE if flags & records.POSSESSIVE else case) != 0


@helper
def _ending(flags: int) -> int:
    return 2 if flags & records.POSSESSIVE else 0


@helper
def _has_dotless_i(token: Any, chars: Chars, language: int) -> bool:
    if token["flags"] & records.LOWER or language not in _DOTLESS_I:
        return False
    at = token["first"]
    while at < token["last"] and chars[at] != _CAPITAL_I:
        at += 1
    return at < token["last"]


@helper
def _fill(word: Any, kind: int, letters: Chars, listed: Listed) -> None:
    """A word that is not plain here is left for `Lexicon.describe` to complete."""
    if not word["language"]:
        word["source"], word["zipf"] = records.VERBATIM, term.COMMONEST_ZIPF
        word["kind"] = (
            term.LINK if kind == URL else term.MENTION if kind == MENTION else term.CONTENT
        )
        word["plain"] = 0 if kind == CASHTAG else records.PLAIN
        return
    word["source"] = listed_place(word["key"], word["language"], listed.words, listed.languages)
    source = listed.words[word["source"]]
    word["zipf"], word["kind"] = source["zipf"] / 100, source["kind"]
    word["shapes"], word["plain"] = source["shapes"], source["plain"]
    if source["is_analysed"]:
        return
    if kind == NUMBER and len(letters) > 1:
        word["zipf"], word["kind"], word["shapes"] = NUMBER_ZIPF, term.NUMBER, NUMERAL
        word["plain"] = records.PLAIN
    elif kind != NUMBER and find(listed.languages, word_key(0, word["language"])) >= 0:
        word["plain"] = (
            _plain_cases(letters, listed) if word["language"] == ENGLISH else records.PLAIN
        )


@helper
def _plain_cases(word: Chars, listed: Listed) -> int:
    for at in range(len(word)):
        if word[at] > 127:
            return records.PLAIN
    if has_pattern(word):
        return 0
    if len(word) > LONGEST_MISSPELT or not may_be_misspelt(word, listed.near):
        return records.PLAIN
    return records.PLAIN_POSSESSIVE | (
        records.PLAIN_MIXED if len(word) > LONGEST_CAPITALISED else 0
    )
