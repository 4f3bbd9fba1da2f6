"""Ranking an index's posts for one query after another, under the same filters.

The evidence for a post is its cosine with the query, plus a multiple of the share of the query's
words that it has. Its score is 1 - exp(-evidence). The constants were chosen on CheckThat train.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.batching import batched
from spacy_msa.errors import InputError
from spacy_msa.reading.batch import Mask
from spacy_msa.reading.reader import BATCH_POSTS
from spacy_msa.search import chance
from spacy_msa.search.index_file import Contents
from spacy_msa.search.kernels import UNIT, best_posts
from spacy_msa.search.query import Queries, wording
from spacy_msa.vectors.packing import Vectors

Ranked = list[tuple[int, float, int]]
"""Each hit's place, its score and its number of copies."""


class Ranking:
    """`groups` has a number for each post. A group gives one hit at most."""

    def __init__(
        self,
        contents: Contents,
        allowed: Mask,
        groups: NDArray[np.int32],
        k: int,
        threshold: float | None,
    ) -> None:
        self._contents, self._allowed, self._groups = contents, allowed, groups
        self.k, self.threshold = k, threshold
        self._copies = np.bincount(groups[allowed], minlength=len(groups))[groups] - 1

    def best(self, queries: Queries, vectors: Vectors) -> Iterator[Ranked]:
        """A post that is to be judged also gets its rivals, whatever `k` is."""
        self._check_size()
        words, index = self._contents.words, self._contents.vectors
        spans, weights = words.weighted_spans(queries)
        # A post seldom has much of a long query, so each share of one counts for more.
        wholes = 0.8 * np.maximum(1, queries.counts / 2.5) ** 0.75
        weights = (weights * wholes.repeat(np.diff(queries.starts))).astype(np.float32)
        postings, distances, bits = words.postings[1], index.sign_distances(vectors), index.bits
        whole_numbers = np.rint(vectors * UNIT).astype(np.int16)
        for place, count in enumerate(queries.counts.tolist()):
            self._check_size()
            own, phrases = slice(*queries.starts[place : place + 2]), queries.phrases_of.get(place)
            # The more words a query has, the better some post matches it by chance.
            is_judged = queries.is_post[place] and self.threshold is None
            usual = 0.0 if phrases or is_judged else 0.3 if count <= 5 else 0.5
            least = usual if self.threshold is None else self.threshold
            places, scores = best_posts(
                self._with(queries.phrases, phrases) if phrases else self._allowed,
                self._groups,
                (own.start < own.stop) * (max(self.k, chance.RIVALS.stop) if is_judged else self.k),
                float(least),
                *(postings.indices, postings.data, spans[own], weights[own]),
                *(next(distances), bits, index.rows, whole_numbers[place]),
            )
            yield list(
                zip(places.tolist(), scores.tolist(), self._copies[places].tolist(), strict=True)
            )

    def _check_size(self) -> None:
        if len(self._contents.posts) != len(self._allowed):
            raise InputError("Posts were added during a search. Finish the search first.")

    def _with(self, phrases: Queries, chosen: list[int]) -> Mask:
        """The allowed posts that have all of the chosen phrases."""
        contents, wanted = self._contents, [wording(phrases.batch[place]) for place in chosen]
        allowed = self._allowed & contents.words.holding(phrases, chosen)
        for places in batched(allowed.nonzero()[0].tolist(), BATCH_POSTS):
            texts = [contents.posts[place].text for place in places]
            read = contents.reader.read_many(texts, map(contents.languages.__getitem__, places))
            allowed[places] = [all(map(wording(post).__contains__, wanted)) for post in read]
        return allowed


def likely_hits(
    queries: Queries, found: list[Ranked], k: int, contents: Contents
) -> dict[tuple[int, int], float]:
    """The chances of the hits that probably say what a post does, by the places of the two."""
    pairs, standings = [], []
    for place in queries.is_post.nonzero()[0].tolist():
        scores = np.array([score for _, score, _ in found[place]])
        if count := int((scores[:k] >= chance.LEAST_SCORE).sum()):
            pairs += [(place, at) for at, _, _ in found[place][:count]]
            standings.append(chance.standing(scores, len(contents.posts))[:count])
    if not pairs:
        return {}
    asking, held = np.array(pairs).T
    places, each = np.unique(held, return_inverse=True)
    hits = contents.reader.batch([contents.posts[at] for at in places.tolist()]).take(each)
    features = np.hstack([np.vstack(standings), chance.overlap(queries.batch.take(asking), hits)])
    rated = zip(pairs, chance.chances(features).tolist(), strict=True)
    return {pair: value for pair, value in rated if value >= chance.LIKELY}
