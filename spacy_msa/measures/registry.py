"""Measures by name."""

import inspect
from functools import cache
from importlib import import_module
from typing import Any

from spacy_msa.errors import SettingError
from spacy_msa.measures.measure import Measure

# The module and class of each. They are imported on demand: some need Numba or scikit-learn.
MEASURES = {
    "tfidf": ("tfidf", "TfIdf"),
    "lsa": ("lsa", "Lsa"),
    "stasis": ("stasis", "Stasis"),
    "esa": ("msa", "Esa"),
    "msa": ("msa", "Msa"),
    "hybrid": ("hybrid", "Hybrid"),
}


def load_measure(name: str = "hybrid", **options: Any) -> Measure:
    """Make a measure: "hybrid", "msa", "esa", "stasis", "tfidf" or "lsa".

    All take `normalize`. "tfidf" and "lsa" take `corpus`, and the concept measures take `spaces`.
    """
    if name not in MEASURES:
        raise SettingError(f"There is no measure {name!r}. Choose from {', '.join(MEASURES)}.")
    module, class_name = MEASURES[name]
    kind = getattr(import_module(f"spacy_msa.measures.{module}"), class_name)
    signature = inspect.signature(kind)
    try:
        signature.bind(**options)
    except TypeError as error:
        known = ", ".join(signature.parameters)
        raise SettingError(f"Cannot make the {name} measure: {error}. It takes {known}.") from None
    return kind(**options)


def similarity(a: str, b: str, measure: str = "hybrid", **options: Any) -> float:
    """How alike two posts are, from 0 to 1. For many pairs, `load_measure` is quicker."""
    return (load_measure(measure, **options) if options else _default(measure)).score(a, b)


_default = cache(load_measure)
