"""Pairing the words of two posts by meaning, and listing what is left over."""

from dataclasses import dataclass, field
from itertools import pairwise

from spacy_msa.dedup.reading import STATED, Reading
from spacy_msa.dedup.terms import Term

PLACES_TRIED = 8
"""Of a word that the other post repeats more often, only the first free places are tried."""

MOST_MINOR_WORDS = 8

_ASIDES = "eKBL"
_TRIMMING_WORDS = f"hia{_ASIDES}"


@dataclass(slots=True, eq=False)
class Word:
    """A term that can be paired, with the minor words and marks since the word before it."""

    term: Term
    shape: str
    place: int
    stated: bool = False
    minor: tuple[str, ...] = ()
    marks: str = ""
    is_first: bool = False
    partner: "Word | None" = field(default=None, repr=False)


@dataclass(slots=True)
class Side:
    """One post's words, once aligned.

    `closing` holds the minor words and marks that end its statement. `left_over` are the stated
    words without a partner, and `pairs` those in which at least one word is stated.
    """

    post: Reading
    words: list[Word]
    closing: Word
    left_over: list[Word] = field(default_factory=list)
    pairs: list[tuple[Word, Word]] = field(default_factory=list)


def align(
    post: Reading, other: Reading, end: int | None = None, other_end: int | None = None
) -> tuple[Side, Side]:
    """Pair statement with statement first, and then with trimmings.

    With an end, a post is taken as though it stopped there.
    """
    a, b = _side(post, end), _side(other, other_end)
    ours, theirs = ([word for word in side.words if word.stated] for side in (a, b))
    _pair_runs(ours, theirs)
    if _free(ours) or _free(theirs):
        _pair_compounds(ours, theirs)
        _pair_compounds(theirs, ours)
        _pair_runs(_free(ours), _free(b.words))
        _pair_runs(_free(theirs), _free(a.words))
    _pair_runs(_free(a.words), _free(b.words))
    for side, stated in ((a, ours), (b, theirs)):
        side.left_over = _free(stated)
        side.pairs = [(w, p) for w in side.words if (p := w.partner) and (w.stated or p.stated)]
    return a, b


def _side(post: Reading, end: int | None) -> Side:
    terms, shapes, start = post.terms, post.shape[:end], post.start
    stop = min(post.end, len(shapes))
    words: list[Word] = []
    minor: tuple[str, ...] = ()
    marks, is_first = "", True
    for place, shape in enumerate(shapes):
        if not start <= place < stop or shape in _ASIDES:
            if shape in _TRIMMING_WORDS:
                words.append(Word(terms[place], shape, place))
        elif shape in STATED:
            words.append(Word(terms[place], shape, place, True, minor, marks, is_first))
            minor, marks, is_first = (), "", False
        elif shape in "mj":
            minor = (*minor[-MOST_MINOR_WORDS:], terms[place].word)
        else:
            marks += shape
    return Side(post, words, Word(Term(""), "", stop, False, minor, marks))


def _free(words: list[Word]) -> list[Word]:
    return [word for word in words if word.partner is None]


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
        places.setdefault(theirs[at].term.meaning, []).append(at)
    for start, word in enumerate(ours):
        if word.partner or not (free := places.get(word.term.meaning)):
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
        if a.term.meaning != b.term.meaning or a.partner or b.partner:
            return length
    return most


def _pair_compounds(ours: list[Word], theirs: list[Word]) -> None:
    """Pair "floodwaters" with "flood waters"."""
    whole = {word.term.written: word for word in theirs if not word.partner and word.shape in "wWh"}
    for first, second in pairwise(ours):
        if first.partner or second.partner or first.shape in "n0" or second.shape in "n0":
            continue
        if compound := whole.pop(first.term.written + second.term.written, None):
            _pair(second, compound)
            _pair(first, compound)


def _pair(a: Word, b: Word) -> None:
    a.partner, b.partner = b, a
