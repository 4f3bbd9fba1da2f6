"""Join the stories that tell of one event: they share names, a time and a part of the world."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.neighbours import nearest, unit
from spacy_msa.clustering.partition import Labels, mapped, members, renumbered, sums, totals
from spacy_msa.clustering.places import Places
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.clustering.timing import Times
from spacy_msa.clustering.weights import weighted

NAMED_SHARE = 0.5  # Of a term's uses, which are in a tag or have a capital.
NAMING_SHARE = 0.1  # Of a story's posts.
LINK_COSINE = 0.15
CANDIDATES = 8
BURST_SHARE = 0.2
SOLE_SHARE = 0.6
SOLE_POSTS = 100


def events_of(labels: Labels, terms: TermMatrix, times: Times, places: Places) -> Labels:
    """Each story's event. Stories that run on at a steady rate, such as two about one politician,
    are joined only if that shows the posts to be about one event and little else."""
    bursts = _joined(labels, terms, times, places, BURST_SHARE)
    events = _joined(labels, terms, times, places, np.inf)
    sizes = totals(mapped(labels, events))
    if sizes.max(initial=0) < max(SOLE_SHARE * sizes.sum(), SOLE_POSTS):
        return bursts
    return renumbered(np.where(events == sizes.argmax(), len(bursts), bursts))


def _joined(
    labels: Labels, terms: TermMatrix, times: Times, places: Places, longest: float
) -> Labels:
    """Join each story to the likest that is larger and stays, until none moves."""
    events = np.arange(labels.max(initial=-1) + 1)
    names = weighted(terms.matrix, terms.named >= NAMED_SHARE)
    known = times[~np.isnan(times)]
    duration = np.ptp(np.quantile(known, [0.01, 0.99])) if len(known) else np.nan
    while len(events):
        posts = mapped(labels, events)
        sizes, spans, main = totals(posts), _middles(posts, times), places.main(posts)
        own, rank = np.arange(len(sizes)), np.argsort(np.argsort(sizes, kind="stable"))
        shares = _name_shares(names, posts)
        found, cosines = nearest(shares, shares, CANDIDATES)
        can_join: NDArray = (cosines >= LINK_COSINE) & (rank[found] > rank[:, None])
        can_join &= _overlap(spans[:, None], spans[found])
        if longest < np.inf:
            can_join &= spans[found, 2] - spans[found, 1] <= longest * duration
        for story, place in zip(*np.nonzero(can_join & (main[found] >= 0)), strict=True):
            can_join[story, place] = main[story] < 0 or places.near(
                main[story], main[found[story, place]]
            )
        target, moves = found[own, can_join.argmax(axis=1)], can_join.sum(axis=1) > 0
        moves &= ~moves[target]
        if not moves.any():
            break
        events = renumbered(np.where(moves, target, own))[events]
    return events


def _name_shares(names: csr_array, labels: Labels) -> csr_array:
    counts = sums(names, labels)
    least = np.maximum(NAMING_SHARE * totals(labels), 2)
    counts.data[counts.data < np.repeat(least, np.diff(counts.indptr))] = 0
    counts.eliminate_zeros()
    return unit(counts)


def _middles(labels: Labels, times: Times) -> NDArray[np.float64]:
    """The times by which a story has had 5%, 25%, 75% and 95% of its posts."""
    spans = np.full((labels.max(initial=-1) + 1, 4), np.nan)
    for story, rows in enumerate(members(labels)):
        if 2 * len(known := np.sort(times[rows][~np.isnan(times[rows])])) > len(rows):
            spans[story] = known[(np.array([0.05, 0.25, 0.75, 0.95]) * len(known)).astype(int)]
    return spans


def _overlap(one: NDArray, other: NDArray) -> NDArray[np.bool_]:
    """True also where a time is unknown."""
    return ~((one[..., 1] > other[..., 3]) | (one[..., 2] < other[..., 0]))
