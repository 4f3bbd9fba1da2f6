"""A result as tables of text, which the terminal and the HTML report both show."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from spacy_msa.evaluation.results import Comparison, MeasureResult, PairResult, TaskResult
from spacy_msa.evaluation.statistics import Estimate, Normality, Significance
from spacy_msa.evaluation.thresholds import Cut

GAP = "n/a"
WIDTH = 100


class Table(NamedTuple):
    """`best` has the row and column of each figure that no other measure beats."""

    title: str
    header: list[str]
    rows: list[list[str]]
    best: frozenset[tuple[int, int]] = frozenset()


def heading(result: PairResult | TaskResult) -> str:
    if isinstance(result, TaskResult):
        return f"{result.name}: {result.task}"
    low, high = result.scale
    pairs = f"{result.pairs:,} pair{'s' * (result.pairs != 1)}"
    return f"{result.name}: {pairs} rated from {low:g} to {high:g}"


def verdict(result: PairResult) -> str | None:
    """Which measure has the highest r, and which others may trail it only by chance."""
    if not result.r_comparisons:
        return None
    best = result.r_comparisons[0].better
    close = [
        each.worse
        for each in result.r_comparisons
        if each.better == best and not _is_significant(each.steiger)
    ]
    opening = f"{best} has the highest r, {_estimate(result.measures[best].r)[0]}."
    if close:
        return f"{opening} Its lead is not significant over {', '.join(close)}."
    return f"{opening} Its lead over every other measure is significant."


def tables(result: PairResult | TaskResult, *, whole: bool) -> list[Table]:
    """Unless `whole`, measures are tested only against the best, and thresholds go by tenths."""
    if isinstance(result, TaskResult):
        rows = [[name, _figure(value)] for name, value in result.figures.items()]
        return [Table("Figures", ["figure", "value"], rows)]
    found = [
        _agreement(result),
        _published(result),
        _significance(result.r_comparisons, "r", whole),
        _significance(result.comparisons, "rho", whole),
        *_thresholds(result, whole),
        _distributions(result),
    ]
    return [table for table in found if table.rows]


def as_text(result: PairResult | TaskResult) -> str:
    blocks = [heading(result), *map(_aligned, tables(result, whole=False))]
    if result.notes:
        wrap = textwrap.TextWrapper(WIDTH, "- ", "  ", break_on_hyphens=False)
        blocks.append("\n".join(map(wrap.fill, result.notes)))
    return "\n\n".join(blocks)


def _aligned(table: Table) -> str:
    lines = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    rows = ("  " + "  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    return "\n".join([table.title, *rows])


def _agreement(result: PairResult) -> Table:
    rows = [
        [name, *_estimate(each.r), *_estimate(each.rho), _number(each.mse, ".2f")]
        for name, each in result.measures.items()
    ]
    header = ["measure", "r", "95% interval", "rho", "95% interval", "MSE"]
    best = _best(rows, 1, max) | _best(rows, 3, max) | _best(rows, 5, min)
    return Table("Agreement with the ratings", header, rows, best)


def _best(
    rows: list[list[str]], column: int, choose: Callable[..., float]
) -> frozenset[tuple[int, int]]:
    """Figures that read the same are equally good. One figure alone is not the best."""
    values = {row: float(cells[column]) for row, cells in enumerate(rows) if cells[column] != GAP}
    return frozenset(
        (row, column)
        for row in values
        if len(values) > 1 and values[row] == choose(values.values())
    )


def _published(result: PairResult) -> Table:
    columns = {
        title: [_number(getattr(each, title.lower()), "g") for each in result.published]
        for title in ("r", "rho", "MSE", "F1")
        if any(getattr(each, title.lower()) for each in result.published)
    }
    rows = [
        [each.system, *(cells[row] for cells in columns.values()), each.source]
        for row, each in enumerate(result.published)
    ]
    return Table("Published", ["system", *columns, "source"], rows)


def _significance(comparisons: Sequence[Comparison], figure: str, whole: bool) -> Table:
    rows = [
        [each.better, each.worse, *_test(each.steiger), _outcome(each.steiger)]
        for each in comparisons
        if whole or each.better == comparisons[0].better
    ]
    header = [f"higher {figure}", f"lower {figure}", "Z", "p", "at 0.05"]
    return Table(f"Steiger's test of {figure}, one-tailed", header, rows)


def _thresholds(result: PairResult, whole: bool) -> Iterator[Table]:
    found = {name: each.thresholds for name, each in result.measures.items() if each.thresholds}
    figures = ["threshold", "precision", "recall", "F1"]
    rows = [[name, *_cut(t.best_f1), f"{t.average_precision:.3f}"] for name, t in found.items()]
    pairs = result._pairs
    question = f"Rated {pairs.alike_from:g} or more" if pairs.labels is None else "Yes or no"
    yield Table(
        f"{question}, at the best F1",
        ["measure", *figures, "average precision"],
        rows,
        _best(rows, 4, max) | _best(rows, 5, max),
    )
    yield Table(
        f"{question}, at a precision of {result.precision:g} or more",
        ["measure", *figures],
        [[name, *_cut(t.at_precision)] for name, t in found.items()],
    )
    curves = [{cut.threshold: cut for cut in t.curve} for t in found.values()]
    steps = sorted({step for curve in curves for step in list(curve)[not whole :: 2 - whole]})
    yield Table(
        "Precision / recall by threshold",
        ["threshold", *found],
        [[f"{step:.2f}", *(_point(curve.get(step)) for curve in curves)] for step in steps],
    )


def _distributions(result: PairResult) -> Table:
    def row(name: str, each: MeasureResult) -> list[str]:
        return [name, *_normality(each.normality), *_test(each.wilcoxon)]

    rows = [["ratings", *_normality(result.normality), "", ""]]
    rows += [row(name, each) for name, each in result.measures.items()]
    header = ["", "Lilliefors D", "p", "Shapiro-Wilk W", "p", "Wilcoxon Z", "p"]
    return Table("Normality, and the signed-rank test against the ratings", header, rows)


def _number(value: float | None, style: str = ".3f") -> str:
    return GAP if value is None else format(value, style)


def _figure(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else _number(value)


def _estimate(estimate: Estimate | None) -> list[str]:
    if estimate is None:
        return [GAP, GAP]
    return [f"{estimate.value:.3f}", f"{estimate.low:.3f} to {estimate.high:.3f}"]


def _test(test: Significance | None) -> list[str]:
    if test is None:
        return [GAP, GAP]
    return [f"{test.statistic:.3f}", "<0.001" if test.p < 0.001 else f"{test.p:.3f}"]


def _is_significant(test: Significance | None) -> bool:
    return test is not None and test.p < 0.05


def _outcome(test: Significance | None) -> str:
    return GAP if test is None else "significant" if _is_significant(test) else "not significant"


def _normality(tests: Normality | None) -> list[str]:
    return [*_test(tests.lilliefors), *_test(tests.shapiro_wilk)] if tests else [GAP] * 4


def _cut(cut: Cut | None) -> list[str]:
    if cut is None:
        return ["not reached", GAP, GAP, GAP]
    return [str(cut.threshold), *map(_number, (cut.precision, cut.recall, cut.f1))]


def _point(cut: Cut | None) -> str:
    return f"{cut.precision:.2f} / {cut.recall:.2f}" if cut else GAP
