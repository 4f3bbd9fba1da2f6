"""Describe each story: its name, telling terms, concepts, coherence and representative post."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.collection import Collection
from spacy_msa.clustering.cuts import Cuts, cut
from spacy_msa.clustering.naming import Namer
from spacy_msa.clustering.partition import Labels, agreement, members, sums
from spacy_msa.clustering.story import Cluster
from spacy_msa.clustering.terms import TAGS, Terms, is_tag, keys_in, keys_of
from spacy_msa.clustering.themes import story_concepts, title_pieces
from spacy_msa.concepts.settings import TunedSpace
from spacy_msa.normalization.pieces import Piece

Scores = dict[str, float]

LISTED = 8
TELLING_TERMS = 16
SAMPLED_POSTS = 150
SAMPLED_CHARACTERS = 600


class Describer:
    def __init__(
        self,
        collection: Collection,
        cuts: Cuts,
        terms: Terms,
        vectors: csr_array,
        spaces: Sequence[TunedSpace],
        ignore_terms: Iterable[str],
    ) -> None:
        self._originals, self._copies = collection.originals, collection.copies
        self._cuts, self._terms, self._counts = cuts, terms, terms.counts
        self._vectors, self._spaces = vectors, spaces
        self._ignored = {
            key
            for term in ignore_terms
            for spelling in (term, f"#{term.lstrip('#')}")
            for key in keys_of(cut(spelling))
        }

    def fits(self, labels: Labels) -> NDArray[np.float64]:
        """Each post's mean cosine with the others in its story."""
        return agreement(self._vectors, labels, sums(self._vectors, labels)).sum(axis=1)

    def describe(self, labels: Labels) -> list[Cluster]:
        fits = self.fits(labels)
        return [
            self._story(number, rows, fits[rows]) for number, rows in enumerate(members(labels))
        ]

    def _story(self, number: int, rows: NDArray, fits: NDArray) -> Cluster:
        vectors = self._vectors[rows]
        sampled = rows[:: len(rows) // SAMPLED_POSTS + 1]
        sample = [self._opening(row) for row in sampled]
        words, scores, barred = self._telling_terms(vectors)
        concepts = story_concepts(words, self._spaces)[:LISTED]
        titles = [title_pieces(concept.title) for concept in concepts]
        name = Namer(sample, self._copies[sampled].tolist(), scores).name(titles, barred)
        appeal = fits**2 * np.minimum(np.diff(vectors.indptr), 10) * self._copies[rows] ** 0.5
        return Cluster(
            id=number,
            name=name or f"Story {number}",
            size=int(self._copies[rows].sum()),
            distinct=len(rows),
            coherence=round(min(float(fits.mean()), 1), 3) if len(rows) > 1 else 1.0,
            concepts=tuple(concepts),
            words=tuple(words)[:LISTED],
            hashtags=_hashtags(sample, barred),
            representative=self._originals[rows[appeal.argmax()]],
        )

    def _opening(self, row: int) -> list[Piece]:
        text = self._originals[row].text
        is_whole = len(text) <= SAMPLED_CHARACTERS
        return self._cuts.row(row) if is_whole else cut(text[:SAMPLED_CHARACTERS])

    def _telling_terms(self, vectors: csr_array) -> tuple[Scores, Scores, set[str]]:
        """The best words' scores, the best terms' scores, and the terms to keep out of names."""
        columns, places, uses = np.unique(vectors.indices, return_inverse=True, return_counts=True)
        size, everyone = vectors.shape[0], self._vectors.shape[0]
        inside = uses / size
        outside = (self._counts[columns] - uses) / max(everyone - size, 1)
        is_shared = (outside > 0.5) & (everyone - size > 1)
        is_shared |= (self._counts[columns] > 0.9 * everyone) & (everyone >= 10)
        keys = [self._terms.keys[column] for column in columns]
        is_ignored = np.array([key in self._ignored for key in keys])
        is_barred = is_ignored if (is_ignored | is_shared).all() else is_ignored | is_shared

        scores = np.bincount(places, vectors.data) * np.maximum(1 - outside / inside, 0.05)
        scores *= np.where(is_barred, 0, np.where(uses > 1, 1, 0.3))
        best = [at for at in np.argsort(-scores, kind="stable")[:TELLING_TERMS] if scores[at]]
        shares = {at: float(scores[at] / scores[best[0]]) for at in best}
        return (
            {self._terms.words[columns[at]]: shares[at] for at in best if not is_tag(keys[at])},
            {keys[at]: shares[at] for at in best},
            self._ignored.union(keys[at] for at in np.flatnonzero(is_barred)),
        )


def _hashtags(sample: Sequence[Sequence[Piece]], barred: Set[str]) -> tuple[str, ...]:
    """The commonest tags, each in its commonest spelling."""
    spellings = Counter(
        piece.original
        for pieces in sample
        for piece in pieces
        if piece.kind in TAGS and barred.isdisjoint(keys_in(piece))
    )
    tags = Counter(spelling.lower() for spelling in spellings.elements())
    usual = {spelling.lower(): spelling for spelling, _ in reversed(spellings.most_common())}
    return tuple(usual[tag] for tag, _ in tags.most_common(LISTED))
