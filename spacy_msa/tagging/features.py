"""A batch of posts as arrays: each post's vector, and which words it has."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.lang.registry import load_language
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import CONTENT, SYMBOL, Term
from spacy_msa.reading.term_batch import TermBatch
from spacy_msa.vectors.encoder import Embedder
from spacy_msa.vectors.glosses import gloss_of
from spacy_msa.vectors.vocabulary import entry_of

Floats = NDArray[np.float64]  # Single precision would let a score vary with the batch's size.


class Features:
    """The words are content words and emoji.

    Attributes:
        vectors: A unit row for each post, or zeros. In a language that an English table does not
            cover, it is made from the words' glosses.
        terms: A term for each distinct word.
        keys: What tells each of those words from all others, in any batch.
        uses: Posts by `terms`, with a 1 where a post has the word, however often.
    """

    def __init__(self, readings: Sequence[Reading], embedder: Embedder) -> None:
        self._embedder = embedder
        batch = TermBatch.of(each.terms for each in readings)
        distinct: dict[tuple[str, str, str], tuple[int, Term]] = {}
        places = [
            distinct.setdefault((term.word, term.stem, term.language), (len(distinct), term))[0]
            if term.kind is CONTENT or term.kind is SYMBOL
            else -1
            for term in batch.terms
        ]
        self.keys = list(distinct)
        self.terms = [term for _, term in distinct.values()]
        columns = np.array(places, np.int32)[batch.rows.values]
        starts = np.append(0, np.cumsum(columns >= 0))[batch.rows.starts]
        shape = len(readings), len(self.terms)
        self.uses = csr_array((np.ones(starts[-1]), columns[columns >= 0], starts), shape)
        self.uses.sum_duplicates()
        self.uses.data[:] = 1

        self.vectors: Floats = embedder.vectors(readings).astype(np.float64)
        languages = {each.language for each in readings} if embedder.covers("en") else set()
        foreign = {code for code in languages if not embedder.covers(code)}
        glosses = ((n, gloss_of(t)) for n, t in enumerate(self.terms) if t.language in foreign)
        self._glosses = {column: gloss for column, gloss in glosses if gloss}
        if self._glosses:
            rows = [row for row, each in enumerate(readings) if each.language in foreign]
            columns = np.array([*self._glosses])
            self.vectors[rows] = unit(self.uses[rows][:, columns] @ self.word_vectors(columns))
        self.has_vector: NDArray[np.bool_] = np.asarray(self.vectors.any(axis=1))

    @cached_property
    def weights(self) -> Floats:
        return np.array([term.weight for term in self.terms])

    @cached_property
    def weighted(self) -> csr_array:
        """`uses` as unit rows, in which rarer words weigh more."""
        rows = self.uses.copy()
        lengths = np.sqrt(self.uses @ self.weights**2)
        rows.data = self.weights[rows.indices] / np.repeat(lengths, np.diff(rows.indptr))
        return rows

    def word_vectors(self, columns: Iterable[int]) -> Floats:
        """A row for some of `terms`. It is zeros unless the encoder is a table, which is quick.

        A foreign word with no gloss is looked up too: "voluntarios" lands near "volunteers".
        """
        entries = [self._glosses.get(n) or entry_of(self.terms[n]) for n in columns]
        if not self._embedder.is_table:
            return np.zeros((len(entries), self.vectors.shape[1]))
        return self._embedder.phrases(entries).astype(np.float64)


class Stems:
    """A column for each stem in the labels' texts.

    A name is too short to tell its language by, so each word is also stemmed as the post's are.
    """

    def __init__(self, terms: Iterable[Term]) -> None:
        self._columns: dict[str, int] = {}
        self._words = {
            term.word: self._columns.setdefault(term.stem, len(self._columns)) for term in terms
        }
        self._by_language: dict[str, dict[str, list[int]]] = {}

    def __len__(self) -> int:
        return len(self._columns)

    def of(self, terms: Sequence[Term]) -> csr_array:
        """Terms by columns, with a 1 where they are forms of one word."""
        known = {code: self._in(code) for code in {term.language for term in terms}}
        found = [known[term.language].get(term.stem, ()) for term in terms]
        columns = [column for each in found for column in each]
        starts = np.cumsum([0, *map(len, found)])
        return csr_array((np.ones(len(columns)), columns, starts), (len(terms), len(self)))

    def _in(self, code: str) -> dict[str, list[int]]:
        if code not in self._by_language:
            found = {stem: [column] for stem, column in self._columns.items()}
            for word, column in self._words.items() if code else ():
                columns = found.setdefault(load_language(code).stem(word), [])
                columns += [column] * (column not in columns)
            self._by_language[code] = found
        return self._by_language[code]


def unit(rows: Floats) -> Floats:
    """Each row at length 1. A row of zeros stays as it is."""
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
