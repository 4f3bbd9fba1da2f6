"""What each term of a Batch suggests about names: its spelling, its usage and its letter case."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import kernel
from spacy_msa.arrays.keys import Keys, Records, find, key_of
from spacy_msa.concepts.names.model import ENDINGS, UNIT, Model
from spacy_msa.concepts.names.records import USAGE_SCALE, USES, record
from spacy_msa.concepts.names.spelling import folded, hashes, name_keys
from spacy_msa.lang.tables import table
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.lexicon import Column, Lexicon, Places
from spacy_msa.reading.records import CAPITALISED, CORRECTED, FIRST, SHOUTED
from spacy_msa.reading.term import CONTENT, LINK, MENTION, NUMBER, SYMBOL

USAGE_FEATURES = len(USES) + 3
CAPITALS = len(USES)  # The usage feature that is positive if a capital is the rule.
TERM_FEATURES = USAGE_FEATURES + 3 + 12  # After its vector: its usage, its shape and its flags.
RARE_ZIPF = 2.8
PLACE_ENDINGS = 60  # So many places' titles end in a word such as "county" or "river".

SPELLING = record(
    letters="i8",  # Its hash, and the shift that joins that to another.
    shift="i8",
    vector="i4",  # Its row in the model's.
    may_be_name="?",  # Even in lower case.
    ends_places="?",
    is_joint="?",  # It may stand inside an alias, though it is no word.
    is_particle="?",  # It may stand inside an unknown name, in lower case.
)

_JOINTS = np.array([key_of(mark) for mark in "-.&"])
_PARTICLES = np.array([key_of(word) for word in ("of", "de", "del", "la", "van", "al", "bin")])


class Words(NamedTuple):
    """Both go by term. `features` has one more row, which stands for the outside of a post."""

    spellings: Records
    features: NDArray[np.int8]


def words_of(batch: Batch, model: Model) -> Words:
    rows = np.where(batch.kinds == int(LINK), 0, batch.rows)  # Nearly every link is new.
    spellings, facts = (column(batch.lexicon, rows) for column in _columns(model))
    kinds, is_cased = batch.kinds, batch.has(CAPITALISED)
    flags = [
        *(is_cased, batch.has(SHOUTED), batch.has(CORRECTED), batch.has(FIRST), batch.tags != 0),
        *(batch.opens_sentence, batch.has_telling_capital),
        *(kinds == int(kind) for kind in (CONTENT, NUMBER, MENTION, LINK)),
        kinds < int(SYMBOL),
    ]
    parts = model.vectors.take(spellings["vector"], axis=0), facts, np.array(flags, "i1").T * UNIT
    features = np.zeros((len(rows) + 1, model.vectors.shape[1] + TERM_FEATURES), np.int8)
    np.concatenate(parts, axis=1, out=features[:-1])
    return Words(spellings, features)


def usage_of(letters: Keys) -> NDArray[np.int8]:
    """Features of words or phrases: the USES, and how their capitals compare with the rest."""
    features = np.empty((len(letters), USAGE_FEATURES), np.int8)
    _look_up(name_keys(letters), table("wikinames/name_usage"), features)
    return features


@kernel
def _look_up(keys: Keys, usage: Records, features: NDArray) -> None:
    for row in range(len(keys)):
        uses, found = usage[find(usage, keys[row])]["uses"], features[row]
        for at in range(len(uses)):
            found[at] = uses[at]
        found[CAPITALS] = found[0] - found[1]
        found[CAPITALS + 1] = found[4] - found[5]
        found[CAPITALS + 2] = found[3] - found[2]


@lru_cache(2)
def _columns(model: Model) -> tuple[Column, Column]:
    return Column(partial(_spellings, model), SPELLING), _FACTS


def _folded(lexicon: Lexicon, rows: Places) -> list[str]:
    return folded(map(lexicon.spellings.__getitem__, rows.tolist()))


def _spellings(model: Model, lexicon: Lexicon, rows: Places) -> Records:
    words, texts = lexicon.words.take(rows), _folded(lexicon, rows)
    found = np.zeros(len(rows), SPELLING)
    found["letters"], found["shift"] = hashes(texts)
    usage, is_word = usage_of(found["letters"]), words["kind"] < int(SYMBOL)
    endings = name_keys(hashes([text[-3:] for text in texts])[0] * is_word) >> 40
    at = model.words.searchsorted(words["word"]).clip(max=len(model.words) - 1)
    found["vector"] = np.where(model.words[at] == words["word"], ENDINGS + at, endings % ENDINGS)
    is_unusual = (words["zipf"] < RARE_ZIPF) | (usage[:, CAPITALS] > 0)
    found["may_be_name"] = is_unusual & (words["kind"] == int(CONTENT))
    found["ends_places"] = usage[:, USES.index("ends_place")] > USAGE_SCALE * np.log(PLACE_ENDINGS)
    found["is_joint"] = (words["word"][:, None] == _JOINTS).any(axis=1)
    found["is_particle"] = (words["word"][:, None] == _PARTICLES).any(axis=1)
    return found


def _facts(lexicon: Lexicon, rows: Places) -> NDArray[np.int8]:
    words, texts = lexicon.words.take(rows), _folded(lexicon, rows)
    lengths = np.fromiter(map(len, texts), int, len(texts)).clip(max=12)
    is_letters = np.fromiter(map(str.isalpha, texts), bool, len(texts))
    shapes = np.array([words["zipf"] / 4, lengths / 8, is_letters]).T * UNIT
    found = np.hstack([usage_of(hashes(texts)[0]), shapes.round().astype(np.int8)])
    return found * (words["kind"] < int(SYMBOL))[:, None]


_FACTS = Column(_facts, (np.int8, USAGE_FEATURES + 3))
