"""Putting into words why a post is a duplicate."""

import re
from itertools import pairwise

from spacy_msa.dedup.alignment import Side, Word
from spacy_msa.dedup.reading import Reading

MOST_CHANGES = 4

_TRIMMINGS = {
    "R": "retweet mark",
    "u": "link",
    "hi": "tag",
    "a": "mention",
    "e": "emoji",
    "xK": "remark",
    "LB": "label or credit",
}
_PLAIN_TRIMMINGS = {
    "retweet mark": re.compile(r"@\w+:|T @\w+").findall,
    "link": re.compile(r"http\S+").findall,
    "label or credit": re.compile(r"via @\w+").findall,
}


def same_wording(text: str, earlier: str) -> str:
    """For the copies that need no reading."""
    if text == earlier:
        return "copy: the same text"
    return _copy([name for name, find in _PLAIN_TRIMMINGS.items() if find(text) != find(earlier)])


def copy(post: Reading, earlier: Reading) -> str:
    shapes = {shape for shape, _ in _shaped_meanings(post) ^ _shaped_meanings(earlier)}
    return _copy([name for listed, name in _TRIMMINGS.items() if not shapes.isdisjoint(listed)])


def _copy(trimmings: list[str]) -> str:
    return "copy: the same words" + (f", apart from {', '.join(trimmings)}" if trimmings else "")


def _shaped_meanings(post: Reading) -> set[tuple[str, str]]:
    """Whom a retweet credits is part of its mark."""
    meanings = [term.meaning for term in post.terms]
    return set(zip(post.shape.replace("RL", "RR"), meanings, strict=True))


def rewording(a: Side, b: Side) -> str:
    """How two posts that say the same differ in their words, or "" if they do not."""
    if _spelling(a) == _spelling(b):
        return ""
    changes = [
        f"{_shown(x)} = {_shown(y)}"
        for x, y in a.pairs
        if x.term.written != y.term.written and _shown(x) != _shown(y) and x is y.partner
    ]
    if any(x.place > y.place for (_, x), (_, y) in pairwise(a.pairs)):
        changes.append("another order")
    return f"reworded: {', '.join(list(dict.fromkeys(changes))[:MOST_CHANGES]) or 'minor words'}"


def _spelling(side: Side) -> str:
    """The letters of the statement, and of the trimmings that the other post states."""
    post = side.post
    places = {word.place for word, _ in side.pairs}
    span = range(min(post.start, *places), max(side.closing.place, max(places) + 1))
    written = [post.terms[at].written for at in span if at in places or post.shape[at] in "mj"]
    return "".join(written).replace(" ", "")


def unshared(side: Side) -> str:
    """The words that the other post lacks or writes otherwise, but not whom it credits."""
    return " ".join(
        _shown(word)
        for word in side.words
        if (not word.partner or word.partner.term.written != word.term.written)
        and (word.shape, word.term.shape) != ("L", "a")
    )


def _shown(word: Word) -> str:
    return word.term.written or word.term.word
