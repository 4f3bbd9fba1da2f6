import sys
from argparse import ArgumentParser, Namespace

from spacy_msa.cli.hybrid_options import add_hybrid_options, hybrid_options
from spacy_msa.cli.pair_options import add_pair_options, pairs_from
from spacy_msa.errors import InputError
from spacy_msa.measures.fitting import fit, sample
from spacy_msa.measures.hybrid import Hybrid

PUBLIC_TRAINING_SETS = ["stsb-train", "pit2015"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sets",
        nargs="*",
        default=PUBLIC_TRAINING_SETS,
        metavar="SET_OR_FILE",
        help=f"the first sets the score's scale (default: {' '.join(PUBLIC_TRAINING_SETS)})",
    )
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE", help="the weights, as JSON"
    )
    add_hybrid_options(parser)
    add_pair_options(parser)


def run(args: Namespace) -> None:
    sets = [pairs_from(args, source) for source in args.sets]
    for pairs in sets:
        if pairs.report_only:
            raise InputError(
                f"{pairs.name} is a test set, and figures on it would mean nothing after fitting. "
                f"Fit on {' or '.join(PUBLIC_TRAINING_SETS)}, or on pairs of your own."
            )
    hybrid = Hybrid(**hybrid_options(args))
    weights = fit(hybrid, [sample(hybrid, s.name, s.left, s.right, s.unit_ratings) for s in sets])
    weights.save(args.output)
    for name, coefficient in weights.coefficients.items():
        print(f"{coefficient:+8.3f}  {name}", file=sys.stderr)
    print(f"Fitted on {sum(map(len, sets)):,} pairs. Use --weights {args.output}", file=sys.stderr)
