"""Whether one post repeats another: align the two, then judge what is left over."""

import re
from functools import lru_cache
from typing import NamedTuple

from spacy_msa.dedup import differences
from spacy_msa.dedup.alignment import Side, Word, align, side
from spacy_msa.dedup.reading import Reading, read

REWORDED_CREDIT = 0.75
"""What a pair counts for in the score if its two words are not written alike."""

NEARLY_ONE = 0.99
"""The most that posts can score whose wording differs at all."""

_TRIMMINGS = {
    "R": "retweet mark",
    "u": "link",
    "hi": "tag",
    "a": "mention",
    "e": "emoji",
    "xK": "remark",
    "LB": "label or credit",
}

_RETWEET_MARK = re.compile(r"@\w+:|T @\w+").findall
_LINK = re.compile(r"http\S+").findall
_CREDIT = re.compile(r"via @\w+").findall

_read = lru_cache(maxsize=256)(read)


class Finding(NamedTuple):
    """How a post relates to an earlier one.

    `level` is the strictest level at which it is a duplicate, or None. `reason` says why, or why
    not. `ours` and `theirs` are the words that only the post, or only the earlier one, has.
    """

    level: str | None
    score: float
    reason: str
    ours: tuple[str, ...] = ()
    theirs: tuple[str, ...] = ()


def same_wording(text: str, earlier: str) -> Finding:
    if text == earlier:
        return Finding("copy", 1.0, "copy: the same text")
    marks = (("retweet mark", _RETWEET_MARK), ("link", _LINK), ("credit", _CREDIT))
    kinds = [name for name, find in marks if find(text) != find(earlier)]
    return Finding("copy", 1.0, _copy_reason(kinds))


def judge(text: str, earlier: str) -> Finding:
    a, b = aligned(text, earlier)
    finding = _conclude(a, b)
    if finding.level is None and a.post.cut and (end := _cut_point(a.post, b.post)):
        a, b = side(a.post, a.post.stub), side(b.post, end)
        align(a, b)
        shortened = _conclude(a, b)
        if shortened.level == "copy":
            return shortened._replace(reason="cut-off copy: the same words up to the cut")
        if shortened.level:
            return shortened._replace(reason=f"{shortened.reason}, and cut off")
    return finding


def aligned(text: str, earlier: str) -> tuple[Side, Side]:
    a, b = side(_read(text)), side(_read(earlier))
    align(a, b)
    return a, b


def _cut_point(post: Reading, earlier: Reading) -> int | None:
    """Where in the earlier post the cut-off one breaks off, if its last letters fit there."""
    a, b = side(post, post.stub), side(earlier)
    align(a, b)
    pairs = a.pairs()
    if a.left_over() or not pairs:
        return None
    last, there = pairs[-1]
    ending = _letters(post, last.place + 1, post.end)
    stub = _letters(post, post.stub, post.end)
    if "https".startswith(stub):
        ending = ending.removesuffix(stub)
    rest = _letters(earlier, there.place + 1, len(earlier.terms))
    if not rest.startswith(ending):
        return None
    if stub[-1:].isdigit() and rest[len(ending) : len(ending) + 1].isdigit():
        return None
    return min(there.place + post.stub - last.place, len(earlier.terms))


def _letters(post: Reading, start: int, end: int) -> str:
    return "".join(term.written for term in post.terms[start:end]).replace(" ", "")


def _conclude(a: Side, b: Side) -> Finding:
    ours, theirs = unshared(a), unshared(b)
    score = _score(a, b)
    if a.left_over() or b.left_over() or not a.pairs():
        return Finding(None, score, "different words", ours, theirs)
    if difference := differences.between_equals(a, b):
        return Finding(None, score, f"different {difference}", ours, theirs)
    if changes := _rewordings(a, b):
        return Finding("reworded", score, f"reworded: {', '.join(changes[:4])}", ours, theirs)
    return Finding("copy", score, _copy_reason(_differing_trimmings(a.post, b.post)), ours, theirs)


def _copy_reason(kinds: list[str]) -> str:
    return "copy: the same words" + (f", apart from {', '.join(kinds)}" if kinds else "")


def _differing_trimmings(post: Reading, earlier: Reading) -> list[str]:
    shapes = {shape for shape, _ in _trimmings(post) ^ _trimmings(earlier)}
    return [name for listed, name in _TRIMMINGS.items() if not shapes.isdisjoint(listed)]


def _trimmings(post: Reading) -> set[tuple[str, str]]:
    """Whom a retweet credits is part of its mark."""
    shape = post.shape.replace("RL", "RR")
    return {(kind, term.meaning) for kind, term in zip(shape, post.terms, strict=True)}


def _rewordings(a: Side, b: Side) -> list[str]:
    pairs = a.pairs()
    if _spelling(a, [x for x, _ in pairs]) == _spelling(b, [y for _, y in pairs]):
        return []
    changes = [
        f"{_shown(x)} = {_shown(y)}"
        for x, y in pairs
        if x.term.written != y.term.written and _shown(x) != _shown(y) and x is y.partner
    ]
    if any(x[1].place > y[1].place for x, y in zip(pairs, pairs[1:], strict=False)):
        changes.append("another order")
    return list(dict.fromkeys(changes)) or ["minor words"]


def _spelling(side: Side, paired: list[Word]) -> str:
    """The letters of the statement, and of the trimmings that the other post states."""
    post = side.post
    places = {word.place for word in paired}
    start = min(post.start, *places)
    end = max(side.closing.place, max(places) + 1)
    return "".join(
        post.terms[at].written for at in range(start, end) if at in places or post.shape[at] in "mj"
    ).replace(" ", "")


def _shown(word: Word) -> str:
    return word.term.written or word.term.word


def unshared(side: Side) -> tuple[str, ...]:
    return tuple(
        _shown(word)
        for word in side.words
        if not word.partner or word.partner.term.written != word.term.written
    )


def _score(a: Side, b: Side) -> float:
    """The share of both posts' words that have a partner. Labels and credits do not count."""
    counted = [word for word in a.words + b.words if word.shape != "L"]
    credit = sum(
        1.0 if word.partner.term.written == word.term.written else REWORDED_CREDIT
        for word in counted
        if word.partner
    )
    return round(min(credit / max(len(counted), 1), NEARLY_ONE), 4)
