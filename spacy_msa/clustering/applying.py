"""Describe new posts under clusters that were found earlier, and group those that fit none."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from spacy_msa.clustering.describing import Describer
from spacy_msa.clustering.grouping import into_stories, into_themes
from spacy_msa.clustering.partition import Labels, agreement, keeping, renumbered, sums, totals
from spacy_msa.clustering.story import Cluster

FEWEST_NEW_POSTS = {"story": 2, "theme": 5}
# The few posts that any themes leave out have nothing in common, and make loose themes.
LEAST_COHERENCE = 0.8  # As a share of the old themes' median.


def applied(
    old: Sequence[Cluster], assigned: Labels, describer: Describer
) -> tuple[list[Cluster], Labels, NDArray[np.float64]]:
    """The clusters that have posts, the old first, and each original's place among them and fit."""
    ids, labels = np.unique(assigned[assigned >= 0]).tolist(), renumbered(assigned)
    left = np.flatnonzero(assigned < 0)
    new = _new_groups(describer.within(left), old)
    labels[left] = np.where(new < 0, -1, new + len(ids))
    vectors = describer.vectors
    fits = agreement(vectors, labels, sums(vectors, labels)).sum(axis=1)
    clusters = describer.describe(labels, fits, [old[id].name for id in ids])
    for place, story in enumerate(clusters):
        is_new = place >= len(ids)
        id = len(old) + place - len(ids) if is_new else ids[place]
        clusters[place] = replace(story, id=id, is_new=is_new)
    return clusters, labels, fits


def _new_groups(left: Describer, old: Sequence[Cluster]) -> Labels:
    posts, fewest = left.distinct, FEWEST_NEW_POSTS[left.by]
    if left.by == "story":
        return into_stories(posts, left.finder.spaces, None, fewest, 1, None).labels
    labels, fits, *_ = into_themes(posts, left.finder.embedder, None, fewest, set())
    least = LEAST_COHERENCE * np.median([theme.coherence for theme in old] or [0])
    return keeping(labels, totals(labels, fits) >= least * totals(labels))
