"""`spacy-msa tune PAIRS -o SETTINGS`"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from spacy_msa.cli.pair_options import add_pair_options, pairs_from
from spacy_msa.cli.paths import ReadPath, WritePath
from spacy_msa.cli.space_options import add_parameter_options, add_space_options, parameters_from
from spacy_msa.cli.text_options import add_text_options, normalizer_from
from spacy_msa.concepts.settings import open_spaces, write_settings
from spacy_msa.evaluation.tuning import OBJECTIVES, Tuner
from spacy_msa.io.storage import replacing
from spacy_msa.reading.reader import Reader


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "pairs", metavar="PAIRS", type=ReadPath, help="a file of rated pairs, or a public set"
    )
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE", type=WritePath, help="the settings' file"
    )
    add_space_options(parser)
    parser.add_argument(
        "--objective",
        choices=OBJECTIVES,
        default="both",
        help="the correlation to raise (default: the mean of both)",
    )
    add_pair_options(parser)
    add_text_options(parser)
    add_parameter_options(parser, "These stay as given, and the rest are tuned.")


def run(args: Namespace) -> None:
    fixed = parameters_from(args)
    start = open_spaces(args.spaces or ["wordnet"], settings=args.settings, **fixed)
    pairs = pairs_from(args, args.pairs)
    if pairs.report_only:
        print(f"{pairs.name} is a test set: do not report figures tuned on it.", file=sys.stderr)
    tuner = Tuner(pairs, Reader(normalizer_from(args)))
    with replacing(args.output) as draft:
        options = {"objective": args.objective, "fixed": fixed, "progress": True}
        tuned = tuner.tune(start, **options)
        write_settings(draft, tuned, tuned_on=pairs.name)
    rows = {"before": start, "tuned": tuned}
    if any(parameters.expand for _, parameters in tuned):
        plain = tuple(tuned.updated(expand=False) for tuned in start)
        rows["plain search, tuned"] = tuner.tune(plain, **options)

    print(f"{pairs.name}, {len(pairs):,} pairs, in-sample")
    for label, spaces in rows.items():
        pearson, spearman = tuner.agreement(spaces)
        print(f"  {label:<20} Pearson {pearson:.3f}  Spearman {spearman:.3f}")
    for (space, old), (_, new) in zip(start, tuned, strict=True):
        changes = [f"{k}={v}" for k, v in asdict(new).items() if v != getattr(old, k)]
        print(f"{space.name}: {', '.join(changes) or 'unchanged'}")
