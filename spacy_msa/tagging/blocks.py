"""The three blocks of columns that a `PostVectorizer` puts side by side."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

from spacy_msa.arrays.keys import Keys, keys_of
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.reading.batch import Batch
from spacy_msa.tagging.features import Features
from spacy_msa.vectors.encoder import Embedder


class Items(NamedTuple):
    """The things that some posts have. `names` lazily spells out each one's key, and names it."""

    posts: NDArray[np.intp]
    keys: Keys
    strengths: NDArray[np.float64]
    names: Iterable[tuple[str, str]]


class Block(Protocol):
    """`fit` chooses the columns and gives the posts' rows. A row has length 1 or 0."""

    names: list[str]

    def fit(self, batch: Batch) -> csr_matrix: ...

    def rows(self, batch: Batch) -> csr_matrix: ...


class Dimensions:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self.names = [f"vector:{number:03}" for number in range(embedder.dimensions)]

    def rows(self, batch: Batch) -> csr_matrix:
        return csr_matrix(Features(batch, self._embedder).vectors.astype(np.float32))

    fit = rows


class _Counted:
    """TF-IDF over the things that posts have. A column takes its commonest name."""

    def __init__(self, min_df: int) -> None:
        self._min_df = min_df

    def fit(self, batch: Batch) -> csr_matrix:
        items = self._items(batch)
        held = set(zip(items.posts.tolist(), items.keys.tolist(), strict=True))
        counts = Counter(key for _, key in held)
        spellings = Counter(zip(items.keys.tolist(), items.names, strict=True))
        named: dict[int, str] = {}
        taken: set[str] = set()
        for (key, (text, name)), _ in spellings.most_common():
            if counts[key] >= self._min_df and key not in named:
                named[key] = f"{name} ({text})" if name in taken else name
                taken.add(name)
        keys = sorted(named, key=named.__getitem__)
        self.names = [named[key] for key in keys]
        self._columns = {key: column for column, key in enumerate(keys)}
        self._idf = 1 + np.log((1 + len(batch)) / np.array([1 + counts[key] for key in keys]))
        return self._matrix(items, len(batch))

    def rows(self, batch: Batch) -> csr_matrix:
        return self._matrix(self._items(batch), len(batch))

    def _items(self, batch: Batch) -> Items:
        raise NotImplementedError

    def _matrix(self, items: Items, count: int) -> csr_matrix:
        """A thing counts once in a post."""
        columns = np.array([self._columns.get(key, -1) for key in items.keys.tolist()], int)
        cells = np.where(columns < 0, -1, items.posts * len(self.names) + columns)
        cells, firsts = np.unique(cells, return_index=True)
        kept = firsts[cells >= 0]
        values = items.strengths[kept] * self._idf[columns[kept]]
        places = items.posts[kept], columns[kept]
        matrix = csr_matrix((values, places), (count, len(self.names)), np.float32)
        inplace_csr_row_normalize_l2(matrix)
        return matrix


class Words(_Counted):
    def _items(self, batch: Batch) -> Items:
        said = batch.said
        names = ((t.stem, f"word:{t.word}") for t in map(said.lexicon.term, said.rows.data))
        return Items(said.owners, said.stems, np.ones(len(said.rows)), names)


class Concepts(_Counted):
    def __init__(self, finder: ConceptFinder, min_df: int) -> None:
        super().__init__(min_df)
        self._finder = finder

    def _items(self, batch: Batch) -> Items:
        found = self._finder.find(batch)
        posts = np.arange(len(found)).repeat(list(map(len, found)))
        names = [(f"{c.space} {c.id}", f"concept:{c.title}") for each in found for c in each]
        weights = np.array([concept.weight for each in found for concept in each])
        return Items(posts, keys_of(text for text, _ in names), weights, names)
