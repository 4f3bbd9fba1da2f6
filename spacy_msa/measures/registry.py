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
    "msa-exact": ("msa", "ExactMsa"),
    "msa": ("msa", "Msa"),
    "hybrid": ("hybrid", "Hybrid"),
}


def load_measure(name: str = "hybrid", **options: Any) -> Measure:
    """Make a measure, to score many pairs with or to explain a score.

    Args:
        name: "hybrid", "msa", "msa-exact", "esa", "stasis", "tfidf" or "lsa".
        **options: All measures take `normalize`, `normalizer` and `language`. The hybrid takes
            `weights`, `encoder` and `spaces`; "msa", "msa-exact" and "esa" take `spaces` and
            `settings`, and "msa" `nearness`; "tfidf" and "lsa" take `corpus`.

    Returns:
        The `Measure`.

    Example:
        >>> measure = load_measure("tfidf", language="de")
        >>> measure.score_pairs(["der Sturm", "der Sturm"], ["ein Sturm", "der Regen"]).tolist()
        [1.0, 0.0]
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
    """How alike two posts are. For many pairs, `load_measure` is quicker.

    Args:
        a: A post's text.
        b: Another.
        measure: The name of a measure, as for `load_measure`.
        **options: That measure's options.

    Returns:
        A score from 0 to 1.

    Example:
        >>> similarity("Twenty flights cancelled", "20 flights called off") > 0.7
        True
    """
    return (load_measure(measure, **options) if options else _default(measure)).score(a, b)


_default = cache(load_measure)
