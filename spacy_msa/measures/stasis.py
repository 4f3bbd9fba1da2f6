"""STASIS: sentence similarity from WordNet, corpus statistics and word order (Li et al. 2006)."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from spacy_msa.errors import SettingError
from spacy_msa.lang.english.brown import information_content
from spacy_msa.measures.closest import Closest, closest_words
from spacy_msa.measures.explanation import Reason
from spacy_msa.measures.measure import Measure, Scores
from spacy_msa.measures.pairs import Pairs
from spacy_msa.reading.lexicon import Column, Lexicon, Places
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.term import FILLER


@dataclass(frozen=True, kw_only=True)
class StasisParameters:
    semantic_weight: float = 0.85  # δ; word order has the rest
    semantic_threshold: float = 0.4  # Often 0.2, which does worse on PIT dev and STS-B dev.
    order_threshold: float = 0.4

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not (isinstance(value, int | float) and 0 <= value <= 1):
                raise SettingError(f"{field.name} must be a number from 0 to 1, not {value!r}.")


class Stasis(Measure):
    def __init__(
        self,
        *,
        normalize: bool = True,
        normalizer: Normalizer | None = None,
        language: str | None = None,
        semantic_weight: float = StasisParameters.semantic_weight,
        semantic_threshold: float = StasisParameters.semantic_threshold,
        order_threshold: float = StasisParameters.order_threshold,
    ) -> None:
        super().__init__(normalize=normalize, normalizer=normalizer, language=language)
        self.parameters = StasisParameters(
            semantic_weight=semantic_weight,
            semantic_threshold=semantic_threshold,
            order_threshold=order_threshold,
        )

    def _compare(self, pairs: Pairs) -> Scores:
        closest = closest_words(pairs)
        semantic = pairs.totals(semantic_terms(pairs, closest, self.parameters)).sum(axis=0)
        order = order_similarity(pairs, closest, self.parameters)
        weight = self.parameters.semantic_weight
        return weight * semantic + (1 - weight) * order

    def _reasons(self, pairs: Pairs) -> Iterator[Reason]:
        closest = closest_words(pairs)
        weight = self.parameters.semantic_weight
        terms = weight * semantic_terms(pairs, closest, self.parameters)
        aligned: dict[str, float] = {}
        for token in np.flatnonzero(terms).tolist():
            label = pairs.label(token, closest.tokens[token])
            aligned[label] = aligned.get(label, 0) + float(terms[token])
        yield from (Reason("word", label, share) for label, share in aligned.items())
        order = float(order_similarity(pairs, closest, self.parameters)[0])
        yield Reason("order", f"word order agrees at {order:.2f}", (1 - weight) * order)


def semantic_terms(pairs: Pairs, closest: Closest, parameters: StasisParameters) -> Scores:
    """Each token's share of Ss, the cosine of its pair's two semantic vectors."""
    content = pairs.batch.column(_INFORMATION)
    similarity = np.where(_counts(closest, parameters.semantic_threshold), closest.similarities, 0)
    own, other = content * content, similarity * content * content[closest.tokens]
    share = _joint_shares(pairs, closest)
    squares = pairs.totals(share * own**2) + pairs.totals(share * other**2)[::-1]
    return share * own * other / np.sqrt(squares[0] * squares[1])[pairs.batch.owners // 2]


def order_similarity(pairs: Pairs, closest: Closest, parameters: StasisParameters) -> Scores:
    """Sr for each pair."""
    own = pairs.positions + 1.0
    other = np.where(_counts(closest, parameters.order_threshold), own[closest.tokens], 0)
    share = _joint_shares(pairs, closest)
    difference = pairs.totals(share * (own - other) ** 2).sum(axis=0)
    total = pairs.totals(share * (own + other) ** 2).sum(axis=0)
    return 1 - np.sqrt(difference / total)


def _counts(closest: Closest, threshold: float) -> NDArray[np.bool_]:
    return (closest.similarities > threshold) | (closest.similarities == 1)


def _joint_shares(pairs: Pairs, closest: Closest) -> Scores:
    """A word stands once in the joint word set, so one that both texts hold gets half from each."""
    return np.where(closest.similarities == 1, 0.5, 1.0) * pairs.first_uses


def _information(lexicon: Lexicon, rows: Places) -> list[float]:
    """The Brown corpus has no "lol", emoji or signs, so those go by their general frequency."""
    words = lexicon.words.take(rows)
    zipfs = (words["zipf"] * (words["kind"] >= int(FILLER))).tolist()
    return [
        information_content(lexicon.spellings[row], z)
        for row, z in zip(rows.tolist(), zipfs, strict=True)
    ]


_INFORMATION = Column(_information, np.float64)
