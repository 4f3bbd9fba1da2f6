"""What a Doc stores: for each component, plain data under one key of `user_data`.

The key has the form of an attribute of the first token. So `Doc.from_docs` and `Span.as_doc` carry
it over, with the offset at which that Doc's text then starts.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_msa.io.storage import check_format

from .doc_text import text_of

FORMAT = "spacy-msa annotation"
VERSION = 2


class Setup(NamedTuple):
    """The normaliser's settings and a component's own, as JSON, which can key a cache."""

    normalizer: str
    options: str = "{}"


class Record(NamedTuple):
    version: int
    text_hash: int
    normalizer: str
    options: str
    result: Any


def store(doc: Doc, component: str, setup: Setup, result: Any = None) -> None:
    doc.user_data[_key(component)] = VERSION, text_of(doc).hash, *setup, result


def stored_setup(doc: Doc, component: str) -> Setup | None:
    record = _record(doc, component)
    return Setup(record.normalizer, record.options) if record else None


def stored_result(doc: Doc, component: str) -> Any:
    """None unless it is this text's, and not that of a Doc which this one was made from."""
    record = _record(doc, component)
    return record.result if record and record.text_hash == text_of(doc).hash else None


def records(doc: Doc, component: str) -> Iterator[tuple[int, Record]]:
    """Those of each Doc that this one was made from, with the offset of its text here."""
    for key, value in doc.user_data.items():
        if isinstance(key, tuple) and key[:2] == _key(component)[:2]:
            yield key[2], _checked(value)


def _key(component: str) -> Any:
    return "._.", f"spacy_msa.{component}", 0, None


def _record(doc: Doc, component: str) -> Record | None:
    if not doc.user_data:
        return None
    if value := doc.user_data.get(_key(component)):
        return _checked(value)
    if (first := doc.user_data.get(f"spacy_msa.{component}")) is not None:
        check_format(first, FORMAT, 1, "The Doc")  # Version 1 is a dict under a plain key.
        return Record(*map(first.__getitem__, Record._fields))
    return next((record for _, record in records(doc, component)), None)


def _checked(value: Any) -> Record:
    if value[0] != VERSION:
        check_format({"format": FORMAT, "version": value[0]}, FORMAT, VERSION, "The Doc")
    return Record._make(value)
