"""A Doc's text and its reading, worked out once for all components and never stored."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from spacy_msa.reading.batch import Reading
    from spacy_msa.reading.reader import Reader


class DocText:
    """spaCy joins the tokens anew for each `doc.text`, so the result is kept here."""

    __slots__ = ("hash", "readings", "text")

    def __init__(self, text: str) -> None:
        self.text, self.hash = text, get_string_id(text)
        self.readings: dict[str, Reading] = {}


_TEXTS: WeakKeyDictionary[Doc, DocText] = WeakKeyDictionary()


def text_of(source: Doc | Span) -> DocText:
    if not (isinstance(source, Doc) and len(source)):  # `from_bytes` can still fill an empty Doc.
        return DocText(source.text)
    if (known := _TEXTS.get(source)) is None:
        known = _TEXTS[source] = DocText(source.text)
    return known


def reading_of(source: Doc | Span, settings: str) -> "Reading":
    """`settings` are a normaliser's, as JSON. A Span is read in the language of its Doc."""
    known = text_of(source)
    if (reading := known.readings.get(settings)) is None:
        language = reading_of(source.doc, settings).language if isinstance(source, Span) else None
        reading = known.readings[settings] = reader_from(settings).read(known.text, language)
    return reading


def readings_of(docs: Iterable[Doc], settings: Sequence[str]) -> "list[Reading]":
    """Each Doc's reading by its own settings. Those that have none yet are read together."""
    pairs = list(zip(map(text_of, docs), settings, strict=True))
    for chosen in set(settings):
        unread = [known for known, own in pairs if own == chosen and own not in known.readings]
        readings = reader_from(chosen).read_many([known.text for known in unread])
        for known, reading in zip(unread, readings, strict=True):
            known.readings[chosen] = reading
    return [known.readings[own] for known, own in pairs]


@lru_cache(16)
def reader_from(settings: str) -> "Reader":
    from spacy_msa.reading.reader import Reader

    return Reader.from_data(json.loads(settings))
