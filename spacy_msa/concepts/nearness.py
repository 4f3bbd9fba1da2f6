"""Near concepts count for each other: a text is the sum of its strongest concepts' title vectors.

The MSA paper suggests this, after Song and Roth. The constants were chosen on MEN dev and
STS-B dev.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.concepts.analyzer import content_words
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.concepts.text_vectors import BYTE_SCALE, TextVectors
from spacy_msa.concepts.vectors import Vector
from spacy_msa.errors import SettingError
from spacy_msa.vectors.encoder import Embedder

NEARNESS = 0.5
STRONGEST = 100
FEW_WORDS = 3


class Meaning(NamedTuple):
    """A text's strongest concepts in all spaces. `weights @ vectors` has length 1, or is 0."""

    spaces: NDArray[np.intp]
    columns: NDArray[np.uint32]
    weights: NDArray[np.float64]
    vectors: NDArray[np.float64]

    @classmethod
    def of(cls, spaces: Sequence[TunedSpace], vectors: Sequence[Vector]) -> "Meaning":
        parts = []
        for number, ((space, parameters), vector) in enumerate(zip(spaces, vectors, strict=True)):
            columns, strengths, _ = vector.strongest(STRONGEST)
            titles = _title_vectors(space, columns)
            weights = parameters.weight * _for_unit_sum(strengths.astype(float) ** 2, titles)
            parts.append((np.full(len(columns), number), columns, weights, titles))
        joined = cls._make(map(np.concatenate, zip(*parts, strict=True)))
        return joined._replace(weights=_for_unit_sum(joined.weights, joined.vectors))

    @property
    def direction(self) -> NDArray[np.float64]:
        return self.weights @ self.vectors


def chosen_nearness(nearness: object, spaces: Sequence[TunedSpace]) -> float:
    """Other spaces than the bundled pair score by the paper's formula, unless it is asked for."""
    if nearness is None:
        return NEARNESS * any(space.is_wikinames for space, _ in spaces)
    if not (isinstance(nearness, Real) and 0 <= float(nearness) <= 1):
        raise SettingError(f"nearness cannot be {nearness!r}. Use a number from 0 to 1.")
    return float(nearness)


def near_shares(nearness: float, words: NDArray[np.integer]) -> NDArray[np.float64]:
    """For pairs with so many `words` on each side. Longer texts share enough concepts as it is."""
    return nearness * FEW_WORDS / words.mean(axis=0).clip(min=FEW_WORDS)


def closeness(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    """Of two directions, or of two rows of them. It has the square root that several spaces do."""
    return np.sqrt((first * second).sum(axis=-1).clip(0, 1))


def near_pairs(a: Meaning, b: Meaning) -> Iterator[tuple[int, int, float]]:
    """Each concept of either text with the other's that suits it best, and its part of 1."""
    products = (a.vectors @ b.vectors.T).clip(0)
    parts = products * np.outer(a.weights, b.weights)
    suitability, total = parts * products**3, 2 * parts.sum()
    if total:
        yield from zip(range(len(parts)), suitability.argmax(1), parts.sum(1) / total, strict=True)
        yield from zip(
            suitability.argmax(0), range(len(parts.T)), parts.sum(0) / total, strict=True
        )


def _for_unit_sum(weights: NDArray[np.float64], vectors: NDArray) -> NDArray[np.float64]:
    return weights / (np.linalg.norm(weights @ vectors) or 1)


def _title_vectors(space: ConceptSpace, columns: NDArray[np.uint32]) -> NDArray[np.float64]:
    def embed(new: list[int]) -> NDArray[np.float32]:
        return Embedder().phrases([" ".join(content_words(space.title(at))) for at in new])

    rows, vectors = _known_titles(space.fingerprint, len(space)).including(columns, embed)
    return vectors[rows[columns]] / BYTE_SCALE


@lru_cache(8)
def _known_titles(fingerprint: str, size: int) -> TextVectors:
    return TextVectors(size, Embedder().dimensions)
