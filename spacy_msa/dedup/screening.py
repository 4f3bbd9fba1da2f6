"""The cheap test between the index and the judge: can two sketches belong to duplicates?

It only saves work. Whatever passes is still judged in full.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from spacy_msa.dedup import vocabulary as words
from spacy_msa.dedup.features import Features, token_meanings
from spacy_msa.dedup.index import Kept

MOST_LONE_WORDS = 4
JUDGED_POSTS = 3
"""A post is compared with at most this many others: those with the fewest words apart."""

_MAY_BE_ADDED = (words.LABELS | words.REMARKS | words.GLUE).union(
    *(phrase.split() for phrase in words.SET_PHRASES), ("no", "2", "4")
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_OPENING = re.compile(r"(?:\S+\s+){0,5}?\S*[:|)–—-]\s").match
_CLOSING = re.compile(
    r"(?:\s[-|–—(•~/]|:|\b(?:via|by)\b|http\S+)((?:\s*(?:by|of|the|[A-Z][\w.']*)\b){1,5})"
)
_COUNTER = re.compile(r"\s[(\[#]?(x?\d{1,4})[)\]]?(?=(?:\s+(?:[#@]|http)\S*)*\s*$)")


def plausible(text: str, features: Features, closest: Iterable[Kept]) -> Iterator[Kept]:
    """The closest posts, if each word that only one side has could be explained away."""
    bodies = set()
    for post in islice(closest, JUDGED_POSTS):
        ours, theirs = features, post.features
        # Of posts that differ only in their tags or links, the closest speaks for all.
        if (body := theirs.wording.partition("\n")[0]) in bodies:
            continue
        bodies.add(body)
        if text[:1] == post.text[:1] == "#" and _have_other_tags(ours, theirs):
            continue
        added = set(ours.stated[: -1 if ours.cut else None]).difference(
            theirs.stated, theirs.tagged
        )
        lost = set(() if ours.cut else theirs.stated).difference(ours.stated, ours.tagged)
        if _may_be_lone(added, text, post.text) and _may_be_lone(lost, post.text, text):
            yield post


def _have_other_tags(ours: Features, theirs: Features) -> bool:
    return bool(ours.tagged and theirs.tagged) and set(ours.tagged).isdisjoint(theirs.tagged)


def _may_be_lone(lone: set[str], text: str, other: str) -> bool:
    """Whether each word may be a trimming, or is in the other post inside a tag or a compound."""
    if not lone:
        return True
    letters = other.lower().replace(" ", "").replace("-", "")
    edges = None
    for token in text.split():
        if lone.isdisjoint(meanings := token_meanings(token.lower())):
            continue
        bare = _NOT_LETTERS.sub("", token).lower()
        is_there = bare in letters and not bare.isdecimal()
        if not (is_there or bare in _MAY_BE_ADDED or "#" in token or "@" in token):
            if token[0].islower() and token[0] != "x":
                return False
            edges = _edges(text) if edges is None else edges
            if bare not in edges:
                return False
        lone = lone.difference(meanings)
    return not lone


def _edges(text: str) -> set[str]:
    end = text[-200:]
    found = _CLOSING.findall(end) + _COUNTER.findall(end)
    opening = _OPENING(text[:80])
    if opening and not words.OUTLETS.isdisjoint(_NOT_LETTERS.split(opening[0].lower())):
        found.append(opening[0])
    return {_NOT_LETTERS.sub("", word) for word in " ".join(found).lower().split()}
