"""WordNet 3.0, looked up in the arrays that the build step compiled."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import Ragged, load_array
from spacy_msa.io.storage import resource

PARTS_OF_SPEECH = "nvar"

# WordNet's rules of detachment, as ending>replacement, for each part of speech.
_DETACHMENTS = [
    [tuple(rule.split(">")) for rule in rules.split()]
    for rules in (
        "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
        "s> ies>y es>e es> ed>e ed> ing>e ing>",
        "er> est> er>e est>e",
        "",
    )
]
_ENDINGS = [tuple(ending for ending, _ in rules) for rules in _DETACHMENTS]


class Hierarchy(NamedTuple):
    """The is-a hierarchy, by synset number.

    `ancestors` lists a synset and all above it, and `distances` the steps to each. `kin` lists the
    synsets that share a word and an ancestor with it, and `kin_depths` that ancestor's depth.
    A root has depth 1.
    """

    ancestors: Ragged
    distances: NDArray[np.uint8]
    depths: NDArray[np.uint8]
    kin: Ragged
    kin_depths: NDArray[np.uint8]


class WordNet:
    """Words are lower case and may be inflected. Phrases are joined with "_"."""

    def __init__(self, folder: Path) -> None:
        self._words = tuple((folder / "words.txt").read_text("utf-8").split("\n"))
        self._numbers = dict(zip(self._words, range(len(self._words)), strict=True))
        self._exceptions = json.loads((folder / "exceptions.json").read_text("utf-8"))
        self._parts = load_array(folder, "parts").tobytes()
        self._names = load_array(folder, "names")
        self._senses = [array.data for array in Ragged.load(folder, "senses")]  # Quick to slice.
        self._members = Ragged.load(folder, "members")
        self._antonyms = Ragged.load(folder, "antonyms")
        self._derived = Ragged.load(folder, "derived")
        self._entry = lru_cache(maxsize=1 << 16)(self.look_up)
        self.hierarchy = Hierarchy(
            Ragged.load(folder, "ancestors"),
            load_array(folder, "distances"),
            load_array(folder, "depths"),
            Ragged.load(folder, "kin"),
            load_array(folder, "kin_depths"),
        )

    def lemmas(self, word: str) -> tuple[str, ...]:
        """The word's base forms: ("saw", "see") for "saw". Nothing if WordNet lacks it."""
        return self._entry(word)[0]

    def regular(self, word: str) -> str:
        """The base of an irregular form, such as "buy" for "bought". Other words are unchanged."""
        nouns, verbs, *_ = self._exceptions
        return str((verbs.get(word) or nouns.get(word) or [word])[0])

    def senses(self, word: str) -> tuple[int, ...]:
        """Synset numbers: nouns, verbs, adjectives, then adverbs, the commonest first in each."""
        return self._entry(word)[1]

    def part_of_speech(self, synset: int) -> str:
        return PARTS_OF_SPEECH[self._parts[synset]]

    def members(self, synset: int) -> list[str]:
        return [self._words[word] for word in self._members.row(synset)]

    def synonyms(self, word: str) -> frozenset[str]:
        """Base forms that share any sense with the word, its own among them."""
        return frozenset(other for sense in self.senses(word) for other in self.members(sense))

    def antonyms(self, word: str) -> frozenset[str]:
        return self._linked(word, self._antonyms)

    def antonym_pairs(self) -> list[tuple[str, str]]:
        """Every base form that has an antonym, with each of them."""
        starts, others = self._antonyms
        owners = np.arange(len(starts) - 1).repeat(np.diff(starts))
        return [(self._words[a], self._words[b]) for a, b in np.c_[owners, others].tolist()]

    def derived(self, word: str) -> frozenset[str]:
        """Base forms of the same root: "explosion" for "explodes", "syria" for "syrian"."""
        return self._linked(word, self._derived)

    def is_name(self, word: str) -> bool:
        """Whether WordNet knows the word, and only with a capital."""
        lemmas = self.lemmas(word)
        return bool(lemmas) and all(self._names[self._numbers[lemma]] for lemma in lemmas)

    def _linked(self, word: str, links: Ragged) -> frozenset[str]:
        rows = (links.row(self._numbers[lemma]) for lemma in self.lemmas(word))
        return frozenset(self._words[other] for row in rows for other in row)

    def look_up(self, word: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
        """Both `lemmas` and `senses`, for a caller that remembers them itself."""
        senses: dict[int, None] = {}
        lemmas: dict[str, None] = {}
        starts, synsets = self._senses
        for part, exceptions in enumerate(self._exceptions):
            for form in (word, *(exceptions.get(word) or _detach(word, part))):
                if (number := self._numbers.get(form)) is not None:
                    for sense in synsets[starts[number] : starts[number + 1]]:
                        if self._parts[sense] == part:
                            senses[sense] = None
                            lemmas[form] = None
        return tuple(lemmas), tuple(senses)


def _detach(word: str, part: int) -> list[str]:
    if not word.endswith(_ENDINGS[part]):
        return []
    return [word.removesuffix(old) + new for old, new in _DETACHMENTS[part] if word.endswith(old)]


@cache
def load_wordnet() -> WordNet:
    return WordNet(resource("compiled", "taxonomy"))
