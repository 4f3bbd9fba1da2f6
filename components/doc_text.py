"""A Doc's text, and its reading, which the components share and no Doc holds."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from spacy_msa.reading.batch import Batch, Reading
    from spacy_msa.reading.reader import Reader


class DocText:
    """spaCy joins the tokens anew for each `doc.text`, so the result is kept here."""

    __slots__ = ("hash", "language", "terms", "text")

    def __init__(self, text: str) -> None:
        self.text, self.hash = text, get_string_id(text)
        self.language: str | None = None  # What `tweet_normalizer` read it in.
        self.terms: tuple[str, list[Any]] | None = None  # For tokens, with the settings used.


_TEXTS: WeakKeyDictionary[Doc, DocText] = WeakKeyDictionary()


def text_of(source: Doc | Span) -> DocText:
    if not (isinstance(source, Doc) and len(source)):  # `from_bytes` can still fill an empty Doc.
        return DocText(source.text)
    if (known := _TEXTS.get(source)) is None:
        known = _TEXTS[source] = DocText("".join([token.text_with_ws for token in source]))
    return known


def reading_of(source: Doc | Span, settings: str) -> "Reading":
    """`settings` are a normaliser's, as JSON. A Span is read in the language of its Doc."""
    language = reading_of(source.doc, settings).language if isinstance(source, Span) else None
    return _read((text_of(source).text,), settings, language)[0]


def batches_of(
    docs: Iterable[Doc], settings_of: Callable[[Doc], str]
) -> "Iterator[tuple[list[Doc], str, Batch]]":
    """Each run of Docs that have the same settings, with those, and its Batch."""
    for settings, run in groupby(docs, settings_of):
        alike = list(run)
        yield alike, settings, _read(tuple([text_of(doc).text for doc in alike]), settings, None)


@lru_cache(4)
def _read(texts: tuple[str, ...], settings: str, language: str | None) -> "Batch":
    """A pipeline's components get the same Docs in turn, so only the first reads them."""
    return reader_from(settings).read_many(texts, [language] if language else ())


@lru_cache(16)
def reader_from(settings: str) -> "Reader":
    from spacy_msa.reading.reader import Reader

    return Reader.from_data(json.loads(settings))
