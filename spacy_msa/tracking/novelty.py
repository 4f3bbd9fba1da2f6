"""How much a post adds to its story, and with which words.

A post is compared with the earlier post that is closest to it. Its new words must outweigh a bar,
which rises with the words that it repeats, and with how near its meaning is to that post's and to
condolences. A development, such as a new number, clears the bar alone.
"""

from itertools import starmap
from math import exp

from spacy_msa.arrays.keys import Records
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.reading.statement import layout_of
from spacy_msa.tracking.developments import Words, changes, developments_among, is_truncated
from spacy_msa.tracking.features import Features
from spacy_msa.tracking.keywords import DENIAL, IDLE, PLAIN, Keyword
from spacy_msa.tracking.meaning import staleness
from spacy_msa.tracking.memory import Member

NEW = 0.5
"""The novelty from which a post counts as saying something new."""

OTHER_SPEAKER = 0.99
"""That of a personal post that only other people have written. 1 is kept for first posts."""

LEAST_BAR = 0.4
REPEATED_COST = 0.15
SEEN_PAIR_WORTH = 0.5
"""Of a word that has stood beside the same neighbour before. Any other new word is worth 1."""

USUAL_STALENESS = 0.65
STALENESS_COST = 5
"""The bar is multiplied by e for each 1/5 of staleness above the usual, and divided below it."""

COMMON_POSTS = 5
COMMON_SHARE = 0.1
"""A word that so many of a story's posts have, and such a share of them, is never new to it."""

VERSION_WORDS = 2
"""A post that repeats more words than it adds, and at least these, is a version of the closest."""


def novelty(
    post: Features, keywords: Records, closest: Member, earlier: Records, story_size: int
) -> tuple[float, tuple[str, ...]]:
    """A score from 0 to 1, and the words to which it is owed."""
    words = list(starmap(Keyword, keywords.tolist()))
    keys, told = set(earlier["key"].tolist()), set(earlier["meaning"].tolist())
    common = max(COMMON_POSTS, COMMON_SHARE * story_size)
    repeated, new = 0, []
    for word in words:
        if word.role < IDLE:
            if word.key in keys or word.meaning in told:
                repeated += 1
            elif word.weight == 1 or word.total < common * word.weight:
                new.append(word)
    developments = []
    if repeated >= max(VERSION_WORDS, len(new)) or len(words) <= VERSION_WORDS:
        new = new and _without_decoration(new, post, closest)
        developments = changes(post, words, closest, list(starmap(Keyword, earlier.tolist())))
        developments += filter(_is_known_name, (post.shown(w) for w in new if not w.total))
    if suspects := [w for w in new if w.role != PLAIN and not (w.is_echo and w.total)]:
        developments += developments_among(suspects, words, post)
    if not (new or developments):
        return 0.0, ()
    bar = LEAST_BAR + REPEATED_COST * repeated
    if not developments:
        shared = [word.is_unknown for word in words if word.key in keys]
        # What is added to a post that is repeated whole is no paraphrase, however alike they are.
        if repeated < VERSION_WORDS or len(shared) < len(keys):
            stale = staleness(post.meaning, closest.meaning, sum(shared))
            bar *= exp(STALENESS_COST * (stale - USUAL_STALENESS))
    worth = sum([SEEN_PAIR_WORTH if w.is_echo else 1 for w in new]) + bar * bool(developments)
    texts, telling = list(map(post.shown, new)), set(developments)
    shown = [text for w, text in zip(new, texts, strict=True) if not w.total or text in telling]
    return round(worth / (worth + bar), 3), tuple(dict.fromkeys(shown + developments or texts))


def _is_known_name(text: str) -> bool:
    return load_wordnet().is_name(text.lower())


def _without_decoration(new: Words, post: Features, closest: Member) -> Words:
    """Leave out bylines, labels, tags at the edges, and what is left of a word that was cut off."""
    text = post.batch.texts[post.place]
    layout = layout_of(post.batch[post.place])
    statement = layout.statement.lower()
    if layout.cut and is_truncated(stump := statement.rpartition(" ")[2], closest):
        new = [word for word in new if post.shown(word).lower() != stump]
    text = text.lower()

    def is_stated(word: Keyword) -> bool:
        lower = post.shown(word).lower()
        is_place = word.role == PLAIN and f"#{lower}" in text and _is_known_name(lower)
        return lower in statement or lower not in text or word.role == DENIAL or is_place

    return list(filter(is_stated, new))
