"""MSA on the vectors that two Docs already hold."""

from collections.abc import Iterable, Sequence

import numpy as np

from spacy_msa.concepts.nearness import near_shares
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.vectors import Vector
from spacy_msa.measures.explanation import Reason
from spacy_msa.measures.measure import Measure, Scores
from spacy_msa.measures.msa import pair_score, reasons
from spacy_msa.measures.pairs import Pairs


class ReadyVectors(Measure):
    """The measure of one pair. Going through `Measure` keeps its rules for equal and blank text."""

    def __init__(
        self,
        spaces: Sequence[TunedSpace],
        left: Sequence[Vector],
        right: Sequence[Vector],
        nearness: float,
    ) -> None:
        self._pair = spaces, left, right
        self._nearness = nearness

    def _compare(self, pairs: Pairs) -> Scores:
        return np.array([pair_score(*self._pair, self._near_share(pairs))])

    def _reasons(self, pair: Pairs) -> Iterable[Reason]:
        return reasons(*self._pair, self._near_share(pair))

    def _near_share(self, pair: Pairs) -> float:
        return float(near_shares(self._nearness, pair.lengths).item())
