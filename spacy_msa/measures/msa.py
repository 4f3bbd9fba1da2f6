"""Mined Semantic Analysis (Shalaby and Zadrozny 2017), and the plain search that it extends."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from spacy_msa.concepts.nearness import Meaning, chosen_nearness, closeness, near_pairs, near_shares
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.scoring import overlap, pair_cosines, score, shares
from spacy_msa.concepts.settings import Settings, Spaces, open_spaces
from spacy_msa.concepts.vectors import EXPLICIT, Vector
from spacy_msa.io.storage import PathLike
from spacy_msa.measures.explanation import Reason
from spacy_msa.measures.measure import Measure, Scores
from spacy_msa.measures.pairs import Pairs
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.normalizer import Normalizer


class Msa(Measure):
    """The cosine of two texts' concept vectors, with the concepts that rules imply.

    `nearness` is the share of two short texts' score that comes from how near their concepts are.
    """

    def __init__(
        self,
        *,
        spaces: Spaces | None = None,
        nearness: float | None = None,
        settings: PathLike | Settings | None = None,
        normalize: bool = True,
        normalizer: Normalizer | None = None,
        language: str | None = None,
        **parameters: Any,
    ) -> None:
        super().__init__(normalize=normalize, normalizer=normalizer, language=language)
        self._spaces = open_spaces(spaces, settings=settings, **parameters)
        self._nearness = chosen_nearness(nearness, self._spaces)

    def _compare(self, pairs: Pairs) -> Scores:
        texts, places = distinct_words(pairs.readings)
        vectors = [tuned.vectors(texts) for tuned in self._spaces]
        widths = (len(space) for space, _ in self._spaces)
        cosines = [pair_cosines(each, places, n) for each, n in zip(vectors, widths, strict=True)]
        scores = shares(self._spaces, cosines).sum(axis=0)
        if self._nearness:
            meanings = (Meaning.of(self._spaces, each) for each in zip(*vectors, strict=True))
            directions = np.array([meaning.direction for meaning in meanings])
            scores += near_shares(self._nearness, pairs.lengths) * (
                closeness(*directions[places.T]) - scores
            )
        return scores

    def _reasons(self, pair: Pairs) -> Iterable[Reason]:
        texts = [post.words for post in pair.readings]
        vectors = [tuned.vectors(texts) for tuned in self._spaces]
        left, right = zip(*vectors, strict=True)
        return reasons(self._spaces, left, right, near_shares(self._nearness, pair.lengths).item())


class ExactMsa(Msa):
    """The paper's formula, in which only the very same concepts count."""

    def __init__(self, **options: Any) -> None:
        options["nearness"] = 0
        super().__init__(**options)


class Esa(ExactMsa):
    """Explicit Semantic Analysis: the same search, without the rules."""

    def __init__(self, **options: Any) -> None:
        options["expand"] = False
        super().__init__(**options)


def distinct_words(readings: Sequence[Reading]) -> tuple[list[tuple[str, ...]], np.ndarray]:
    """The words of each distinct post, and posts 2i and 2i + 1 as two places in that list."""
    places: dict[tuple[str, ...], int] = {}
    posts = [places.setdefault(post.words, len(places)) for post in readings]
    return list(places), np.array(posts, np.int64).reshape(-1, 2)


def pair_score(
    spaces: Sequence[TunedSpace], left: Sequence[Vector], right: Sequence[Vector], nearness: float
) -> float:
    """As `Msa` scores two texts, each given as one vector per space."""
    shared = score(spaces, left, right)
    if not nearness:
        return shared
    near = closeness(*(Meaning.of(spaces, side).direction for side in (left, right)))
    return shared + nearness * (float(near) - shared)


def reasons(
    spaces: Sequence[TunedSpace],
    left: Sequence[Vector],
    right: Sequence[Vector],
    nearness: float = 0,
) -> list[Reason]:
    """The concepts that two texts share, and those that are near. They sum to the score."""
    found = [
        Reason("concept", label, (1 - nearness) * part)
        for label, part in _shared(spaces, left, right)
    ]
    if nearness:
        near = _near(spaces, left, right).items()
        found += (Reason("near", label, nearness * part) for label, part in near if part)
    return sorted(found, key=lambda reason: -reason.contribution)


def _shared(
    spaces: Sequence[TunedSpace], left: Sequence[Vector], right: Sequence[Vector]
) -> Iterator[tuple[str, float]]:
    overlaps = [overlap(a, b) for a, b in zip(left, right, strict=True)]
    totals = shares(spaces, [[parts.sum()] for _, _, parts in overlaps])[:, 0]
    for (space, _), (a, b, parts), total in zip(spaces, overlaps, totals, strict=True):
        contributions = (parts / parts.sum() * total).tolist()
        for column, *sources, contribution in zip(
            a.columns.tolist(), a.via.tolist(), b.via.tolist(), contributions, strict=True
        ):
            label = space.label(column)
            if via := sorted({space.label(source) for source in sources if source != EXPLICIT}):
                label += f", via {' and '.join(via)}"
            if len(spaces) > 1:
                label += f" [{space.name}]"
            yield label, contribution


def _near(
    spaces: Sequence[TunedSpace], left: Sequence[Vector], right: Sequence[Vector]
) -> dict[str, float]:
    a, b = meanings = [Meaning.of(spaces, side) for side in (left, right)]
    ours, theirs = (
        [spaces[n].space.label(at) for n, at in zip(each.spaces, each.columns, strict=True)]
        for each in meanings
    )
    total, parts = float(closeness(a.direction, b.direction)), defaultdict[str, float](float)
    for one, other, part in near_pairs(a, b):
        parts[" ~ ".join(dict.fromkeys([ours[one], theirs[other]]))] += total * float(part)
    return parts
