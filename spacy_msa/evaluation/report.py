"""The HTML report."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from jinja2 import Environment, StrictUndefined

from spacy_msa import __version__
from spacy_msa.evaluation.comparison import on_scale
from spacy_msa.evaluation.pairs import RatedPairs, Values
from spacy_msa.evaluation.results import MeasureResult, PairResult, TaskResult
from spacy_msa.evaluation.scorers import SPACY
from spacy_msa.evaluation.tables import heading, tables, verdict
from spacy_msa.measures.explanation import Reason
from spacy_msa.reports.file_names import file_names
from spacy_msa.reports.page import asset

MAX_POINTS = 1500
WORST_EACH_WAY = 4
REASONS_PER_KIND = 5
PLOT_SIZE = 200

MEANINGS = {
    "tfidf": "The words that both texts use, with rare words counting most.",
    "lsa": "The same words, reduced to topics by latent semantic analysis.",
    "stasis": "How close the words are in WordNet, and how alike their order is.",
    "esa": "The concepts that a search for each text finds.",
    "msa-exact": "Those concepts, and the ones that mined rules add to them.",
    "msa": "As msa-exact, but near concepts count too.",
    "hybrid": "A fitted mix of word vectors, matched words and contradictions.",
    "vectors": "The cosine of the texts' vectors.",
    "minilm": "The cosine of the vectors of all-MiniLM-L6-v2, a small transformer.",
}


class Plot(NamedTuple):
    """`points` are in the drawing's units. `span` is the range of the scores' axis."""

    points: list[tuple[float, float]]
    span: tuple[float, float]


class Miss(NamedTuple):
    """A badly scored pair. `parts` add up to its score, and already count the `details`."""

    left: str
    right: str
    rating: float
    score: float
    parts: list[Reason]
    details: list[Reason]


def render(results: Sequence[PairResult | TaskResult]) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(
        files(__package__).joinpath("report.html").read_text("utf-8")
    )
    page = template.render(
        results=results,
        version=__version__,
        size=PLOT_SIZE,
        max_points=MAX_POINTS,
        heading=heading,
        tables=tables,
        verdict=verdict,
        meanings=MEANINGS,
        theme=asset("theme.css"),
        plot=_plot,
        misses=_misses,
    )
    return _without_folders(page, results, environment.filters["escape"])


def _without_folders(
    page: str, results: Sequence[PairResult | TaskResult], escape: Callable[[str], str]
) -> str:
    """A spaCy pipeline is titled by its path, in every table, verdict and note."""
    titles = [title for each in results if isinstance(each, PairResult) for title in each.measures]
    names = file_names(title.removeprefix(SPACY) for title in titles if title.startswith(SPACY))
    for path in sorted(names, key=len, reverse=True):
        page = page.replace(escape(SPACY + path), escape(SPACY + names[path]))
    return page


def _span(scores: Values, pairs: RatedPairs) -> tuple[float, float]:
    if np.abs(scores).max() <= 1:
        return (0, 1) if pairs.scale[0] != -1 else pairs.scale
    if on_scale(scores, pairs.scale) is not None:
        return pairs.scale
    return min(scores.min(), 0), max(scores.max(), 0)


def _unit_scores(scores: Values, pairs: RatedPairs) -> Values:
    low, high = _span(scores, pairs)
    return ((scores - low) / (high - low)).clip(0, 1)


def _plot(result: PairResult, measure: MeasureResult) -> Plot:
    pairs, generator = result._pairs, np.random.default_rng(0)
    shown = generator.permutation(len(pairs))[:MAX_POINTS]
    # Ratings take few values, so without a little spread most points would hide each other.
    x = pairs.unit_ratings[shown] + generator.uniform(-0.015, 0.015, len(shown))
    y = 1 - _unit_scores(measure.scores, pairs)[shown]
    points = (np.column_stack([x, y]) * PLOT_SIZE).round(1)
    return Plot(points.tolist(), _span(measure.scores, pairs))


def _misses(result: PairResult, measure: MeasureResult) -> dict[str, list[Miss]]:
    pairs = result._pairs
    errors = _unit_scores(measure.scores, pairs) - pairs.unit_ratings
    found = {}
    for title, signed in (("Scored too high", errors), ("Scored too low", -errors)):
        rows = [row for row in np.argsort(-signed)[:WORST_EACH_WAY] if signed[row] > 0]
        found[title] = [_miss(pairs, measure, row) for row in rows]
    return found


def _miss(pairs: RatedPairs, measure: MeasureResult, row: int) -> Miss:
    left, right = pairs.left[row], pairs.right[row]
    rating, score = float(pairs.ratings[row]), float(measure.scores[row])
    if measure._measure is None:
        return Miss(left, right, rating, score, [], [])
    explanation = measure._measure.explain(left, right)
    return Miss(left, right, rating, explanation.score, *explanation.summary(REASONS_PER_KIND))
