"""Whether a new order of the same words keeps who did what to whom.

The paired words fall into blocks, which run alike in both posts. The order is harmless if it can
be undone by swapping neighbouring stretches, each time in a way that English allows freely.
"""

from itertools import pairwise
from typing import NamedTuple

from spacy_msa.dedup.sides import Side, Word
from spacy_msa.dedup.word_classes import is_noun
from spacy_msa.reading.decoration import listed
from spacy_msa.reading.term import CONTENT, FUNCTION, NUMBER

MOST_BLOCKS = 8
LONGEST_ITEM = 2

BREAKS = frozenset(".,;|?…(")

Stretch = tuple[list[Word], list[Word]]
"""The same words, as each of the two posts has them."""


class Block(NamedTuple):
    """`rank` is the block's place in the other post."""

    rank: int
    sides: Stretch


def roles(a: Side, b: Side) -> str:
    blocks = blocks_of(a.pairs)
    if len(blocks) > 1:
        is_ranked = not listed("RANKING").isdisjoint(term.word for term in a.terms)
        if a.language.code != "en" or not _keeps_roles(blocks, _Pair(a, b, is_ranked), whole=True):
            return "order"
    passive = any(is_passive(blocks[at : at + 3]) for at in range(len(blocks)))
    agents = sum(("by" in x.minor) != ("by" in y.minor) for x, y in a.pairs if x is y.partner)
    return "roles" if agents > passive else ""


def blocks_of(pairs: list[tuple[Word, Word]]) -> list[Block]:
    ranks = {place: rank for rank, place in enumerate(sorted({b.place for _, b in pairs}))}
    blocks: list[Block] = []
    last = -2
    for a, b in pairs:
        if ranks[b.place] - last not in (0, 1):
            blocks.append(Block(ranks[b.place], ([], [])))
        blocks[-1].sides[0].append(a)
        blocks[-1].sides[1].append(b)
        last = ranks[b.place]
    return blocks


def is_reversed(blocks: list[Block]) -> bool:
    return len(blocks) == 3 and blocks[0].rank > blocks[1].rank > blocks[2].rank


def is_passive(blocks: list[Block]) -> bool:
    """Compare "police arrest man" and "man arrested by police"."""
    return is_reversed(blocks) and (
        ("by" in blocks[2].sides[0][0].minor) != ("by" in blocks[0].sides[1][0].minor)
    )


class _Pair(NamedTuple):
    a: Side
    b: Side
    is_ranked: bool


def _keeps_roles(blocks: list[Block], pair: _Pair, *, whole: bool = False) -> bool:
    if len(blocks) < 2:
        return True
    if len(blocks) > MOST_BLOCKS:
        return False
    if is_passive(blocks):
        return True
    for at in range(1, len(blocks)):
        left, right = blocks[:at], blocks[at:]
        low, high = ([block.rank for block in part] for part in (left, right))
        if max(low) < min(high) or (min(low) > max(high) and _may_swap(left, right, pair, whole)):
            return _keeps_roles(left, pair) and _keeps_roles(right, pair)
    return False


def _may_swap(left: list[Block], right: list[Block], pair: _Pair, whole: bool) -> bool:
    first, second = _stretch(left), _stretch(right)
    # In each post, the word at which the later stretch meets the earlier.
    joints = second[0][0], first[1][0]
    if first[0][-1].term.kind is second[0][0].term.kind is NUMBER:
        return False
    if all(_breaks(joint) for joint in joints):
        return _is_unordered(first, second, pair, whole)
    has_clause = len(first[0]) > 1 or len(second[0]) > 1
    if whole and has_clause and any(_breaks(joint) or joint.marks.strip('"') for joint in joints):
        return not all(word.term.is_name for word in first[0] + second[0])
    if len(left) == len(right) == 1 and _is_compound(joints, (first[0][0], second[1][0])):
        return True
    return any(
        len(blocks) == 1 and _may_cross(phrase, passed, joints, leads_in, pair)
        for blocks, phrase, passed, leads_in in (
            (left, first, second, 0),
            (right, second, first, 1),
        )
    )


def _is_unordered(first: Stretch, second: Stretch, pair: _Pair, whole: bool) -> bool:
    """Two clauses may change places, and so may the things that "and" joins.

    Any other list may be a ranking, a route or the order of events.
    """
    if pair.is_ranked:
        return False
    words, joint = first[0] + second[0], second[0][0]
    if first[0][0].term.kind is joint.term.kind is NUMBER:  # "3 dead, 14 injured".
        return True
    if "and" in joint.minor or (not whole and any("and" in w.minor for w in pair.a.stated)):
        has_names = sum(word.term.is_name for word in words) > LONGEST_ITEM
        is_listing = any(":" in word.marks for word in words)
        return all(map(_is_thing, words)) and not (has_names or is_listing)
    are_two = sum(map(_breaks, words[1:])) == 1 and len(words) > 2
    return are_two and (whole or "." in joint.marks)


def _is_thing(word: Word) -> bool:
    return word.term.is_name or (is_noun(word) and not word.term.word.endswith("ed"))


def _stretch(blocks: list[Block]) -> Stretch:
    theirs = sorted(blocks, key=lambda block: block.rank)
    return (
        [word for block in blocks for word in block.sides[0]],
        [word for block in theirs for word in block.sides[1]],
    )


def _breaks(word: Word) -> bool:
    return "and" in word.minor or not BREAKS.isdisjoint(word.marks)


def _is_linked(word: Word) -> bool:
    return "of" in word.minor or not listed("PLACING").isdisjoint(word.minor)


def _is_compound(joints: tuple[Word, Word], starts: tuple[Word, Word]) -> bool:
    """Compare "mayor of Leeds" and "Leeds mayor"."""
    return _is_linked(starts[0]) == _is_linked(starts[1]) and any(
        _is_linked(linked) and not (bare.minor or bare.marks)
        for linked, bare in (joints, joints[::-1])
    )


def _may_cross(
    phrase: Stretch, passed: Stretch, joints: tuple[Word, Word], leads_in: int, pair: _Pair
) -> bool:
    """A phrase such as "on Friday" moves freely inside its clause, but not past one like it.

    `leads_in` is the post where it comes first. There a comma may follow it, if it opens the post.
    """
    opens_post = phrase[leads_in][0] in (*pair.a.stated[:1], *pair.b.stated[:1])
    if _breaks(joints[1 - leads_in]) or (_breaks(joints[leads_in]) and not opens_post):
        return False
    opener = _opener(phrase)
    return bool(opener) and not any(
        _opens(side[0]) == opener
        or any(_breaks(b) or _opens(b) == opener for _, b in pairwise(side))
        for side in passed
    )


def _opener(phrase: Stretch) -> str:
    """What makes the stretch a phrase that can move, if both posts have it."""
    openers = [_opens(side[0]) for side in phrase if not side[0].aside]
    last = phrase[0][-1].term
    if last.word in listed("PREPOSITION") and last.kind is FUNCTION:
        return ""
    return openers[0] if all(openers) else ""


def _opens(word: Word) -> str:
    term = word.term
    if term.word in listed("DATE", "TIME_OPENER"):
        return "time"
    if term.word in listed("PREPOSITION"):
        return word.meaning
    if term.kind is CONTENT and term.word.endswith("ly") and not term.is_capitalised:
        return "manner"
    return next((minor for minor in word.minor if minor in listed("PLACING")), "")
