"""Set measures' scores against the ratings, and against each other."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
from scipy.stats import pearsonr, spearmanr

from spacy_msa.evaluation import statistics
from spacy_msa.evaluation.datasets import SAMPLE
from spacy_msa.evaluation.pairs import RatedPairs, Values
from spacy_msa.evaluation.public_sets import PUBLIC_SETS
from spacy_msa.evaluation.published import PUBLISHED
from spacy_msa.evaluation.results import Comparison, MeasureResult, PairResult
from spacy_msa.evaluation.scorers import Scored
from spacy_msa.evaluation.statistics import MAX_SHAPIRO_VALUES, MIN_PAIRS, varies
from spacy_msa.evaluation.thresholds import thresholds

SAMPLE_NOTE = (
    "This small sample is model-written and model-labelled: it shows the output, and is no "
    "evidence of accuracy. For sets that people rated, run `spacy-msa evaluate tweet-news "
    "pit2015 stsb rg65 ws353 men lee50`. Each is downloaded once, or found under --data-dir."
)


def compare(
    pairs: RatedPairs, scored: Mapping[str, Scored], precision: float, remarks: Sequence[str]
) -> PairResult:
    """`remarks` are notes on how the scores were made."""
    measures = {name: _test(each, pairs, precision) for name, each in scored.items()}
    comparisons = tuple(_comparisons(measures, "rho"))
    notes = [*_set_notes(pairs), *remarks, *_gap_notes(pairs, measures)]
    if any(each.steiger is None for each in comparisons):
        notes.append("Steiger's Z is undefined where two rankings are the same or opposite.")
    return PairResult(
        name=pairs.name,
        pairs=len(pairs),
        unrated=pairs.unrated,
        scale=pairs.scale,
        precision=precision,
        measures=measures,
        comparisons=comparisons,
        r_comparisons=tuple(_comparisons(measures, "r")),
        normality=statistics.normality(pairs.ratings),
        published=PUBLISHED.get(pairs.name, ()),
        notes=tuple(notes),
        _pairs=pairs,
    )


def on_scale(scores: Values, scale: tuple[float, float]) -> Values | None:
    """The scores as ratings. Cosines are stretched to the scale, and ratings are left alone."""
    low, high = scale
    if np.abs(scores).max() <= 1:
        return scores if low == -1 else low + (high - low) * scores.clip(0)
    return scores if low <= scores.min() and scores.max() <= high else None


def _test(scored: Scored, pairs: RatedPairs, precision: float) -> MeasureResult:
    scores, ratings = scored.scores, pairs.ratings
    estimates = on_scale(scores, pairs.scale)
    return MeasureResult(
        r=statistics.pearson(scores, ratings),
        rho=statistics.spearman(scores, ratings),
        mse=None if estimates is None else float(np.mean((estimates - ratings) ** 2)),
        normality=statistics.normality(scores),
        wilcoxon=None if estimates is None else statistics.wilcoxon(estimates, ratings),
        thresholds=thresholds(scores, pairs.verdicts, precision),
        scores=scores,
        _measure=scored.measure,
    )


def _comparisons(measures: Mapping[str, MeasureResult], figure: str) -> Iterator[Comparison]:
    """Each pair of measures by "r" or by "rho", the highest first."""
    correlation = {"r": pearsonr, "rho": spearmanr}[figure]
    values = {name: found.value for name, m in measures.items() if (found := getattr(m, figure))}
    for better, worse in combinations(sorted(values, key=lambda name: -values[name]), 2):
        scores = measures[better].scores
        between = float(correlation(scores, measures[worse].scores).statistic)
        test = statistics.steiger(values[better], values[worse], between, len(scores))
        yield Comparison(better, worse, test)


def _set_notes(pairs: RatedPairs) -> Iterator[str]:
    if pairs.name == SAMPLE and pairs.report_only:
        yield SAMPLE_NOTE
    if known := PUBLIC_SETS.get(pairs.name):
        yield f"Ratings: {known.credit}."
        if not known.report_only:
            yield "This is a set that defaults are fitted and tuned on: read it as in-sample."
    if pairs.unrated:
        yield f"Pairs left out because their rating is blank: {pairs.unrated:,}."
    if pairs.scale_is_assumed and pairs.labels is None:
        yield "The scale is assumed. MSE and Wilcoxon's test depend on it: set it with --scale."


def _gap_notes(pairs: RatedPairs, measures: Mapping[str, MeasureResult]) -> Iterator[str]:
    if len(pairs) < MIN_PAIRS:
        yield f"Correlations and tests need at least {MIN_PAIRS} rated pairs."
        return
    if not varies(pairs.ratings):
        yield "Every rating is the same, so nothing can correlate with them."
    if len(pairs) > MAX_SHAPIRO_VALUES:
        yield f"Shapiro-Wilk's test is not accurate beyond {MAX_SHAPIRO_VALUES:,} pairs."
    for name, result in measures.items():
        if not varies(result.scores):
            yield f"{name} gives every pair the same score, so it has no correlation."
        if result.mse is None:
            yield f"{name} is neither within -1 to 1 nor on the ratings' scale, so it has no MSE."
        elif result.wilcoxon is None:
            yield f"{name} differs from too few ratings for Wilcoxon's test."
