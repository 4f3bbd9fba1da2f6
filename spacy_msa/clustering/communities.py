"""Find stories among posts: cut them into many small communities, and join the telling ones."""

from dataclasses import dataclass

import numpy as np
from graspologic_native import leiden_csr
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.neighbours import (
    nearest,
    nearest_exactly,
    nearest_nominated,
    strongest,
    unit,
)
from spacy_msa.clustering.partition import (
    Labels,
    agreement,
    centroids,
    keeping,
    mapped,
    members,
    renumbered,
    sums,
    totals,
)
from spacy_msa.clustering.places import Places, parted_by_place
from spacy_msa.clustering.timing import Times, episodes, may_lull, spans_of, timeliness
from spacy_msa.clustering.weights import weighted

NEIGHBOURS = 15
POSTS_PER_RESOLUTION = 150
JOIN_COSINE = 0.32
RECUT_POSTS = 60
RECUT_RESOLUTION = 0.5
MEMBER_COSINE = 0.08
LEFTOVER_COSINE = 0.3
FURTHER_AGREEMENT = 0.05
FINAL_EVIDENCE = 0.75
FEW_PROFILES = 1000
EPISODES_TRIED = 12
SEED = 1


@dataclass(frozen=True)
class StoryGraph:
    """The posts' vectors, times and places, each term's salience, and the terms it stands for."""

    vectors: csr_array
    times: Times
    places: Places
    salience: NDArray[np.float64]
    related: csr_array

    def stories(self, resolution: float) -> Labels:
        """Label each post. A last round finds the small stories that were lost in chatter."""

        def cut_finely(labels: Labels, floor: float) -> Labels:
            free = np.flatnonzero(labels < 0)
            # At a fixed resolution, communities would grow with the graph.
            fineness = resolution * (3 + len(free) / POSTS_PER_RESOLUTION)
            return self._cut(labels, [free], floor, fineness)

        def consolidate(labels: Labels) -> Labels:
            labels = self._joined(labels, resolution)
            return self._reassigned(keeping(labels, self._evidence(labels) >= 1))

        labels = consolidate(cut_finely(np.full(self.vectors.shape[0], -1), 0))
        # A mixed community can chain two stories together. Their cleaner halves do not rejoin.
        large = [rows for rows in members(labels) if len(rows) >= RECUT_POSTS]
        labels = consolidate(self._reassigned(self._cut(labels, large, 0, RECUT_RESOLUTION)))
        labels = consolidate(consolidate(cut_finely(labels, LEFTOVER_COSINE)))
        labels = keeping(labels, self._evidence(labels) >= FINAL_EVIDENCE)
        labels = parted_by_place(labels, self.vectors, self.places)
        if may_lull(self.times):
            labels = episodes(labels, self.times)
            labels = best_fit(self.vectors, self.profiles(labels), self.times, self.spans(labels))
            labels = episodes(renumbered(labels), self.times)
        return labels

    def spans(self, labels: Labels) -> Times | None:
        """When each story runs, unless the posts are too close in time for that to matter."""
        return spans_of(labels, self.times) if may_lull(self.times) else None

    def profiles(self, labels: Labels) -> csr_array:
        """For each story, what a post's vector is multiplied by to see if it belongs there."""
        return self._profiles(sums(self.vectors, labels))

    def _profiles(self, group_sums: csr_array) -> csr_array:
        return weighted(self._widened(centroids(group_sums)), self._membership_weights)

    @property
    def _membership_weights(self) -> NDArray[np.float64]:
        """An ordinary word draws a post into a story less than a salient one does."""
        return np.minimum(0.4 + 0.5 * self.salience, 1)

    def _widened(self, vectors: csr_array) -> csr_array:
        return vectors.maximum(vectors @ self.related)

    def _cut(
        self, labels: Labels, groups: list[NDArray], floor: float, resolution: float
    ) -> Labels:
        """Relabel each group of posts by its own communities."""
        labels, unused = labels.copy(), labels.max(initial=-1) + 1
        for rows in groups:
            found = self._communities(self.vectors[rows], floor, resolution)
            labels[rows] = np.where(found < 0, -1, found + unused)
            unused += len(rows)
        return renumbered(labels)

    def _communities(self, vectors: csr_array, floor: float, resolution: float) -> Labels:
        """Leiden's communities in the graph of each post's neighbours above `floor`."""
        size = vectors.shape[0]
        found, cosines = nearest(self._widened(vectors), vectors, NEIGHBOURS + 1)
        rows, ranks = np.nonzero((cosines > floor) & (found != np.arange(size)[:, None]))
        if not len(rows):
            return np.full(size, -1)
        graph = csr_array((cosines[rows, ranks], (rows, found[rows, ranks])), (size, size))
        graph = graph + graph.T
        _, communities = leiden_csr(
            graph.indptr.astype(np.int64),
            graph.indices.astype(np.int32),
            graph.data.astype(np.float64),
            size,
            resolution=resolution,
            seed=SEED,
        )
        return np.where(np.diff(graph.indptr), [communities[row] for row in range(size)], -1)

    def _joined(self, labels: Labels, resolution: float) -> Labels:
        """Join each group to the most similar, if that is larger and stays, until none moves."""
        while True:
            sizes = totals(labels)
            centres = unit(
                weighted(centroids(sums(self.vectors, labels)), self._membership_weights)
            )
            own = np.arange(len(sizes))
            target, cosine = _best_other(self._widened(centres), centres, own)
            # A small group's centroid is noisy, which lowers all its cosines.
            needed = JOIN_COSINE + 0.15 * np.log10(np.clip(sizes, 10, 100) / 30)
            rank = np.argsort(np.argsort(sizes, kind="stable"))
            moves = (cosine >= needed ** (resolution**-0.5)) & (rank[target] > rank)
            moves &= ~moves[target]
            if not moves.any():
                return labels
            labels = renumbered(mapped(labels, np.where(moves, target, own)))

    def _evidence(self, labels: Labels) -> NDArray[np.float64]:
        """How far each group is a story, where chatter has only one ordinary word in common.

        It is the salience of the main term, plus what posts share beyond their own main term.
        """
        shares = agreement(self.vectors, labels, self._widened(sums(self.vectors, labels)))
        further = totals(labels, shares.sum(axis=1) - strongest(shares, 1).sum(axis=1))
        main_terms = strongest(sums(shares, labels), 1).sign()
        sizes = totals(labels)
        return (further / sizes / FURTHER_AGREEMENT + main_terms @ self.salience) * (sizes > 1)

    def _reassigned(self, labels: Labels) -> Labels:
        """Move each post to the story that fits best, judging its own as if it were not in it."""
        total = sums(self.vectors, labels)
        other, other_fit = _best_other(self.vectors, self._profiles(total), labels)
        others = np.append(totals(labels) - 1, 0)[labels]
        products = agreement(self.vectors, labels, total).sum(axis=1) * others
        squares = np.append(total.multiply(total).sum(axis=1), 0)[labels] - 2 * products - 1
        shares = agreement(self.vectors, labels, self._widened(total))
        own_fit = shares @ self._membership_weights * others / np.sqrt(np.maximum(squares, 1))
        best = np.where(own_fit >= other_fit, labels, other)
        return renumbered(np.where(np.maximum(own_fit, other_fit) >= MEMBER_COSINE, best, -1))


def best_fit(vectors: csr_array, profiles: csr_array, times: Times, spans: Times | None) -> Labels:
    """The profile that each post fits best, in its words and its time, or -1 if it fits none."""
    # The number of posts must not choose the search, or a post's answer would depend on its batch.
    search = nearest_exactly if profiles.shape[0] <= FEW_PROFILES else nearest_nominated
    found, fits = search(vectors, profiles, 1 if spans is None else EPISODES_TRIED)
    if spans is not None and len(spans):
        fits *= timeliness(times[:, None], spans[found])
    best = np.arange(len(found)), fits.argmax(axis=1)
    return np.where(fits[best] >= MEMBER_COSINE, found[best], -1).astype(np.int64)


def _best_other(queries: csr_array, rows: csr_array, own: Labels) -> tuple[NDArray, NDArray]:
    """Each query's nearest row apart from its own, and their product."""
    found, products = nearest(queries, rows, 2)
    place = np.arange(len(own)), (found[:, 0] == own).astype(int)
    return found[place], products[place]
