"""All that the tracker needs of a post, worked out for a whole Batch at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import kernel
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, key_of, paired
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.layout import body_start
from spacy_msa.reading.records import CAPITALISED, SHOUTED
from spacy_msa.reading.term import LINK, MENTION
from spacy_msa.tracking.keywords import Keyword, keywords_of
from spacy_msa.tracking.meaning import Meaning, meanings_of

OPENING_TERMS = 7
"""A cut-off copy is found by this many of its first terms."""

_COLON = key_of(":")


class Features(NamedTuple):
    """Posts with one `wording` are copies. It is the key of the terms without retweet marks, links
    and mentions, and `opening` that of the first few. `spellings` has the key of every term."""

    batch: Batch
    place: int
    keywords: Records
    wording: int
    opening: int
    spellings: bytes
    meaning: Meaning

    def shown(self, word: Keyword) -> str:
        if word.is_written:
            return self.batch.texts[self.place][word.start : word.end]
        return self.batch.lexicon.spellings[word.row]


def features_of(batch: Batch) -> Iterator[Features]:
    keys, spellings = np.empty((len(batch), 2), np.int64), batch.words["word"].copy()
    _find_wordings(batch.terms, batch.starts, batch.lexicon.words, keys)
    keywords = keywords_of(batch)
    meanings, ends, term_ends = (
        meanings_of(batch, keywords),
        keywords.starts.tolist(),
        batch.starts.tolist(),
    )
    for at, ((wording, opening), meaning) in enumerate(zip(keys.tolist(), meanings, strict=True)):
        if wording == NO_TEXT:
            wording = opening = key_of(batch.texts[at])
        own = keywords.values[ends[at] : ends[at + 1]]
        spelt = spellings[term_ends[at] : term_ends[at + 1]].tobytes()
        yield Features(batch, at, own, wording, opening, spelt, meaning)


@kernel
def _find_wordings(terms: Records, starts: NDArray, words: Records, keys: NDArray) -> None:
    for at in range(len(keys)):
        post, key, count = terms[starts[at] : starts[at + 1]], NO_TEXT, 0
        for term in post[body_start(post, words) :]:
            word = words[term["row"]]["word"]
            if term["kind"] != MENTION and term["kind"] != LINK and word != _COLON:
                key = extended(paired(key, word), term["flags"] & (CAPITALISED | SHOUTED))
                count += 1
                if count <= OPENING_TERMS:
                    keys[at, 1] = key
        keys[at, 0] = key
