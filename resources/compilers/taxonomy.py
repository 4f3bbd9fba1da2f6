"""WordNet as arrays: each word's senses and relations, and each synset's place in the hierarchy."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.english.wordnet import PARTS_OF_SPEECH

from .princeton import Synset, irregular_forms, licence, read_wordnet

_BROADER = ("@", "@i")


def compile_into(folder: Path) -> None:
    synsets, senses_of = read_wordnet()
    words = {word: number for number, word in enumerate(sorted(senses_of))}
    senses = [[synset.number for synset in senses_of[word]] for word in words]
    members = [sorted({words[word.name.lower()] for word in s.words}) for s in synsets]
    ancestors = list(map(_ancestors, synsets))
    depths = list(map(_depth, synsets))
    kin = [
        _kin(number, (other for word in row for other in senses[word]), ancestors, depths)
        for number, row in enumerate(members)
    ]
    common = {word.name for synset in synsets for word in synset.words if word.name.islower()}
    tables = {
        "senses": senses,
        "members": members,
        "antonyms": _linked(synsets, words, "!"),
        "derived": _linked(synsets, words, "+", "\\"),
        "ancestors": list(map(list, ancestors)),
        "kin": list(map(list, kin)),
    }
    arrays: dict[str, list[int]] = {
        "distances": [steps for row in ancestors for steps in row.values()],
        "kin_depths": [depth for row in kin for depth in row.values()],
        "depths": depths,
        "parts": [PARTS_OF_SPEECH.index(synset.part.replace("s", "a")) for synset in synsets],
        "names": [word not in common for word in words],
    }
    for name, rows in tables.items():
        Ragged.of(rows).save(folder, name)
    for name, values in arrays.items():
        np.save(folder / f"{name}.npy", np.array(values, np.uint8))
    (folder / "words.txt").write_text("\n".join(words), "utf-8")
    exceptions = list(map(irregular_forms, PARTS_OF_SPEECH))
    (folder / "exceptions.json").write_text(json.dumps(exceptions), "utf-8")
    (folder / "LICENSE.txt").write_text(licence(), "utf-8")


def _linked(synsets: list[Synset], words: dict[str, int], *symbols: str) -> list[list[int]]:
    """For each word, the words that these pointers lead to from any of its senses."""
    rows: list[list[int]] = [[] for _ in words]
    for synset in synsets:
        for symbol, other, source, target in synset.pointers:
            if source and symbol in symbols:
                row = rows[words[synset.words[source - 1].name.lower()]]
                row.append(words[other.words[target - 1].name.lower()])
    return [sorted(set(row)) for row in rows]


@cache
def _ancestors(synset: Synset) -> dict[int, int]:
    """The synset and all above it, each with the fewest steps that reach it, the nearest first."""
    parents = map(_ancestors, synset.related(*_BROADER))
    found = {synset.number: 0}
    for steps, above in sorted((n + 1, above) for row in parents for above, n in row.items()):
        found.setdefault(above, steps)
    return found


@cache
def _depth(synset: Synset) -> int:
    """The length of the longest path to a root, which has depth 1."""
    return 1 + max(map(_depth, synset.related(*_BROADER)), default=0)


def _kin(
    synset: int, others: Iterable[int], ancestors: list[dict[int, int]], depths: list[int]
) -> dict[int, int]:
    """Those of `others` that share an ancestor with the synset, with the deepest one's depth."""
    shared = {o: ancestors[synset].keys() & ancestors[o].keys() for o in others if o != synset}
    return {o: max(depths[n] for n in common) for o, common in sorted(shared.items()) if common}
