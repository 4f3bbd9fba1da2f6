"""Pairing the words of two posts by meaning, and listing what is left over."""

from itertools import pairwise

from spacy_msa.dedup.sides import Side, Word
from spacy_msa.reading.term import CONTENT

PLACES_TRIED = 8
"""Of a word that the other post repeats more often, only the first free places are tried."""

SHORTEST_PART = 3


def align(a: Side, b: Side, *, has_compounds: bool = False) -> None:
    """Pair statement with statement first, and then with decoration."""
    ours, theirs = a.stated, b.stated
    if has_compounds:
        _pair_compounds(ours, theirs)
        _pair_compounds(theirs, ours)
    _pair_runs(ours, theirs)
    if _free(ours) or _free(theirs):
        _pair_as_written(_free(ours), _free(theirs))
        _pair_runs(_within(ours, b), _free(b.words))
        _pair_runs(_within(theirs, a), _free(a.words))
    _pair_runs(*([word for word in _free(side.words) if word.aside] for side in (a, b)))
    for side in (a, b):
        side.left_over = _free(side.stated)
        side.pairs = [(w, p) for w in side.words if (p := w.partner) and not (w.aside and p.aside)]


def _free(words: list[Word]) -> list[Word]:
    return [word for word in words if word.partner is None]


def _within(words: list[Word], other: Side) -> list[Word]:
    """The free words that the other post's decoration spells too. A synonym there is no answer."""
    spare = other.layout.spare().lower()
    return [word for word in _free(words) if _spelling(word) in spare]


def _spelling(word: Word) -> str:
    return (word.term.hashtag or word.term.written).lower().lstrip("#").replace(" ", "")


def _pair_runs(ours: list[Word], theirs: list[Word]) -> None:
    """From left to right, pair each free word where the longest run of the same words follows."""
    if not (ours and theirs):
        return
    if _run(ours, 0, theirs, 0) == min(len(ours), len(theirs)):
        for a, b in zip(ours, theirs, strict=False):
            _pair(a, b)
        return
    places: dict[str, list[int]] = {}
    for at in reversed(range(len(theirs))):
        places.setdefault(theirs[at].meaning, []).append(at)
    for start, word in enumerate(ours):
        if word.partner or not (free := places.get(word.meaning)):
            continue
        while free and theirs[free[-1]].partner:
            free.pop()
        runs = [(_run(ours, start, theirs, at), -at) for at in free[-PLACES_TRIED:]]
        length, at = max(runs, default=(0, 0))
        for step in range(length):
            _pair(ours[start + step], theirs[step - at])


def _run(ours: list[Word], start: int, theirs: list[Word], at: int) -> int:
    most = min(len(ours) - start, len(theirs) - at)
    for length in range(most):
        a, b = ours[start + length], theirs[at + length]
        if a.meaning != b.meaning or a.partner or b.partner:
            return length
    return most


def _pair_as_written(ours: list[Word], theirs: list[Word]) -> None:
    """The normaliser goes by context, so it may read one spelling in two ways."""
    spellings = {word.term.written: word for word in theirs if word.term.written.isalnum()}
    for word in ours:
        if same := spellings.pop(word.term.written, None):
            _pair(word, same)


def _pair_compounds(ours: list[Word], theirs: list[Word]) -> None:
    """Pair "floodwaters" with "flood waters". Not "nowhere" with "now here", nor "re-sign"."""
    whole = {word.term.word: word for word in _free(theirs) if word.term.kind is CONTENT}
    for parts in pairwise(ours):
        may_join = all(map(_is_part, parts)) and parts[1].marks in ("", "-")
        if may_join and (compound := whole.pop(parts[0].term.word + parts[1].term.word, None)):
            _pair(parts[1], compound)
            _pair(parts[0], compound)


def _is_part(word: Word) -> bool:
    return not word.partner and word.term.kind is CONTENT and len(word.term.word) >= SHORTEST_PART


def _pair(a: Word, b: Word) -> None:
    a.partner, b.partner = b, a
