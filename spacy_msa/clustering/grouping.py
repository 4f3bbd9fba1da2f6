"""The two ways to group distinct posts: into stories by their words, or themes by their vectors."""

from collections.abc import Sequence, Set
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.clustering import shaping
from spacy_msa.clustering.communities import StoryGraph
from spacy_msa.clustering.neighbours import unit
from spacy_msa.clustering.partition import Labels, agreement, mapped, renumbered, sums
from spacy_msa.clustering.places import Places, place_keys
from spacy_msa.clustering.scope import Placed, Scope
from spacy_msa.clustering.story_assigner import StoryAssigner
from spacy_msa.clustering.templates import template_stems
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.clustering.theme_assigner import (
    ThemeAssigner,
    addressing,
    language_biases,
    shared_words,
    unbiased,
    vectors_without,
)
from spacy_msa.clustering.themes import find_themes, fits_of
from spacy_msa.clustering.timing import Times
from spacy_msa.clustering.weights import (
    related_terms,
    term_salience,
    term_weights,
    theme_words,
    weighted,
)
from spacy_msa.concepts.names.finding import Names
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.reading.batch import Batch
from spacy_msa.vectors.encoder import Embedder

TEMPLATE_WEIGHT = 20.0  # Several times that of any word that fills one of its slots.


class Distinct(NamedTuple):
    """The distinct posts, their terms, times and names, and how many posts each stands for."""

    batch: Batch
    terms: TermMatrix
    copies: NDArray[np.int64]
    times: Times
    names: Names


class Grouping(NamedTuple):
    """Groups are numbered by falling size. `fits` is each post's mean cosine within its group.

    `wholes` gives each story that is a part of a larger one the number of that one, or else -1.
    """

    labels: Labels
    fits: NDArray[np.float64]
    wholes: Labels
    assigner: StoryAssigner | ThemeAssigner


def into_stories(
    posts: Distinct,
    spaces: Sequence[TunedSpace],
    count: int | None,
    min_size: int,
    resolution: float,
    split_above: int | None,
) -> Grouping:
    batch, terms, copies, times, names = posts
    in_template = terms.flags(template_stems(batch).__contains__)
    weights = np.where(in_template, TEMPLATE_WEIGHT, term_weights(terms))
    vectors = unit(weighted(terms.matrix, weights))
    salience = np.maximum(term_salience(terms), in_template)
    # In a template a place only fills a slot.
    places = Places.of(replace(names, found=names.found[:0]) if in_template.any() else names)
    graph = StoryGraph(vectors, times, places, salience, related_terms(terms, spaces))
    if count is None:
        shape = shaping.natural(
            graph, copies, resolution=resolution, min_size=min_size, split_above=split_above
        )
        if resolution <= 1 and split_above is None:
            shape = shaping.in_events(shape, graph, terms)
    else:
        shape = shaping.counted(graph, copies, count=count, min_size=min_size)
    ranks = _ranks(shape.labels, copies, len(shape.wholes), 0)
    labels = mapped(shape.labels, ranks)
    return Grouping(
        labels,
        agreement(vectors, labels, sums(vectors, labels)).sum(axis=1),
        renumbered(shape.wholes)[np.argsort(ranks)],
        StoryAssigner(
            terms.keys, weights, shape.profiles, mapped(shape.targets, ranks), shape.spans
        ),
    )


def into_themes(
    posts: Distinct,
    embedder: Embedder,
    count: int | None,
    min_size: int,
    ignored: Set[str],
    tries: int = 20,
) -> Grouping:
    batch, terms, copies, _, names = posts
    left_out = frozenset({*shared_words(terms, batch), *place_keys(names), *ignored})
    vectors = vectors_without(left_out, batch, embedder)
    vectors = unbiased(vectors, batch, biases := language_biases(vectors, batch))
    boundaries = find_themes(vectors, theme_words(terms, left_out), count, tries)
    themes = boundaries.themes_of(vectors)
    ranks = _ranks(themes, copies, len(boundaries.offsets), min_size)
    labels, found = mapped(themes, ranks), int((ranks >= 0).sum())
    scope = Scope.of(Placed(batch.texts, terms, vectors, themes, addressing(left_out, batch)))
    assigner = ThemeAssigner(
        embedder, embedder.identity, left_out, boundaries, ranks, biases if found else {}, scope
    )
    return Grouping(labels, fits_of(vectors, labels), np.full(found, -1), assigner)


def _ranks(labels: Labels, copies: NDArray, groups: int, min_size: int) -> Labels:
    """Each group's place in order of falling size, or -1 if it has fewer than `min_size` posts."""
    sizes = np.bincount(labels + 1, copies, groups + 1)[1:]
    return np.where(sizes >= min_size, np.argsort(np.argsort(-sizes, kind="stable")), -1)
