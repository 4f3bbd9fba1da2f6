"""Fit the hybrid's weights to rated pairs."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from spacy_msa.arrays.batching import batched
from spacy_msa.concepts.settings import Spaces
from spacy_msa.errors import InputError
from spacy_msa.io.storage import PathLike
from spacy_msa.measures.features import Features
from spacy_msa.measures.hybrid import Hybrid
from spacy_msa.measures.measure import BATCH_PAIRS, Scores
from spacy_msa.measures.pairs import Pairs
from spacy_msa.measures.regression import Rows, fit_model
from spacy_msa.measures.sources import ENCODER, NAMES, TABLE, Sources
from spacy_msa.measures.weights import Weights
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.vectors.encoder import Encoder

MIN_PAIRS = 20


class Sample(NamedTuple):
    """A rated set as the models see it.

    `features` are those with every source, and `plain_features` those with all but the
    table. `sources` has the names of those that know each pair's language. `targets` run from 0 to
    1. They are `graded` if they say how alike, rather than yes or no.
    """

    name: str
    features: dict[str, Scores]
    plain_features: dict[str, Scores]
    sources: list[frozenset[str]]
    targets: Scores
    graded: bool = True


def fit_hybrid(
    left: Iterable[str],
    right: Iterable[str],
    ratings: Iterable[float],
    *,
    scale: tuple[float, float] = (0, 5),
    encoder: Encoder | PathLike | None = None,
    spaces: Spaces | None = None,
    normalize: bool = True,
    normalizer: Normalizer | None = None,
    language: str | None = None,
) -> Hybrid:
    """Fit the hybrid measure to your own ratings.

    Args:
        left: The first text of each pair. There must be at least 20 pairs.
        right: The second text of each pair.
        ratings: How alike each pair is.
        scale: The lowest and the highest possible rating.
        encoder: A vector table to use for the bundled one, or a sentence encoder to add.
        spaces: Concept spaces to add.
        normalize: False leaves the texts as they are.
        normalizer: The `Normalizer` to read the texts with.
        language: A code such as "de" for all texts. By default each text's own is detected.

    Returns:
        A `Measure`, whose `save(path)` keeps the weights for `load_measure(weights=path)`.

    Example:
        >>> left = ["bus 7 is late again", "rain all day"] * 10
        >>> right = ["the number 7 bus is running late", "new phone arrived"] * 10
        >>> measure = fit_hybrid(left, right, [4.5, 0] * 10)
        >>> round(measure.score(left[0], right[0]), 1)
        0.9
    """
    low, high = scale
    try:
        targets = (np.fromiter(ratings, float) - low) / (high - low)
    except (TypeError, ValueError) as error:
        raise InputError(f"The ratings must be a list of numbers ({error}).") from None
    hybrid = Hybrid(
        encoder=encoder,
        spaces=spaces,
        normalize=normalize,
        normalizer=normalizer,
        language=language,
    )
    pairs = sample(hybrid, "your pairs", list(left), list(right), targets)
    hybrid.weights = fit(hybrid.sources, [pairs])
    return hybrid


def sample(
    hybrid: Hybrid, name: str, left: Sequence[str], right: Sequence[str], targets: Scores
) -> Sample:
    """The features of a set's pairs, but for those in which a text has no words."""
    if not len(left) == len(right) == len(targets):
        raise InputError(
            f"There are {len(left)} and {len(right)} texts and {len(targets)} ratings. "
            "Give two texts and a rating for each pair."
        )
    if not np.all((targets >= 0) & (targets <= 1)):
        raise InputError(f"A rating in {name} is missing or outside the scale. Give the scale.")
    pairs, sources = hybrid._read(left, right), hybrid.sources
    usable = np.flatnonzero(pairs.lengths.all(axis=0))
    if len(usable) < MIN_PAIRS or np.ptp(targets[usable]) == 0:
        raise InputError(
            f"Fitting needs at least {MIN_PAIRS} pairs with words, not all rated alike, and "
            f"{name} has {len(usable)} with {len(set(targets[usable]))} ratings. Add pairs."
        )
    pairs = pairs.take(usable)
    covering = list(map(sources.covering, pairs.whole.languages))
    known = [a & b for a, b in zip(covering[::2], covering[1::2], strict=True)]
    full, plain = _features(pairs, sources), _features(pairs, Sources(spaces=sources.spaces))
    if ENCODER in full:
        plain[ENCODER] = full[ENCODER]
    return Sample(name, full, plain, known, targets[usable])


def fit(sources: Sources, samples: Sequence[Sample]) -> Weights:
    """A model for each choice among the sources, where enough pairs are in languages it knows."""
    models = []
    for size in range(len(sources.names), -1, -1):
        for names in combinations(sorted(sources.names), size):
            sets = [rows_for(each, frozenset(names)) for each in samples]
            if sets := [s for s in sets if len(s.targets) >= MIN_PAIRS and np.ptp(s.targets)]:
                models.append(fit_model(sets))
    fitted_on = [each.name for each in samples]
    return Weights(models, sources.space_names, sources.encoder_identity, fitted_on)


def rows_for(sample: Sample, names: frozenset[str]) -> Rows:
    """The pairs whose language these sources know, with the features that they give."""
    features = sample.features if TABLE in names else sample.plain_features
    chosen = np.array([names <= known for known in sample.sources])
    columns = {
        name: values[chosen] for name, values in features.items() if name not in NAMES - names
    }
    return Rows(columns, sample.targets[chosen], sample.graded)


def _features(pairs: Pairs, sources: Sources) -> dict[str, Scores]:
    parts = batched(range(len(pairs)), BATCH_PAIRS)
    found = [Features(pairs.take(np.array(part)), sources).values() for part in parts]
    return {name: np.concatenate([batch[name] for batch in found]) for name in found[0]}
