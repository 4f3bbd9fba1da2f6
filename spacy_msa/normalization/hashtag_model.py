"""The model that splits a hashtag whose capitals do not say where its words are.

A split's score is a weighted sum over its words, its pairs of neighbouring words and its cuts.
The Viterbi algorithm finds the best one. Known words have a bounded length and unknown ones are
scored by a running sum, so it takes linear time. benchmarks/hashtag_features.py has the features
in plain form, and benchmarks/fit_hashtags.py fits the weights.

Each function takes the ASCII letters and digits of one tag. A `path` has a STEP for each of them,
and one more.
"""

import json
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, find
from spacy_msa.io.storage import resource
from spacy_msa.lang.characters import Chars
from spacy_msa.lang.tables import (
    ENGLISH,
    IN_DICTIONARY,
    IS_CONTRACTION,
    IS_ENDING,
    IS_SHORT_WORD,
    english_words,
    pair_lift,
    table,
    word_key,
)

# The best score of the tag up to a place, where its last word starts, and whether one starts here.
STEP = np.dtype([("score", "f8"), ("previous", "i4"), ("is_cut", "?")], align=True)

SMALL, CAPITAL, NUMERAL, NOTHING = range(4)  # The shapes of characters.

_LONGEST_WORD = 18
_ORDINAL_BONUS = 4.0  # About what its two letters would earn as a word.
_CLEAR_LEAD = 3.0
# A path is given up when it trails one that has read further by more than a letter usually earns.
_LETTER_EARNS, _SLACK = 1.2, 4.0
_NEVER = float("-inf")
_ZERO, _NINE, _A, _Z = b"09az"
_ST, _ND, _RD, _TH = (int.from_bytes(ending) for ending in (b"st", b"nd", b"rd", b"th"))
_STATES = ("unknown", "known", "listed")


class TagModel(NamedTuple):
    """`letters` has log10 of the probability of each letter after each, and `weights` one row."""

    characters: Records
    words: Records
    bigrams: Records
    letters: Records
    weights: Records
    all_words: Records
    languages: Records

    @classmethod
    def of(cls, weights: Mapping[str, float]) -> "TagModel":
        """The weights that a kernel picks by a number become arrays."""
        weight = lambda name: weights.get(name, 0.0)  # noqa: E731
        cuts = ["".join(shapes) for shapes in product("aA0", "aA0", "aA0 ")]
        cuts = [c if c == "AAa" else c[:2].lower() if "0" in c[:2] else c[:2] for c in cuts]
        plain = [weight(f"cut {cut}") for cut in cuts]
        fields = {
            "cut": plain + [weight(f"cut {c}") + weight(f"cut {c} in camel case") for c in cuts],
            "group": [weight(f"{un}listed {size}") for un in ("un", "") for size in range(6)],
            "whole": [weight(f"whole {state}") for state in _STATES],
            "whole length": [weight(f"whole {state} length") for state in _STATES],
        }
        row = dict(sorted(weights.items())) | fields
        kind = np.dtype([(name, "f8", np.shape(value)) for name, value in row.items()])
        english = english_words(), table("words/bigrams"), table("words/letters")
        fitted = np.array([tuple(row.values())], kind)
        listed = table("lexicon/words"), table("lexicon/languages")
        return cls(table("characters/characters"), *english, fitted, *listed)


@cache
def tag_model() -> TagModel:
    return TagModel.of(json.loads(resource("hashtag_weights.json").read_text("utf-8")))


@helper
def shape(tag: Chars, at: int) -> int:
    if at >= len(tag):
        return NOTHING
    return SMALL if tag[at] >= _A else CAPITAL if tag[at] > _NINE else NUMERAL


@helper
def spelling(tag: Chars) -> int:
    """The key in lower case. The bit that makes a letter small is already set in a digit."""
    key = NO_TEXT
    for at in range(len(tag)):
        key = extended(key, tag[at] | 32)
    return key


