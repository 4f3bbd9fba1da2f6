"""The three blocks of columns that a `PostVectorizer` puts side by side."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Protocol

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.reading.batch import Reading
from spacy_msa.tagging.features import Features
from spacy_msa.vectors.encoder import Embedder

# Something in a post: what identifies its column, a name for that column, and its strength.
Item = tuple[Hashable, str, float]


class Block(Protocol):
    """`fit` chooses the columns and gives the posts' rows. A row has length 1 or 0."""

    names: list[str]

    def fit(self, readings: Sequence[Reading]) -> csr_matrix: ...

    def rows(self, readings: Sequence[Reading]) -> csr_matrix: ...


class Dimensions:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self.names = [f"vector:{number:03}" for number in range(embedder.dimensions)]

    def rows(self, readings: Sequence[Reading]) -> csr_matrix:
        return csr_matrix(Features(readings, self._embedder).vectors.astype(np.float32))

    fit = rows


class _Counted:
    """TF-IDF over the things that posts have. A column takes its commonest name."""

    def __init__(self, min_df: int) -> None:
        self._min_df = min_df

    def fit(self, readings: Sequence[Reading]) -> csr_matrix:
        posts = list(self._items(readings))
        counts = Counter(key for post in posts for key in {key for key, _, _ in post})
        spellings = Counter((key, name) for post in posts for key, name, _ in post)
        named: dict[Hashable, str] = {}
        taken: set[str] = set()
        for (key, name), _ in spellings.most_common():
            if counts[key] >= self._min_df and key not in named:
                named[key] = f"{name} ({key})" if name in taken else name
                taken.add(name)
        keys = sorted(named, key=named.__getitem__)
        self.names = [named[key] for key in keys]
        self._columns = {key: column for column, key in enumerate(keys)}
        self._idf = 1 + np.log((1 + len(posts)) / np.array([1 + counts[key] for key in keys]))
        return self._matrix(posts)

    def rows(self, readings: Sequence[Reading]) -> csr_matrix:
        return self._matrix(list(self._items(readings)))

    def _items(self, readings: Sequence[Reading]) -> Iterator[list[Item]]:
        raise NotImplementedError

    def _matrix(self, posts: list[list[Item]]) -> csr_matrix:
        known = self._columns
        found = [{known[key]: value for key, _, value in post if key in known} for post in posts]
        columns = np.array([column for post in found for column in post], np.int32)
        values = np.array([value for post in found for value in post.values()]) * self._idf[columns]
        starts = np.cumsum([0, *map(len, found)])
        matrix = csr_matrix((values, columns, starts), (len(posts), len(known)), np.float32)
        inplace_csr_row_normalize_l2(matrix)
        return matrix.sorted_indices()


class Words(_Counted):
    def _items(self, readings: Sequence[Reading]) -> Iterator[list[Item]]:
        return ([(t.stem, f"word:{t.word}", 1.0) for t in each.terms] for each in readings)


class Concepts(_Counted):
    def __init__(self, finder: ConceptFinder, min_df: int) -> None:
        super().__init__(min_df)
        self._finder = finder

    def _items(self, readings: Sequence[Reading]) -> Iterator[list[Item]]:
        for concepts in self._finder.find(readings):
            yield [(f"{c.space} {c.id}", f"concept:{c.title}", c.weight) for c in concepts]
