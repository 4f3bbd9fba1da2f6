"""From a post's pieces to its normalised text and the changes that lead there."""

from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_msa.normalization.pieces import Kind, Piece, locate
from spacy_msa.normalization.settings import Settings

_SPELT_OUT = frozenset({"hashtags", "mentions", "emoji", "emoticons"})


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
    previous = None  # The last piece that was not dropped.
    parted = False  # Whether white space has been written since.
    end = 0
    last = next((i for i in reversed(range(len(pieces))) if pieces[i].text), -1)
    for position, piece in enumerate(pieces):
        _, original, text, _, step = piece
        start = post.index(original, end)
        gap = wanted = post[end:start]
        if gap and settings.whitespace:
            wanted = "" if parted or previous is None or position > last else " "
        elif not (gap or parted) and text and previous and _would_merge(previous, piece):
            wanted = " "
        if wanted != gap:
            changes.append(Change(end, start, "whitespace", gap, wanted))
        end = start + len(original)
        if step:
            changes.append(Change(start, end, step, original, text))
        parts += wanted, text
        if text:
            previous, parted = piece, False
        elif wanted:
            parted = True
    if settings.whitespace and end < len(post):
        changes.append(Change(end, len(post), "whitespace", post[end:], ""))
    else:
        parts.append(post[end:])
    return Normalized("".join(parts), tuple(changes), post, pieces)


def _would_merge(left: Piece, right: Piece) -> bool:
    if Kind.PUNCTUATION in (left.kind, right.kind):
        return False
    return bool(left.step or right.step) or left.kind is right.kind is Kind.WORD