@helper
def english(tag: Chars, words: Records) -> Any:
    """The record of an English word, which is all zeros for an unknown one."""
    return words[find(words, word_key(spelling(tag), ENGLISH))]


@helper
def run_end(tag: Chars, at: int, of_shape: int) -> int:
    while shape(tag, at) == of_shape:
        at += 1
    return at


@helper
def ends_ordinal(tag: Chars, at: int) -> bool:
    """Whether the two small letters at `at` can follow the digit before them, as in "2nd"."""
    if at + 2 > len(tag):
        return False
    digit, ending = tag[at - 1] - _ZERO, (int(tag[at]) | 32) << 8 | int(tag[at + 1]) | 32
    if ending == _TH:
        return not 1 <= digit <= 3 or (at > 1 and tag[at - 2] == _ZERO + 1)
    return ending == (_ST if digit == 1 else _ND if digit == 2 else _RD if digit == 3 else 0)


@helper
def split_by_model(tag: Chars, path: Records, model: TagModel) -> bool:
    """Mark the best split unless the whole tag, often a name, is better. Say if that is clear."""
    whole = english(tag, model.words)
    lead = best_split(tag, path, model) - _whole_score(tag, whole, model)
    is_made_up = whole["zipf"] == 0 and _has_two_humps(tag)
    if not (lead > 0 or is_made_up or _is_slogan(tag, whole, path, model.words)):
        for at in range(1, len(tag)):
            path[at]["is_cut"] = False
    return abs(lead) > _CLEAR_LEAD


@helper
def best_split(tag: Chars, path: Records, model: TagModel) -> float:
    """Mark the best split into two words or more, and give its score."""
    size, weights, is_camel_case = len(tag), model.weights[0], False
    for at in range(size + 1):
        path[at]["score"], path[at]["previous"] = _NEVER if at else 0.0, 0
        is_camel_case |= shape(tag, at) == SMALL and shape(tag, at + 1) == CAPITAL
    unknown, unknown_start = _NEVER, 0  # The best path that ends in an unknown word.
    furthest = 0  # That a known word has reached.
    for start in range(size):
        score = path[start]["score"] + (
            _cut_score(tag, start, is_camel_case, weights) if start else 0
        )
        if score > path[furthest]["score"] - _LETTER_EARNS * (furthest - start) - _SLACK:
            furthest = max(furthest, _add_words(tag, start, score, path, model))
        if unknown > path[start + 1]["score"] and (unknown_start or start + 1 < size):
            path[start + 1]["score"], path[start + 1]["previous"] = unknown, unknown_start
        if score + weights["unknown"] > unknown:
            unknown, unknown_start = score + weights["unknown"], start
        unknown += _unknown_letter_score(tag, start + 1, model)
    word_start = path[size]["previous"]
    for at in range(size - 1, -1, -1):
        path[at]["is_cut"] = at == word_start
        word_start = path[at]["previous"] if at == word_start else word_start
    return path[size]["score"]


@helper
def _add_words(tag: Chars, start: int, score: float, path: Records, model: TagModel) -> int:
    """Extend the path at `start` by each known word or number there. Give the furthest end."""
    weights, furthest = model.weights[0], 0
    if shape(tag, start) == NUMERAL:
        end = run_end(tag, start, NUMERAL)
        score += weights["number"] + weights["one digit"] * (end - start == 1)
        furthest = _extend(path, start, end, score, len(tag))
        if ends_ordinal(tag, end):
            furthest = max(
                furthest, _extend(path, start, end + 2, score + _ORDINAL_BONUS, len(tag))
            )
        return furthest
    before, key = (
        spelling(tag[max(path[start]["previous"], start - _LONGEST_WORD) : start]),
        NO_TEXT,
    )
    for end in range(start + 1, min(len(tag), start + _LONGEST_WORD) + 1):
        key = extended(key, tag[end - 1] | 32)
        word = model.words[find(model.words, word_key(key, ENGLISH))]
        if word["zipf"]:
            total = score + _word_score(word, end - start, weights)
            if start:
                is_pair, lift = pair_lift(before, key, word["zipf"] / 100, model.bigrams)
                total += weights["pair"] + weights["pair lift"] * lift if is_pair else 0
            furthest = max(furthest, _extend(path, start, end, total, len(tag)))
    return furthest


