"""The terms of a batch of pairs, with what the hybrid asks about each."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from operator import attrgetter

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.registry import load_language
from spacy_msa.measures.batch import Mask, PairBatch, Places, numbered, numbering
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import CONTENT, Term
from spacy_msa.reading.term_batch import TermBatch

_Key = tuple[str, str, str]
_key_of = attrgetter("word", "stem", "language")


class TermPairs(PairBatch):
    """`terms` has one term for each word of the vocabulary, however that word was capitalised.

    `stems` (as numbers), `kinds`, `rarities`, `in_hashtag` and `is_name` have a value for each
    token. A text's first word is no name, since it has a capital anyway. Every text needs a term.
    """

    def __init__(self, readings: Sequence[Reading], terms: Iterable[Sequence[Term]]) -> None:
        self.readings = readings
        self._languages = set(map(attrgetter("language"), self.readings))
        written = TermBatch.of(terms)
        words, self._numbers = numbering(map(_key_of, written.terms))
        firsts = np.unique(words, return_index=True)[1].tolist()
        self.terms: list[Term] = [written.terms[first] for first in firsts]
        tokens = words[written.rows.values]
        super().__init__([term.word for term in self.terms], Ragged(written.rows.starts, tokens))
        distinct = TermBatch(self.terms, self.texts)
        self.stems = numbered(map(attrgetter("stem"), self.terms))[0][tokens].astype(np.int64)
        self.kinds = distinct.column(attrgetter("kind"), np.int8)[tokens]
        self.rarities = distinct.column(attrgetter("weight"), np.float64)[tokens]
        self.in_hashtag = written.column(attrgetter("hashtag"), np.bool_)[written.rows.values]
        has_capital = written.column(attrgetter("is_capitalised"), np.bool_)[written.rows.values]
        self.is_name = has_capital & (self.kinds == CONTENT) & (self.positions > 0)

    def phrases(self, size: int) -> Places:
        """For each token, a number for its stem together with the `size - 1` stems before it."""
        keys = self.stems
        for _ in range(size - 1):
            keys = np.unique(self.shifted(keys + 1, 1) << 32 | self.stems, return_inverse=True)[1]
        return keys

    def in_class(self, name: str) -> Mask:
        """Whether each token is in a class of its own language's table, such as "QUESTION".

        An entry such as "no_wonder" takes in its words only where they stand in a row.
        """
        entries, words = list(self._entries(name)), self.texts.values
        is_listed = np.zeros(len(self.terms), bool)
        is_listed[[entry[0] for entry in entries if len(entry) == 1]] = True
        found = is_listed[words]
        for phrase in (entry for entry in entries if len(entry) > 1):
            starts = np.flatnonzero(words == phrase[0])
            room = self.lengths[self.text_of_token[starts]] - self.positions[starts]
            runs = starts[room >= len(phrase), None] + np.arange(len(phrase))
            found[runs[(words[runs] == phrase).all(axis=1)]] = True
        return found

    def _entries(self, name: str) -> Iterator[list[int]]:
        """The words' numbers, for each entry of a class whose words are all in the vocabulary."""
        for code in self._languages:
            for entry in _class_keys(code, name):
                if all(map(self._numbers.__contains__, entry)):
                    yield [self._numbers[key] for key in entry]


@cache
def _class_keys(code: str, name: str) -> list[list[_Key]]:
    language = load_language(code)
    entries = (entry.split("_") for entry in language.words(name))
    return [[(word, language.stem(word), language.code) for word in entry] for entry in entries]
