"""Each language's English equivalents, as arrays that lang/equivalents.py maps.

A line of resources/equivalents has a word, its translation if it has one, and English entries with
their weights' levels, between tabs. The commonest word comes first.
"""

import gzip
import json
import unicodedata
from pathlib import Path

import numpy as np

from spacy_msa.arrays.keys import keys_of
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.io.storage import resource
from spacy_msa.lang.equivalents import EQUIVALENT, MOST_ENTRIES, STEM_MARK
from spacy_msa.lang.frequencies import WordKeys
from spacy_msa.lang.language import as_typed
from spacy_msa.lang.registry import load_language

_PADDING = [0] * MOST_ENTRIES


def compile_into(folder: Path) -> None:
    entries = json.loads(resource("vectors", "entries.json").read_bytes())[: 2**16]
    rows = {"": 0} | {entry: row for row, entry in enumerate(entries)}
    spelt = [entry.encode() for entry in entries]
    lengths = np.array(list(map(len, spelt)))
    Ragged.split(np.frombuffer(b"".join(spelt), np.uint8), lengths).save(folder, "english")
    for path in resource("equivalents").glob("*.tsv.gz"):
        code = path.name.partition(".")[0]
        lines = [
            line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().splitlines()
        ]
        records = np.array(
            [_record(english, listed, rows) for _, english, listed in lines], EQUIVALENT
        )
        arrays = _keys([line[0] for line in lines], code) | {"records": records}
        for name, array in arrays.items():
            np.save(folder / f"{code}.{name}.npy", array)


def _record(english: str, entries: str, rows: dict[str, int]) -> tuple[int, list[int], list[int]]:
    parts = entries.split()
    padding = _PADDING[len(parts) // 2 :]
    return (
        rows[english],
        [rows[w] for w in parts[::2]] + padding,
        [*map(int, parts[1::2]), *padding],
    )


def _keys(words: list[str], code: str) -> dict[str, np.ndarray]:
    """A word is also found as it is typed in a hurry, and by its stem."""
    language, places = load_language(code), {word: place for place, word in enumerate(words)}
    for place, word in enumerate(words):
        places.setdefault(as_typed(word), place)
        if code == "el":  # Capitals have no accents.
            places.setdefault(unicodedata.normalize("NFD", word).replace("\u0301", ""), place)
        if not language.is_unspaced and word not in language.words("FUNCTION"):
            places.setdefault(language.stem(word) + STEM_MARK, place)
    return WordKeys.arrays(keys_of(places), list(places.values()))
