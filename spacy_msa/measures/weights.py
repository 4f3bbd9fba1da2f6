"""The hybrid's fitted weights, and their file."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from spacy_msa.errors import StorageError
from spacy_msa.io.storage import PathLike, check_format, read_stored, replacing
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.sources import ENCODER, MINILM, NAMES, Sources

FORMAT = "spacy-msa hybrid weights"
VERSION = 2
MINILM_COSINE = "MiniLM cosine"  # What version 1 calls the encoder's feature.

_REMEDY = "Pass a file that `spacy-msa fit` wrote."


@dataclass(frozen=True)
class Model:
    """A score is a weighted mean of cosines, which have their `shares`, and of a regression.

    That is the logistic function of `intercept` plus each other feature times its coefficient.
    A cosine is blind to contrasts, so the negative terms cut it as they cut the regression.
    """

    intercept: float
    coefficients: dict[str, float]
    shares: dict[str, float] = field(default_factory=dict)

    @property
    def features(self) -> frozenset[str]:
        return frozenset([*self.coefficients, *self.shares])

    @property
    def sources(self) -> frozenset[str]:
        return self.features & NAMES

    def scores(self, features: Mapping[str, Scores]) -> Scores:
        terms = [weight * features[name] for name, weight in self.coefficients.items()]
        regression = logistic(self.intercept + sum(terms))
        unopposed = logistic(self.intercept + sum(np.maximum(term, 0) for term in terms))
        cosines = sum(share * features[name] for name, share in self.shares.items())
        kept = np.divide(regression, unopposed, out=np.ones_like(regression), where=unopposed > 0)
        return (1 - sum(self.shares.values())) * regression + kept * cosines

    def contributions(self, features: Mapping[str, Scores]) -> dict[str, float]:
        """The first pair's score as a sum.

        The positive terms share the regression's rise, and the negative ones share what is lost.
        """
        terms = {name: w * float(features[name][0]) for name, w in self.coefficients.items()}
        raising = sum(term for term in terms.values() if term > 0)
        lowering = sum(term for term in terms.values() if term < 0)
        rest = 1 - sum(self.shares.values())
        parts = {"baseline": rest * float(logistic(self.intercept))}
        rise = rest * float(logistic(self.intercept + raising)) - parts["baseline"]
        parts |= {name: rise * term / raising for name, term in terms.items() if term > 0}
        parts |= {name: share * float(features[name][0]) for name, share in self.shares.items()}
        fall = float(self.scores(features)[0]) - sum(parts.values())
        return parts | {name: fall * term / lowering for name, term in terms.items() if term < 0}


@dataclass(frozen=True)
class Weights:
    """A model for each set of sources that a pair's language may leave.

    `spaces` and `encoder` name what they were fitted with. Within a version of the format, a
    feature must keep its name and meaning. `version_1` is the content of a file of that version.
    """

    models: list[Model]
    spaces: list[str]
    encoder: str | None
    fitted_on: list[str]
    version_1: Mapping[str, Any] | None = field(default=None, repr=False)

    def model_for(self, sources: frozenset[str]) -> Model:
        """The model that uses most of the sources. Version 1 has one model for all languages."""
        usable = [model for model in self.models if model.sources <= sources]
        return max(usable or self.models, key=lambda model: len(model.sources))

    def for_sources(self, sources: Sources) -> "Weights":
        """The bundled weights serve any encoder and spaces. These are the ones for some of them."""
        models = [model for model in self.models if model.sources <= sources.names]
        return Weights(models, sources.space_names, sources.encoder_identity, self.fitted_on)

    def to_json(self) -> dict[str, Any]:
        """The fullest model stands at the top, and the others are its fallbacks."""
        if self.version_1:
            return dict(self.version_1)
        first, *others = map(asdict, self.models)
        header = {"format": FORMAT, "version": VERSION}
        header |= {"spaces": self.spaces, "fitted_on": self.fitted_on}
        return header | {"encoder": self.encoder, **first, "fallbacks": others}

    @classmethod
    def from_json(cls, content: Any, source: PathLike = "The weights") -> "Weights":
        check_format(content, FORMAT, VERSION, source)
        try:
            if old := content if content["version"] == 1 else None:
                named = old["coefficients"].items()
                renamed = {ENCODER if name == MINILM_COSINE else name: c for name, c in named}
                models = [_model({"intercept": old["intercept"], "coefficients": renamed})]
                encoder = MINILM if ENCODER in models[0].sources else None
            else:
                models = list(map(_model, [content, *content["fallbacks"]]))
                encoder = content["encoder"]
                if all(model.sources for model in models):
                    raise ValueError("no model works from the words alone")
            return cls(models, list(content["spaces"]), encoder, list(content["fitted_on"]), old)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise StorageError(
                f"{source}: an entry is missing or wrong ({error}). {_REMEDY}"
            ) from None

    def save(self, path: PathLike) -> None:
        with replacing(path) as draft:
            draft.write_text(json.dumps(self.to_json(), indent=2) + "\n", "utf-8")

    @classmethod
    def load(cls, path: PathLike) -> "Weights":
        return cls.from_json(read_stored(path, "weights", _REMEDY), path)


def logistic(value: Any) -> Scores:
    return (1 + np.tanh(value / 2)) / 2


def _model(content: Mapping[str, Any]) -> Model:
    coefficients, shares = (
        {name: _finite(value) for name, value in numbers.items()}
        for numbers in (content["coefficients"], content.get("shares", {}))
    )
    if min(shares.values(), default=0) < 0 or sum(shares.values()) > 1:
        raise ValueError("the shares must be fractions of 1")
    return Model(_finite(content["intercept"]), coefficients, shares)


def _finite(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{value} is not finite")
    return float(value)
