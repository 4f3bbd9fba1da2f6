"""The options that set MSA's parameters."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields
from typing import Any

from spacy_msa.cli.paths import ReadPath
from spacy_msa.concepts.parameters import CHOICES, Parameters

_HELP = {
    "max_explicit": "the number of articles that the search returns (M)",
    "min_length": "the fewest characters in such an article (L)",
    "min_links": "the fewest links out of it (O)",
    "max_title_words": "the most words in its title (tau)",
    "scoring": "Lucene's classic TF-IDF, or BM25",
    "idf_power": "how strongly the text's rare words are favoured",
    "expand": "whether rules add implicit concepts",
    "max_expanded": "the number of strongest concepts that are expanded",
    "min_transactions": 'the fewest "See also" lists that hold such a concept (sigma)',
    "min_support": "the fewest lists that hold both concepts of a rule (epsilon)",
    "min_confidence": "a rule's lowest confidence (nu)",
    "max_implicit_title_words": "the most words in an implicit concept's title (tau)",
    "weighting": "whether an implicit concept's weight is multiplied by the confidence",
    "merge": "how a concept's several weights become one",
    "damping": "a factor on every implicit weight",
    "shrinkage": "how much rules from few lists are distrusted",
    "hub_penalty": "how much concepts that are in many lists are held back",
    "saturation": "the cosine that scores 1 (lambda)",
    "weight": "the space's weight among several",
}


def add_space_option(parser: ArgumentParser, purpose: str = "", default: str = "wordnet") -> Any:
    group = parser.add_argument_group("other concepts")
    group.add_argument(
        "--space",
        action="append",
        dest="spaces",
        metavar="SPACE",
        type=ReadPath,
        help=f"{purpose}a concept space's name or folder; repeatable (default: {default})",
    )
    return group


def add_space_options(parser: ArgumentParser, default: str = "wordnet") -> None:
    add_space_option(parser, default=default).add_argument(
        "--settings", metavar="FILE", type=ReadPath, help="parameters that `tune` wrote"
    )


def add_parameter_options(parser: ArgumentParser, description: str) -> None:
    group = parser.add_argument_group("MSA's parameters", description)
    for field in fields(Parameters):
        kind: dict[str, Any]
        if field.type is bool:
            kind = {"action": BooleanOptionalAction}
        elif field.name in CHOICES:
            kind = {"choices": CHOICES[field.name]}
        elif field.type is float:
            kind = {"type": float, "metavar": "X"}
        else:
            kind = {"type": int if field.type is int else limit, "metavar": "N"}
        flag = f"--{field.name.replace('_', '-')}"
        group.add_argument(flag, default=SUPPRESS, help=_HELP[field.name], **kind)


def limit(text: str) -> int | None:
    return None if text.lower() == "none" else int(text)


def parameters_from(args: Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(args).items() if name in _HELP}
