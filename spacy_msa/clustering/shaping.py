"""Fit the stories to what was asked for: a least size, sub-stories, or a number of clusters."""

import logging
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from spacy_msa.clustering.communities import MEMBER_COSINE, SEED, StoryGraph, best_fit
from spacy_msa.clustering.events import events_of
from spacy_msa.clustering.neighbours import unit
from spacy_msa.clustering.partition import (
    Labels,
    centroids,
    keeping,
    mapped,
    members,
    renumbered,
    sums,
    totals,
)
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.clustering.timing import Times
from spacy_msa.clustering.weights import weighted

COPY_COSINE = 0.6
SUBJECT_SHARE = 0.25
FINEST_RESOLUTION = 64
LOPSIDED = 3
LARGE_SHARE = 0.15

logger = logging.getLogger(__name__)


class Shape(NamedTuple):
    """Posts go to their best profile, and `targets` is each profile's story or -1.

    `wholes` gives each story that is a part of a larger one the number of that one, or else -1.
    """

    labels: Labels
    profiles: csr_array
    spans: Times | None
    targets: Labels
    wholes: Labels


def natural(
    graph: StoryGraph, copies: NDArray, *, resolution: float, min_size: int, split_above: int | None
) -> Shape:
    labels = graph.stories(resolution)
    wholes = [-1] * len(totals(labels))
    for story, rows in enumerate(members(labels)):
        if split_above is not None and copies[rows].sum() > split_above:
            parts = _substories(graph, rows, resolution)
            labels[rows] = np.where(parts < 0, story, parts + len(wholes))
            wholes += [story] * len(totals(parts))
            wholes[story] = story if parts.max() >= 0 else -1

    profiles, spans = graph.profiles(labels), graph.spans(labels)
    # A post that is only copied is a story too, but one that takes in nothing less alike.
    alone = (best_fit(graph.vectors, profiles, graph.times, spans) < 0) & (copies > 1)
    profiles = vstack([profiles, graph.vectors[alone] * (MEMBER_COSINE / COPY_COSINE)], "csr")
    spans = None if spans is None else np.vstack([spans, np.full((alone.sum(), 2), np.nan)])
    wholes += [-1] * alone.sum()
    labels = best_fit(graph.vectors, profiles, graph.times, spans)
    is_kept = np.bincount(labels + 1, copies, len(wholes) + 1)[1:] >= min_size
    targets = keeping(np.arange(len(wholes)), is_kept)
    return Shape(mapped(labels, targets), profiles, spans, targets, np.array(wholes, int)[is_kept])


def in_events(shape: Shape, graph: StoryGraph, terms: TermMatrix) -> Shape:
    """Stories keep their profiles, which then lead to their event."""
    return _merged(shape, events_of(shape.labels, terms, graph.times, graph.places))


def counted(graph: StoryGraph, copies: NDArray, *, count: int, min_size: int) -> Shape:
    """Find at least `count` stories, and group them by k-means."""
    from sklearn.cluster import KMeans

    resolution = 1
    shape = natural(graph, copies, resolution=resolution, min_size=min_size, split_above=None)
    while len(shape.wholes) < count and resolution < FINEST_RESOLUTION:
        resolution *= 2
        finer = natural(graph, copies, resolution=resolution, min_size=min_size, split_above=None)
        shape = max(shape, finer, key=lambda option: len(option.wholes))
    if len(shape.wholes) <= count:
        return shape

    centres = centroids(sums(graph.vectors, shape.labels))
    centres = centres[:, np.unique(centres.indices)]
    centres.indices, centres.indptr = centres.indices.astype("i4"), centres.indptr.astype("i4")
    k_means = KMeans(count, n_init=10, random_state=SEED)
    groups = renumbered(k_means.fit_predict(centres, sample_weight=totals(shape.labels)))
    sizes = totals(mapped(shape.labels, groups), copies)
    if sizes.max() > LOPSIDED * np.median(sizes) and sizes.max() > LARGE_SHARE * sizes.sum():
        logger.warning(
            "One cluster holds %.0f%% of the clustered posts. For broad subjects of more even "
            'size, cluster by theme: --by theme, or by="theme" in Python.',
            100 * sizes.max() / sizes.sum(),
        )
    return _merged(shape, groups)


def _merged(shape: Shape, groups: Labels) -> Shape:
    labels, targets = mapped(shape.labels, groups), mapped(shape.targets, groups)
    return shape._replace(labels=labels, targets=targets, wholes=np.full(len(totals(labels)), -1))


def _substories(graph: StoryGraph, rows: NDArray, resolution: float) -> Labels:
    """The stories among a story's posts, once the terms of its subject are set aside."""
    vectors = graph.vectors[rows]
    is_detail = vectors.sign().sum(axis=0) < SUBJECT_SHARE * len(rows)
    vectors = unit(weighted(vectors, is_detail))
    vectors.eliminate_zeros()
    own = replace(graph, vectors=vectors, times=graph.times[rows], places=graph.places.take(rows))
    return own.stories(resolution)
