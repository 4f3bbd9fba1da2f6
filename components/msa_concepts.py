"""`msa_concepts`: what a text is about, by Mined Semantic Analysis."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson
from spacy.tokens import Doc

from spacy_msa.concepts.locations import BUNDLED
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.errors import SettingError

from .comparing import Comparer, Side
from .component import Extension
from .concept_spans import mark_concepts
from .doc_text import batches_of
from .resources import describe_space, find_space
from .tweet_normalizer import normalizer_settings
from .user_data import Setup, store, stored_result, stored_setup

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from spacy_msa.concepts.concept import Concept
    from spacy_msa.concepts.finder import Chosen, ConceptFinder
    from spacy_msa.concepts.ranking import TunedSpace
    from spacy_msa.concepts.vectors import Vector
    from spacy_msa.measures.measure import Measure
    from spacy_msa.reading.batch import Batch
    from spacy_msa.vectors.encoder import Embedder

AUTO = "auto"  # The space's own value. None cannot say that, since it lifts a limit.
STORED_TYPES = ("<u4", "<f4", "<i4")  # A vector's columns, weights and sources, kept as bytes.

_WEIGHT = itemgetter("weight")


class MsaConcepts(Comparer):
    """A Doc stores its grounded concepts, and its MSA vectors are computed when they are asked for.

    With `raw`, it stores the vectors instead. So did every Doc whose options do not mention `raw`.
    """

    factory = "msa_concepts"
    measure = "msa"
    also_assigns = ("doc.spans",)
    defaults = {
        "spaces": None,
        "region": None,
        "nearness": None,
        "settings": None,
        "normalize": True,
        "language": None,
        "encoder": None,
        "raw": AUTO,
    } | {field.name: AUTO for field in fields(Parameters)}

    @classmethod
    def concepts(cls, doc: Doc) -> "list[Concept]":
        setup = stored_setup(doc, cls.factory) or cls._with_defaults()._setup(doc)
        finder = _finder(setup.options)
        if not (stored := stored_result(doc, cls.factory)):
            (stored,), _ = _results(finder, Side(doc, setup).read().batch)
        if finder.raw:
            vectors = zip(finder.spaces, map(_unpacked, stored), strict=True)
            named = [concept for tuned, vector in vectors for concept in tuned.named(vector)]
        else:
            named = finder.described(map(orjson.loads, stored))
        return sorted(named, key=_WEIGHT, reverse=True)

    @classmethod
    def rows(cls, doc: Doc) -> "dict[str, csr_array]":
        spaces, vectors = cls._vectors(*cls._sides(doc))
        return {s.name: vector.row(len(s)) for (s, _), vector in zip(spaces, vectors, strict=True)}

    @classmethod
    def _extensions(cls) -> Iterable[Extension]:
        yield Doc, "msa_concepts", {"getter": cls.concepts}
        yield Doc, "msa_vectors", {"getter": cls.rows}
        yield from super()._extensions()

    def _open(self, config: dict[str, Any]) -> Any:
        from spacy_msa.concepts.finder import ConceptFinder
        from spacy_msa.concepts.nearness import chosen_nearness

        names = "spaces", "settings", "encoder", "region", "nearness"
        spaces, settings, encoder, region, nearness = map(config.pop, names)
        changes = {name: value for name, value in config.items() if value != AUTO}
        raw = changes.pop("raw", None)
        Parameters().updated(**changes)  # A wrong value is reported even if a space is missing.
        if not isinstance(encoder, str | None):
            raise SettingError(f"encoder cannot be {encoder!r}. Give a model's name or a folder.")
        finder = ConceptFinder.open(spaces, raw=raw, settings=settings, region=region, **changes)
        shared: dict[str, Any] = {
            "raw": finder.raw,
            "nearness": chosen_nearness(nearness, finder.spaces),
        }
        shared |= {key: value for key, value in (("encoder", encoder), ("region", region)) if value}
        usual = asdict(Parameters()).items()
        described = [
            describe_space(space) | {"parameters": dict(sorted(asdict(own).items() - usual))}
            for space, own in finder.spaces
        ]
        return [described[0] | shared, *described[1:]]

    def _annotate(self, docs: Sequence[Doc]) -> None:
        how, finder = (self._config["normalize"], self._config["language"]), _finder(self._options)
        for alike, settings, batch in batches_of(docs, lambda doc: normalizer_settings(doc, *how)):
            setup = Setup(settings, self._options)
            results, chosen = _results(finder, batch)
            for doc, result in zip(alike, results, strict=True):
                store(doc, self.factory, setup, result)
            if chosen:
                mark_concepts(alike, batch, chosen)

    @classmethod
    def _vectors(cls, side: Side) -> "tuple[Sequence[TunedSpace], list[Vector]]":
        finder = _finder(side.setup.options)
        doc = side.source
        if finder.raw and isinstance(doc, Doc) and (stored := stored_result(doc, cls.factory)):
            return finder.spaces, list(map(_unpacked, stored))
        words = side.read().words
        return finder.spaces, [_vector(tuned, words) for tuned in finder.spaces]

    @classmethod
    def _measure(cls, a: Side, b: Side) -> "Measure":
        from .ready_vectors import ReadyVectors

        (spaces, left), (others, right) = cls._vectors(a), cls._vectors(b)
        cls._require_same_spaces(spaces, others)
        scoring = ([(p.saturation, p.weight) for _, p in each] for each in (spaces, others))
        cls._require_same("saturation or weight", *scoring)
        nearness = [_parsed(side.setup.options)[0][0].get("nearness", 0) for side in (a, b)]
        cls._require_same("nearness", *nearness)
        return ReadyVectors(spaces, left, right, nearness[0])


def _finder(options: str) -> "ConceptFinder":
    """A space on disk is looked for each time, since it may have been rebuilt or moved."""
    return _bundled_finder(options) or _open_finder(options)


@lru_cache(16)
def _bundled_finder(options: str) -> "ConceptFinder | None":
    is_bundled = all(space["path"] in BUNDLED for space, _ in _parsed(options))
    return _open_finder(options) if is_bundled else None


def _open_finder(options: str) -> "ConceptFinder":
    from spacy_msa.concepts.finder import ConceptFinder
    from spacy_msa.concepts.ranking import TunedSpace

    described = _parsed(options)
    spaces = [TunedSpace(find_space(space), parameters) for space, parameters in described]
    first = described[0][0]
    embedder = _embedder(first.get("encoder"))
    return ConceptFinder(spaces, embedder, first.get("raw", True), first.get("region"))


@lru_cache(16)
def _parsed(options: str) -> list[tuple[dict[str, Any], Parameters]]:
    return [(each, Parameters().updated(**each["parameters"])) for each in json.loads(options)]


@lru_cache(4)
def _embedder(encoder: str | None) -> "Embedder":
    from spacy_msa.vectors.encoder import Embedder

    return Embedder(encoder)


def _results(
    finder: "ConceptFinder", batch: "Batch"
) -> "tuple[list[tuple[Any, ...]], Chosen | None]":
    """What each Doc stores: for each space, its grounded concepts as JSON, or its vector.

    Both are bytes, which the garbage collector need not visit.
    """
    if finder.raw:
        texts = [reading.words for reading in batch]
        vectors = (map(_packed, tuned.vectors(texts)) for tuned in finder.spaces)
        return list(zip(*vectors, strict=True)), None
    chosen = finder.choose(batch)
    return list(zip(*(map(orjson.dumps, each) for each in chosen.found), strict=True)), chosen


@lru_cache(2048)  # A Doc is often compared with many others.
def _vector(tuned: "TunedSpace", words: tuple[str, ...]) -> "Vector":
    return tuned.vectors([words])[0]


def _packed(vector: "Vector") -> tuple[bytes, ...]:
    arrays = zip(vector, STORED_TYPES, strict=True)
    return tuple(array.astype(kind, copy=False).tobytes() for array, kind in arrays)


def _unpacked(stored: Sequence[bytes]) -> "Vector":
    from spacy_msa.concepts.vectors import Vector

    return Vector(*map(np.frombuffer, stored, STORED_TYPES))


make_msa_concepts = MsaConcepts.register()
