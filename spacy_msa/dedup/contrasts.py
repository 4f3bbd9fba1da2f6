"""The differences that make a post another statement, however alike it is to an earlier one."""

from typing import Any

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records
from spacy_msa.dedup import claim_words as parts
from spacy_msa.dedup.claim_words import (
    ASIDE,
    AT_EDGE,
    DATE,
    DENIAL,
    EMPTY,
    GRAMMAR,
    HEDGE,
    IN_TEASER,
    NAME,
    NEGATION,
    NUMBER,
    OPENS_CLAUSE,
    TRUNCATED,
)
from spacy_msa.dedup.links import AT_ISSUE, LIKENESS, PARTNER, SAME, lone_roles

CONTRASTS = (
    *("", "different negation", "different number", "different date", "opposite word"),
    *("different order", "different name", "different certainty", "different tense"),
    *("different word", "different question", "different link", "added words", "omitted word"),
)
"""The reasons. Of several, the first is given."""

_NEGATION, _NUMBER, _DATE, _OPPOSITE, _ORDER, _NAME, _HEDGE, _TENSE = (2 << n for n in range(8))
_EXCHANGED, _QUESTION, _LINK, _ADDED, _OMITTED = (512 << n for n in range(5))

POINTED = _NEGATION | _DATE | _OPPOSITE | _ORDER | _HEDGE | _TENSE | _QUESTION | _NUMBER
"""The contrasts that change what is said of the same things."""

CLOSE_WORDS = 3
"""Where no more of a post's words than this are lone, each of them is likely to be the point."""

TOLD_POSTS = 2
"""A word that so many of the nearest posts have may be added to another of them."""

_TENSES = parts.PAST | parts.PRESENT
_FACTS = (1 << GRAMMAR) - 1
_UNSTATED = AT_EDGE | TRUNCATED


@helper
def contrasts(post: Any, ours: Records, other: Any, theirs: Records, pair: Any, known: Any) -> int:
    """A bit for each of the CONTRASTS that holds. The words at issue are marked in `pair`'s links.

    `known` has the terms' facts, our words' terms, and how many of the nearest posts have each.
    """
    (facts, terms, told), links, back = known, pair["links"], pair["back"]
    (_, added), (lost_roles, lost) = lone_roles(ours, links), lone_roles(theirs, back)
    is_alike = not pair["is_translated"]
    is_close = is_alike and added <= CLOSE_WORDS and lost <= CLOSE_WORDS
    is_minimal = is_alike and added + lost <= CLOSE_WORDS
    found = 0 if post["is_cut"] else _omissions(theirs, back, is_close, is_alike and not added)
    if post["asks"] != other["asks"] and (added <= CLOSE_WORDS or not is_alike):
        found |= _QUESTION * (post["asks"] or ((is_close or not is_alike) and not post["is_cut"]))
    if post["is_slight"] and post["links"] and other["links"] and post["links"] != other["links"]:
        found |= _LINK * other["is_slight"]
    for at in range(len(ours)):
        role, flags, kind = ours[at]["role"], ours[at]["flags"], 0
        if links[at, LIKENESS] == SAME:
            kind = 0 if flags & AT_EDGE else _changed(ours, links, theirs, at, is_alike, is_close)
        elif role == DENIAL or (role == NEGATION and not flags & (IN_TEASER | TRUNCATED)):
            kind = _NEGATION
        elif flags & _UNSTATED or role == EMPTY:
            continue
        elif _has_opposite(facts[terms[at]]["opposites"], theirs, back):
            kind = _OPPOSITE
        elif flags & IN_TEASER:
            is_key = NAME <= role <= DATE or is_minimal
            kind = _EXCHANGED * (is_key and _shared_sides(ours, links, theirs, back, at) == 2)
        elif role == NUMBER:
            kind = _NUMBER * (told[at] < TOLD_POSTS or lost_roles & 1 << NUMBER != 0)
        elif role == DATE and (is_close or lost_roles & 1 << DATE):
            kind = _DATE
        elif role == HEDGE and is_close:
            kind = _HEDGE
        elif (
            is_minimal or (is_alike and role < GRAMMAR and added <= CLOSE_WORDS + 2 * role)
        ) and _shared_sides(ours, links, theirs, back, at) > (not is_minimal):
            kind = _NAME if role == NAME else _EXCHANGED
        elif told[at] >= TOLD_POSTS:
            continue
        elif role == NAME and (is_close or lost_roles & 1 << NAME):
            kind = _NAME
        elif is_alike and not lost_roles & _FACTS:
            kind = _ADDED * (role < GRAMMAR or (added <= 1 and _is_inside(ours, links, at)))
        found |= kind
        links[at, AT_ISSUE] = kind > 0
    return found