@helper
def _extend(path: Records, start: int, end: int, score: float, size: int) -> int:
    if score <= path[end]["score"] or end - start == size:
        return 0
    path[end]["score"], path[end]["previous"] = score, start
    return end


@helper
def _word_score(word: Any, length: int, weights: Any) -> float:
    frequency = word["zipf"] / 100 - 4
    is_listed = word["lists"] & (IS_CONTRACTION | (IS_SHORT_WORD if length < 3 else IN_DICTIONARY))
    return (
        weights["known"]
        + (weights["frequency"] + (weights["listed frequency"] if is_listed else 0)) * frequency
        + weights["length"] * (length - 4)
        + weights["group"][(6 if is_listed else 0) + min(length, 5)]
        + (weights["ending"] if word["lists"] & IS_ENDING else 0)
    )


@helper
def _unknown_letter_score(tag: Chars, at: int, model: TagModel) -> float:
    odds = -2.0
    if shape(tag, at - 1) <= CAPITAL and shape(tag, at) <= CAPITAL:
        odds = model.letters[(tag[at - 1] | 32) - _A, (tag[at] | 32) - _A]
    return model.weights[0]["unknown letter"] + model.weights[0]["unknown spelling"] * odds


@helper
def _cut_score(tag: Chars, at: int, is_camel_case: bool, weights: Any) -> float:
    before, after = shape(tag, at - 1), shape(tag, at)
    if before == NUMERAL and after == NUMERAL:
        return _NEVER
    return weights["cut"][36 * int(is_camel_case) + 12 * before + 4 * after + shape(tag, at + 1)]


@helper
def _whole_score(tag: Chars, word: Any, model: TagModel) -> float:
    size, weights = len(tag), model.weights[0]
    capitals, digits, is_title = 0, 0, True
    for at in range(size):
        capitals += shape(tag, at) == CAPITAL
        digits += shape(tag, at) == NUMERAL
        opens = at == 0 or shape(tag, at - 1) == NUMERAL
        is_title &= shape(tag, at) != (SMALL if opens else CAPITAL)
    if digits == size:
        score = weights["number"]
    elif word["zipf"]:
        score = _word_score(word, size, weights)
    else:
        score = weights["unknown"]
        for at in range(1, size):
            score += _unknown_letter_score(tag, at, model)
    state = 2 if word["lists"] & IN_DICTIONARY else 1 if word["zipf"] else 0
    return (
        score
        + weights["whole"][state]
        + weights["whole length"][state] * (min(size, 15) - 7)
        + weights["whole frequency"] * word["zipf"] / 100
        + weights["whole short"] * (size < 6)
        + weights["whole capitals"] * (capitals > 0 and capitals + digits == size)
        + weights["whole capitalised"] * (capitals > 0 and is_title)
        + weights["whole with digits"] * (digits > 0)
    )


@helper
def _has_two_humps(tag: Chars) -> bool:
    """Whether three small letters come before a capital and another letter."""
    smalls = 0
    for at in range(len(tag)):
        if smalls >= 3 and shape(tag, at) == CAPITAL and shape(tag, at + 1) <= CAPITAL:
            return True
        smalls = smalls + 1 if shape(tag, at) == SMALL else 0
    return False


@helper
def _is_slogan(tag: Chars, whole: Any, path: Records, words: Records) -> bool:
    """Three or more common words. The counts include tweets, so they know famous tags whole."""
    count, start = 0, 0
    for end in range(1, len(tag) + 1):
        if end == len(tag) or path[end]["is_cut"]:
            if end - start <= 3 or english(tag[start:end], words)["zipf"] <= 400:
                return False
            count, start = count + 1, end
    return count > 2 and not whole["lists"] & IN_DICTIONARY
