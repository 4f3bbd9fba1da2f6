"""Tell a template that most posts fill in from a keyword that they were gathered by."""

from collections import Counter
from statistics import median

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.clustering.weights import GATHERED_SHARE
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.term import NUMBER
from spacy_msa.reading.topics import stems_of

SAMPLED_POSTS = 500
FEWEST_POSTS = 10
FIXED_SHARE = 0.5


def template_stems(batch: Batch) -> set[str]:
    """The stems that most posts share, if they are half of a usual post's words. Else none."""
    if len(batch) < FEWEST_POSTS:
        return set()
    sample = batch.take(np.arange(0, len(batch), len(batch) // SAMPLED_POSTS + 1)).said
    sample = sample.select((sample.kinds != int(NUMBER)) & (sample.tags == 0))
    topical = stems_of(sample)
    words = Ragged(sample.starts, np.where(topical, topical, sample.stems))
    posts = [set(words.row(post)) for post in range(len(sample))]
    uses = Counter(stem for stems in posts for stem in stems)
    fixed = {stem for stem, count in uses.items() if count > GATHERED_SHARE * len(posts)}
    share = median(len(stems & fixed) / max(len(stems), 1) for stems in posts)
    return fixed & set(topical) if share >= FIXED_SHARE and len(fixed) > 1 else set()
