"""One post of a pair, as a row of words that can be given partners."""

from dataclasses import dataclass, field, replace
from functools import cache

from spacy_msa.lang.language import Language, without_accents
from spacy_msa.lang.lookalikes import undisguised
from spacy_msa.lang.registry import load_language
from spacy_msa.reading import term as kinds
from spacy_msa.reading.analysis import analysis_of
from spacy_msa.reading.decoration import EMOJI, FILLER, WORDLESS, is_picture
from spacy_msa.reading.statement import Decoration, Layout
from spacy_msa.reading.term import Term

MOST_MINOR_WORDS = 8

# The punctuation that we know, under one mark for each use. Any other sign is a word.
_MARKS = {
    mark: usual
    for usual, marks in {
        ".": ".!。！।\\",
        ";": ";；؛",
        ",": ",，、،",
        ":": ":：",
        "-": "-‐‑–—―_",
        "/": "/",
        "|": "|•·",
        "?": "?？؟⁉‽",
        "(": "()[]{}（）【】",
        '"': '"“”„«»「」『』',
        "'": "'‘’",
        "…": "…",
        "*": "*",
        "": "¿¡™®©",
    }.items()
    for mark in marks
}


@dataclass(slots=True, eq=False)
class Word:
    """A term that can be paired, with the minor words and the marks since the word before it.

    `aside` is its kind of decoration, or "" if it is stated.
    """

    term: Term
    meaning: str
    place: int
    aside: str = ""
    minor: tuple[str, ...] = ()
    marks: str = ""
    partner: "Word | None" = field(default=None, repr=False)


@dataclass(slots=True)
class Side:
    """`closing` holds the minor words and marks that end the statement, which starts at `start`.

    Once aligned, `left_over` are the stated words without a partner, and `pairs` those in which
    at least one word is stated. `specific` and `is_slight` are about the statement.
    """

    layout: Layout
    language: Language
    specific: int
    is_slight: bool
    words: list[Word] = field(default_factory=list)
    stated: list[Word] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    start: int = 0
    closing: Word = field(init=False)
    left_over: list[Word] = field(default_factory=list)
    pairs: list[tuple[Word, Word]] = field(default_factory=list)

    def read(self, *, with_statement: bool) -> None:
        """Make words of the terms. A statement that both posts have may be left unread."""
        self._add_decoration(self.layout.head)
        self.start = len(self.words)
        if with_statement:
            self.terms = _with_phrases([*map(self._as_said, self.layout.terms)], self.language)
        self._add_statement()
        self._add_decoration(self.layout.tail)

    def _add_decoration(self, decoration: list[Decoration]) -> None:
        minor = self.language.words("MINOR")
        for kind, _, terms in decoration:
            for term in () if kind in WORDLESS else _with_phrases(terms, self.language):
                if term.kind is not kinds.MARK and term.word not in minor:
                    self.words.append(Word(term, self._meaning(term), len(self.words), kind))

    def _add_statement(self) -> None:
        words, stated = self.words, self.stated
        is_minor = self.language.words("MINOR").__contains__
        minor: tuple[str, ...] = ()
        marks = ""
        for at, term in enumerate(self.terms):
            kind, meaning = term.kind, self._meaning(term)
            if kind >= kinds.FILLER:
                if (mark := _mark(term)) is not None:
                    marks = marks[-MOST_MINOR_WORDS:] + mark
                    continue
                if aside := _aside(term):
                    words.append(Word(term, meaning, len(words), aside))
                    continue
            elif is_minor(term.word) and not self._is_letter_name(at):
                minor = (*minor[-MOST_MINOR_WORDS:], term.word)
                continue
            if kind is kinds.NUMBER and self._is_day(at):
                meaning = meaning.removesuffix("th")
            stated.append(Word(term, meaning, len(words), "", minor, marks))
            words.append(stated[-1])
            minor, marks = (), ""
        self.closing = Word(Term(kinds.MARK, "", "", "", ""), "", len(words), "", minor, marks)
        if not stated:  # Then its emoji and fillers are what the post says.
            stated += words[self.start :]
            for word in stated:
                word.aside = ""

    def _meaning(self, term: Term) -> str:
        """Outside English an ending can carry tense, person or negation, so no word is stemmed."""
        if self.language.code == "en" or term.kind > kinds.NEGATION:
            return term.meaning
        return without_accents(undisguised(term.word))

    def _as_said(self, term: Term) -> Term:
        """With "percent" for "%", and without the end of emphasis, which looks like censoring."""
        if term.word[-2:] == "**" and term.kind is kinds.CONTENT:
            word = term.word.rstrip("*")
            return replace(term, word=word, meaning=self.language.meaning(word))
        is_sign = term.kind is kinds.SYMBOL and self.language.code == "en"
        return spoken_signs().get(term.meaning, term) if is_sign else term

    def _is_day(self, at: int) -> bool:
        """Beside a month, "3rd" is "3"."""
        near = self.terms[max(0, at - 1) : at + 2]
        return any(term.word in self.language.words("MONTH") for term in near)

    def _is_letter_name(self, at: int) -> bool:
        """A capital "A" inside a sentence is no article: "hepatitis A cases", "gate A is shut"."""
        if self.terms[at].written != "A" or at == 0 or self.terms[at - 1].kind > kinds.NUMBER:
            return False
        return not any(term.is_capitalised for term in self.terms[at + 1 : at + 2])


@cache
def spoken_signs() -> dict[str, Term]:
    """The English word for each sign that says the same as one, as "%" does."""
    entries = (entry.split("=") for entry in load_language("en").words("SPOKEN_SIGN"))
    return {sign: analysis_of("en").term_of(word).within(word) for sign, word in entries}


def _with_phrases(terms: list[Term], language: Language) -> list[Term]:
    """Make one term of "call off" or "e-mail", but not across the edge of a tag."""
    phrases, joined = language.phrases, terms[:1]
    for term in terms[1:]:
        at = -2 if joined[-1].word == "-" and len(joined) > 1 else -1
        first = joined[at]
        whole = phrases.get((first.meaning, term.word if term.word == "one" else term.meaning))
        if whole and first.hashtag == term.hashtag:
            joined[at:] = [replace(first, written=f"{first.written} {term.written}", meaning=whole)]
        else:
            joined.append(term)
    return joined


def _mark(term: Term) -> str | None:
    if term.kind is kinds.RETWEET:
        return "."
    if term.kind not in (kinds.MARK, kinds.SYMBOL) or not term.meaning:
        return None
    if term.meaning.startswith(".."):
        return "…"
    is_run = len(set(term.meaning)) == 1 or term.kind is kinds.MARK
    return _MARKS.get(term.meaning[0]) if is_run else None


def _aside(term: Term) -> str:
    if term.kind is kinds.FILLER:
        return "" if term.is_shouted and len(term.word) == 2 else FILLER
    return EMOJI if term.kind is kinds.SYMBOL and is_picture(term.meaning) else ""
