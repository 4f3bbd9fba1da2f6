"""How well scores agree with ratings. A statistic that is undefined is None, never NaN.

- Pearson's r, Spearman's ρ: With 95% intervals from 1,000 seeded resamples (200 beyond 20,000
  pairs).
- Differences in r, and in ρ: Steiger's Z for dependent correlations, one-tailed, with no correction
  for the number of comparisons.
- MSE: Scores within -1 to 1 are stretched to the ratings' scale, negative ones counting as 0.
- Wilcoxon: The two-sided signed-rank test against the ratings. A positive Z means that scores run
  high.
- Normality: Lilliefors' test, and Shapiro-Wilk up to 5,000 pairs.
"""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import stats

from spacy_msa.evaluation.pairs import Values

MIN_PAIRS = 4  # Steiger's Z and Lilliefors' test need four.
MAX_SHAPIRO_VALUES = 5000  # SciPy's p-value is not accurate beyond this.
RESAMPLES = 1000
LARGE_SET, LARGE_SET_RESAMPLES = 20_000, 200  # Its intervals are narrow, and ranking it is slow.
VALUES_PER_BATCH = 1_000_000
ROUNDING = 1e-12
NORMAL_SAMPLES, NORMAL_SAMPLE_SIZE = 20_000, 100


@dataclass(frozen=True)
class Estimate:
    """A correlation and its 95% bootstrap interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Significance:
    statistic: float
    p: float


@dataclass(frozen=True)
class Normality:
    lilliefors: Significance
    shapiro_wilk: Significance | None


def varies(values: Values) -> bool:
    """Whether there are enough values to test, and they differ by more than rounding."""
    return len(values) >= MIN_PAIRS and bool(np.ptp(values) > ROUNDING * np.abs(values).max())


def pearson(scores: Values, ratings: Values) -> Estimate | None:
    return _bootstrap(_r, scores, ratings)


def spearman(scores: Values, ratings: Values) -> Estimate | None:
    return _bootstrap(_rho, scores, ratings)


def normality(values: Values) -> Normality | None:
    """Kolmogorov-Smirnov in Lilliefors' form, which allows for the estimated mean and variance."""
    if not varies(values):
        return None
    shapiro = stats.shapiro(values) if len(values) <= MAX_SHAPIRO_VALUES else None
    return Normality(_lilliefors(values), Significance(*map(float, shapiro)) if shapiro else None)


def wilcoxon(estimates: Values, ratings: Values) -> Significance | None:
    """The two-sided signed-rank test. Its Z is positive where the estimates run high."""
    differences = np.round(estimates - ratings, 9)  # so that ties are seen as ties
    if np.count_nonzero(differences) < MIN_PAIRS:
        return None
    z = stats.wilcoxon(differences, method="asymptotic", alternative="greater").zstatistic
    return Significance(float(z), float(2 * stats.norm.sf(abs(z))))


def steiger(first: float, second: float, between: float, pairs: int) -> Significance | None:
    """Steiger's (1980) Z for two correlations with the same ratings, and its one-tailed p.

    `between` is the correlation of the two measures with each other.
    """
    if pairs < MIN_PAIRS or max(abs(first), abs(second), between) > 1 - ROUNDING:
        return None
    pooled = ((first + second) / 2) ** 2
    covariance = between * (1 - 2 * pooled) - pooled * (1 - 2 * pooled - between**2) / 2
    variance = 2 - 2 * covariance / (1 - pooled) ** 2
    if variance <= 0:
        return None
    z = (math.atanh(first) - math.atanh(second)) * math.sqrt((pairs - 3) / variance)
    return Significance(z, float(stats.norm.sf(abs(z))))


def _lilliefors(values: Values) -> Significance:
    """p is the share of simulated normal samples that lie as far from their own normal curve.

    The distance of a longer sample is scaled to the simulated size (Dallal and Wilkinson 1986).
    """
    distance, size = float(_distances_from_normal(values)), min(len(values), NORMAL_SAMPLE_SIZE)
    further = _simulated_distances(size) >= distance * (len(values) / size) ** 0.49
    return Significance(distance, float(further.sum() + 1) / (NORMAL_SAMPLES + 1))


@lru_cache(16)
def _simulated_distances(size: int) -> Values:
    return _distances_from_normal(np.random.default_rng(0).normal(size=(NORMAL_SAMPLES, size)))


def _distances_from_normal(samples: Values) -> Values:
    """Kolmogorov and Smirnov's D for each row, against the row's own mean and variance."""
    size = samples.shape[-1]
    expected = stats.norm.cdf(stats.zscore(np.sort(samples), axis=-1, ddof=1))
    return np.abs(expected - (np.arange(size) + 0.5) / size).max(axis=-1) + 0.5 / size


def _r(x: Values, y: Values, axis: int = -1) -> Values:
    return stats.pearsonr(x, y, axis=axis).statistic


def _rho(x: Values, y: Values, axis: int = -1) -> Values:
    """Unlike `spearmanr`, this takes many resamples at once."""
    return _r(stats.rankdata(x, axis=axis), stats.rankdata(y, axis=axis), axis)


def _bootstrap(correlation: Callable[..., Values], x: Values, y: Values) -> Estimate | None:
    if not (varies(x) and varies(y)):
        return None
    with warnings.catch_warnings():
        # A resample of a small set may be constant. It has no correlation, and is left out.
        warnings.simplefilter("ignore", stats.DegenerateDataWarning)
        resampled = stats.bootstrap(
            (x, y),
            correlation,
            paired=True,
            n_resamples=RESAMPLES if len(x) <= LARGE_SET else LARGE_SET_RESAMPLES,
            batch=max(1, VALUES_PER_BATCH // len(x)),
            method="percentile",
            rng=0,
        ).bootstrap_distribution
    low, high = np.nanquantile(resampled, [0.025, 0.975])
    return Estimate(float(correlation(x, y)), float(low), float(high))
