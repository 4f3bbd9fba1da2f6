"""Respellings that need no table. Each takes a lower-case word, and gives None to leave it."""

import re
from collections.abc import Container
from functools import cache
from itertools import product, takewhile
from typing import NamedTuple

from spacy_msa.lang.english.frequencies import dictionary, frequencies, lift, zipf
from spacy_msa.lang.english.rules import word_classes

_RUN = re.compile(r"([a-z])\1+")
_STRETCHED = re.compile(r"([a-z])\1\1")
_LAUGHS = {
    "haha": re.compile(r"(?:[bm][wu]?)?a*+h++a++h[ha]*+"),
    "hehe": re.compile(r"e?h++e++h[he]*+"),
    "lol": re.compile(r"(?:l++o++)++l++"),
}
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEXT_KEYS = {
    key: row[max(0, at - 1) : at] + row[at + 1 : at + 2]
    for row in _ROWS
    for at, key in enumerate(row)
}
# Spellings by ear, as (what is written, what is meant).
_BY_EAR = [
    (re.compile(written), meant)
    for written, meant in [
        (r"z$", "s"),
        (r"(?<=\w{3})(?<![aeiou])(?:n|en|ig|ng)$", "ing"),
        (r"(?<=\w{3})(?<![aeiou])d$", "ed"),
        (r"(?:(?<=tt|th|mm|pp|ck|nn)|(?<=ev|st))ah?$", "er"),
        (r"(?<=\w)(?:ite|yte?)$", "ight"),
        (r"(?<=\w)y(?=\we$)", "i"),
        (r"(?<=[aeiou])(?:cc|kk|k)(?=$|ed|ing)", "ck"),
        (r"(?<=[^aeiou])x(?=[^aeiou])", "i"),
        (r"eing$", "ing"),
    ]
]
_ANY_BY_EAR = re.compile("|".join(written.pattern for written, _ in _BY_EAR))
_COINED = re.compile(r"(?:ies?|ers?|ish|ery)$")
_NO_VOWELS = str.maketrans("", "", "aeiou")
_SOUNDS = {
    "0": ("o",),
    "1": ("one", "i"),
    "2": ("to",),
    "3": ("e",),
    "4": ("for", "fore"),
    "8": ("ate", "eat", "at", "ait", "eight"),
}
LONGEST_MISSPELT = 20
_RAREST = 3.3  # The Zipf frequency below which no word is offered as a correction.
_PART = 5  # Letters of a word's start and end that are looked up.
_MOST_RUNS = 5
_DOUBLE_BONUS = 1.9  # Enough for "tooo" to be "too", and too little for "sooo" to be "soo".


class Correction(NamedTuple):
    """One that is not clear needs the support of a neighbouring word."""

    text: str
    is_clear: bool


def laughter(word: str) -> str | None:
    laughs = (laugh for laugh, pattern in _LAUGHS.items() if pattern.fullmatch(word))
    return next(laughs, None) if len(word) > 3 else None


def unstretched(word: str, slang: Container[str]) -> str | None:
    """The likeliest word that has one or two letters for each of this one's runs."""
    if not _STRETCHED.search(word) or len(set(word)) == 1 or word in dictionary():
        return None
    parts = _RUN.split(word)
    if len(parts) > 2 * _MOST_RUNS + 1:
        return None
    options = [(part, part * 2) if index % 2 else (part,) for index, part in enumerate(parts)]

    def likelihood(candidate: str) -> float:
        if candidate in dictionary():
            return zipf(candidate) + _DOUBLE_BONUS * bool(_RUN.search(candidate))
        return max(zipf(candidate), 4.0 * (candidate in slang))

    best = max(map("".join, product(*options)), key=likelihood)
    return best if likelihood(best) > max(2.5, zipf(word)) else None


def uncensored(word: str) -> str | None:
    if not re.fullmatch(r"[a-z]+[*$!]+[a-z]*", word):
        return None
    pattern = re.compile(word.replace("$", "s").replace("!", "i").replace("*", "."))
    return next(filter(pattern.fullmatch, word_classes()["CENSORED"]), None)


def sounded_out(word: str) -> str | None:
    """Read a digit as its sound or its shape: "4get", "w8ing", "l0ve"."""
    match = re.fullmatch(r"([a-z]*)([0-48])([a-z]*)", word)
    if not match or len(word) < 4:
        return None
    head, digit, tail = match.groups()
    is_count = not head and (digit not in "24" or tail.endswith("s"))
    if is_count or (not tail and (digit not in "18" or zipf(head) > 3)):
        return None
    best = max((head + sound + tail for sound in _SOUNDS[digit]), key=zipf)
    return best if zipf(best) >= 3.5 and best in dictionary() else None


def with_final_g(word: str) -> str | None:
    """Restore the g of "goin", but not of "robin"."""
    stem = word.removesuffix("'")
    if len(stem) < 4 or not stem.endswith("in"):
        return None
    margin = 2.0 if stem in dictionary() else 0.3
    return stem + "g" if zipf(stem + "g") >= max(2.5, zipf(stem) + margin) else None


