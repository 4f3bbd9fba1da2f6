"""`post_vector`: the vector that `embed` gives a Doc's text."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from spacy.tokens import Doc, Span, Token

from spacy_msa.errors import SettingError, StorageError
from spacy_msa.lang.registry import chosen_code

from .component import Component, Extension
from .doc_text import batches_of, reading_of
from .tweet_normalizer import normalizer_settings
from .user_data import Setup, store, stored_result, stored_setup

if TYPE_CHECKING:
    from spacy_msa.vectors.encoder import Embedder
    from spacy_msa.vectors.packing import Vectors

STORED_TYPE = "<f4"


class PostVector(Component):
    """A Doc keeps its vector, so it can be read where the encoder is not installed.

    With `hooks`, it is also `doc.vector`, and its cosine is `doc.similarity`.
    """

    factory = "post_vector"
    defaults: ClassVar = {"encoder": None, "normalize": True, "language": None, "hooks": False}
    reading_options = (*Component.reading_options, "hooks")

    @classmethod
    def vector(cls, source: Doc | Span) -> "Vectors":
        if isinstance(source, Doc) and (stored := stored_result(source, cls.factory)):
            return np.frombuffer(stored, STORED_TYPE).astype(np.float32)
        setup = stored_setup(source.doc, cls.factory)
        setup = setup or Setup(normalizer_settings(source.doc, True, None))
        return _embedder(setup.options).vectors([reading_of(source, setup.normalizer)])[0]

    @classmethod
    def _extensions(cls) -> Iterable[Extension]:
        for owner in (Doc, Span):
            yield owner, "post_vector", {"getter": cls.vector}

    def _open(self, config: dict[str, Any]) -> Any:
        from spacy_msa.vectors.encoder import Embedder

        if not isinstance(self._config["normalize"], bool):
            raise SettingError("normalize must be true or false. tweet_normalizer has the steps.")
        if not isinstance(self._config["hooks"], bool):
            raise SettingError("hooks must be true or false.")
        chosen_code(self._config["language"])
        return config | {"identity": Embedder(config["encoder"]).identity}

    def _annotate(self, docs: Sequence[Doc]) -> None:
        how = self._config["normalize"], self._config["language"]
        for alike, settings, batch in batches_of(docs, lambda doc: normalizer_settings(doc, *how)):
            setup = Setup(settings, self._options)
            for doc, vector in zip(alike, _embedder(self._options).vectors(batch), strict=True):
                store(doc, self.factory, setup, vector.astype(STORED_TYPE).tobytes())
                if self._config["hooks"]:
                    doc.user_hooks.update(_HOOKS)
                    doc.user_span_hooks.update(_HOOKS)


def _vector(source: Doc | Span | Token) -> "Vectors":
    return PostVector.vector(
        source.doc[source.i : source.i + 1] if isinstance(source, Token) else source
    )


def _has_vector(source: Doc | Span) -> bool:
    return bool(_vector(source).any())


def _similarity(source: Doc | Span, other: Doc | Span | Token) -> float:
    return float(np.clip(_vector(source) @ _vector(other), 0, 1))


_HOOKS: dict[str, Any] = {"vector": _vector, "has_vector": _has_vector, "similarity": _similarity}


@lru_cache(8)
def _embedder(options: str) -> "Embedder":
    from spacy_msa.vectors.encoder import Embedder

    described = json.loads(options)
    embedder = Embedder(described.get("encoder")).as_stored(described.get("identity"))
    if described and not embedder.matches(described["identity"]):
        raise StorageError(
            f"This Doc was made with the {described['identity']}, and the encoder here is the "
            f"{embedder.identity}. Process the text again."
        )
    return embedder


make_post_vector = PostVector.register()
