"""Mined Semantic Analysis (Shalaby and Zadrozny 2017), and the plain search that it extends."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.scoring import overlap, pair_cosines, shares
from spacy_msa.concepts.settings import Settings, Spaces, open_spaces
from spacy_msa.concepts.vectors import EXPLICIT, Vector
from spacy_msa.io.storage import PathLike
from spacy_msa.measures.explanation import Reason
from spacy_msa.measures.measure import Measure, Scores
from spacy_msa.measures.pairs import Pairs
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.normalizer import Normalizer


class Msa(Measure):
    """The cosine of two texts' concept vectors, with the concepts that rules imply."""

    def __init__(
        self,
        *,
        spaces: Spaces = ("wordnet",),
        settings: PathLike | Settings | None = None,
        normalize: bool = True,
        normalizer: Normalizer | None = None,
        language: str | None = None,
        **parameters: Any,
    ) -> None:
        super().__init__(normalize=normalize, normalizer=normalizer, language=language)
        self._spaces = open_spaces(spaces, settings=settings, **parameters)

    def _compare(self, pairs: Pairs) -> Scores:
        texts, places = distinct_words(pairs.readings)
        cosines = [pair_cosines(t.vectors(texts), places, len(t.space)) for t in self._spaces]
        return shares(self._spaces, cosines).sum(axis=0)

    def _reasons(self, pair: Pairs) -> Iterable[Reason]:
        texts = [post.words for post in pair.readings]
        vectors = [tuned.vectors(texts) for tuned in self._spaces]
        return reasons(self._spaces, [v[0] for v in vectors], [v[1] for v in vectors])


class Esa(Msa):
    """Explicit Semantic Analysis: the same search, without the rules."""

    def __init__(self, **options: Any) -> None:
        options["expand"] = False
        super().__init__(**options)


def distinct_words(readings: Sequence[Reading]) -> tuple[list[tuple[str, ...]], np.ndarray]:
    """The words of each distinct post, and posts 2i and 2i + 1 as two places in that list."""
    places: dict[tuple[str, ...], int] = {}
    posts = [places.setdefault(post.words, len(places)) for post in readings]
    return list(places), np.array(posts, np.int64).reshape(-1, 2)


def reasons(
    spaces: Sequence[TunedSpace], left: Sequence[Vector], right: Sequence[Vector]
) -> list[Reason]:
    """The concepts that two texts share, strongest first. Their contributions sum to the score."""
    overlaps = [overlap(a, b) for a, b in zip(left, right, strict=True)]
    totals = shares(spaces, [[parts.sum()] for _, _, parts in overlaps])[:, 0]
    found = []
    for (space, _), (a, b, parts), total in zip(spaces, overlaps, totals, strict=True):
        contributions = (parts / parts.sum() * total).tolist()
        for column, *sources, contribution in zip(
            a.columns.tolist(), a.via.tolist(), b.via.tolist(), contributions, strict=True
        ):
            label = space.title(column)
            if via := sorted({space.title(source) for source in sources if source != EXPLICIT}):
                label += f", via {' and '.join(via)}"
            if len(spaces) > 1:
                label += f" [{space.name}]"
            found.append(Reason("concept", label, contribution))
    return sorted(found, key=lambda reason: -reason.contribution)
