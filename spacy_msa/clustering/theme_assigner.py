"""Put posts into themes that were found earlier, leaving out the words that all of them share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any, Self

import numpy as np

from spacy_msa.clustering.keys import keys_of
from spacy_msa.clustering.partition import Labels, mapped
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.clustering.themes import Boundaries
from spacy_msa.clustering.weights import GATHERED_SHARE, shares_of
from spacy_msa.errors import SettingError
from spacy_msa.normalization.pieces import MENTION
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import MARK
from spacy_msa.vectors.encoder import Embedder

HANDLE_SHARE = 0.05


@dataclass(frozen=True)
class ThemeAssigner:
    """`targets` is each theme's cluster, or -1. `identity` is that of the themes' encoder."""

    embedder: Embedder
    identity: str
    left_out: frozenset[str]
    boundaries: Boundaries
    targets: Labels

    def assign(self, readings: Iterable[Reading]) -> Labels:
        if not self.embedder.matches(self.identity):
            raise SettingError(
                f"These themes were found with {self.identity}, not {self.embedder.identity}. "
                "Pass the same encoder (--encoder), or cluster the posts again."
            )
        vectors = self.embedder.vectors(without(self.left_out, readings))
        return mapped(self.boundaries.themes_of(vectors), self.targets)

    def to_data(self) -> dict[str, Any]:
        return {
            "encoder": self.identity,
            "left_out": sorted(self.left_out),
            "theme_directions": self.boundaries.directions.tolist(),
            "theme_offsets": self.boundaries.offsets.tolist(),
            "theme_clusters": self.targets.tolist(),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any], clusters: int, embedder: Embedder) -> Self:
        """Raise ValueError unless the arrays fit together."""
        targets = np.array(data["theme_clusters"], np.int64).ravel()
        offsets = np.array(data["theme_offsets"], np.float32).reshape(len(targets))
        directions = np.array(data["theme_directions"], np.float32)
        embedder = embedder.as_stored(data["encoder"])
        if len(targets) and embedder.matches(data["encoder"]):
            directions = directions.reshape(len(targets), embedder.dimensions)
        if not (np.isfinite(directions).all() and np.isfinite(offsets).all()):
            raise ValueError("a weight is out of range")
        if not np.all((targets >= -1) & (targets < clusters)):
            raise ValueError("a theme has no cluster")
        left_out = frozenset(data["left_out"])
        return cls(embedder, data["encoder"], left_out, Boundaries(directions, offsets), targets)


def shared_words(terms: TermMatrix, readings: Sequence[Reading]) -> set[str]:
    """The keys that most posts use, and the handles, such as "@valleyair", that many address."""
    handles = Counter(
        handle
        for reading in readings
        for handle in {piece.original.lower() for piece in reading.pieces if piece.kind is MENTION}
    )
    least = HANDLE_SHARE * len(readings) + 3
    keys = (terms.keys[column] for column in np.flatnonzero(shares_of(terms) > GATHERED_SHARE))
    return {*keys, *(handle for handle, uses in handles.items() if uses >= least)}


def without(words: Set[str], readings: Iterable[Reading]) -> Iterator[Reading]:
    """Each reading without those words, and without mentions, links and retweet marks."""
    for reading in readings:
        batch, spans = reading.batch.take(np.array([reading.place])), []
        for span, written in groupby(reading.all_terms, attrgetter("start", "end")):
            terms = list(written)
            keys = set(keys_of(terms))
            handle = "@" + reading.text[slice(*span)].lower().lstrip("#")
            is_left_out = terms[0].kind > MARK or handle in words or (keys and words >= keys)
            spans += [span if is_left_out else None] * len(terms)
        kept = batch.select(np.array([span is None for span in spans], bool))
        if any(spans):
            bounds = [0, *(at for span in dict.fromkeys(spans) if span for at in span), None]
            parts = [reading.text[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True)]
            kept.texts = [" ".join(" ".join(parts).split()).lstrip(": ")]
        yield kept[0]
