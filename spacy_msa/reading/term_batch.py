"""Many posts' terms as rows of integers, so that each distinct term is looked up once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.reading.term import Term


class TermBatch(NamedTuple):
    """Row `i` of `rows` holds the places in `terms` of post `i`'s terms, in order.

    "Storm" and "storm" are two of the distinct `terms`, with one stem.
    """

    terms: list[Term]
    rows: Ragged

    @classmethod
    def of(cls, posts: Iterable[Sequence[Term]]) -> "TermBatch":
        posts = list(posts)
        numbers: dict[Term, int] = defaultdict(count().__next__)
        values = np.fromiter(map(numbers.__getitem__, chain.from_iterable(posts)), np.int32)
        lengths = np.fromiter(map(len, posts), np.int32, len(posts))
        return cls(list(numbers), Ragged.split(values, lengths))

    def column(self, value_of: Callable[[Term], Any], dtype: DTypeLike) -> NDArray[Any]:
        """A value for each distinct term. Index it by `rows.values` for one for each use."""
        return np.fromiter(map(value_of, self.terms), dtype, len(self.terms))
