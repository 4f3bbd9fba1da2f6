"""Cutting the scripts that put no spaces between words."""

from itertools import pairwise

import regex

from spacy_msa.lang.frequencies import read_frequencies
from spacy_msa.lang.language import Language

LONGEST_WORD = 10
UNKNOWN_ZIPF = 1.5  # Of a character, or a run of katakana, that the counts lack.
SHORTEST_KATAKANA = 3  # Within a longer run. Shorter words would chop up any foreign name.

_SOUTHEAST_ASIAN = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_UNSPACED = rf"\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー{_SOUTHEAST_ASIAN}"
_RUNS = regex.compile(
    rf"(?P<han>\p{{Han}})|(?P<hiragana>\p{{Hiragana}}[\p{{Hiragana}}ー]*)"
    rf"|(?P<katakana>[\p{{Katakana}}ー]+)|(?P<syllables>[{_SOUTHEAST_ASIAN}]+)"
    rf"|(?P<spaced>[^{_UNSPACED}]+)"
).finditer
_STRETCHES = regex.compile(
    r"(\p{Katakana}[\p{Katakana}ー]*)|([\p{Han}\p{Hiragana}][\p{Han}\p{Hiragana}ー]*)"
    r"|([^\p{Han}\p{Hiragana}\p{Katakana}]+)"
).findall
# How common each kind of unit is. Hiragana mostly spells grammar.
_ZIPFS = {"han": 4.5, "hiragana": 6.5, "katakana": 3.5, "syllables": 5.0}

has_unspaced = regex.compile(f"[{_UNSPACED}]").search

Units = list[tuple[str, float | None]]


def unspaced_words(run: str, language: Language) -> Units:
    """The words of Chinese or Japanese, with their Zipf values, or else `unspaced_units`."""
    if not language.is_unspaced:
        return unspaced_units(run)
    zipfs, found = read_frequencies(language.code), Units()
    for katakana, mixed, other in _STRETCHES(run):
        if other:
            found += unspaced_units(other)
        elif mixed:
            found += _likeliest(mixed, language.as_counted(mixed), zipfs, 1)
        else:
            words = _likeliest(katakana, katakana, zipfs, SHORTEST_KATAKANA)
            is_known = all(len(word) >= SHORTEST_KATAKANA for word, _ in words)
            found += words if is_known else [(katakana, zipfs.get(katakana, 0.0))]
    return found


def _likeliest(text: str, counted: str, zipfs: dict[str, float], shortest: int) -> Units:
    """The words with the greatest product of frequencies. `counted` spells `text` as they do."""
    size, known = len(text), zipfs.get
    scores, steps = [0.0] * (size + 1), [(0, 0.0)] * size
    for start in reversed(range(size)):
        best, step = scores[start + 1] + UNKNOWN_ZIPF, (start + 1, 0.0)
        for end in range(start + shortest, min(size, start + LONGEST_WORD) + 1):
            if (zipf := known(counted[start:end])) and scores[end] + zipf > best:
                best, step = scores[end] + zipf, (end, zipf)
        scores[start], steps[start] = best - 9, step
    words, start = Units(), 0
    while start < size:
        end, zipf = steps[start]
        words.append((text[start:end], zipf))
        start = end
    return words


def unspaced_units(run: str) -> Units:
    """Each Han character, run of kana, or pair of Thai letters, with a guess at its Zipf value.

    Digits and other letters in between stay whole, and get no guess.
    """
    units = Units()
    for match in _RUNS(run):
        parts = [match[0]]
        if match.lastgroup == "syllables":
            parts = list(map("".join, pairwise(regex.findall(r"\X", match[0])))) or parts
        units += [(part, _ZIPFS.get(match.lastgroup)) for part in parts]
    return units
