"""Which language a post is in, where neither an option nor its record says.

A post is English unless its opening words clearly fit another language better, by naive Bayes over
word frequencies. Only the opening is read, so a retweet or a cut-off copy gets the language of its
original. "und" stands for a language that is not English and not known.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, find, key_of
from spacy_msa.lang import characters as char
from spacy_msa.lang.characters import Chars, character, lower
from spacy_msa.lang.tables import ENGLISH, number_of, table
from spacy_msa.lang.word_scores import add_scores
from spacy_msa.reading import records
from spacy_msa.reading.records import HASHTAG, NUMBER, WORD

OPENING_WORDS = 18
OPENING_CHARACTERS = 1000
CLEAR_LEAD = 6  # What the screen asks of English, and one more for every two tokens.

_UNKNOWN = number_of("und")
_NOT_PROSE = tuple(map(key_of, ("RT", "MT", "http", "https", "amp")))
_A, _E, _H, _S, _APOSTROPHE = b"aehs'"
_SHARP_S, _SIGMA, _FINAL_SIGMA = map(ord, "ßσς")
_WORD = np.dtype([("key", "i8"), ("first", "i4"), ("last", "i4"), ("cases", "i4")])


class Detector(NamedTuple):
    """resources/compilers/detection.py describes the tables."""

    characters: Records
    screen: Records
    scores: Records
    candidates: Records


@cache
def _detector() -> Detector:
    names = "characters/characters", "detection/screen", "detection/scores", "detection/candidates"
    return Detector._make(map(table, names))


def detect(chars: Chars, tokens: Records, starts: NDArray, languages: NDArray) -> None:
    """Give each post whose language is 0 the likeliest one."""
    detector = _detector()
    room = np.empty(OPENING_WORDS, _WORD), np.empty((2, len(detector.candidates)), np.int64)
    _detect(tokens, starts, chars, languages, detector, *room)


@kernel(same_types=True)
def _detect(
    tokens: Records,
    starts: NDArray,
    chars: Chars,
    languages: NDArray,
    detector: Detector,
    words: Records,
    totals: NDArray,
) -> None:
    for at in range(len(languages)):
        post = tokens[starts[at] : starts[at + 1]]
        if not languages[at]:
            languages[at] = ENGLISH
            if not _is_plainly_english(post, chars, detector):
                count = _opening_words(post, chars, words, detector.characters)
                if count:
                    languages[at] = _likeliest(words[:count], chars, totals, detector)


@helper
def _is_plainly_english(post: Records, chars: Chars, detector: Detector) -> bool:
    """A quick screen, which settles most English posts from their commonest words."""
    lead, spaces = 0, 0
    for at in range(len(post)):
        token = post[at]
        if token["start"] >= OPENING_CHARACTERS:
            break
        if character(chars, token["first"], detector.characters)["script"]:
            return False
        is_apart = at + 1 == len(post) or post[at + 1]["start"] > token["end"]
        if spaces < OPENING_WORDS and token["kind"] == WORD and not token["flags"] & records.JOINED:
            lead += int(detector.screen[find(detector.screen, token["text"])]["lead"])
        spaces += is_apart
    return lead >= CLEAR_LEAD + min(spaces, OPENING_WORDS + 1) // 2


@helper
def _opening_words(post: Records, chars: Chars, words: Records, table: Records) -> int:
    """Fill `words`. Each counts once, since a name that is repeated is no more evidence.

    Tags are poor evidence, except by their letters, and so serve only a post that has no words.
    """
    count, left = 0, OPENING_WORDS
    for are_tags in (False, True):
        for at in range(len(post)):
            token = post[at]
            if token["start"] >= OPENING_CHARACTERS or (are_tags and token["kind"] != HASHTAG):
                continue
            is_prose = token["kind"] <= NUMBER and token["text"] not in _NOT_PROSE
            first, stop = token["first"], token["last"] if is_prose or are_tags else 0
            while first < stop and left:
                last, key, cases, is_ascii = _letters(chars, first, stop, table)
                is_code = _is_digit(chars, first - 1, table) or _is_digit(chars, last, table)
                is_noise = is_ascii and (are_tags or is_code or _is_laughter(chars[first:last]))
                if last > first and not is_noise:
                    word = words[count]
                    word["key"], word["first"], word["last"], word["cases"] = (
                        key,
                        first,
                        last,
                        cases,
                    )
                    earlier = 0
                    while words[earlier]["key"] != key:
                        earlier += 1
                    count, left = count + (earlier == count), left - 1
                first = last + 1
        if count:
            break
    return count


@helper
def _letters(chars: Chars, at: int, stop: int, table: Records) -> tuple[int, int, int, bool]:
    """The end of a run of letters, with an ending such as "'ll"; its key, cases and if ASCII."""
    first, key, cases, is_ascii = at, NO_TEXT, 0, True
    while at < stop:
        flags = int(character(chars, at, table)["flags"])
        is_ending = at > first and 1 < stop - at <= 3 and lower(chars, at, table) == _APOSTROPHE
        if not (flags & char.IS_ALPHABETIC or is_ending):
            break
        key, cases = extended(key, chars[at]), cases | flags & (char.IS_UPPER | char.IS_LOWER)
        is_ascii &= chars[at] < 128 or is_ending
        at += 1
    return at, key, cases, is_ascii


@helper
def _is_digit(chars: Chars, at: int, table: Records) -> bool:
    return character(chars, at, table)["kind"] == char.DIGIT


@helper
def _is_laughter(word: Chars) -> bool:
    """Such as "haha" or "ahehh"."""
    breaths = 0
    for at in range(len(word)):
        if word[at] | 32 not in (_A, _E, _H):
            return False
        breaths += word[at] | 32 == _H and (at == 0 or word[at - 1] | 32 != _H)
    return breaths > 1


@helper
def _likeliest(words: Records, chars: Chars, totals: NDArray, detector: Detector) -> int:
    candidates, table = detector.candidates, detector.characters
    scores, held = totals[0], totals[1]  # `held` counts the letters in each candidate's scripts.
    shouted, latin, other, most, best = 0, 0, 0, 0, -1
    for place in range(len(candidates)):
        scores[place], held[place] = -candidates[place]["handicap"], 0
    for at in range(len(words)):
        shouted += words[at]["cases"] == char.IS_UPPER
    is_shouted = 2 * shouted > len(words) > 2
    for at in range(len(words)):
        word, cases = chars[words[at]["first"] : words[at]["last"]], words[at]["cases"]
        is_lower = cases == char.IS_LOWER or (is_shouted and cases != 0)
        key, is_ascii = _folded(word, table)
        add_scores(key, len(word), is_lower, is_ascii, detector.scores, candidates, scores)
        foreign = 0 if is_ascii else _count_scripts(word, table, candidates, held)
        # Posts in other scripts hold many English names, so a third of the letters is enough.
        other, latin = other + 2 * foreign, latin + (len(word) - foreign) * (2 if is_lower else 1)
    for place in range(len(candidates)):
        letters = held[place] if 2 * other > latin else 1
        if letters > most or (letters == most > 0 and scores[place] > scores[best]):
            most, best = letters, place
    return candidates[best]["language"] if best >= 0 else _UNKNOWN


@helper
def _folded(word: Chars, table: Records) -> tuple[int, bool]:
    """The key of a word as the counts spell it, with a stretched letter once; and if ASCII."""
    key, is_ascii, at = NO_TEXT, True, 0
    while at < len(word):
        letter, end = lower(word, at, table), at + 1
        while end < len(word) and lower(word, end, table) == letter:
            end += 1
        at, is_ascii = end if end - at > 2 else at + 1, is_ascii and word[at] < 128
        if letter == _SHARP_S:
            key = extended(extended(key, _S), _S)
        elif not 0x300 <= letter < 0x370:  # The counts also list a word without its accents.
            key = extended(key, _SIGMA if letter == _FINAL_SIGMA else letter)
    return key, is_ascii


@helper
def _count_scripts(word: Chars, table: Records, candidates: Records, held: NDArray) -> int:
    """Count a word's letters in other scripts than Latin. One alone is more likely a symbol."""
    count = 0
    for at in range(len(word)):
        script = int(character(word, at, table)["script"])
        follows = at > 0 and character(word, at - 1, table)["script"] != 0
        if script and (
            follows or (at + 1 < len(word) and character(word, at + 1, table)["script"])
        ):
            count += 1
            for place in range(len(candidates)):
                held[place] += candidates[place]["scripts"] >> script & 1
    return count
