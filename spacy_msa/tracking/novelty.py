"""How much a post adds to its story, and with which words.

A post is compared with the earlier post that is closest to it. Its new words must outweigh a bar,
which rises with the words that it repeats, and with how near its meaning is to that post's and to
condolences. A development, such as a new number, clears the bar alone.
"""

from collections.abc import Sequence
from math import exp

from spacy_msa.dedup.layout import layout_of
from spacy_msa.tracking.developments import changes, developments_among, is_known_name, is_stump
from spacy_msa.tracking.meaning import staleness
from spacy_msa.tracking.stories import Member
from spacy_msa.tracking.words import DENIAL, IDLE, PLAIN, SYMPATHY, Word

NEW = 0.5
"""The novelty from which a post counts as saying something new."""

OTHER_SPEAKER = 0.99
"""That of a personal post that only other people have written. 1 is kept for first posts."""

LEAST_BAR = 0.4
REPEATED_COST = 0.15
ECHOED_WORTH = 0.5
"""Of a word that has stood beside the same neighbour before. Any other new word is worth 1."""

USUAL_STALENESS = 0.65
STALENESS_COST = 5
"""The bar is multiplied by e for each 1/5 of staleness above the usual, and divided below it."""

STAPLE_POSTS = 5
STAPLE_SHARE = 0.1
"""A word that so many of a story's posts have, and such a share of them, is never new to it."""

VERSION_WORDS = 2
"""A post that repeats more words than it adds, and at least these, is a version of the closest."""

Echoes = Sequence[Member | None]
"""For each pair of a post's keys, the latest post that had the pair."""


def closest_to(post: Member, near: Sequence[Member], echoes: Echoes) -> Member:
    """Of the posts with a pair of its keys, or else with one key, that which shares the most."""
    others = [*dict.fromkeys(filter(None, echoes))] or [n for n in near if n.story is post.story]
    keys = post.weights.keys()
    return max(others, key=lambda other: len(keys & other.weights.keys()))


def novelty(post: Member, closest: Member, echoes: Echoes) -> tuple[float, tuple[str, ...]]:
    """A score from 0 to 1, and the words to which it is owed."""
    sums, told = post.story.sums, {word.meaning for word in closest.words}
    staple = max(STAPLE_POSTS, STAPLE_SHARE * len(post.story.posts))
    repeated = 0
    new: dict[Word, bool] = {}  # Whether each has stood beside the same neighbour before.
    words = {word.key: word for word in post.words}.values()
    for word, before, after in zip(words, [None, *echoes], [*echoes, None], strict=False):
        if word.role is not IDLE and word.role is not SYMPATHY:
            if word.key in closest.weights or word.meaning in told:
                repeated += 1
            elif word.weight == 1 or sums.get(word.key, 0) < staple * word.weight:
                new[word] = bool(before or after)
    developments = []
    if repeated >= max(VERSION_WORDS, len(new)) or len(words) <= VERSION_WORDS:
        new = _without_decoration(new, post, closest)
        developments = changes(post, closest)
        developments += [w.text for w in new if w.key not in sums and is_known_name(w.text.lower())]
    if suspects := [w for w in new if w.role is not PLAIN and not (new[w] and w.key in sums)]:
        developments += developments_among(suspects, post)
    bar = LEAST_BAR + REPEATED_COST * repeated
    # What is added to a post that is repeated whole is no paraphrase, however alike the two are.
    is_addition = repeated >= VERSION_WORDS and closest.weights.keys() <= post.weights.keys()
    if new and not developments and not is_addition:
        bar *= exp(STALENESS_COST * (staleness(post.words, closest.words) - USUAL_STALENESS))
    worth = len(new) - (1 - ECHOED_WORTH) * sum(new.values()) + bar * bool(developments)
    telling = set(developments)
    shown = [word.text for word in new if word.key not in sums or word.text in telling]
    shown = [*shown, *developments] or [word.text for word in new]
    return round(worth / (worth + bar), 3), tuple(dict.fromkeys(shown))


def _without_decoration(new: dict[Word, bool], post: Member, closest: Member) -> dict[Word, bool]:
    """Leave out bylines, labels, tags at the edges, and the stump of a word that was cut off."""
    if not new:
        return new
    layout = layout_of(post.text)
    statement = layout.statement.lower()
    if layout.cut and is_stump(stump := statement.rpartition(" ")[2], closest):
        new = {word: is_echo for word, is_echo in new.items() if word.text.lower() != stump}
    text = post.wording.lower()

    def is_stated(word: Word) -> bool:
        lower = word.text.lower()
        is_place = word.role is PLAIN and f"#{lower}" in text and is_known_name(lower)
        return lower in statement or lower not in text or word.role is DENIAL or is_place

    return {word: is_echo for word, is_echo in new.items() if is_stated(word)}
