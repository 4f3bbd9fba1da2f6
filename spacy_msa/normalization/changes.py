"""From a post's pieces to its normalised text and the changes that lead there."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy_msa.normalization.leftovers import without_leftovers
from spacy_msa.normalization.pieces import HASHTAG, PUNCTUATION, Piece, PlacedPieces
from spacy_msa.normalization.settings import Settings

_OPENING = frozenset("\"“‘'([")
_CLOSING = frozenset(",.;:!?)]”’")
_SPELT_OUT = frozenset({"emoji", "emoticons"})

_Edit = tuple[int, int, str, str]  # A change without its original, which is quicker to make.


class Change(NamedTuple):
    """One edit that the normaliser made to a post.

    Attributes:
        start: Where the edit starts in the post.
        end: Where it ends.
        kind: The setting that made it.
        original: The post's text from `start` to `end`.
        replacement: What stands there in the normalised text.

    Example:
        >>> from spacy_msa import normalize
        >>> normalize("thx for the lift").changes[0]
        Change(start=0, end=3, kind='slang', original='thx', replacement='thanks')
    """

    start: int
    end: int
    kind: str
    original: str
    replacement: str


class Normalized:
    """A normalised text. Applying `changes`, which are in order, to the post gives `text`.

    Attributes:
        text: The normalised text.
        changes: Each `Change` that was made.
        language: The code of the language that the post was read in.

    Example:
        >>> from spacy_msa import normalize
        >>> result = normalize("thx for the lift")
        >>> result.text, result.language, len(result.changes)
        ('thanks for the lift', 'en', 1)
    """

    __slots__ = ("_edits", "_post", "language", "text")

    def __init__(self, post: str, edits: list[_Edit], language: str) -> None:
        self._post, self._edits, self.language = post, edits, language
        self.text = edited(post, edits)

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(Change(a, b, kind, self._post[a:b], new) for a, b, kind, new in self._edits)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Normalized) and (self._post, self._edits) == (
            other._post,
            other._edits,
        )

    def __repr__(self) -> str:
        return f"Normalized(text={self.text!r}, changes={self.changes!r})"

    def __str__(self) -> str:
        return self.text


def edited(post: str, edits: list[_Edit]) -> str:
    parts: list[str] = []
    done = 0
    for start, end, _, replacement in edits:
        parts += post[done:start], replacement
        done = end
    return "".join(parts) + post[done:]


def blanked(post: str, spans: Iterable[tuple[int, int]], fill: str) -> str:
    """The post with `fill` for each character of the spans, so that offsets stay as they are."""
    return edited(post, [(start, end, "", fill * (end - start)) for start, end in spans])


def edits_of(placed: PlacedPieces, settings: Settings, language: str) -> list[_Edit]:
    """The edits, in order, that put each piece's text in its place and tidy the spaces."""
    if settings.rewrites_expressions:
        from spacy_msa.normalization.expressions import with_expressions  # Slow to compile.

        placed = with_expressions(placed, settings)
    post, tidy = placed.post, settings.whitespace
    edits: list[_Edit] = []
    dropped: list[_Edit] = []  # Since `left`, the last piece that was kept.
    left, kept_to = None, 0
    pieces = without_leftovers(placed, language == "en")
    for piece, start, end in zip(pieces, placed.starts, placed.ends, strict=True):
        if not piece.text:
            dropped.append((start, end, piece.step, ""))
            continue
        gap = post[kept_to:start]
        if left is None:
            edits += _trimmed(dropped, 0, start, tidy) if gap else dropped
            dropped = []
        elif dropped or (gap != " " and (gap or piece.step or left.step)):
            edits += _between(left, piece, dropped, kept_to, gap, tidy)
            dropped = []
        if step := piece.step:  # A face is in brackets, or "I am not :)" would be "I am not happy".
            text = f"({piece.text})" if step == "emoticons" else piece.text
            edits.append((start, end, step, text))
        left, kept_to = piece, end
    if kept_to < len(post):
        edits += _trimmed(dropped, kept_to, len(post), tidy)
    return edits


def _trimmed(dropped: list[_Edit], start: int, end: int, tidy: bool) -> list[_Edit]:
    """Remove the dropped pieces from `start:end` and, if `tidy`, the white space around them."""
    if not tidy:
        return dropped
    edits = []
    for edit in dropped:
        if edit[0] > start:
            edits.append((start, edit[0], "whitespace", ""))
        edits.append(edit)
        start = edit[1]
    if end > start:
        edits.append((start, end, "whitespace", ""))
    return edits


def _between(
    left: Piece, right: Piece, dropped: list[_Edit], start: int, gap: str, tidy: bool
) -> list[_Edit]:
    """The edits in `gap`, which is all that lies between two kept pieces."""
    edits = _trimmed(dropped, start, start + len(gap), True)
    spaces = [edit for edit in edits if edit[2] == "whitespace"]
    if not spaces:
        is_needed = _would_merge(left, right, bool(dropped))
        return [(start, start, "whitespace", " "), *edits] if is_needed else edits
    if not tidy:
        return dropped
    opens = edits[0] is not spaces[0] and left.text in _OPENING
    closes = edits[-1] is not spaces[-1] and right.text[0] in _CLOSING and left.words
    if not (opens or closes):  # Keep one space.
        first, last, kind, _ = spaces[0]
        at = edits.index(spaces[0])
        is_one = gap[first - start : last - start] == " "
        edits[at : at + 1] = [] if is_one else [(first, last, kind, " ")]
    return edits


def _would_merge(left: Piece, right: Piece, around_dropped: bool) -> bool:
    if left.words and right.words:
        return around_dropped or bool({left.step, right.step} - {"", "lowercase"})
    if right.words:
        would_join = left.text in "#@.,;:!?" and right.kind is HASHTAG and bool(right.step)
        return (
            around_dropped or would_join or right.step in _SPELT_OUT
        ) and left.text not in _OPENING
    return right.kind is not PUNCTUATION and bool(left.words and left.step)
