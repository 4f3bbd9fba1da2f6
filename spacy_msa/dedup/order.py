"""Whether a new order of the same words keeps who did what to whom.

The paired words fall into blocks, which run alike in both posts. The order is harmless if it can
be undone by swapping neighbouring stretches, each time in a way that English allows freely.
"""

from itertools import pairwise
from typing import NamedTuple

from spacy_msa.dedup import vocabulary as words
from spacy_msa.dedup.alignment import Word

MOST_BLOCKS = 8

_BREAKS = frozenset(".,|?~()")
_LINKING = words.PLACING | {"of"}


class Block(NamedTuple):
    """`rank` is the block's place in the other post. Its words are in `sides`, one list a post."""

    rank: int
    sides: tuple[list[Word], list[Word]]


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


def keeps_roles(blocks: list[Block], *, whole: bool = True) -> bool:
    if len(blocks) < 2:
        return True
    if len(blocks) > MOST_BLOCKS:
        return False
    if is_passive(blocks):
        return True
    for at in range(1, len(blocks)):
        left, right = blocks[:at], blocks[at:]
        low, high = ([block.rank for block in part] for part in (left, right))
        if max(low) < min(high):
            return keeps_roles(left, whole=False) and keeps_roles(right, whole=False)
        if min(low) > max(high) and _may_swap(left, right, whole):
            return keeps_roles(left, whole=False) and keeps_roles(right, whole=False)
    return False


def is_reversed(blocks: list[Block]) -> bool:
    return len(blocks) == 3 and blocks[0].rank > blocks[1].rank > blocks[2].rank


def is_passive(blocks: list[Block]) -> bool:
    """ "Police arrest man" and "man arrested by police"."""
    return is_reversed(blocks) and (
        ("by" in blocks[2].sides[0][0].minor) != ("by" in blocks[0].sides[1][0].minor)
    )


def _may_swap(left: list[Block], right: list[Block], whole: bool) -> bool:
    first, second = _stretch(left), _stretch(right)
    # In each post, the word at which the later stretch meets the earlier.
    joints = second[0][0], first[1][0]
    if first[0][-1].shape == second[0][0].shape == "0":
        return False
    if all(_breaks(joint) for joint in joints):
        return True
    has_clause = len(first[0]) > 1 or len(second[0]) > 1
    if whole and has_clause and any(_breaks(joint) or joint.marks.strip('"') for joint in joints):
        return True
    if len(left) == len(right) == 1 and _is_compound(joints, (first[0][0], second[1][0])):
        return True
    return any(
        len(blocks) == 1 and _may_cross(phrase, passed, joints, leads_in)
        for blocks, phrase, passed, leads_in in (
            (left, first, second, 0),
            (right, second, first, 1),
        )
    )


Stretch = tuple[list[Word], list[Word]]


def _stretch(blocks: list[Block]) -> Stretch:
    theirs = sorted(blocks, key=lambda block: block.rank)
    return (
        [word for block in blocks for word in block.sides[0]],
        [word for block in theirs for word in block.sides[1]],
    )


def _breaks(word: Word) -> bool:
    return "and" in word.minor or not _BREAKS.isdisjoint(word.marks)


def _is_compound(joints: tuple[Word, Word], starts: tuple[Word, Word]) -> bool:
    """ "Mayor of Leeds" and "Leeds mayor"."""
    return (
        any(
            _LINKING.intersection(linked.minor) and not (bare.minor or bare.marks)
            for linked, bare in (joints, joints[::-1])
        )
        and len({bool(_LINKING.intersection(word.minor)) for word in starts}) == 1
    )


def _may_cross(phrase: Stretch, passed: Stretch, joints: tuple[Word, Word], leads_in: int) -> bool:
    """A phrase such as "on Friday" moves freely inside its clause, but not past one like it.

    `leads_in` is the post where it comes first. There a comma may follow it, if it opens the post.
    """
    if _breaks(joints[1 - leads_in]) or (
        _breaks(joints[leads_in]) and not phrase[leads_in][0].is_first
    ):
        return False
    opener = _opener(phrase)
    return bool(opener) and not any(
        _opens(side[0]) == opener
        or any(_breaks(b) or _opens(b) == opener for _, b in pairwise(side))
        for side in passed
    )


def _opener(phrase: Stretch) -> str:
    """What makes the stretch a phrase that can move, if both posts have it."""
    openers = [_opens(side[0]) for side in phrase if side[0].stated]
    if phrase[0][-1].term.word in words.PREPOSITIONS and phrase[0][-1].shape == "f":
        return ""
    return openers[0] if all(openers) else ""


def _opens(word: Word) -> str:
    said = word.term.word
    if said in words.TIME_OPENERS:
        return "time"
    if said in words.PREPOSITIONS:
        return word.term.meaning
    if word.shape == "w" and said.endswith("ly"):
        return "manner"
    return next((minor for minor in word.minor if minor in words.PLACING), "")
