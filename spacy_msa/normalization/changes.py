"""From a post's pieces to its normalised text and the changes that lead there."""

from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_msa.normalization.pieces import Kind, Piece, locate
from spacy_msa.normalization.settings import Settings

_OPENING = frozenset("\"“‘'([")
_CLOSING = frozenset(",.;:!?)]”’")
_SPELT_OUT = frozenset({"emoji", "emoticons"})


class Change(NamedTuple):
    """`original`, at `start:end` in the post, became `replacement`. `kind` names the setting."""

    start: int
    end: int
    kind: str
    original: str
    replacement: str


@dataclass(frozen=True, slots=True)
class Normalized:
    """A normalised text. Applying `changes`, which are in order, to the post gives `text`."""

    text: str
    changes: tuple[Change, ...]
    _post: str = field(repr=False, compare=False)
    _pieces: list[Piece] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def _located(self) -> list[tuple[int, int, Piece]]:
        return locate(self._post, self._pieces)


def rewrite(post: str, pieces: list[Piece], settings: Settings) -> Normalized:
    changes: list[Change] = []
    parts: list[str] = []
    dropped: list[Change] = []  # Since `previous`, the last piece that was kept.
    previous = None
    kept_to = end = 0
    for piece in pieces:
        _, original, text, _, step = piece
        start = post.index(original, end)
        end = start + len(original)
        if not text:
            dropped.append(Change(start, end, step, original, ""))
            continue
        gap = post[kept_to:start]
        if dropped or previous is None or (gap != " " and (gap or step or previous.step)):
            gaps = _gaps(post, kept_to, start, dropped)
            wanted = _wanted_gaps([gap for _, gap in gaps], previous, piece, settings.whitespace)
            changes += _changes_between(gaps, wanted, dropped)
            gap, dropped = "".join(wanted), []
        if step:
            changes.append(Change(start, end, step, original, text))
        parts += gap, text
        previous, kept_to = piece, end
    if kept_to < len(post):
        gaps = _gaps(post, kept_to, len(post), dropped)
        wanted = ["" if settings.whitespace else gap for _, gap in gaps]
        changes += _changes_between(gaps, wanted, dropped)
        parts += wanted
    return Normalized("".join(parts), tuple(changes), post, pieces)


def _gaps(post: str, start: int, end: int, dropped: list[Change]) -> list[tuple[int, str]]:
    """The white space before, between and after dropped pieces, with where each stretch starts."""
    gaps = []
    for change in dropped:
        gaps.append((start, post[start : change.start]))
        start = change.end
    gaps.append((start, post[start:end]))
    return gaps


def _wanted_gaps(gaps: list[str], left: Piece | None, right: Piece, tidy: bool) -> list[str]:
    """What each stretch of white space between two kept pieces should become."""
    if not any(gaps):
        is_needed = left is not None and _would_merge(left, right, len(gaps) > 1)
        return [" " * is_needed, *gaps[1:]]
    if not tidy:
        return gaps
    wanted = [""] * len(gaps)
    if left is None or (not gaps[0] and left.text in _OPENING):
        return wanted
    if gaps[-1] or right.text[0] not in _CLOSING or not left.words:
        wanted[next(index for index, gap in enumerate(gaps) if gap)] = " "
    return wanted


def _would_merge(left: Piece, right: Piece, around_dropped: bool) -> bool:
    if left.words and right.words:
        return around_dropped or bool({left.step, right.step} - {"", "lowercase"})
    if right.words:
        makes_tag = left.text in "#@" and right.kind is Kind.HASHTAG
        return (
            around_dropped or makes_tag or right.step in _SPELT_OUT
        ) and left.text not in _OPENING
    return right.kind is not Kind.PUNCTUATION and bool(left.words and left.step)


def _changes_between(
    gaps: list[tuple[int, str]], wanted: list[str], dropped: list[Change]
) -> list[Change]:
    changes = []
    for index, (start, gap) in enumerate(gaps):
        if gap != wanted[index]:
            changes.append(Change(start, start + len(gap), "whitespace", gap, wanted[index]))
        changes += dropped[index : index + 1]
    return changes
