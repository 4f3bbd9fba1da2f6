"""Whether one post repeats another: align the two, then judge what is left over."""

from typing import NamedTuple

from spacy_msa.dedup import differences, reasons
from spacy_msa.dedup.alignment import Side, align
from spacy_msa.dedup.reading import STATED, Reading

REWORDED_CREDIT = 0.75
"""What a pair counts for in the score if its two words are not written alike."""

NEARLY_ONE = 0.99
"""The most that posts can score whose wording differs at all."""


class Finding(NamedTuple):
    """`level` is the strictest level at which a post is a duplicate, or None."""

    level: str | None
    score: float
    reason: str


def repeats(post: Reading, other: Reading) -> Finding | None:
    """The finding, if the post is a copy or a rewording of the other. Quick refusals come first."""
    if _says_more(post, post.stub, other) or differences.other_link(post, other):
        return None
    is_uneven = _says_more(post, post.end, other) or _says_more(other, other.end, post)
    if not is_uneven and (finding := conclude(*align(post, other))).level:
        return finding
    if post.cut and (end := _cut_point(post, other)):
        finding = conclude(*align(post, other, post.stub, end))
        if finding.level == "copy":
            return finding._replace(reason="cut-off copy: the same words up to the cut")
        if finding.level:
            return finding._replace(reason=f"{finding.reason}, and cut off")
    return None


def conclude(a: Side, b: Side) -> Finding:
    if a.left_over or b.left_over or not a.pairs:
        return Finding(None, _score(a, b), "different words")
    if difference := differences.between_equals(a, b):
        return Finding(None, _score(a, b), f"different {difference}")
    if rewording := reasons.rewording(a, b):
        return Finding("reworded", _score(a, b), rewording)
    return Finding("copy", _score(a, b), reasons.copy(a.post, b.post))


def _says_more(post: Reading, end: int, other: Reading) -> bool:
    """A quick way to see that a word before `end` can have no partner, even in a compound."""
    known = {term.meaning for term in other.terms}
    lone = [term for term in post.select(STATED, post.start, end) if term.meaning not in known]
    if not lone:
        return False
    letters = _letters(other, 0, len(other.terms))
    return len(lone) > 6 or any(term.written not in letters for term in lone)


def _cut_point(post: Reading, earlier: Reading) -> int | None:
    """Where in the earlier post the cut-off one breaks off, if its last letters fit there."""
    a, _ = align(post, earlier, post.stub)
    if a.left_over or not a.pairs:
        return None
    last, there = a.pairs[-1]
    ending = _letters(post, last.place + 1, post.end)
    rest = _letters(earlier, there.place + 1, len(earlier.terms))
    # Only a retweet is surely cut, and not trailing off, where "12…" meets "120".
    splits_number = ending[-1:].isdigit() and rest[len(ending) : len(ending) + 1].isdigit()
    if not rest.startswith(ending) or (splits_number and post.shape[0] != "R"):
        return None
    return there.place + post.stub - last.place


def _letters(post: Reading, start: int, end: int) -> str:
    return "".join([term.written for term in post.terms[start:end]]).replace(" ", "")


def _score(a: Side, b: Side) -> float:
    """The share of both posts' words that have a partner. Labels and credits do not count."""
    credits = [
        0.0
        if not word.partner
        else 1.0
        if word.partner.term.written == word.term.written
        else REWORDED_CREDIT
        for word in a.words + b.words
        if word.shape != "L"
    ]
    return round(min(sum(credits) / max(len(credits), 1), NEARLY_ONE), 4)
