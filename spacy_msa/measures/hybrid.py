"""The default measure: a small fitted model over a word alignment, vectors and contrasts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from spacy_msa.concepts.settings import Spaces, open_spaces
from spacy_msa.errors import SettingError, StorageError
from spacy_msa.io.storage import PathLike, resource
from spacy_msa.measures.alignment import Link
from spacy_msa.measures.explanation import FEATURE, Reason
from spacy_msa.measures.features import ALIGNMENT, OPPOSITES, Features
from spacy_msa.measures.measure import Measure, Scores
from spacy_msa.measures.pairs import Pairs
from spacy_msa.measures.relatedness import CONCEPTS_PER_WORD
from spacy_msa.measures.sources import CONCEPTS, ENCODER, MINILM, Sources
from spacy_msa.measures.version_1 import FeaturesVersion1
from spacy_msa.measures.weights import MINILM_COSINE, Model, Weights
from spacy_msa.reading.batch import Mask
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.vectors.encoder import Encoder

LEAST_NAMED_STRENGTH = 0.25  # Weaker links share one reason.


class Hybrid(Measure):
    """`weights` is a file from `fit`, or its content.

    Concepts count only where `spaces` names some, or the weights were fitted with WordNet's.
    """

    def __init__(
        self,
        *,
        weights: PathLike | Mapping[str, Any] | None = None,
        encoder: Encoder | PathLike | None = None,
        spaces: Spaces | None = None,
        normalize: bool = True,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(normalize=normalize, normalizer=normalizer, language=language)
        if isinstance(weights, Mapping):
            self.weights = Weights.from_json(weights)
        else:
            self.weights = Weights.load(resource("hybrid.json") if weights is None else weights)
        if spaces is None and weights is not None and self.weights.spaces:
            spaces = ["wordnet"]
        # Rules add nothing here on the validation sets, and take as long as all the rest.
        search: dict[str, Any] = {"expand": False, "max_explicit": CONCEPTS_PER_WORD}
        opened = () if spaces is None else open_spaces(spaces, **search)
        self.sources = Sources.open(encoder, opened)
        if weights is None:
            self.weights = self.weights.for_sources(self.sources)
        elif self.sources.embedder:
            embedder = self.sources.embedder.as_stored(self.weights.encoder)
            if embedder.matches(self.weights.encoder):
                self.sources = replace(self.sources, embedder=embedder)
                self.weights = replace(self.weights, encoder=embedder.identity)
        self._check_weights()

    def save(self, path: PathLike) -> None:
        """Write the weights, for `load_measure("hybrid", weights=path)`."""
        self.weights.save(path)

    @property
    def _features(self) -> type[Features]:
        return FeaturesVersion1 if self.weights.version_1 else Features

    def _check_weights(self) -> None:
        weights, encoder = self.weights, self.sources.encoder_identity
        features = {name for model in weights.models for name in model.features}
        if unknown := features - self._features.names:
            raise StorageError(
                f"The weights use an unknown feature, {min(unknown)!r}. Upgrade, or refit."
            )
        if weights.encoder != encoder:
            name = weights.encoder or encoder
            option = 'the encoder "minilm"' if name == MINILM else f"the encoder {name}"
            fitted = "with" if weights.encoder else "without"
            raise SettingError(
                f"The weights were fitted {fitted} {option}, so use them {fitted} it, or refit."
            )
        if weights.spaces and {*weights.spaces} != {*self.sources.space_names}:
            names = ", ".join(weights.spaces)
            raise SettingError(
                f"The weights were fitted with the spaces {names}. Use those, or refit."
            )
        if not all(model.sources <= self.sources.names for model in weights.models):
            raise StorageError("The weights' spaces or encoder are missing or wrong. Refit them.")

    def _read(self, left: Sequence[Any], right: Sequence[Any]) -> Pairs:
        return self._features.prepared(super()._read(left, right))

    def _model(self, first: str, second: str) -> Model:
        """The model for a pair in these languages."""
        return self.weights.model_for(self.sources.covering(first) & self.sources.covering(second))

    def _compare(self, pairs: Pairs) -> Scores:
        by_language, codes = defaultdict(list), pairs.whole.languages
        by_sources: dict[frozenset[str], list[int]] = defaultdict(list)
        for place, languages in enumerate(zip(codes[::2], codes[1::2], strict=True)):
            by_language[languages].append(place)
        for languages, places in by_language.items():
            by_sources[self._model(*languages).sources] += places
        scores = np.empty(len(pairs))
        for names, places in by_sources.items():
            found = self._features(pairs.take(np.array(places)), self.sources.only(names))
            fitted = self.weights.model_for(names).scores(found.values())
            scores[places] = np.where(found.have_same_words(), 1, fitted * found.trust())
        return scores

    def _reasons(self, pair: Pairs) -> Iterator[Reason]:
        """The features add up to the score. Words and concepts itemise some of the features."""
        model = self._model(*pair.whole.languages)
        found = self._features(pair, self.sources.only(model.sources))
        parts = model.contributions(found.values())
        if found.have_same_words()[0]:
            parts["the same words"] = 1 - sum(parts.values())
        else:
            parts["long texts"] = (float(found.trust()[0]) - 1) * sum(parts.values())
        labels = {ENCODER: MINILM_COSINE} if self.sources.has_minilm else {}
        yield from (Reason(FEATURE, labels.get(n, n), part) for n, part in parts.items() if part)

        aligned = sum(parts.get(name, 0.0) for name in ALIGNMENT)
        yield from _shared_out("word", _by_label(found, found.matched), aligned)
        opposed = found.alignment.links == Link.OPPOSITE
        yield from _shared_out("word", _by_label(found, opposed), parts.get(OPPOSITES, 0.0))
        if CONCEPTS in parts:
            concepts = {r.label: r.contribution for r in found.relatedness().reasons()}
            yield from _shared_out("concept", concepts, parts[CONCEPTS])


def _by_label(features: Features, amounts: Scores | Mask) -> dict[str, float]:
    """Sum an amount for each token under the name of its link, such as "bag ~ case (related)"."""
    alignment = features.alignment
    sums: dict[str, float] = defaultdict(float)
    for token in np.flatnonzero(amounts).tolist():
        link = Link(alignment.links[token])
        label = features.pairs.label(token, alignment.partners[token])
        if link is Link.RELATED and alignment.strengths[token] < LEAST_NAMED_STRENGTH:
            label = "(faintly related words)"
        elif link is not Link.SAME:
            label += f" ({link.name.lower().replace('_', ' ')})"
        sums[label] += float(amounts[token])
    return sums


def _shared_out(kind: str, shares: Mapping[str, float], total: float) -> Iterator[Reason]:
    scale = total / (sum(shares.values()) or 1)
    return (Reason(kind, label, share * scale) for label, share in shares.items() if scale)
