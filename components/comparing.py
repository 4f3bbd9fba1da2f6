"""What the components that compare texts share."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from spacy.tokens import Doc, Span

from spacy_msa.errors import InputError, SettingError
from spacy_msa.lang.registry import chosen_code
from spacy_msa.limits import check_text

from .component import Component, Extension
from .doc_text import reading_of, text_of
from .tweet_normalizer import normalizer_settings
from .user_data import Setup, store, stored_setup

if TYPE_CHECKING:
    from spacy_msa.concepts.ranking import TunedSpace
    from spacy_msa.measures.explanation import Explanation
    from spacy_msa.measures.measure import Measure
    from spacy_msa.reading.batch import Reading


class Side(NamedTuple):
    """One of the two texts that are compared, and how it is to be read."""

    source: Doc | Span
    setup: Setup

    def read(self) -> "Reading":
        return reading_of(self.source, self.setup.normalizer)


class Comparer(Component):
    """Gives Docs and Spans `similarity_NAME` and `explain_NAME`, where `measure` is the NAME."""

    measure: ClassVar[str]

    @classmethod
    def similarity(cls, source: Doc | Span, other: Doc | Span) -> float:
        """How alike this and another Doc or Span are, from 0 to 1."""
        a, b = cls._sides(source, other)
        return cls._measure(a, b).score(a.read(), b.read())

    @classmethod
    def explain(cls, source: Doc | Span, other: Doc | Span) -> "Explanation":
        """The score against another Doc or Span, and its reasons."""
        a, b = cls._sides(source, other)
        return cls._measure(a, b).explain(a.read(), b.read())

    @classmethod
    def _extensions(cls) -> Iterable[Extension]:
        for owner in (Doc, Span):
            yield owner, f"similarity_{cls.measure}", {"method": cls.similarity}
            yield owner, f"explain_{cls.measure}", {"method": cls.explain}

    @classmethod
    def _measure(cls, a: Side, b: Side) -> "Measure":
        raise NotImplementedError

    def _configure(self, config: Mapping[str, Any], copies: Mapping[str, Any]) -> None:
        if not isinstance(config["normalize"], bool):
            raise SettingError("normalize must be true or false. tweet_normalizer has the steps.")
        chosen_code(config.get("language"))
        super()._configure(config, copies)

    def _setup(self, doc: Doc) -> Setup:
        return Setup(
            normalizer_settings(doc, self._config["normalize"], self._config.get("language")),
            self._options,
        )

    def _annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            check_text(text_of(doc).text)
            store(doc, self.factory, self._setup(doc))

    @classmethod
    def _sides(cls, *sources: Doc | Span) -> list[Side]:
        """A text that the component has not seen goes by the other's setup, or the default one."""
        for source in sources:
            if not isinstance(source, Doc | Span):
                raise InputError(
                    f"Cannot compare with {type(source).__name__}. Pass a Doc or a Span: nlp(text)."
                )
        setups = [stored_setup(source.doc, cls.factory) for source in sources]
        known = next(filter(None, setups), None)
        return [
            Side(source, setup or known or cls._with_defaults()._setup(source.doc))
            for source, setup in zip(sources, setups, strict=True)
        ]

    @classmethod
    def _require_same_spaces(cls, *sides: "Sequence[TunedSpace]") -> None:
        names = (" + ".join(space.name for space, _ in side) for side in sides)
        fingerprints = ([space.fingerprint for space, _ in side] for side in sides)
        cls._require_same(f"spaces ({' and '.join(names)})", *fingerprints)

    @classmethod
    def _require_same(cls, what: str, first: object, second: object) -> None:
        if first != second:
            raise InputError(
                f"These texts cannot be compared, because their {cls.factory} components have "
                f"different {what}. Process both with one pipeline."
            )

    @classmethod
    @cache
    def _with_defaults(cls) -> "Comparer":
        return cls(cls.factory, {})
