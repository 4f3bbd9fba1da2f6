"""A generous guess, for kernels, at how far a post's decoration reaches.

`post` has the terms after any retweet marks, and `about` their facts. reading/statement.py has the
exact rules, and these must allow whatever those take for decoration.
"""

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records
from spacy_msa.dedup import word_facts as facts
from spacy_msa.dedup.word_facts import FLAGS
from spacy_msa.reading.records import CAPITALISED, FIRST, SHOUTED
from spacy_msa.reading.segments import LONGEST_NAME
from spacy_msa.reading.term import FILLER, MENTION, NUMBER

FEW_WORDS = 3


@helper
def edge(post: Records, about: NDArray, step: int, has_lines: bool) -> int:
    """From the start, or by steps of -1 from the end, the first term that is surely stated.

    Labels and names are decoration only up to a border, which may be a line break.
    """
    reach = 0 if step > 0 else len(post) - 1
    names, is_signed = 0, False
    for at in range(reach, len(post) if step > 0 else -1, step):
        term, flags = post[at], about[at, FLAGS]
        is_glued = step < 0 and at > 0 and post[at - 1]["end"] == term["start"]  # "Echo.ca"
        if term["tag"] or term["kind"] >= FILLER or flags & facts.CREDITING:
            is_signed |= step < 0 and (flags & facts.BYLINE_BORDER != 0 or is_glued)
            if names and not is_signed:
                break
            reach, names, is_signed = at + step, 0, False
        elif flags & (facts.SILENT | facts.LISTED | facts.DECORATING):
            is_signed |= flags & (facts.OUTLET | facts.BYLINE_BORDER) != 0
            if has_lines or (step > 0 and at == reach and term["flags"] & SHOUTED):
                reach = at + step
        elif step < 0 and flags & facts.COUNTING and at == reach and _may_count(post, about, at):
            reach = at + step
        elif term["flags"] & CAPITALISED and names < LONGEST_NAME:
            names += 1
        elif not is_glued:
            break
    return reach


@helper
def _may_count(post: Records, about: NDArray, at: int) -> bool:
    """Whether a number at the end may be a counter."""
    if post[at]["kind"] != NUMBER or post[at - 1]["tag"] or post[at - 1]["kind"] >= FILLER:
        return True
    while at and not about[at - 1, FLAGS] & facts.PLEA:
        at -= 1
    return at > 0


@helper
def core(post: Records, about: NDArray) -> tuple[int, int, bool]:
    """The stretch without the tags and mentions at the edges, or all if nothing else is left.

    It ends in one, and says so, if the sentence needs it: "pray for #Leeds".
    """
    first, last, size = len(post), 0, 0
    for at in range(len(post)):
        is_name = post[at]["tag"] != 0 or post[at]["kind"] == MENTION
        if not (is_name or about[at, FLAGS] & (facts.SILENT | facts.LISTED)):
            first, last, size = min(first, at), at + 1, size + 1
    if not size:
        return 0, len(post), False
    if size <= FEW_WORDS and post[0]["kind"] == MENTION:
        first = 0  # Whom it answers is most of what it says.
    at = last
    while at < len(post) and post[at]["kind"] < FILLER and not post[at]["tag"]:
        at += 1
    is_name = at < len(post) and (post[at]["tag"] != 0 or post[at]["kind"] == MENTION)
    if not (is_name and about[at - 1, FLAGS] & facts.INTRODUCER):
        return first, last, False
    at += 1
    while at < len(post) and not post[at]["flags"] & FIRST:
        at += 1
    return first, at, True
