"""Decisions laid out for a person: why a post was dropped, and which calls were close."""

from typing import Any

from spacy_msa.dedup.alignment import align
from spacy_msa.dedup.deduplicator import Deduplicator, Match, Verdict
from spacy_msa.dedup.features import Features
from spacy_msa.dedup.index import keys_of
from spacy_msa.dedup.judge import conclude
from spacy_msa.dedup.reading import read
from spacy_msa.dedup.reasons import unshared
from spacy_msa.dedup.screening import MOST_LONE_WORDS

NEAR_MISS_SCORE = 0.7
"""A kept post is a close call if it scores this against an earlier one."""

SURE_COPY_SCORE = 0.8
"""A copy is a close call below this, where its trimmings are a large part of it."""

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
    dedup: Deduplicator, verdict: Verdict, features: Features, match: Match | None
) -> dict[str, Any] | None:
    """A row for the review file, if the decision that was just made could have gone either way."""
    if match is None:
        match = _near_miss(dedup, verdict, features)
    elif match[1].level == "copy" and match[1].score >= SURE_COPY_SCORE:
        return None
    if match is None:
        return None
    other, finding = match
    ours, theirs = align(read(verdict.post.text), read(other.text))
    return {
        "decision": "kept" if verdict.duplicate_of is None else "dropped",
        "id": verdict.post.id,
        "text": verdict.post.text,
        "other_id": other.id,
        "other_text": other.text,
        "score": finding.score,
        "reason": finding.reason,
        "only_here": unshared(ours),
        "only_there": unshared(theirs),
    }


def _near_miss(dedup: Deduplicator, verdict: Verdict, features: Features) -> Match | None:
    index = dedup._index
    others = map(index.__getitem__, index.closest(features, keys_of(features), MOST_LONE_WORDS))
    closest = next(
        (
            kept
            for kept in others
            if kept.position != verdict.position and dedup._window.reaches(verdict.post, kept)
        ),
        None,
    )
    if closest is None:
        return None
    finding = conclude(*align(read(verdict.post.text), read(closest.text)))
    return (closest, finding) if finding.score >= NEAR_MISS_SCORE else None
