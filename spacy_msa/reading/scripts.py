"""Cutting the scripts that put no spaces between words, without a dictionary."""

from itertools import pairwise

import regex

_SOUTHEAST_ASIAN = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_UNSPACED = rf"\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー{_SOUTHEAST_ASIAN}"
_RUNS = regex.compile(
    rf"(?P<han>\p{{Han}})|(?P<hiragana>\p{{Hiragana}}[\p{{Hiragana}}ー]*)"
    rf"|(?P<katakana>[\p{{Katakana}}ー]+)|(?P<syllables>[{_SOUTHEAST_ASIAN}]+)"
    rf"|(?P<spaced>[^{_UNSPACED}]+)"
).finditer
# How common each kind of unit is. Hiragana mostly spells grammar.
_ZIPFS = {"han": 4.5, "hiragana": 6.5, "katakana": 3.5, "syllables": 5.0}

has_unspaced = regex.compile(f"[{_UNSPACED}]").search


def unspaced_units(run: str) -> list[tuple[str, float | None]]:
    """Each Han character, run of kana, or pair of Thai letters, with a guess at its Zipf value.

    Digits and other letters in between stay whole, and get no guess.
    """
    units: list[tuple[str, float | None]] = []
    for match in _RUNS(run):
        parts = [match[0]]
        if match.lastgroup == "syllables":
            parts = list(map("".join, pairwise(regex.findall(r"\X", match[0])))) or parts
        units += [(part, _ZIPFS.get(match.lastgroup)) for part in parts]
    return units
