"""How the bundled English table serves posts that are in, or are declared in, other languages."""

import numpy as np

from spacy_msa.arrays.keys import Keys
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.equivalents import english_zipf, load_equivalents
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.lexicon import Column
from spacy_msa.reading.term import NEGATION
from spacy_msa.vectors.packing import ROW_BITS

ENGLISH_MEAN_ZIPF = 4.0  # An English post's words average about 5, and other posts' under 3.

_ENGLISH_ZIPFS = Column(
    lambda lexicon, rows: [english_zipf(lexicon.spellings[row]) for row in rows.tolist()], float
)


def listed_rows(spellings: Keys, code: str) -> tuple[Ragged, Mask]:
    """The weighted rows of those words that a language lists as they are, and which those are."""
    equivalents = load_equivalents(code)
    places = equivalents.words.places(spellings)
    records = equivalents.records.take(places[places >= 0])
    rows, is_used = records["levels"].astype(np.int32) << ROW_BITS, records["levels"] > 0
    return Ragged.split((rows | records["rows"])[is_used], is_used.sum(axis=1)), places >= 0


def weighted_rows(record: np.void) -> list[int]:
    pairs = zip(record["rows"].tolist(), record["levels"].tolist(), strict=True)
    return [level << ROW_BITS | row for row, level in pairs if level]


def are_english(batch: Batch) -> Mask:
    """Whether each post's words are English. Platforms often take a short post for another."""
    words = batch.select(batch.kinds <= int(NEGATION))
    leads = words.column(_ENGLISH_ZIPFS) - ENGLISH_MEAN_ZIPF
    return np.bincount(words.owners, leads, len(batch)) > 0