def corrected(word: str) -> Correction | None:
    """The one common word, or pair of words, that is a typical slip away from this one."""
    own = zipf(word)
    if own >= 3.6 or not 3 <= len(word) <= LONGEST_MISSPELT or word in dictionary():
        return None
    habits = _habits(word)
    if not habits and _is_coinage(word):
        return None
    typos = _typos(word, own)
    slips = habits + _with_vowels(word, own) + typos
    ranked = sorted([(zipf(slip), slip) for slip in dictionary().intersection(slips)])
    if not ranked:
        pair = _pulled_apart(word) if own < 2.5 and len(word) > 5 else None
        return Correction(pair, is_clear=True) if pair else None
    frequency, best = ranked.pop()
    rival = ranked[-1][0] if ranked else 0.0
    # Short words lie close together, so they need commoner corrections. Habits are surer.
    floor = _RAREST if len(word) > (4 if best in habits else 6) else 4.0 if len(word) > 5 else 4.5
    lead = 1.3 if best in habits else 1.7
    if frequency < max(floor, own + lead, rival + 0.7):
        return None
    return Correction(best, is_clear=len(word) > 6 or best in habits or best not in typos)


def _is_coinage(word: str) -> bool:
    """Whether a known word was given a plural or a playful ending, as "fire" was in "firies"."""
    if word.endswith("s") and word[:-1] in dictionary() and word[-2] not in "sy":
        return True
    stem = _COINED.sub("", word)
    return stem != word and len(stem) > 2 and not dictionary().isdisjoint((stem, stem + "e"))


def _habits(word: str) -> list[str]:
    """Undo a doubled last letter or a spelling by ear."""
    habits = [word[:-1]] if word[-1] == word[-2] else []
    if len(word) > 3 and _ANY_BY_EAR.search(word):
        habits += [written.sub(meant, word, 1) for written, meant in _BY_EAR]
    return habits


def _typos(word: str, frequency: float) -> list[str]:
    """Undo one slip after the first letter. Shorter and commoner words are allowed fewer kinds."""
    is_long, is_unheard_of = len(word) > 5, frequency < 1.6
    if len(word) < 4 or frequency >= 3 or not (is_long or is_unheard_of):
        return []
    typos = [word + lost for lost in "ghntw"] if is_long else []
    starts, ends = _common_parts()
    for cut in range(1, len(word)):
        head, letter, tail = word[:cut], word[cut], word[cut + 1 :]
        if head[:_PART] not in starts:
            break
        if tail[1:][-_PART:] not in ends:
            continue
        typos += head + tail[:1] + letter + tail[1:], head + letter * 2 + tail
        if letter == head[-1]:
            typos.append(head + tail)
        if is_unheard_of:
            typos += [head + key + tail for key in _NEXT_KEYS[letter]]
        if len(word) > 4 and word[cut:][-_PART:] in ends:
            typos += [f"{head}{lost}{letter}{tail}" for lost in "cdghlmnprsty"]
        if is_long and cut > 1 and tail[1:] and letter in "aeio":
            typos += [head + vowel + tail for vowel in ("", *"aeio")]
    return typos


@cache
def common_words() -> list[str]:
    return list(takewhile(lambda word: zipf(word) >= _RAREST, frequencies()))


@cache
def _common_parts() -> tuple[set[str], set[str]]:
    """How common words start and end. A slip leaves both intact on either side of it."""
    starts = {word[:_PART] for word in common_words()}
    ends = {word[-_PART:] for word in common_words()}
    return (
        {start[:size] for start in starts for size in range(_PART + 1)},
        {end[size:] for end in ends for size in range(_PART + 1)},
    )


def _with_vowels(word: str, frequency: float) -> list[str]:
    """The common words that become this one when they lose inner vowels."""
    skeleton = word.translate(_NO_VOWELS)
    if frequency > 2.8 or len(word) < (4 if skeleton == word or frequency < 1.6 else 6):
        return []
    return [fuller for fuller in _by_skeleton().get(skeleton, ()) if _abbreviates(word, fuller)]


def _abbreviates(short: str, word: str) -> bool:
    letters = iter(word)
    return short[0] == word[0] and all(letter in letters for letter in short)


@cache
def _by_skeleton() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for word in common_words():
        index.setdefault(word.translate(_NO_VOWELS), []).append(word)
    return index


def _pulled_apart(word: str) -> str | None:
    """Two words that often go together, one of them a function word: "thanksfor"."""
    starts, _ = _common_parts()
    for cut in range(2, len(word) - 1):
        first, second = word[:cut], word[cut:]
        if first[:_PART] not in starts:
            break
        if may_run_together(first, second):
            return f"{first} {second}"
    return None


def may_run_together(first: str, second: str) -> bool:
    rarer, commoner = sorted((zipf(first), zipf(second)))
    return rarer >= 5 and commoner >= 6.3 and lift(first, second) is not None
