"""The spans of a post that may be a name: known aliases, and runs of words that look like one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, find
from spacy_msa.concepts.names.records import record
from spacy_msa.concepts.names.spelling import MOST_WORDS, joined, name_key
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.records import CAPITALISED, FIRST, SHOUTED
from spacy_msa.reading.term import CONTENT, MENTION, NUMBER, SYMBOL

LONGEST_UNKNOWN = 4  # Words.
ANY_WORDS = 0

SPAN = record(
    letters="i8",
    post="i4",
    first="i4",  # Its first and last terms, in the Batch.
    last="i4",
    start="i4",  # Its alias's links, of which those with so many `words` count.
    count="i4",
    words="u1",  # ANY_WORDS in a tag or a handle, which have no spaces.
    length="u1",
    capitals="u1",
)


def candidates_in(
    batch: Batch, spellings: Records, is_free: Mask, aliases: Records, links: Records
) -> Records:
    """In order. A span holds only terms that are free."""
    spans = np.empty(len(batch.terms) * MOST_WORDS, SPAN)
    return spans[: _find(batch.terms, batch.starts, spellings, is_free, aliases, links, spans)]


@kernel(boundscheck=True)
def _find(
    terms: Records,
    starts: NDArray,
    spellings: Records,
    is_free: NDArray,
    aliases: Records,
    links: Records,
    spans: Records,
) -> int:
    count = 0
    for post in range(len(starts) - 1):
        for first in range(starts[post], starts[post + 1]):
            is_handle = terms[first]["kind"] == MENTION
            if not is_handle and not terms[first]["kind"] < SYMBOL:
                continue
            end = first + 1 if is_handle else min(first + 2 * MOST_WORDS, starts[post + 1])
            letters = length = capitals = content = 0
            is_run = _is_namelike(terms[first], spellings[first])
            for last in range(first, end):
                term, spelling = terms[last], spellings[last]
                if not is_free[last] or length == MOST_WORDS:
                    break
                if not is_handle and not term["kind"] < SYMBOL:
                    if not spelling["is_joint"]:
                        break
                    is_run = is_run and term["start"] == terms[last - 1]["end"]
                    is_run = is_run and last + 1 < end and terms[last + 1]["start"] == term["end"]
                    continue
                letters = joined(letters, spelling["letters"], spelling["shift"])
                length += 1
                capitals += 1 if term["flags"] & CAPITALISED else 0
                content += 1 if term["kind"] == CONTENT else 0
                is_namelike = _is_namelike(term, spelling)
                is_tag = term["tag"] != 0 and term["start"] == terms[first]["start"]
                words = ANY_WORDS if is_tag or is_handle else length
                alias = aliases[find(aliases, name_key(letters))]
                is_known = _has_link(alias, words, links) and (
                    is_handle or is_tag or is_namelike or (length > 1 and content + capitals > 0)
                )
                may_end = is_namelike or term["kind"] == NUMBER or spelling["ends_places"]
                is_run = is_run and (is_tag or not (term["tag"] and not term["flags"] & FIRST))
                if is_known or (is_run and may_end and length <= LONGEST_UNKNOWN):
                    span = spans[count]
                    span["letters"], span["post"] = letters, post
                    span["first"], span["last"] = first, last
                    span["start"], span["count"] = alias["start"], alias["count"] if is_known else 0
                    span["words"], span["length"], span["capitals"] = words, length, capitals
                    count += 1
                is_run = is_run and (is_namelike or spelling["is_particle"])
    return count


@helper
def _is_namelike(term: Any, spelling: Any) -> bool:
    if term["kind"] == CONTENT:
        return bool(term["flags"] & CAPITALISED or spelling["may_be_name"])
    return bool(term["kind"] < SYMBOL and term["flags"] & SHOUTED)


@helper
def _has_link(alias: Any, words: int, links: Records) -> bool:
    for at in range(alias["start"], alias["start"] + alias["count"]):
        if fits(links[at], words):
            return True
    return False


@helper
def fits(link: Any, words: int) -> bool:
    """Keys ignore spaces, but "a men" is not "Amen". One word may be several: "newyork"."""
    return bool(words <= 1 or link["words"] == words)
