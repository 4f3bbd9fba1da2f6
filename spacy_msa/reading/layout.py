"""Where a post's own words begin."""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, key_of
from spacy_msa.reading.term import MARK, MENTION, RETWEET

_COLON = key_of(":")
_QUOTES = key_of('"'), key_of("“")


def body_starts(terms: Records, starts: NDArray, words: Records) -> NDArray[np.int32]:
    bodies = np.empty(len(starts) - 1, np.int32)
    _find_bodies(terms, starts, words, bodies)
    return bodies


@kernel
def _find_bodies(terms: Records, starts: NDArray, words: Records, bodies: NDArray) -> None:
    for post in range(len(bodies)):
        bodies[post] = starts[post] + body_start(terms[starts[post] : starts[post + 1]], words)


@helper
def body_start(post: Records, words: Records) -> int:
    """The place after any run of "RT @ann:", "Repost from @ann" and the quoting '"@ann:'."""
    done = 0
    while True:
        is_quoted = _mark(post, done, words) in _QUOTES
        at = marks = done + is_quoted
        while at < len(post) and post[at]["kind"] == RETWEET:
            at += 1
        is_marked = at > marks
        at += is_marked and _mark(post, at, words) == _COLON
        has_colon = _mark(post, at + 1, words) == _COLON
        is_named = at < len(post) and post[at]["kind"] == MENTION
        if not (is_named and (is_marked or (is_quoted and has_colon))):
            return done
        done = at + 1 + has_colon


@helper
def _mark(post: Records, at: int, words: Records) -> int:
    return words[post[at]["row"]]["word"] if at < len(post) and post[at]["kind"] == MARK else 0
