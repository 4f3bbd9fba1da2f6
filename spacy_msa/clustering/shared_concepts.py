"""The concepts that a group's posts agree on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import fsum

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.batching import batched
from spacy_msa.concepts.concept import Concept
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.reading.batch import Batch

GROUPS_AT_ONCE = 200


def shared_concepts(
    batch: Batch, samples: Sequence[NDArray], finder: ConceptFinder, least_share: float
) -> Iterator[list[Concept]]:
    """For each sample of places, the concepts that enough of its posts have, by mean weight."""
    for some in batched(samples, GROUPS_AT_ONCE):
        # There is nothing to iterate over if there is no space.
        found = iter(finder.find(batch.take(np.concatenate(some)), related=False))
        yield from (_agreed(list(islice(found, len(sample))), least_share) for sample in some)


def distinctive(groups: Sequence[Sequence[Concept]], least_lift: float) -> Iterator[list[Concept]]:
    """Each group's concepts, without those that weigh about as much in the average other group."""
    totals: dict[str, float] = defaultdict(float)
    for concept in chain.from_iterable(groups):
        totals[concept.title] += concept.weight
    others = max(len(groups) - 1, 1)
    for group in groups:
        yield [c for c in group if c.weight >= least_lift * (totals[c.title] - c.weight) / others]


def _agreed(posts: Sequence[Sequence[Concept]], least_share: float) -> list[Concept]:
    """Senses with one title count together, under the sense that most posts have."""
    by_title = defaultdict(list)
    for concept in chain.from_iterable(posts):
        by_title[concept.title.partition(" (")[0].lower()].append(concept)
    agreed = []
    for uses in by_title.values():
        if len(uses) >= max(least_share * len(posts), min(2, len(posts))):
            senses = Counter((use.space, use.id) for use in uses)
            usual = max(uses, key=lambda use: senses[use.space, use.id])
            weight = min(fsum(use.weight for use in uses) / len(posts), 1)
            agreed.append(Concept(usual, weight=round(weight, 3)))
    return sorted(agreed, key=lambda concept: -concept.weight)
