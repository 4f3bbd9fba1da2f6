"""`hybrid_similarity`: the fitted measure, which is the most accurate on tweets."""

import json
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from .comparing import Comparer, Side
from .resources import describe_space, find_space

if TYPE_CHECKING:
    from spacy_msa.measures.hybrid import Hybrid


class HybridSimilarity(Comparer):
    factory = "hybrid_similarity"
    measure = "hybrid"
    defaults: ClassVar = {
        "spaces": None,
        "weights": None,
        "encoder": None,
        "neural": False,  # Older pipelines and Docs hold it: true or a folder, for MiniLM.
        "normalize": True,
        "language": None,
    }

    def _open(self, config: dict[str, Any]) -> Any:
        hybrid = _hybrid(config)
        options = {
            "spaces": [describe_space(space) for space, _ in hybrid.sources.spaces],
            "weights": None if config["weights"] is None else hybrid.weights.to_json(),
            "neural": _located(config["neural"]),
            "encoder": _located(config["encoder"]),
        }
        return {name: value for name, value in options.items() if value}

    @classmethod
    def _measure(cls, a: Side, b: Side) -> "Hybrid":
        first, second = _load(a.setup.options), _load(b.setup.options)
        cls._require_same_spaces(first.sources.spaces, second.sources.spaces)
        cls._require_same("weights", first.weights, second.weights)
        cls._require_same("encoders", first.sources.identities, second.sources.identities)
        return first


def _located(model: Any) -> Any:
    """A folder's full path, which holds in any working directory. A model's name is left alone."""
    return str(Path(model).resolve()) if isinstance(model, str) and Path(model).exists() else model


@lru_cache(16)
def _load(options: str) -> "Hybrid":
    config = json.loads(options)
    return _hybrid(config | {"spaces": list(map(find_space, config.get("spaces", ()))) or None})


def _hybrid(config: dict[str, Any]) -> "Hybrid":
    from spacy_msa.measures.hybrid import Hybrid
    from spacy_msa.vectors.minilm import load_minilm
    from spacy_msa.vectors.table import VectorTable

    options = dict(config)
    if not (neural := options.pop("neural", False)):
        return Hybrid(**options)
    table = options.pop("encoder", None)
    hybrid = Hybrid(encoder=load_minilm(None if neural is True else Path(neural)), **options)
    if table:  # Beside `neural`, it could only be a table.
        hybrid.sources = replace(hybrid.sources, table=VectorTable.load(table))
    return hybrid


make_hybrid_similarity = HybridSimilarity.register()
