"""Decisions laid out for a person: why a post was dropped, and which calls were close."""

from typing import Any

from spacy_msa.dedup.copies import Copies
from spacy_msa.dedup.deduplicator import Verdict
from spacy_msa.dedup.judge import conclude, written
from spacy_msa.dedup.kept import Match
from spacy_msa.dedup.sides import Side
from spacy_msa.dedup.sketch import Sketch

NEAR_MISS_SCORE = 0.7
"""A kept post is a close call if it scores this against an earlier one."""

SURE_COPY_SCORE = 0.8
"""A copy is a close call below this, where its decoration is a large part of it."""

_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def explanation(verdict: Verdict, match: Match) -> str:
    """A dropped post above the post that it repeats, safe to print on a terminal."""
    lines = (
        f"dropped {verdict.post.id}: {verdict.post.text}",
        f"repeats {match[0].id}: {match[0].text}",
        f"    why {verdict.reason} (score {verdict.score:.2f})",
    )
    return "".join(f"{line.translate(_CONTROLS)}\n" for line in lines)


def close_call(
    copies: Copies, verdict: Verdict, sketch: Sketch, match: Match | None
) -> dict[str, Any] | None:
    """A row for the review file, if the decision that was just made could have gone either way."""
    if match is None:
        match = _near_miss(copies, verdict, sketch)
    elif match[1].level == "copy" and match[1].score >= SURE_COPY_SCORE:
        return None
    if match is None:
        return None
    other, finding = match
    ours, theirs = copies.judge.sides(verdict.post, other)
    return {
        "decision": "kept" if verdict.duplicate_of is None else "dropped",
        "id": verdict.post.id,
        "text": verdict.post.text,
        "other_id": other.id,
        "other_text": other.text,
        "score": finding.score,
        "reason": finding.reason,
        "only_here": _unshared(ours),
        "only_there": _unshared(theirs),
    }


def _near_miss(copies: Copies, verdict: Verdict, sketch: Sketch) -> Match | None:
    sketches, place = sketch
    for near in copies.index.closest(sketches, place, any_words=True):
        kept = copies[near.position]
        if kept.position != verdict.position and copies.window.reaches(verdict.post, kept):
            finding = conclude(*copies.judge.sides(verdict.post, kept))
            if not sketches.speaker(place, verdict.post).may_repeat(kept.speaker):
                finding = finding._replace(reason="different author") if finding.level else finding
            return (kept, finding) if finding.score >= NEAR_MISS_SCORE else None
    return None


def _unshared(side: Side) -> str:
    """The words that the other post lacks or writes otherwise."""
    return " ".join(
        written(word)
        for word in side.words
        if not (word.partner and written(word.partner) == written(word))
    )
