"""BM25 over the posts' keys."""

from array import array
from collections import defaultdict
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from spacy_msa.arrays.keys import Keys
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.lexicon import Places
from spacy_msa.search.keys import indexed_entries
from spacy_msa.search.query import Queries

SATURATION = 0.9  # BM25's k1: how little a word's later uses add.
LENGTH_EFFECT = 0.5  # BM25's b: how much a long post's words are discounted.
MOST_LENGTH = 4  # Times the mean. An essay among tweets is still found by its words.

PARTS = ("keys", "sizes", "uses", "lengths")


class WordIndex:
    """Each post has `sizes[post]` of the `uses`, which are places among the `keys`.

    Its length counts those of content.
    """

    def __init__(self, keys: Keys | None = None, *by_post: Places) -> None:
        known = [] if keys is None else keys.tolist()
        self._numbers: dict[int, int] = defaultdict(count(len(known)).__next__, zip(known, count()))
        self._parts = self._sizes, self._uses, self._lengths = array("i"), array("i"), array("i")
        self._extend(*by_post)

    def add(self, batch: Batch) -> None:
        entries = indexed_entries(batch)
        uses = np.fromiter(map(self._numbers.__getitem__, entries.keys.data), np.intc)
        sizes = np.bincount(entries.posts, minlength=len(batch))
        self._extend(sizes, uses, np.bincount(entries.posts, entries.is_content, len(batch)))
        self.__dict__.pop("postings", None)

    def arrays(self) -> list[NDArray[Any]]:
        """The PARTS, which make this index again."""
        return [np.fromiter(self._numbers, np.int64), *map(np.array, self._parts)]

    def weighted_spans(self, queries: Queries) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """For each of the queries' ranges, its span of `postings` and the weight of its word.

        This is BM25, scaled so that a post of usual length that has each word once gets 1.
        """
        found, posts, asking = self._spans(queries), len(self._sizes), queries.words.posts
        holders = np.bincount(queries.owners, found[:, 1] - found[:, 0]).clip(1, posts)
        rarities = np.log1p((posts - holders + 0.5) / (holders + 0.5))
        is_counted = queries.words.is_word | (queries.counts[asking] == 0)
        totals = np.bincount(asking, rarities * is_counted)
        return found, (rarities / totals[asking])[queries.owners]

    def holding(self, phrases: Queries, chosen: list[int]) -> Mask:
        """Whether each post has a form of every word of some phrases, which are in a row."""
        own = slice(phrases.starts[chosen[0]], phrases.starts[chosen[-1] + 1])
        spans, owners = self._spans(phrases, own), phrases.owners[own]
        held = np.ones(len(self._sizes), bool)
        for word in set(owners[phrases.words.is_word[owners]].tolist()):
            has_word = np.zeros_like(held)
            for start, end in spans[owners == word].tolist():
                has_word[self.postings[1].indices[start:end]] = True
            held &= has_word
        return held

    @cached_property
    def postings(self) -> tuple[Keys, csc_array]:
        """The keys in order, and a column of what each adds to a post's score before its rarity."""
        keys, sizes, uses, lengths = self.arrays()
        order, ranks = keys.argsort(), np.empty(len(keys), np.int32)
        ranks[order] = np.arange(len(keys))
        starts = np.append(0, sizes.cumsum()).astype(np.int32)
        by_post = np.ones(len(uses), np.float32), ranks[uses], starts
        matrix = csc_array(by_post, (len(keys), len(sizes))).T.tocsc()
        matrix.sum_duplicates()
        relative = (lengths / max(lengths.mean(), 1)).clip(max=MOST_LENGTH)
        damping = (SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relative)).astype(np.float32)
        matrix.data *= (1 + SATURATION) / (matrix.data + damping[matrix.indices])
        return keys[order], matrix

    def _spans(self, queries: Queries, own: slice = slice(None)) -> NDArray[np.int64]:
        keys, matrix = self.postings
        columns = (
            keys.searchsorted(queries.lows[own]),
            keys.searchsorted(queries.highs[own], "right"),
        )
        return matrix.indptr[np.stack(columns, axis=1)].astype(np.int64)

    def _extend(self, *by_post: NDArray[np.number]) -> None:
        for part, more in zip(self._parts, by_post, strict=False):
            part.frombytes(more.astype(np.intc).tobytes())
