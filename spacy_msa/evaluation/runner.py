"""Evaluate sets of any kind, and hand the results over as text, data or a page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

from spacy_msa import __version__
from spacy_msa.errors import InputError, SettingError
from spacy_msa.evaluation import scorers
from spacy_msa.evaluation.comparison import compare
from spacy_msa.evaluation.datasets import SAMPLE, load_pairs, locate
from spacy_msa.evaluation.labelled import labelled_posts
from spacy_msa.evaluation.normalization import score_file
from spacy_msa.evaluation.pair_files import FileOptions, companions
from spacy_msa.evaluation.pairs import RatedPairs
from spacy_msa.evaluation.public_sets import PUBLIC_SETS
from spacy_msa.evaluation.report import render
from spacy_msa.evaluation.results import PairResult, TaskResult
from spacy_msa.evaluation.scorers import MeasureOptions, Scored
from spacy_msa.evaluation.sheet import read_sheet
from spacy_msa.evaluation.tables import as_text
from spacy_msa.io.storage import PathLike, replacing
from spacy_msa.measures.measure import Measure

FORMAT = "spacy-msa evaluation"
VERSION = 1

Measures = Mapping[str, str | Measure]


@dataclass(frozen=True)
class Evaluation:
    """What `evaluate` found. It prints as tables.

    Attributes:
        results: One for each set, in the order given. Their attributes are the keys of `to_dict`.

    Example:
        >>> from spacy_msa import evaluate
        >>> (result,) = evaluate("sample", measures=["tfidf"]).results
        >>> result.pairs, list(result.measures)
        (54, ['tfidf'])
    """

    results: tuple[PairResult | TaskResult, ...]

    def __str__(self) -> str:
        return "\n\n\n".join(map(as_text, self.results))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def to_dict(self) -> dict[str, Any]:
        """Everything but the scores of single pairs.

        Returns:
            Plain data, which is what `--json` prints.
        """
        header = {"format": FORMAT, "version": VERSION, "spacy_msa": __version__}
        return header | {"results": _plain(self.results)}

    def scored_pairs(self) -> Iterator[dict[str, Any]]:
        """Every rated pair with its scores.

        Returns:
            A row for each: its `set`, `text1`, `text2` and `rating`, and each measure's score.
        """
        for result in self.results:
            if isinstance(result, PairResult):
                pairs, measures = result._pairs, result.measures
                for row, rating in enumerate(pairs.ratings.tolist()):
                    texts = {"text1": pairs.left[row], "text2": pairs.right[row]}
                    scores = {name: float(each.scores[row]) for name, each in measures.items()}
                    yield {"set": result.name, **texts, "rating": rating, **scores}

    def write_report(self, path: PathLike) -> None:
        """Write one HTML file that needs nothing else.

        Args:
            path: The file to write.
        """
        with replacing(path) as draft:
            draft.write_text(render(self.results), "utf-8", "replace")


def evaluate(
    *sources: PathLike,
    measures: Sequence[str] | Measures | None = None,
    precision: float = 0.9,
    data_dir: PathLike | None = None,
    text_column: str | None = None,
    label_column: str | None = None,
    **options: Any,
) -> Evaluation:
    """Score measures against ratings, or the clustering or the normaliser against labels.

    Args:
        *sources: Names of public sets, and files. Without any, a small bundled sample.
        measures: A list of names, or a mapping from titles to names or `Measure` objects.
        precision: The precision that a threshold is sought for.
        data_dir: A folder to look for the public sets in before downloading them.
        text_column: In a file of labelled posts, the column of the posts.
        label_column: That of their labels.
        **options: For the measures: `normalize`, `normalizer`, `language`, `encoder`, `spaces`,
            `settings` and `weights`. For files of pairs: `text_columns`,
            `rating_column`, `ratings`, `scores`, `scale` and `encoding`.

    Returns:
        An `Evaluation`, with a result for each source.

    Example:
        >>> measures = evaluate("sample", measures=["hybrid", "tfidf"]).results[0].measures
        >>> measures["hybrid"].r.value > measures["tfidf"].r.value
        True
    """
    if not (isinstance(precision, int | float) and 0 < precision <= 1):
        raise SettingError(f"precision cannot be {precision!r}. Use a share, such as 0.9.")
    reading, scoring = _split(options)
    usual = (*scorers.USUAL, scorers.MINILM) if scoring.minilm else scorers.USUAL
    chosen = _titled(usual if measures is None else measures)
    sources = sources or (SAMPLE,)
    if len(sources) > 1 and reading.get("ratings"):
        raise SettingError("A file of ratings belongs to one file of pairs. Evaluate that alone.")
    # Every file is found first, so that a slip in the last name does not waste the work before it.
    paths = [locate(source, data_dir) for source in sources]
    results: list[PairResult | TaskResult] = []
    for source, path in zip(sources, paths, strict=True):
        if source not in (SAMPLE, *PUBLIC_SETS) and (
            other := _other_task(path, FileOptions(**reading), scoring, text_column, label_column)
        ):
            results.append(other)
        else:
            pairs = load_pairs(source, data_dir=data_dir, **reading)
            results.append(_similarity(pairs, chosen, scoring, precision))
    return Evaluation(tuple(results))


def _titled(measures: Sequence[str] | Measures) -> Measures:
    if not isinstance(measures, Mapping):
        measures = {name: name for name in ([measures] if isinstance(measures, str) else measures)}
    for measure in measures.values():
        if not isinstance(measure, Measure):
            scorers.check_name(measure)
    return measures


def _split(options: Mapping[str, Any]) -> tuple[dict[str, Any], MeasureOptions]:
    reading, scoring = ([f.name for f in fields(kind)] for kind in (FileOptions, MeasureOptions))
    for name in options:
        if name not in reading + scoring:
            known = ", ".join(reading + scoring)
            raise SettingError(f"evaluate has no option {name!r}. Choose from {known}.")
    return (
        {name: options[name] for name in reading if name in options},
        MeasureOptions(**{name: options[name] for name in scoring if name in options}),
    )


def _similarity(
    pairs: RatedPairs, measures: Measures, options: MeasureOptions, precision: float
) -> PairResult:
    scored, notes = {}, []
    if options.minilm and "hybrid" in measures.values():
        notes.append("The hybrid has MiniLM as a feature.")
    for title, measure in measures.items():
        try:
            if isinstance(measure, Measure):
                scored[title] = scorers.score_with(measure, pairs)
            else:
                scored[title] = scorers.score_named(measure, pairs, options)
        except InputError as error:  # The set is too small or too uniform to be a corpus.
            notes.append(f"{title} is left out. {error}")
    for title, scores in pairs.scores.items():
        scored[f"{title} (given)" if title in scored else title] = Scored(scores)
    return compare(pairs, scored, precision, notes)


def _other_task(
    path: Path, reading: FileOptions, scoring: MeasureOptions, *columns: str | None
) -> TaskResult | None:
    """Score a file of hashtags, LexNorm tweets or labelled posts. None for a file of pairs."""
    if reading.text_columns or reading.rating_column or reading.ratings or companions(path)[1]:
        return None
    if not any(columns) and (found := score_file(path, encoding=reading.encoding)):
        figures = {"cases": found.count, **found.figures}
        return TaskResult(path.name, found.task, figures, (found.note,))
    if posts := labelled_posts(read_sheet(path, reading.encoding, columns), *columns):
        from spacy_msa.evaluation.clustering import evaluate_clustering

        scored: dict[str, Any] = evaluate_clustering(
            *posts,
            spaces=scoring.spaces,
            encoder=scoring.encoder,
            normalizer=scoring.reader.normalizer,
        )
        notes = (scored.pop("note"),) if "note" in scored else ()
        return TaskResult(path.name, "clustering", scored, notes)
    return None


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {f.name: _plain(getattr(value, f.name)) for f in fields(value) if f.repr}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value
