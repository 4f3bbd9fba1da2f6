"""The options that make a tagger."""

import argparse

from spacy_msa.cli.encoder_options import add_encoder_option, encoder_from
from spacy_msa.cli.paths import ReadPath
from spacy_msa.cli.text_options import add_text_options, normalizer_from
from spacy_msa.errors import SettingError
from spacy_msa.tagging.label_files import LAYOUTS, read_labels
from spacy_msa.tagging.tagger import THRESHOLD, Tagger


def add_label_options(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group().add_argument
    source(
        "--labels",
        metavar="FILE",
        type=ReadPath,
        action="append",
        help="names, descriptions and examples, as CSV, xlsx, JSON or text; repeat it to add more",
    )
    source("--tagger", metavar="FILE", type=ReadPath, help="use a tagger that --save wrote")
    add = parser.add_argument
    add("--threshold", type=float, help=f"the least score for a label; default: {THRESHOLD}")
    add("--multi", action="store_true", help="give a post every label that fits, joined by ';'")
    add = parser.add_argument_group("reading --labels").add_argument
    add("--labels-layout", choices=LAYOUTS, help="which are the labels, if there is no header")
    add("--labels-sheet", metavar="NAME", help="as --sheet")
    add("--labels-encoding", metavar="NAME", help="as --encoding")
    add_text_options(parser)
    add_encoder_option(parser)


def tagger_from(args: argparse.Namespace) -> Tagger:
    if not (args.labels or args.tagger):
        raise SettingError("There are no labels. Pass --labels FILE, with a name on each line.")
    encoder, normalizer = encoder_from(args), normalizer_from(args)
    if args.tagger and normalizer:
        raise SettingError(
            "A saved tagger keeps the --language and --replacements that it was made with. "
            "Leave them out, or pass --labels."
        )
    if args.tagger:
        tagger = Tagger.load(args.tagger, encoder=encoder)
    else:
        if "-" in args.labels and "-" in args.files:
            raise SettingError("Standard input cannot hold both posts and labels. Name a file.")
        layout, sheet, encoding = args.labels_layout, args.labels_sheet, args.labels_encoding
        labels = read_labels(*args.labels, layout=layout, sheet=sheet, encoding=encoding)
        tagger = Tagger(labels, encoder=encoder, normalizer=normalizer)
    tagger.multi |= args.multi
    if args.threshold is not None:
        tagger.threshold = args.threshold
    return tagger
