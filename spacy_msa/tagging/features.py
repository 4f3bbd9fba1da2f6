"""A batch of posts as a tagger sees it: each post's vector, and which words it has."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.arrays.keys import key_of
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.equivalents import english_of
from spacy_msa.lang.registry import load_language
from spacy_msa.lang.tables import ENGLISH, code_of
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.lexicon import STEMS, Lexicon, Places
from spacy_msa.reading.term import CONTENT, SYMBOL
from spacy_msa.reading.translation import ENGLISH_STEMS
from spacy_msa.reading.weights import rarity
from spacy_msa.vectors.encoder import Embedder
from spacy_msa.vectors.table import VectorTable

Floats = NDArray[np.float64]  # Single precision would let a score vary with the batch's size.


class Features:
    """The words are content words and emoji.

    Attributes:
        rows: The Lexicon's row for each distinct word.
        rarities: How much each of them weighs.
        uses: Each post's words, as places in `rows`, once however often it has them.
        weights: What each use weighs. A post's weights have length 1.
        vectors: A unit row for each post, or zeros.
    """

    def __init__(self, batch: Batch, embedder: Embedder) -> None:
        self.lexicon = batch.lexicon
        is_word = has_meaning(batch)
        self.rows, words = np.unique(batch.rows[is_word], return_inverse=True)
        cells = np.sort(batch.owners[is_word] << 32 | words)
        cells = cells[np.diff(cells, prepend=-1) > 0]
        posts, words = cells >> 32, cells & 0xFFFFFFFF
        self.uses = Ragged(posts.searchsorted(np.arange(len(batch) + 1)), words)
        self.rarities = rarity(self.lexicon.words["zipf"][self.rows])
        weights = self.rarities[words]
        self.weights = weights / np.sqrt(np.bincount(posts, weights**2))[posts]

        self.vectors: Floats = embedder.vectors(batch).astype(np.float64)
        self.has_vector: NDArray[np.bool_] = np.asarray(self.vectors.any(axis=1))

    def matrix(self, values: Floats) -> csr_array:
        """Posts by words, from a value for each use."""
        starts, words = self.uses
        return csr_array((values, words, starts), (len(starts) - 1, len(self.rows)))

    def pooled(self, reduce: np.ufunc, values: NDArray[np.floating]) -> Floats:
        """Reduce a row for each use to one for each post, which is zeros if it has no words."""
        starts = self.uses.starts
        has_words = starts[:-1] < starts[1:]
        found = np.zeros((len(has_words), values.shape[1]))
        found[has_words] = reduce.reduceat(values, starts[:-1][has_words])
        return found


def has_meaning(batch: Batch) -> Mask:
    return (batch.kinds == int(CONTENT)) | (batch.kinds == int(SYMBOL))


def word_vectors(lexicon: Lexicon, rows: Places, embedder: Embedder) -> Floats:
    """They are zeros unless the encoder is a table, which is quick."""
    if not isinstance(table := embedder.encoder, VectorTable):
        return np.zeros((len(rows), embedder.dimensions))
    return table.sums(table.vocabulary.column(lexicon, rows).ragged()).astype(np.float64)


class Stems:
    """A column for each stem in the labels' texts.

    A name is too short to tell its language by, so each word is also stemmed as the post's are.
    A word also counts as its English translation, on either side.
    """

    def __init__(self, batch: Batch) -> None:
        terms = list(
            map(batch.lexicon.term, dict.fromkeys(batch.rows[has_meaning(batch)].tolist()))
        )
        self._columns: dict[str, int] = {}
        self._words = {
            term.word: self._columns.setdefault(term.stem, len(self._columns)) for term in terms
        }
        self._translated = {
            key_of(load_language("en").stem(english)): self._words[term.word]
            for term in terms
            if (english := english_of(term.word, term.language))
        }
        self._by_language: dict[int, dict[int, list[int]]] = {}

    def of(self, lexicon: Lexicon, rows: Places) -> csr_array:
        """Words by columns, with a 1 where they are forms of one word."""
        languages, stems = lexicon.words["language"][rows], STEMS(lexicon, rows)
        english = ENGLISH_STEMS(lexicon, rows * (languages != ENGLISH))
        words = zip(languages.tolist(), stems.tolist(), english.tolist(), strict=True)
        translated = self._in(ENGLISH).get
        starts, columns = Ragged.of(
            [self._in(n).get(own) or translated(key, ()) for n, own, key in words]
        )
        return csr_array((np.ones(len(columns)), columns, starts), (len(rows), len(self._columns)))

    def _in(self, language: int) -> dict[int, list[int]]:
        if language not in self._by_language:
            found = {key_of(stem): [column] for stem, column in self._columns.items()}
            for word, column in self._words.items() if language else ():
                columns = found.setdefault(key_of(load_language(code_of(language)).stem(word)), [])
                columns += [column] * (column not in columns)
            for key, column in self._translated.items() if language == ENGLISH else ():
                found.setdefault(key, [column])
            self._by_language[language] = found
        return self._by_language[language]


def unit(rows: Floats) -> Floats:
    """Each row at length 1. A row of zeros stays as it is."""
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
