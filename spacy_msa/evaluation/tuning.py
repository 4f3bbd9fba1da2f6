"""Find the parameters with which MSA agrees best with rated pairs, one parameter at a time."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import rankdata
from tqdm import tqdm

from spacy_msa.concepts.index import Hits
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.scoring import pair_cosines, shares
from spacy_msa.errors import InputError
from spacy_msa.evaluation.pairs import RatedPairs
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.msa import distinct_words
from spacy_msa.reading.reader import Reader

OBJECTIVES = ("both", "spearman", "pearson")
MIN_PAIRS = 20
MIN_GAIN = 0.001  # A smaller one is noise, and not worth leaving the defaults for.
MAX_ROUNDS = 4

SEARCH = {
    "max_explicit": (100, 200, 350, 500, 800, 1200, 2000),
    "scoring": ("classic", "bm25"),
    "idf_power": (0, 0.5, 1, 1.5, 2, 3),
    "min_length": (0, 500, 2000, 5000),
    "min_links": (0, 1, 5, 30),
    "max_title_words": (None, 2, 3, 5),
}
EXPANSION = {
    "max_expanded": (10, 20, 40, 80, 160),
    "damping": (0.05, 0.1, 0.2, 0.4, 0.7, 1),
    "weighting": ("proportional", "inherit"),
    "merge": ("max", "sum"),
    "shrinkage": (0, 1, 3, 10),
    "hub_penalty": (0, 0.25, 0.5),
    "min_transactions": (1, 2, 5),
    "min_support": (1, 2, 3),
    "min_confidence": (0, 0.1, 0.3, 0.5),
    "max_implicit_title_words": (None, 2, 3, 5),
}
SCORING = {
    "saturation": (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.15, 0.1, 0.05),
    "weight": (0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 4),
}

Spaces = tuple[TunedSpace, ...]


class Agreement(NamedTuple):
    pearson: float
    spearman: float

    @property
    def both(self) -> float:
        return (self.pearson + self.spearman) / 2


class Move(NamedTuple):
    """A change to the parameters of the space in one place."""

    place: int
    changes: dict[str, Any]

    def applied(self, spaces: Spaces) -> Spaces:
        space, parameters = spaces[self.place]
        changed = TunedSpace(space, replace(parameters, **self.changes))
        return (*spaces[: self.place], changed, *spaces[self.place + 1 :])


class Tuner:
    """Tries parameters on one set of pairs, reusing each search and expansion that it can."""

    def __init__(self, pairs: RatedPairs, reader: Reader | None = None) -> None:
        if len(pairs) < MIN_PAIRS or np.ptp(pairs.ratings) == 0:
            raise InputError(
                f"{pairs.name} has {len(pairs)} rated pairs, with {len(set(pairs.ratings))} "
                f"different ratings. Tuning needs at least {MIN_PAIRS} pairs whose ratings vary."
            )
        texts = chain.from_iterable(zip(pairs.left, pairs.right, strict=True))
        self._texts, self._pairs = distinct_words((reader or Reader()).batch(texts))
        self._are_equal = [
            a == b and bool(a.strip()) for a, b in zip(pairs.left, pairs.right, strict=True)
        ]
        self._ratings, self._ranks = pairs.ratings, rankdata(pairs.ratings)
        self._hits = lru_cache(2)(self._search)
        self._cosines = lru_cache(256)(self._expand)

    def agreement(self, spaces: Spaces) -> Agreement:
        cosines = [self._cosines(_without(tuned, SCORING)) for tuned in spaces]
        scores = np.where(self._are_equal, 1, shares(spaces, cosines).sum(axis=0))
        if np.ptp(scores) == 0:
            return Agreement(0, 0)
        sides = ((scores, self._ratings), (rankdata(scores), self._ranks))
        return Agreement(*(float(np.corrcoef(*side)[0, 1]) for side in sides))

    def tune(
        self,
        spaces: Spaces,
        *,
        objective: str = "both",
        fixed: Collection[str] = (),
        progress: bool = False,
    ) -> Spaces:
        """Climb from the given parameters, leaving those in `fixed` as they are.

        Each round tries every move from the same point, and then makes those that gained, the best
        first and each only if it still gains. So no parameter profits from being listed early.
        """

        def figure(trial: Spaces) -> float:
            return getattr(self.agreement(trial), objective)

        moves = [move for move in _moves(spaces) if move.changes.keys().isdisjoint(fixed)]
        for number in range(1, MAX_ROUNDS + 1):
            best = figure(spaces)
            shown = tqdm(moves, f"round {number}", disable=None if progress else True)
            tried = [(figure(move.applied(spaces)), move) for move in shown]
            gaining = [(reached, move) for reached, move in tried if reached > best + MIN_GAIN]
            if not gaining:
                break
            for _, move in sorted(gaining, key=lambda entry: -entry[0]):
                if (reached := figure(move.applied(spaces))) > best + MIN_GAIN:
                    spaces, best = move.applied(spaces), reached
        return spaces

    def _search(self, tuned: TunedSpace) -> Hits:
        return tuned.search(self._texts)

    def _expand(self, tuned: TunedSpace) -> Scores:
        hits = self._hits(_without(tuned, [*EXPANSION, "expand"]))
        vectors = tuned.expand(hits)
        return pair_cosines(vectors, self._pairs, len(tuned.space))


def _moves(spaces: Spaces) -> Iterator[Move]:
    for place, (_, parameters) in enumerate(spaces):
        for name, values in (SEARCH | (EXPANSION if parameters.expand else {}) | SCORING).items():
            yield from (Move(place, {name: value}) for value in values)
        if parameters.expand:  # A sum is larger than a maximum, so it needs less damping.
            for damping in EXPANSION["damping"][:3]:
                yield Move(place, {"merge": "sum", "damping": damping})


def _without(tuned: TunedSpace, names: Collection[str]) -> TunedSpace:
    """Reset parameters that make no difference to a step, so that its cache serves them all."""
    defaults = {name: getattr(Parameters, name) for name in names}
    return TunedSpace(tuned.space, replace(tuned.parameters, **defaults))
