"""Pairing the words of two posts by meaning, and listing what is left over."""

from dataclasses import dataclass, field

from spacy_msa.dedup.reading import STATED, Reading
from spacy_msa.dedup.terms import Term

PLACES_TRIED = 8
"""Of a word that the other post repeats more often, only the first free places are tried."""

_TRIMMING_WORDS = "hiaeKBL"


@dataclass(slots=True, eq=False)
class Word:
    """A term that can be paired, with the minor words and marks since the word before it."""

    term: Term
    shape: str
    place: int
    stated: bool
    minor: list[str]
    marks: str
    is_first: bool = False
    partner: "Word | None" = field(default=None, repr=False)


@dataclass(slots=True)
class Side:
    """One post's words. `closing` holds the minor words and marks that end its statement."""

    post: Reading
    words: list[Word]
    closing: Word

    def left_over(self) -> list[Word]:
        """The stated words that have no partner."""
        return [word for word in self.words if word.stated and word.partner is None]

    def pairs(self) -> list[tuple[Word, Word]]:
        """The pairs in which at least one word is stated, in this post's order."""
        return [
            (word, word.partner)
            for word in self.words
            if word.partner and (word.stated or word.partner.stated)
        ]


def side(post: Reading, end: int | None = None) -> Side:
    """The words of a post, or those before `end` as though the post stopped there."""
    words: list[Word] = []
    minor: list[str] = []
    marks, is_first = "", True
    stop = post.end if end is None else min(end, post.end)
    closing = Word(Term(""), "", stop, False, [], "")
    for place, (term, shape) in enumerate(zip(post.terms[:end], post.shape, strict=False)):
        stated = post.start <= place < stop and shape in STATED
        if stated or shape in _TRIMMING_WORDS:
            if stated or not post.start <= place < stop:
                words.append(Word(term, shape, place, stated, minor, marks, is_first))
                is_first = is_first and not stated
                minor, marks = [], ""
            else:
                words.append(Word(term, shape, place, False, [], ""))
        elif shape in "mj":
            minor.append(term.word)
        else:
            marks += shape
        if place == stop - 1:
            closing.minor, closing.marks = minor, marks
            minor, marks = [], ""
    return Side(post, words, closing)


def align(a: Side, b: Side) -> None:
    """Give each word its partner: statement with statement first, and then with trimmings."""
    stated = [[word for word in one.words if word.stated] for one in (a, b)]
    _pair_runs(*stated)
    if a.left_over() or b.left_over():
        _pair_compounds(*stated)
        _pair_compounds(*reversed(stated))
        _pair_runs(a.left_over(), b.words)
        _pair_runs(b.left_over(), a.words)
    _pair_runs(a.words, b.words)


def _pair_runs(ours: list[Word], theirs: list[Word]) -> None:
    """From left to right, pair each free word where the longest run of the same words follows."""
    places: dict[str, list[int]] = {}
    for at in reversed(range(len(theirs))):
        if theirs[at].partner is None:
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
    for first, second in zip(ours, ours[1:], strict=False):
        if not (first.partner or second.partner or {first.shape, second.shape} & set("n0")):
            if compound := whole.pop(first.term.written + second.term.written, None):
                _pair(second, compound)
                _pair(first, compound)


def _pair(a: Word, b: Word) -> None:
    a.partner, b.partner = b, a
