"""A clustering in the form that the report takes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.collection import Collection
from spacy_msa.clustering.partition import Labels, members
from spacy_msa.clustering.story import Cluster
from spacy_msa.clustering.timelines import timeline
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.reading.reader import Reader
from spacy_msa.reports.groups import Group, GroupedPosts, titles


class Contents(NamedTuple):
    """The posts behind a clustering. The three arrays go by original, and labels are places."""

    collection: Collection
    labels: Labels
    fits: NDArray[np.float64]
    vectors: csr_array
    spaces: Sequence[ConceptSpace]


def grouped_posts(
    clusters: Sequence[Cluster],
    threads: Sequence[str | None],
    contents: Contents,
    by: str,
    reader: Reader,
) -> GroupedPosts:
    posts, _, original_of, copy_of = collection = contents.collection
    times, earliest = collection.times, collection.earliest
    standing = collection.copies**0.25 * contents.fits.clip(0.01) ** 0.5
    groups = []
    for story, rows in zip(clusters, members(contents.labels), strict=True):
        start = story.took_off.timestamp() if story.took_off and by == "story" else np.nan
        chosen = list(timeline(contents.vectors[rows], times[rows], standing[rows], start))
        groups.append(
            Group(
                f"{story.name} ({story.english_name})" if story.english_name else story.name,
                story.words,
                story.hashtags,
                titles(story.concepts, contents.spaces),
                story.parent,
                story.representative.text,
                timeline=earliest[rows[chosen]].tolist(),
                is_new=story.is_new,
            )
        )
    return GroupedPosts(
        posts,
        groups,
        contents.labels[original_of],
        kind="theme" if by == "theme" else "story",
        copy_of=copy_of,
        fits=contents.fits[original_of],
        threads=threads,
        reader=reader,
        spaces=contents.spaces,
    )
