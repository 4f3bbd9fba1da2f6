"""Find broad themes among vectors: draw each towards its neighbours, and group them by k-means."""

import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.partition import Labels, renumbered, sums, totals
from spacy_msa.vectors.packing import Vectors, unit_rows

SAMPLED_POSTS = 8000
SAMPLED_PER_THEME = 20
WHITENING = 0.35  # 0.5 would make the posts vary equally in every direction.
NEIGHBOURS = 25
SMOOTHING_ROUNDS = 5
ROWS_AT_ONCE = 250
MOST_THEMES = 15
USUAL_THEMES = 8
SILHOUETTE_SLACK = 0.9
SEED = 1


class Boundaries(NamedTuple):
    """A vector's theme is the one with the highest `directions @ vector + offsets`."""

    directions: Vectors
    offsets: NDArray[np.float32]

    def themes_of(self, vectors: Vectors) -> Labels:
        """-1 for a post that has no vector."""
        if not len(self.offsets):
            return np.full(len(vectors), -1)
        best = (vectors @ self.directions.T + self.offsets).argmax(axis=1)
        return np.where(vectors.any(axis=1), best, -1)


def find_themes(vectors: Vectors, words: csr_array, count: int | None, tries: int) -> Boundaries:
    """At most `count` themes, or as many as stand out. They are fitted to a sample.

    `words` has a unit row of weighted words for each post, which helps to choose its neighbours.
    k-means starts afresh up to `tries` times.
    """
    size = max(SAMPLED_POSTS, SAMPLED_PER_THEME * (count or 0))
    rows = np.random.default_rng(SEED).permutation(np.flatnonzero(vectors.any(1)))[:size]
    sample = vectors[rows]
    if not len(sample):
        return Boundaries(sample, np.empty(0, np.float32))
    neighbours = min(NEIGHBOURS, max(len(sample) // (3 * (count or USUAL_THEMES)), 1))
    points = _smoothed(_whitened(sample), words[rows], neighbours)
    count = min(count or _clearest_count(points), len(points))
    return _boundaries(sample, _k_means(points, count, tries=max(1, min(tries, 200 // count))))


def fits_of(vectors: Vectors, labels: Labels) -> NDArray[np.float64]:
    """Each post's mean cosine with the others in its theme."""
    fits = np.zeros(len(labels))
    for theme, (total, size) in enumerate(zip(sums(vectors, labels), totals(labels), strict=True)):
        rows = labels == theme
        fits[rows] = (vectors[rows] @ total - 1) / max(size - 1, 1)
    return fits


def _whitened(vectors: Vectors) -> Vectors:
    """Remove what all posts share, and damp the few directions that common words dominate."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    # In a small sample the weak directions are noise, so they must not be raised.
    floor = variances.mean() * (0.01 + (len(variances) / len(centred)) ** 2) + 1e-9
    return unit_rows(centred @ (axes * (variances.clip(0) + floor) ** -WHITENING))


def _smoothed(points: Vectors, words: csr_array, neighbours: int) -> Vectors:
    """A short post is a noisy sign of its theme, and the mean of its neighbours a better one."""
    nearest = np.empty((len(points), neighbours), np.int64)
    columns = csr_array(words.T)
    for at in range(0, len(points), ROWS_AT_ONCE):
        some = slice(at, at + ROWS_AT_ONCE)
        likeness = points[some] @ points.T + (words[some] @ columns).toarray()
        nearest[some] = np.argpartition(-likeness, neighbours - 1)[:, :neighbours]
    starts = np.arange(0, nearest.size + 1, neighbours)
    links = np.ones(nearest.size, np.float32), nearest.ravel(), starts
    graph = csr_array(links, (len(points), len(points)))
    for _ in range(SMOOTHING_ROUNDS):
        points = unit_rows(graph @ points)
    return points


def _k_means(points: Vectors, count: int, tries: int) -> Labels:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings():
        # Too few distinct points give fewer themes, which the caller reports.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return renumbered(KMeans(count, n_init=tries, random_state=SEED).fit_predict(points))


def _clearest_count(points: Vectors) -> int:
    """The fewest themes that are nearly as well apart, by their silhouette, as any number is.

    Among many posts all numbers are about as clear, and few themes tell a reader little. So the
    least number grows with the posts.
    """
    from sklearn.metrics import pairwise_distances, silhouette_score

    fewest = max(2, round(len(points) ** 0.5 / 3))
    if fewest >= MOST_THEMES:
        return MOST_THEMES
    distances = pairwise_distances(points)
    clarity = {1: 0.0}
    for count in range(fewest, min(MOST_THEMES, len(points) // 3) + 1):
        if (labels := _k_means(points, count, tries=3)).any():
            clarity[count] = silhouette_score(distances, labels, metric="precomputed")
    enough = SILHOUETTE_SLACK * max(clarity.values())
    return min(count for count, score in clarity.items() if score >= enough)


def _boundaries(vectors: Vectors, labels: Labels) -> Boundaries:
    """Linear discriminants, which discount the directions in which a theme's own posts vary."""
    means = sums(vectors, labels) / totals(labels)[:, None]
    spread = vectors - means[labels]
    covariance = spread.T @ spread / len(vectors)
    # A small sample says little about the covariance, so it is shrunk far towards a sphere.
    shrinkage = max(1, len(covariance) * 4 / len(vectors)) * covariance.diagonal().mean() + 1e-6
    directions = np.linalg.solve(covariance + shrinkage * np.eye(len(covariance)), means.T).T
    offsets = -0.5 * (directions * means).sum(axis=1)
    return Boundaries(directions.astype(np.float32), offsets.astype(np.float32))
