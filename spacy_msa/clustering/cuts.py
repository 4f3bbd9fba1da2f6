"""Texts as rows of numbered pieces. Posts share their pieces, so arrays can do the counting."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.normalization.normalizer import Normalizer
from spacy_msa.normalization.pieces import WORD, Piece

PIECES_PER_POST = 1000

# Correcting spelling takes long, and a story's words are mostly spelt right.
cut = Normalizer(spelling=False).pieces


class Cuts(NamedTuple):
    """`matrix` has a row for each text, whose entries are its pieces in order.

    `pieces` are its columns, in the order of their first use.
    """

    pieces: list[Piece]
    matrix: csr_array

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        numbers: dict[Piece, int] = defaultdict(count().__next__)
        columns, starts = array("i"), array("i", [0])
        for text in texts:
            columns.extend(map(numbers.__getitem__, cut(text)[:PIECES_PER_POST]))
            starts.append(len(columns))
        return cls(list(numbers), ones(columns, starts, len(numbers)))

    def take(self, rows: NDArray[np.int64]) -> "Cuts":
        """As if only these texts had been cut."""
        taken = self.matrix[rows]
        used, firsts, columns = np.unique(taken.indices, return_index=True, return_inverse=True)
        order = np.argsort(firsts)
        pieces = [self.pieces[column] for column in used[order].tolist()]
        return Cuts(pieces, ones(np.argsort(order)[columns], taken.indptr, len(pieces)))

    def row(self, text: int) -> list[Piece]:
        start, end = self.matrix.indptr[text : text + 2]
        return [self.pieces[column] for column in self.matrix.indices[start:end].tolist()]

    def openers(self) -> NDArray[np.int32]:
        """The column of each use of a word that may begin a sentence."""
        columns = self.matrix.indices
        is_word = np.array([piece.kind is WORD for piece in self.pieces], bool)[columns]
        follows_word = np.append(False, is_word)
        follows_word[self.matrix.indptr] = False
        return columns[is_word & ~follows_word[:-1]]


def ones(columns: Sequence[int] | NDArray, starts: Sequence[int], width: int) -> csr_array:
    """A 1 at each of `columns`. Row `i` has those from `starts[i]` to `starts[i + 1]`."""
    parts = np.ones(len(columns), np.float32), np.array(columns, np.int32), np.array(starts)
    return csr_array(parts, shape=(len(starts) - 1, width))
