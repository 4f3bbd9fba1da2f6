"""How likely each sense of a word is, from its letter case and the word before it."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.concepts.inventory import LOWER_CASE

MOST_SENSES = 6
LEAST_ODDS = 0.04  # Against the word's likeliest sense.
NO_SENSE = -1


class Slot(IntEnum):
    """What the word before says of a word's part of speech. EITHER is more often a verb."""

    OPEN = 0
    NOUN = 1
    EITHER = 2
    VERB = 3


class Case(IntEnum):
    """It is unknown for a sentence's first word, and for a word of a headline or of a hashtag."""

    LOWER = 0
    UNKNOWN = 1
    CAPITAL = 2
    ACRONYM = 3


# How well each Slot fits a noun, a verb, an adjective and an adverb.
PART_ODDS = np.array([[1, 0.45, 1, 1], [1, 0.02, 1, 0.2], [0.4, 1, 0.5, 1], [0.05, 1, 0.1, 1]])
# How well each Case fits a sense that WordNet spells in lower case, with a capital and in capitals.
SPELLING_ODDS = np.array([[1, 0.08, 0.05], [1, 0.7, 0.05], [1, 1.5, 0.05], [1, 1.5, 2]])
# How many times as often a name is written in each Case as an ordinary word is.
NAME_ODDS = np.array([0.1, 1.5, 20, 20])


def likely_senses(mentions: NDArray, entries: NDArray, senses: NDArray) -> tuple[NDArray, NDArray]:
    """For each mention, a row of its likeliest senses and a row of their odds, the best first.

    A row is filled up with NO_SENSE. A name has no sense but its own: "Boston" has one, and
    "Trump" none.
    """
    shape = len(mentions), MOST_SENSES
    likely, odds = np.empty(shape, np.int32), np.zeros(shape)
    _rank_senses(mentions, entries, senses, likely, odds)
    return likely, odds


@kernel
def _rank_senses(
    mentions: NDArray, entries: NDArray, senses: NDArray, likely: NDArray, odds: NDArray
) -> None:
    for row in range(len(mentions)):
        mention = mentions[row]
        entry = entries[mention["entry"]]
        is_name = entry["name_share"] * NAME_ODDS[mention["case"]] > 1 - entry["name_share"]
        for number in range(entry["start"], entry["end"]):
            sense = senses[number]
            if not (is_name and sense["spelling"] == LOWER_CASE):
                own = sense["odds"] * PART_ODDS[mention["slot"], sense["part"]]
                own *= SPELLING_ODDS[mention["case"], sense["spelling"]]
                _insert(likely[row], odds[row], number, own)
        for place in range(MOST_SENSES):
            if odds[row, place] == 0 or odds[row, place] < LEAST_ODDS * odds[row, 0]:
                likely[row, place] = NO_SENSE


@helper
def _insert(senses: NDArray, odds: NDArray, sense: int, own: float) -> None:
    """Put a sense after those with odds as high as its own. The last one drops out."""
    place = len(odds) - 1
    if own > odds[place]:
        while place and own > odds[place - 1]:
            senses[place], odds[place] = senses[place - 1], odds[place - 1]
            place -= 1
        senses[place], odds[place] = sense, own