@helper
def _omissions(theirs: Records, back: NDArray, is_close: bool, adds_nothing: bool) -> int:
    """A post may leave much out, but not a denial, a doubt or a lone word such as "near"."""
    found, lost = 0, lone_roles(theirs, back)[1]
    for at in range(len(theirs)):
        role = theirs[at]["role"]
        if back[at, LIKENESS] == SAME or (role != DENIAL and theirs[at]["flags"] & ASIDE):
            continue
        counts = is_close or (adds_nothing and _is_inside(theirs, back, at))
        found |= _NEGATION * (role == DENIAL or (role == NEGATION and counts))
        found |= _HEDGE * (role == HEDGE and counts)
        found |= _OMITTED * (role == GRAMMAR and adds_nothing and lost == 1)
    return found


@helper
def _changed(
    ours: Records, links: NDArray, theirs: Records, at: int, is_alike: bool, is_close: bool
) -> int:
    """What differs about a word that both posts have: its denial, tense, count or side."""
    word, place = ours[at], links[at, PARTNER]
    flags = word["flags"] ^ theirs[place]["flags"]
    if is_alike and flags & parts.DENIED and not (word["flags"] | theirs[place]["flags"]) & ASIDE:
        return _NEGATION
    if is_close and flags & _TENSES == _TENSES:
        return _TENSE
    if at + 1 == len(ours) or links[at + 1, LIKENESS] < SAME:
        return 0
    then = links[at + 1, PARTNER]
    if ours[at + 1]["flags"] & OPENS_CLAUSE or then == place + 1:
        return 0
    if then and word["role"] == NUMBER and theirs[then - 1]["role"] == NUMBER:
        return _NUMBER * (word["stem"] != theirs[then - 1]["stem"])
    may_act = word["role"] < GRAMMAR or is_close
    return _ORDER * (may_act and then < place and _is_reversed(ours, links, theirs, at + 1))


@helper
def _is_reversed(ours: Records, links: NDArray, theirs: Records, first: int) -> bool:
    """Whether the words before and after a run have changed sides, but not as in a passive."""
    last = first + 1
    while last < len(ours) and links[last, PARTNER] == links[last - 1, PARTNER] + 1:
        last += 1
    if last == len(ours) or links[last, LIKENESS] < SAME or ours[last]["flags"] & OPENS_CLAUSE:
        return False
    start, end = links[first, PARTNER], links[last - 1, PARTNER] + 1
    if not start - CLOSE_WORDS <= links[last, PARTNER] < start or end == len(theirs):
        return False
    if (theirs[start]["flags"] | theirs[end]["flags"]) & OPENS_CLAUSE:
        return False
    return not (ours[last]["flags"] ^ theirs[end]["flags"]) & parts.AGENT


@helper
def _has_opposite(opposites: NDArray, theirs: Records, back: NDArray) -> bool:
    for place in range(len(theirs) if opposites[0] else 0):
        for opposite in opposites:
            if opposite == theirs[place]["meaning"] and back[place, LIKENESS] < SAME:
                return True
    return False


@helper
def _shared_sides(ours: Records, links: NDArray, theirs: Records, back: NDArray, at: int) -> int:
    """On how many sides a lone word of the other post has the same neighbour as ours.

    The edge of a clause counts as the second.
    """
    before = links[at - 1, PARTNER] if at and links[at - 1, LIKENESS] == SAME else -9
    after = links[at + 1, PARTNER] if at + 1 < len(ours) and links[at + 1, LIKENESS] == SAME else -9
    most = 0
    for place in (before + 1, after - 1):
        if 0 <= place < len(theirs) and back[place, LIKENESS] < SAME:
            word = theirs[place]
            if word["role"] != EMPTY and not word["flags"] & _UNSTATED:
                left = place == before + 1 or word["flags"] & ours[at]["flags"] & OPENS_CLAUSE != 0
                right = place == after - 1 or (_ends(ours, at) and _ends(theirs, place))
                most = max(most, int(left) + int(right))
    return most


@helper
def _ends(words: Records, at: int) -> bool:
    return at + 1 == len(words) or words[at + 1]["flags"] & (OPENS_CLAUSE | AT_EDGE) != 0


@helper
def _is_inside(words: Records, links: NDArray, at: int) -> bool:
    """Whether a word is in one clause with a neighbour that has a partner."""
    if at and links[at - 1, LIKENESS] == SAME and not words[at]["flags"] & OPENS_CLAUSE:
        return True
    return not _ends(words, at) and links[at + 1, LIKENESS] == SAME
