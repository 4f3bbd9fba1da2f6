"""What the rest of a post says about one of its words."""

from collections.abc import Iterable
from functools import lru_cache

from spacy_msa.normalization.frequencies import zipf
from spacy_msa.normalization.pieces import Kind, Piece
from spacy_msa.normalization.rules import Rule

_REACH = 12  # Pieces on either side. A bound keeps the longest posts linear.
_TAG_REACH = 30
_EDGE = frozenset({"START", "END"})
_FOREIGN = frozenset(
    "de la el en que los las del por para con una un es se al lo mi te tu su si le les des du et "  # noqa: SIM905
    "je pas il di che non na ng sa ang mga ko mo ka po ako lang yang dan ini itu ada aku ke der "
    "das und ich ist het een van".split()
)


def first_fitting(rules: Iterable[Rule], word: str, pieces: list[Piece], at: int) -> Rule | None:
    """The first rule whose conditions hold for `word`, which is the piece at `at`."""
    before = _neighbour(reversed(pieces[max(0, at - _REACH) : at]), -1)
    after = _neighbour(pieces[at + 1 : at + _REACH], 0)
    for rule in rules:
        if rule.before and rule.before.isdisjoint(before):
            continue
        if rule.after and rule.after.isdisjoint(after):
            continue
        if not rule.guarded:
            return rule
        others = pieces[max(0, at - _REACH) : at] + pieces[at + 1 : at + _REACH]
        words = [piece for piece in others if piece.kind is Kind.WORD and piece.words]
        if _is_english(words) and not _is_name(word, words, before, after):
            return rule
    return None


def spelt_nearby(letters: str, pieces: list[Piece], at: int) -> list[str] | None:
    """The words in which the post itself spells a hashtag's letters, if it does."""
    nearby = pieces[max(0, at - _TAG_REACH) : at + _TAG_REACH]
    words = [piece.original.lower() for piece in nearby if piece.kind is Kind.WORD]
    if letters not in "".join(words):
        return None
    for start in range(len(words)):
        joined = ""
        for end in range(start, len(words)):
            joined += words[end]
            if joined == letters:
                return words[start : end + 1]
            if not letters.startswith(joined):
                break
    return None


def _neighbour(pieces: Iterable[Piece], side: int) -> frozenset[str]:
    """The labels of the nearest piece that is not dropped."""
    for piece in pieces:
        if piece.text:
            if not piece.words:
                return frozenset({"and"}) if piece.text == "&" else _EDGE
            return _labels(piece.words[side], piece.text.split()[side].istitle())
    return _EDGE


@lru_cache(maxsize=20_000)
def _labels(word: str, is_capitalised: bool) -> frozenset[str]:
    shapes = {
        "NUMBER": word[0].isdigit(),
        "NAME": is_capitalised and zipf(word) < 5.5,
        "ING": word.endswith("ing") and len(word) > 4 and not word.endswith("thing"),
        "ED": word.endswith("ed") and len(word) > 4,
        "PLURAL": word.endswith("s") and len(word) > 3 and not word.endswith(("ss", "is", "us")),
    }
    return frozenset({word, *(shape for shape, holds in shapes.items() if holds)})


def _is_english(words: list[Piece]) -> bool:
    return sum(_englishness(piece.words[0]) for piece in words) >= 0


@lru_cache(maxsize=20_000)
def _englishness(word: str) -> float:
    if word in _FOREIGN:
        return -1.0
    frequency = zipf(word)
    return -0.5 if frequency < 3 else 1.0 if frequency >= 4.2 and len(word) > 1 else 0.0


def _is_name(word: str, words: list[Piece], before: frozenset[str], after: frozenset[str]) -> bool:
    """Whether the word has capitals that neither shouting nor a new sentence explains."""
    if word.islower() or len(word) == 1:
        return False
    if word.isupper():
        return 2 * sum(piece.original.isupper() for piece in words) <= len(words)
    return "START" not in before or "NAME" in after
