"""Cutting the tokens that the kernel leaves: repair, then scan, keeping the user's words whole."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from spacy_msa.normalization.pieces import PUNCTUATION, WORD, Kind
from spacy_msa.normalization.repair import REPAIRS, Repaired, may_need_repair
from spacy_msa.normalization.scanner import scan
from spacy_msa.normalization.settings import Settings, listed_as

_MOST_PARTS = 12  # Of a word that the user lists.


class Cut(NamedTuple):
    """`start` and `end` are in the token, and `first` and `last` in its repaired text.

    `repair` is the place in REPAIRS of the step that makes the two differ.
    """

    kind: Kind
    start: int
    end: int
    first: int
    last: int
    repair: int = 0


def cut_token(token: str, settings: Settings, own: Container[str]) -> tuple[str, list[Cut]]:
    """A token's repaired text and its pieces. `own` are the words that the user has listed."""
    if not may_need_repair(token):
        return token, [Cut(kind, a, b, a, b) for kind, a, b in _scan(token, own)]
    repaired, done = Repaired(token, settings), 0
    cuts: list[Cut] = []
    for kind, first, last in _scan(repaired.text, own):
        cuts += _removed(repaired, token, done, repaired.starts[first])
        start, done = repaired.starts[first], repaired.starts[last]
        step = repaired.step(start, done) if token[start:done] != repaired.text[first:last] else ""
        cuts.append(Cut(kind, start, done, first, last, REPAIRS.index(step)))
    return repaired.text, [*cuts, *_removed(repaired, token, done, len(token))]


def _scan(token: str, own: Container[str]) -> list[tuple[Kind, int, int]]:
    """Scan, but keep in one piece what the user has listed, such as "e-mail"."""
    found = scan(token)
    if not own:
        return found
    joined, done = [], 0
    for at, (kind, start, end) in enumerate(found):
        if start >= done:
            ends = (stop for _, _, stop in found[at + 1 : at + _MOST_PARTS])
            done = max((e for e in ends if listed_as(token[start:e]) in own), default=end)
            joined.append((WORD if done > end else kind, start, done))
    return joined


def _removed(repaired: Repaired, token: str, start: int, end: int) -> Iterator[Cut]:
    """What a repair removed, or turned into white space, between two pieces."""
    if original := token[start:end].strip():
        repair, start = REPAIRS.index(repaired.step(start, end)), token.index(original, start)
        yield Cut(PUNCTUATION, start, start + len(original), 0, 0, repair)
