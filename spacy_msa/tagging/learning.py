"""Learn from unlabelled posts: the clearest cases of a label show how its posts are worded."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spacy_msa.errors import InputError
from spacy_msa.tagging.features import Floats
from spacy_msa.tagging.model import Model, Scored

LEAST_POSTS = 50
TAUGHT_SHARE = 0.4  # Of the posts that each label would have if all had as many.
RIDGE = 5.0
STRENGTH = 0.6


class Adjustment(NamedTuple):
    """A linear function of a post's vector, with a column for each label."""

    weights: Floats
    offsets: Floats

    def applied(self, scored: Scored) -> Floats:
        """It reorders a post's labels and keeps the best score, so what fitted none still does."""
        features, scores = scored.features, scored.scores
        shifts = (features.vectors @ self.weights + self.offsets) * features.has_vector[:, None]
        moved = scores + shifts
        return moved + (scores.max(axis=1) - moved.max(axis=1))[:, None]


def learn_from(batches: Iterable[Scored], model: Model) -> Adjustment:
    found = []
    for scored in batches:
        has_vector = scored.features.has_vector
        scores = scored.scores[has_vector]
        found.append((scored.features.vectors[has_vector], scores.argmax(1), margins_of(scores)))
    count, labels = sum(len(vectors) for vectors, *_ in found), len(model.described_share)
    if count < LEAST_POSTS:
        raise InputError(
            f"Learning needs {LEAST_POSTS} different posts in a language that the encoder covers, "
            f"and there are {count}. Pass more posts, or leave this step out."
        )
    vectors, best, margins = map(np.concatenate, zip(*found, strict=True))
    clearest = np.argsort(-margins, kind="stable")
    quota = max(1, int(TAUGHT_SHARE * count / labels))
    rows = np.concatenate([clearest[best[clearest] == label][:quota] for label in range(labels)])
    centre = vectors.mean(axis=0)
    inputs = vectors[rows] - centre
    # A post's target is 1 for its best label, less 1 / labels for each.
    sums = np.tile(-inputs.sum(axis=0) / labels, (labels, 1))
    np.add.at(sums, best[rows], inputs)
    weights = np.linalg.solve(inputs.T @ inputs + RIDGE * np.eye(len(centre)), sums.T)
    # True examples are better teachers, so the more there are, the less this one counts.
    weights *= STRENGTH * model.described_share.mean()
    return Adjustment(weights, -centre @ weights)


def margins_of(scores: Floats) -> Floats:
    """How far each post's best score is above its second, or above 0 if there is one label."""
    ranked = np.sort(scores, axis=1)
    return ranked[:, -1] - (ranked[:, -2] if scores.shape[1] > 1 else 0)
