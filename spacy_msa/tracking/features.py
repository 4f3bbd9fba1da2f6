"""All that the tracker needs of a post, worked out for a whole Batch at once."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import kernel
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, key_of, paired
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.layout import body_start
from spacy_msa.reading.records import CAPITALISED, SHOUTED
from spacy_msa.reading.term import LINK, MENTION
from spacy_msa.tracking.keywords import keywords_of
from spacy_msa.tracking.meaning import add_meanings
from spacy_msa.tracking.records import POST

OPENING_TERMS = 7
"""A cut-off copy is found by this many of its first terms."""

_COLON = key_of(":")


class Features(NamedTuple):
    """A post's place in its Batch, its POST and KEYWORD records, and two of the first's keys."""

    batch: Batch
    place: int
    record: Records
    keywords: Records
    wording: int
    opening: int


def features_of(batch: Batch) -> list[Features]:
    posts = np.zeros(len(batch), POST)
    _find_wordings(batch.terms, batch.starts, batch.lexicon.words, posts)
    starts, words = keywords = keywords_of(batch, posts)
    add_meanings(batch, keywords, posts)
    for at in (posts["wording"] == NO_TEXT).nonzero()[0]:  # Links and mentions are all it says.
        posts[at]["wording"] = posts[at]["opening"] = key_of(batch.texts[at])
    each = zip(
        pairwise(starts.tolist()), posts["wording"].tolist(), posts["opening"].tolist(), strict=True
    )
    return [
        Features(batch, at, posts[at : at + 1], words[start:end], wording, opening)
        for at, ((start, end), wording, opening) in enumerate(each)
    ]


@kernel
def _find_wordings(terms: Records, starts: NDArray, words: Records, posts: Records) -> None:
    for at in range(len(posts)):
        post, key, count = terms[starts[at] : starts[at + 1]], NO_TEXT, 0
        for term in post[body_start(post, words) :]:
            word = words[term["row"]]["word"]
            if term["kind"] != MENTION and term["kind"] != LINK and word != _COLON:
                key = extended(paired(key, word), term["flags"] & (CAPITALISED | SHOUTED))
                count += 1
                if count <= OPENING_TERMS:
                    posts[at]["opening"] = key
        posts[at]["wording"] = key
