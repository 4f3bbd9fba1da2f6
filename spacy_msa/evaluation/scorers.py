"""Score a set's pairs with one of our measures, or with a peer."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_msa.errors import SettingError
from spacy_msa.evaluation.pairs import RatedPairs, Values
from spacy_msa.io.storage import PathLike
from spacy_msa.measures.measure import Measure
from spacy_msa.measures.registry import MEASURES, load_measure
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader, reader_for
from spacy_msa.vectors.encoder import Embedder, Encoder
from spacy_msa.vectors.minilm import MiniLM, load_minilm

VECTORS, MINILM, SPACY = "vectors", "minilm", "spacy:"
USUAL = (*MEASURES, VECTORS)
NAMES = (*USUAL, MINILM)
DIGITS = 9  # Rounding noise must not pass for a ranking.


@dataclass(frozen=True, kw_only=True)
class MeasureOptions:
    """Each goes to the measures that take it. Peers always get the raw text."""

    normalize: bool = True
    normalizer: Normalizer | None = None
    language: str | None = None
    encoder: Encoder | PathLike | None = None
    spaces: Sequence[PathLike] | None = None
    settings: PathLike | None = None
    weights: PathLike | None = None

    @property
    def minilm(self) -> MiniLM | None:
        """The encoder, if it is MiniLM."""
        encoder = None if self.encoder is None else Embedder(self.encoder).encoder
        return encoder if isinstance(encoder, MiniLM) else None

    @property
    def reader(self) -> Reader:
        return reader_for(self.normalize, self.normalizer, self.language)


class Scored(NamedTuple):
    """`measure` is what can explain the scores, if anything can."""

    scores: Values
    measure: Measure | None = None


def check_name(name: str) -> None:
    if name not in NAMES and not (isinstance(name, str) and name.startswith(SPACY)):
        raise SettingError(
            f"There is no measure {name!r}. Choose from {', '.join(NAMES)} and {SPACY}PIPELINE."
        )


def score_named(name: str, pairs: RatedPairs, options: MeasureOptions) -> Scored:
    if name == VECTORS:
        encoder = None if options.minilm else options.encoder  # MiniLM has a row of its own.
        return Scored(_cosines(pairs, Embedder(encoder, options.reader)))
    if name == MINILM:
        return Scored(_cosines(pairs, Embedder(options.minilm or load_minilm())))
    if name.startswith(SPACY):
        return Scored(_spacy_scores(pairs, name.removeprefix(SPACY)))
    return score_with(_load(name, pairs, options), pairs)


def score_with(measure: Measure, pairs: RatedPairs) -> Scored:
    return Scored(measure.score_pairs(pairs.left, pairs.right).round(DIGITS), measure)


def _load(name: str, pairs: RatedPairs, options: MeasureOptions) -> Measure:
    wanted: dict[str, object] = {"normalizer": options.reader.normalizer}
    if name in ("tfidf", "lsa"):
        wanted["corpus"] = _distinct_texts(pairs)
    if name in ("esa", "msa-exact", "msa"):
        wanted |= {"spaces": options.spaces, "settings": options.settings}
    if name == "hybrid":
        wanted |= {"spaces": options.spaces, "weights": options.weights}
        wanted["encoder"] = options.encoder
    return load_measure(name, **{key: value for key, value in wanted.items() if value is not None})


def _cosines(pairs: RatedPairs, embedder: Embedder) -> Values:
    texts = _distinct_texts(pairs)
    vectors = dict(zip(texts, embedder.embed(texts), strict=True))
    cosines = [vectors[a] @ vectors[b] for a, b in zip(pairs.left, pairs.right, strict=True)]
    return np.array(cosines, float).clip(-1, 1)


def _spacy_scores(pairs: RatedPairs, pipeline: str) -> Values:
    import spacy

    try:
        nlp = spacy.load(pipeline)
    except (OSError, ValueError, ImportError) as error:
        raise SettingError(
            f"Cannot load the spaCy pipeline {pipeline!r}. Install it, or give its folder. {error}"
        ) from None
    texts = _distinct_texts(pairs)
    valid = (text.encode(errors="replace").decode() for text in texts)  # spaCy refuses half emoji.
    docs = dict(zip(texts, nlp.pipe(valid), strict=True))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"\[W00[78]\]")  # One for each text without a vector.
        scores = [docs[a].similarity(docs[b]) for a, b in zip(pairs.left, pairs.right, strict=True)]
    return np.nan_to_num(scores).clip(-1, 1)


def _distinct_texts(pairs: RatedPairs) -> list[str]:
    return list(dict.fromkeys(pairs.left + pairs.right))
