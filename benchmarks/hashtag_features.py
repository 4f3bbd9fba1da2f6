"""The features of a hashtag's split in plain form, for fitting and for testing the kernel."""

from collections import Counter
from itertools import accumulate, pairwise
from string import ascii_letters, ascii_lowercase
from typing import Any

import numpy as np

from spacy_msa.arrays.keys import code_points
from spacy_msa.lang.english.frequencies import dictionary, lift, zipf
from spacy_msa.lang.english.rules import rule_table, word_classes
from spacy_msa.lang.tables import table
from spacy_msa.normalization.hashtag_model import STEP, TagModel, best_split

Features = dict[str, float]

_SHAPES = str.maketrans(ascii_letters + "0123456789", "a" * 26 + "A" * 26 + "0" * 10)


def features_of(words: list[str]) -> Features:
    """Everything that a split is scored by."""
    tag = "".join(words)
    shape, mixed = _shape(tag)
    lower = [word.lower() for word in words]
    features: Any = Counter(_whole_features(tag) if len(words) == 1 else {})
    for word in lower:
        features.update(_word_features(word))
    for cut, (first, second) in zip(accumulate(map(len, words)), pairwise(lower), strict=False):
        features.update(_cut_features(shape[cut - 1 : cut + 2], mixed))
        if (found := lift(first, second)) is not None:
            features.update({"pair": 1, "pair lift": found})
    return dict(features)


def _word_features(word: str) -> Features:
    if word.isdigit():
        return {"number": 1, "one digit": len(word) == 1}
    frequency = zipf(word)
    if not frequency:
        return {"unknown": 1, "unknown letter": len(word) - 1, "unknown spelling": sum(_odds(word))}
    is_listed = word in (word_classes()["SHORT"] if len(word) < 3 else dictionary())
    is_listed |= word in rule_table("contractions")
    group = f"{'listed' if is_listed else 'unlisted'} {min(len(word), 5)}"
    return {
        "known": 1,
        "frequency": frequency - 4,
        "length": len(word) - 4,
        group: 1,
        "listed frequency": is_listed * (frequency - 4),
        "ending": word in word_classes()["ENDING"],
    }


def _cut_features(shape: str, mixed: bool) -> Features:
    """`shape` is that of the letter before the cut and of the two after it."""
    kind = shape if shape == "AAa" else shape[:2].lower() if "0" in shape[:2] else shape[:2]
    return {f"cut {kind}": 1, f"cut {kind} in camel case": mixed}


def _whole_features(tag: str) -> Features:
    word = tag.lower()
    state = "listed" if word in dictionary() else "known" if zipf(word) else "unknown"
    return {
        f"whole {state}": 1,
        f"whole {state} length": min(len(tag), 15) - 7,
        "whole frequency": zipf(word),
        "whole short": len(tag) < 6,
        "whole capitals": tag.isupper(),
        "whole capitalised": tag.istitle(),
        "whole with digits": not tag.isalpha(),
    }


def _shape(tag: str) -> tuple[str, bool]:
    """The tag as "A", "a" and "0", and whether its capitals mark words."""
    shape = tag.translate(_SHAPES)
    return shape, "aA" in shape


def _odds(word: str) -> list[float]:
    letters = table("words/letters")
    places = pairwise(map(ascii_lowercase.find, word))
    return [letters[a, b] if a >= 0 and b >= 0 else -2.0 for a, b in places]


def best_split_of(tag: str, model: TagModel) -> tuple[float, list[str]]:
    """The product's best split into two words or more, and its score."""
    path = np.zeros(len(tag) + 1, STEP)
    score = best_split(code_points(tag), path, model)
    cuts = [*path["is_cut"].nonzero()[0].tolist(), len(tag)]
    return score, [tag[start:end] for start, end in pairwise(cuts)]
