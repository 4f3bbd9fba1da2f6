"""The labels' texts, read and told apart as descriptions and examples."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.errors import InputError
from spacy_msa.reading.batch import Batch, Reading
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.term import CONTENT, MARK
from spacy_msa.tagging.labels import Labels, as_words

MOST_PHRASE_WORDS = 3
LEAST_KNOWN_ZIPF = 2.0  # A rarer word in a name may be several that were run together.


class LabelTexts(NamedTuple):
    """`owners` is texts by labels, with a 1 for a text's label. A name counts as a description."""

    batch: Batch
    owners: csr_array
    is_description: NDArray[np.bool_]


def read_texts(labels: Labels, reader: Reader) -> LabelTexts:
    names = [name for name in labels if name is not None]
    rows: list[tuple[Reading, str | None, bool]] = []
    for name, texts in labels.items():
        if name is not None:
            said = _read_name(name, reader)
            if not (texts or said.terms):
                raise InputError(
                    f"The label {name!r} has no words. Give it a description or some examples."
                )
            if not texts or any(t.kind is CONTENT and len(t.word) > 1 for t in said.terms):
                rows.append((said, name, True))
        readings = list(reader.read_many(texts))
        kinds = [False] * len(texts) if name is None else _find_descriptions(readings)
        rows += [(reading, name, kind) for reading, kind in zip(readings, kinds, strict=True)]
    read, owners, is_description = zip(*rows, strict=True)
    columns = {name: column for column, name in enumerate(names)}
    owned = [(row, columns[owner]) for row, owner in enumerate(owners) if owner is not None]
    marks = csr_array((np.ones(len(owned)), np.reshape(owned, (-1, 2)).T), (len(read), len(names)))
    return LabelTexts(Batch.of(read), marks, np.array(is_description))


def _read_name(name: str, reader: Reader) -> Reading:
    """An unknown word is split as a hashtag would be, if that gives known words: "powercuts"."""

    def spelt_out(word: str) -> str:
        terms = reader.read(word).terms
        if word.isalpha() and len(terms) == 1 and terms[0].zipf < LEAST_KNOWN_ZIPF:
            parts = reader.read(f"#{word}").terms
            if len(parts) > 1 and all(len(p.word) > 2 and p.zipf > 3.5 for p in parts):
                return " ".join(part.word for part in parts)
        return word

    return reader.read(" ".join(map(spelt_out, as_words(name).split())))


def _find_descriptions(readings: list[Reading]) -> list[bool]:
    """A description has no hashtags, mentions or links, and is made of short phrases.

    The first text may be a longer sentence, unless most of the others are such sentences too.
    """
    is_plain = [not any(t.kind > MARK or t.hashtag for t in each.all_terms) for each in readings]
    found = [
        plain and _longest_phrase(reading) <= MOST_PHRASE_WORDS
        for reading, plain in zip(readings, is_plain, strict=True)
    ]
    if readings and sum(is_plain) - sum(found) <= max(2, len(readings) / 2):
        found[0] = is_plain[0]
    return found


def _longest_phrase(reading: Reading) -> int:
    """The most content words between two punctuation marks."""
    longest = run = 0
    for term in reading.all_terms:
        run = 0 if term.kind is MARK else run + (term.kind is CONTENT)
        longest = max(longest, run)
    return longest
