"""Every measure, and MiniLM as a peer, on every public set."""

from pathlib import Path

from scipy.stats import pearsonr, spearmanr

from benchmarks.harness import table
from spacy_msa.evaluation.datasets import load_pairs
from spacy_msa.evaluation.pairs import RatedPairs
from spacy_msa.evaluation.scorers import MINILM, MeasureOptions, score_named
from spacy_msa.evaluation.statistics import varies
from spacy_msa.measures.registry import MEASURES

SETS = ("tweet-news", "pit2015", "stsb", "lee50", "mc30", "rg65")
SETS += ("ws353", "ws353-sim", "ws353-rel", "men", "simlex999")


def correlations(measure: str, pairs: RatedPairs, **options: bool) -> str:
    scores = score_named(measure, pairs, MeasureOptions(**options)).scores
    if not varies(scores):
        return "n/a"
    figures = (test(scores, pairs.ratings).statistic for test in (pearsonr, spearmanr))
    return " / ".join(f"{figure:.3f}".replace("0.", ".") for figure in figures)


def title(pairs: RatedPairs) -> str:
    return pairs.name if pairs.report_only else f"{pairs.name} (in-sample)"


def report(data: Path) -> str:
    rows = []
    for name in SETS:
        pairs = load_pairs(name, data_dir=data)
        ours = [correlations(measure, pairs) for measure in MEASURES]
        neural = [correlations(measure, pairs, neural=True) for measure in ("hybrid", MINILM)]
        rows.append([title(pairs), f"{len(pairs):,}", *ours, *neural])
    return table(["r / ρ", "Pairs", *MEASURES, "hybrid `--neural`", MINILM], rows)
