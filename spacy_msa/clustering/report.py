"""A clustering in the form that the report takes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.clustering.collection import Collection
from spacy_msa.clustering.partition import Labels
from spacy_msa.clustering.story import Cluster
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.reports.groups import Group, GroupedPosts, titles


class Contents(NamedTuple):
    """The posts behind a clustering. `labels` and `fits` have an entry for each original."""

    collection: Collection
    labels: Labels
    fits: NDArray[np.float64]
    spaces: Sequence[ConceptSpace]


def grouped_posts(clusters: Sequence[Cluster], contents: Contents, by: str) -> GroupedPosts:
    posts, _, original_of, copy_of = contents.collection
    groups = [
        Group(
            f"{story.name} ({story.english_name})" if story.english_name else story.name,
            story.words,
            story.hashtags,
            titles(story.concepts, contents.spaces),
            story.parent,
            story.representative.text,
        )
        for story in clusters
    ]
    return GroupedPosts(
        posts,
        groups,
        contents.labels[original_of],
        kind="theme" if by == "theme" else "story",
        copy_of=copy_of,
        fits=contents.fits[original_of],
    )
