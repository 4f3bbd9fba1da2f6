"""`spacy-msa build SOURCE... -o DIR`"""

import sys
from argparse import ArgumentParser, Namespace

from spacy_msa.cli.info import summary
from spacy_msa.cli.paths import ReadPath, WriteFolder, WritePath
from spacy_msa.cli.process_options import add_processes_option
from spacy_msa.cli.space_options import add_parameter_options, parameters_from
from spacy_msa.concepts.building import ENGINES, build_space
from spacy_msa.corpora.wikimedia import MIRROR

OPTIONS = "output name engine rules prune save_articles licence processes encoding mirror"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="+",
        metavar="SOURCE",
        type=ReadPath,
        help="MediaWiki XML, JSON Lines, a table, Parquet or WikiExtractor output; a table of "
        "names; a Wikipedia to download, such as simplewiki; or one Pyserini index or space to "
        "convert",
    )
    add(
        "-o",
        "--output",
        metavar="DIR",
        type=WriteFolder,
        help="the space's folder (default: in the data folder)",
    )
    add("--name", help="the space's name (default: that of its folder)")
    add("--engine", choices=ENGINES, default="arrays", help="default: arrays, which need no Java")
    add("--rules", metavar="FILE", type=ReadPath, help="a rule table to use instead of mining one")
    add("--prune", type=int, metavar="N", help="keep only each word's N best articles")
    add(
        "--save-articles",
        metavar="FILE",
        type=WritePath,
        help="also write the parsed articles as JSON Lines",
    )
    add("--licence", metavar="TEXT", help="the corpus's licence, for the manifest")
    add_processes_option(parser, default="all")
    add("--encoding", help="of text files other than XML; default: UTF-8, UTF-16 or Windows-1252")
    add("--mirror", default=MIRROR, metavar="URL", help="where dumps come from (%(default)s)")
    add_parameter_options(parser, "These become the space's defaults.")


def run(args: Namespace) -> None:
    options = {name: getattr(args, name) for name in OPTIONS.split()}
    space = build_space(*args.sources, progress=True, **options, **parameters_from(args))
    print(f"Built {space.name} in {space.path}: {summary(space)}.", file=sys.stderr)
