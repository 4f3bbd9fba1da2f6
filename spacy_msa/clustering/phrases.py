"""The short runs of words in some posts that could name them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from spacy_msa.clustering.keys import in_compound_tag, is_tag, keys_in
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.term import FUNCTION, NUMBER, Term

LONGEST_PHRASE = 6
COINED_ZIPF = 2.5


class Phrase(NamedTuple):
    """A run of words, or one tag of several words, with the uses of each of its spellings."""

    keys: frozenset[str]
    length: int
    is_tag: bool
    spellings: Counter[tuple[str, ...]]

    @property
    def text(self) -> str:
        """The commonest spelling, preferring one that does not shout."""
        uses = self.spellings
        return " ".join(max(uses, key=lambda words: (not _shouts(words), uses[words])))


class _Word(NamedTuple):
    keys: tuple[str, ...]
    shown: str


def find_phrases(posts: Iterable[Sequence[Term]], allowed: Set[str]) -> list[Phrase]:
    """Every run of allowed keys, with words such as "of" between them, and every allowed tag."""
    found: dict[tuple, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for terms in posts:
        for run in filter(None, _runs(terms, allowed)):
            keys, words = zip(*run, strict=True)
            places = [at for at, held in enumerate(keys) if held]
            for rank, start in enumerate(places):
                for end in places[rank : rank + LONGEST_PHRASE]:
                    if end - start < LONGEST_PHRASE:
                        found[keys[start : end + 1]][words[start : end + 1]] += 1
    return [
        Phrase(frozenset().union(*keys), len(keys), is_tag(keys[0][0]), spellings)
        for keys, spellings in found.items()
    ]


def is_coined_tag(term: Term) -> bool:
    """True of a tag such as "#yyc", which is one word but no word of the language."""
    return term.hashtag[1:] == term.word and term.zipf < COINED_ZIPF and bool(term.written)


def _runs(terms: Iterable[Term], allowed: Set[str]) -> Iterator[list[_Word]]:
    """The stretches that read as a phrase. A tag of several words stands alone."""
    run: list[_Word] = []
    follows_tag = False
    for term in terms:
        keys = keys_in(term) if term.kind <= NUMBER or term.hashtag else ()
        if term.hashtag and in_compound_tag(term):
            yield run
            run = []
            if keys and is_tag(keys[-1]) and keys[-1] in allowed:
                yield [_Word(keys[-1:], term.written.strip())]
        elif keys and keys[0] in allowed:
            if follows_tag and term.in_hashtag:
                yield run
                run = []
            run.append(_Word(keys, _shown(term)))
        elif run and _links_words(term):
            run.append(_Word((), term.word))
        elif run and term.written != "-":
            yield run
            run = []
        follows_tag = term.in_hashtag
    yield run


def _links_words(term: Term) -> bool:
    return term.kind is FUNCTION and term.word in load_language(term.language).words("NAME_LINK")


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


def _shouts(words: Sequence[str]) -> bool:
    return any(word.isupper() and len(word) > 4 for word in words)
