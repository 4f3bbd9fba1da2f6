"""How much a word says about a story."""

import numpy as np

from spacy_msa.arrays.keys import key_of
from spacy_msa.reading.lexicon import Column
from spacy_msa.reading.term import NEGATION, NUMBER, Term
from spacy_msa.reading.topics import ANY_NUMBER_ZIPF, tag_key, topic_stem, topic_zipf
from spacy_msa.reading.weights import rarity
from spacy_msa.tracking.records import WORD

RARE_ZIPF = 3.2
RARITY_POWER = 1.2
NAME_WEIGHT = 1.8
UNIT = 16
"""The weight of a middling word. Whole numbers add up alike in any order, so resuming is exact."""

_NOT = key_of("not")
_WEIGHTS = (UNIT * rarity(np.arange(800) / 100, RARE_ZIPF, RARITY_POWER)).tolist()


def _facts(term: Term) -> tuple[int, int, int, int]:
    """A WORD record. Negations and single digits weigh 1, as they tell no stories apart."""
    if not term.language:
        key = key_of(tag) if (tag := tag_key(term.word)) else 0
        return key, key_of(term.word[1:]), round(_WEIGHTS[0]), 0
    if term.kind is NEGATION:
        return _NOT, 0, 1, 1
    if term.kind is NUMBER:
        weight = _WEIGHTS[round(100 * ANY_NUMBER_ZIPF)] if len(term.stem) > 1 else 1
        return key_of(term.stem), 0, round(weight), round(weight)
    stem, weight = topic_stem(term), _WEIGHTS[round(100 * topic_zipf(term))]
    return key_of(stem) if stem else 0, 0, round(weight), round(NAME_WEIGHT * weight)


WORDS = Column.of_terms(_facts, WORD)
