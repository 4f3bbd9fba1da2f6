"""The languages that detection chooses from, which resources/detection.tsv lists."""

from functools import cache
from typing import NamedTuple

from spacy_msa.io.storage import resource
from spacy_msa.lang.characters import UNLISTED_SCRIPT

UNKNOWN = "und"


class Candidate(NamedTuple):
    """`handicap` is in the unit of a word's score: tenths of a Zipf value."""

    code: str
    scripts: frozenset[str]
    handicap: int


@cache
def candidates() -> tuple[Candidate, ...]:
    """English comes first."""
    lines = resource("detection.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return tuple(
        Candidate(code, frozenset(scripts.split()), round(10 * float(handicap)))
        for handicap, scripts, codes in rows
        for code in codes.split()
    )


@cache
def scripts() -> dict[str, int]:
    """The number by which the table of characters knows each script but Latin."""
    names = {name for candidate in candidates() for name in candidate.scripts} - {"LATIN"}
    return {name: number for number, name in enumerate(sorted(names), UNLISTED_SCRIPT + 1)}
