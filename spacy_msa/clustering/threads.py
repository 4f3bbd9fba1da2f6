"""The threads of a large story, such as evacuations and donations: its themes, names apart."""

from dataclasses import replace

import numpy as np

from spacy_msa.clustering.describing import Describer
from spacy_msa.clustering.events import NAMED_SHARE
from spacy_msa.clustering.grouping import into_themes
from spacy_msa.clustering.partition import Labels, members
from spacy_msa.clustering.story import Cluster
from spacy_msa.clustering.weights import shares_of

FEWEST_POSTS = 100
LEAST_SHARE = 0.02  # Of all the distinct posts, which keeps the work in bounds.
SUBJECT_SHARE, NAME_SHARE = 0.25, 0.05
MOST_THREADS = 12
TRIES = 3


def with_threads(
    stories: list[Cluster], labels: Labels, describer: Describer
) -> tuple[list[Cluster], Labels]:
    """The stories with their threads, and each original's thread in its story or -1."""
    stories, threads = list(stories), np.full(len(labels), -1)
    for number, rows in enumerate(members(labels)):
        if len(rows) >= max(FEWEST_POSTS, LEAST_SHARE * len(labels)):
            threads[rows], found = _threads(describer.within(rows))
            own = tuple(replace(thread, parent=stories[number].name) for thread in found)
            stories[number] = replace(stories[number], threads=own)
    return stories, threads


def _threads(story: Describer) -> tuple[Labels, list[Cluster]]:
    terms = story.terms
    least = np.where(terms.named >= NAMED_SHARE, NAME_SHARE, SUBJECT_SHARE)
    subject = {terms.keys[column] for column in np.flatnonzero(shares_of(terms) >= least)}
    ignored = subject | set(story.ignored)
    count = min(round(len(story.originals) ** 0.5 / 3), MOST_THREADS)
    labels, fits, *_ = into_themes(story.distinct, story.finder.embedder, count, 2, ignored, TRIES)
    threads = replace(story, by="theme", ignored=ignored).describe(labels, fits)
    return (labels, threads) if len(threads) > 1 else (np.full(len(labels), -1), [])
