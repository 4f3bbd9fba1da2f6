"""The tables of slang and contractions. resources/slang.tsv describes their format."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from zlib import crc32

from spacy_msa.io.storage import resource

UNCHANGED = "="

# What a rule may ask of a neighbour, besides being one of some words.
EDGE, NAME, NUMERAL, ING, ED, PLURAL = 1, 2, 4, 8, 16, 32
SHAPES = {"START": EDGE, "END": EDGE, "NAME": NAME, "NUMBER": NUMERAL}
SHAPES |= {"ING": ING, "ED": ED, "PLURAL": PLURAL}


class Rule(NamedTuple):
    """A reading of a word. An empty `before` or `after` accepts any neighbour.

    A `guarded` rule passes over what may be a name. One that `needs_pair` holds only where its
    meaning often stands beside one of the word's neighbours.
    """

    meaning: str
    step: str
    guarded: bool = False
    before: frozenset[str] = frozenset()
    after: frozenset[str] = frozenset()
    needs_pair: bool = False

    @property
    def is_certain(self) -> bool:
        return not (self.guarded or self.before or self.after or self.needs_pair)


@cache
def rule_table(step: str) -> dict[str, tuple[Rule, ...]]:
    """Each spelling's rules, in order, from the table of "slang" or "contractions"."""
    classes = word_classes()
    table: dict[str, tuple[Rule, ...]] = defaultdict(tuple)
    for spellings, meaning, *conditions in _rows(step):
        before, after = (
            frozenset(word for name in side.split() for word in classes.get(name, [name]))
            for side in [*conditions, "", ""][:2]
        )
        for spelling in spellings.split():
            table[spelling.rstrip("?")] += (
                Rule(meaning, step, spelling.endswith("?"), before, after),
            )
    return dict(table)


@cache
def word_classes() -> dict[str, dict[str, None]]:
    """The words of each class, as an ordered set."""
    return {name: dict.fromkeys(words.split()) for name, words in _rows("word_classes")}


def shapes_of(word: str) -> int:
    """The shapes that a lower-case word has wherever it stands."""
    if word.endswith("s"):
        ending = PLURAL * (len(word) > 3 and not word.endswith(("ss", "is", "us")))
    elif word.endswith("ing"):
        ending = ING * (len(word) > 4 and not word.endswith("thing"))
    else:
        ending = ED * (len(word) > 4 and word.endswith("ed"))
    return ending | NUMERAL * word[:1].isdigit()


@cache
def condition(neighbours: frozenset[str]) -> tuple[int, int]:
    """One side of a rule, for kernels: a number for its set of words or else 0, and its shapes."""
    number = crc32(" ".join(sorted(neighbours)).encode()) + 1 if neighbours else 0
    return number, sum({SHAPES.get(name, 0) for name in neighbours})


def _rows(name: str) -> Iterator[list[str]]:
    lines = resource(f"{name}.tsv").read_text("utf-8").splitlines()
    return (line.split("\t") for line in lines if line and not line.startswith("#"))
