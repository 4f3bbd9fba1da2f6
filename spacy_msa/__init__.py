"""Normalise social-media posts, name their concepts, compare, deduplicate and cluster them.

The names in `__all__` are the public interface. They are imported on first use, because spaCy
imports this package whenever it makes a pipeline.
"""

from importlib import import_module
from pkgutil import extend_path

# Inside a checkout, `components` and `resources` come from the installed copy.
__path__ = extend_path(__path__, __name__)
__version__ = "0.1.0"

_HOMES = {
    "Clustering": "clustering.model",
    "ConceptSpace": "concepts.space",
    "Deduplicator": "dedup.deduplicator",
    "Measure": "measures.measure",
    "Normalizer": "normalization.normalizer",
    "Post": "posts.post",
    "SpacyMsaError": "errors",
    "build_space": "concepts.building",
    "cluster": "clustering.pipeline",
    "evaluate": "evaluation.runner",
    "fit_hybrid": "measures.fitting",
    "load": "pipeline",
    "load_measure": "measures.registry",
    "normalize": "normalization.normalizer",
    "read_posts": "posts.reading",
    "similarity": "measures.registry",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
