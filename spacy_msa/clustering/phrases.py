"""The short runs of words in some posts that could name them."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence, Set
from typing import NamedTuple

import regex

from spacy_msa.arrays.keys import key_of
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.scripts import has_unspaced
from spacy_msa.reading.term import FUNCTION, Term
from spacy_msa.reading.topics import in_compound_tag, is_tag, stems_of, whole_tags
from spacy_msa.reading.views import terms_of

LONGEST_PHRASE = 6
UNITS_PER_WORD = 4
"""In a script without spaces, so many further characters count as one more word."""

COINED_ZIPF = 2.5
_HYPHEN = key_of("-")
# Thai and Lao write some vowels before their consonant, so a last one belongs to the next word.
_LEADING_VOWEL = regex.compile(r"(?<=.)\p{Logical_Order_Exception}$").sub


class Use(NamedTuple):
    """A term with those of its keys that may be in a name.

    `links` has the words, such as "of", between it and the use before, or None if that is apart.
    """

    term: Term
    keys: tuple[str, ...]
    in_compound_tag: bool
    links: list[str] | None


class Phrase(NamedTuple):
    """A run of words, or one tag of several words, with the uses of each of its spellings."""

    keys: frozenset[str]
    length: int
    is_tag: bool
    spellings: Counter[str]

    @property
    def text(self) -> str:
        """The commonest spelling, preferring one that does not shout."""
        best = max(self.spellings, key=lambda text: (not _shouts(text), self.spellings[text]))
        return str(_LEADING_VOWEL("", best))


class _Word(NamedTuple):
    """`added` is what it adds to the text of the words before it, and `size` to their length."""

    key: str
    shown: str
    added: str
    size: float = 1


def uses_of(batch: Batch, keys: Container[str]) -> list[list[Use]]:
    """Each post's uses of the keys. Few terms have one, and only those become objects."""
    stems, tags = stems_of(batch).tolist(), whole_tags(batch).tolist()
    places = [at for at, stem in enumerate(stems) if stem in keys or tags[at] in keys]
    is_link = (batch.kinds == int(FUNCTION)) & batch.in_class("NAME_LINK")
    is_compound = in_compound_tag(batch)
    breaks = (is_compound | ~(is_link | (batch.words["word"] == _HYPHEN))).cumsum().tolist()
    links, spellings = (batch.rows * is_link).tolist(), batch.lexicon.spellings
    posts: list[list[Use]] = [[] for _ in batch.texts]
    records, owners, before = batch.terms[places], batch.owners[places].tolist(), 0
    for number, (at, post) in enumerate(zip(places, owners, strict=True)):
        (term,) = terms_of(records[number : number + 1], batch.texts[post], batch.lexicon)
        between = None
        if posts[post] and breaks[at - 1] == breaks[before]:
            between = [spellings[row] for row in links[before + 1 : at] if row]
        own = tuple([key for key in (stems[at], tags[at]) if key in keys])
        posts[post].append(Use(term, own, is_compound[at], between))
        before = at
    return posts


def find_phrases(posts: Iterable[Sequence[Use]], allowed: Set[str]) -> list[Phrase]:
    """Every run of allowed keys, with words such as "of" between them, and every allowed tag."""
    found: dict[tuple[tuple[str, ...], int], Counter[str]] = defaultdict(Counter)
    for run, uses in Counter(tuple(run) for post in posts for run in _runs(post, allowed)).items():
        for start, first in enumerate(run):
            keys: tuple[str, ...] = ()
            text, length = "", 0.0
            for word in run[start:] if first.key else ():
                text, length = (text + word.added, length + word.size) if keys else (word.shown, 1)
                keys += (word.key,)
                if length > LONGEST_PHRASE:
                    break
                if word.key:
                    found[keys, int(length)][text] += uses
    return [
        Phrase(frozenset(filter(None, keys)), length, is_tag(keys[0]), spellings)
        for (keys, length), spellings in found.items()
    ]


def is_coined_tag(term: Term) -> bool:
    """True of a tag such as "#yyc", which is one word but no word of the language."""
    return term.hashtag[1:] == term.word and term.zipf < COINED_ZIPF and bool(term.written)


def _runs(uses: Iterable[Use], allowed: Set[str]) -> Iterator[list[_Word]]:
    """The stretches that read as a phrase. A tag of several words stands alone."""
    run: list[_Word] = []
    before = None
    for term, keys, is_compound, links in uses:
        is_word = not is_compound and keys[0] in allowed
        if (
            not is_word
            or links is None
            or (not links and before and before.hashtag and term.hashtag)
        ):
            yield run
            run = []
        if is_word:
            if (
                run
                and before
                and before.start == term.start
                and has_unspaced(before.word + term.word)
            ):
                run.append(_Word(keys[0], term.word, _after(before, term), 1 / UNITS_PER_WORD))
            else:
                run += [_Word("", link, f" {link}") for link in links or () if run]
                run.append(_Word(keys[0], shown := _shown(term), f" {shown}"))
        elif is_tag(keys[-1]) and keys[-1] in allowed:
            yield [_Word(keys[-1], term.written.strip(), "")]
        before = term
    yield run


def _after(before: Term, unit: Term) -> str:
    """What a unit of an unspaced run adds to the one before. Pairs of Thai letters overlap."""
    shared = max(size for size in range(len(unit.word)) if before.word.endswith(unit.word[:size]))
    return unit.word if unit.word.isascii() else unit.word[shared:]


def _shown(term: Term) -> str:
    """As it was written, unless it was corrected or expanded."""
    if is_coined_tag(term):
        return term.written.strip()
    written = term.written.lstrip("#$")[: len(term.word)]
    if written.lower() == term.word:
        return written
    if term.is_shouted and "." in term.written:
        return term.word.upper()
    return term.word.capitalize() if term.is_capitalised else term.word


def _shouts(phrase: str) -> bool:
    return any(word.isupper() and len(word) > 4 for word in phrase.split())
