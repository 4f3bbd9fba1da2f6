"""The sense inventory: an entry for each way in which posts spell WordNet's words and phrases."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, chain, count
from pathlib import Path
from typing import Any

import numpy as np

from spacy_msa.arrays.keys import hash_table, key_of, paired
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.concepts.inventory import ENTRY, SENSE, UPPER_CASE
from spacy_msa.concepts.priors import Slot
from spacy_msa.io.storage import resource
from spacy_msa.lang.english.wordnet import WordNet
from spacy_msa.lang.language import Language
from spacy_msa.vectors.table import VectorTable

from .princeton import Synset, read_wordnet
from .senses import Synsets

NO_TOPIC_SALIENCE = 0.3

Words = tuple[str, ...]
LookUp = tuple[Words, tuple[int, ...]]  # Lemmas and synsets.

_ENDINGS = "s", "men", "ed", "ing", "er", "est"
_NUMBERED_LABEL = re.compile(r" \([^()]* \d+\)$")  # It makes a title unique, and says nothing.
_english = Language("en")
_key_of = cache(key_of)


def compile_into(folder: Path) -> None:
    """`folder` is a draft, two steps below the folder that holds the compiled taxonomy."""
    compiled = folder.parents[1] / "taxonomy"
    wordnet, taxonomy = read_wordnet(), WordNet(compiled)
    synsets = Synsets(wordnet, taxonomy)
    inventory = _Inventory(synsets, wordnet.synsets)

    irregular = json.loads((compiled / "exceptions.json").read_bytes())
    lemmas = list(filter(synsets.is_in_use, [*wordnet.senses, *irregular[0]]))
    listed = {*wordnet.senses, *chain(*irregular), *inventory.slots}
    possible = (w for w in synsets.frequencies if w in listed or w.endswith(_ENDINGS))
    forms = defaultdict(list)
    for word in chain(possible, (lemma for lemma in lemmas if "'" in lemma)):
        if (found := taxonomy.look_up(word))[0] or word in inventory.slots:
            inventory.add((word,), word, found)
        for lemma in {*found[0], word.removesuffix("s")} - {word}:
            forms[lemma].append(word)
    for words, listed_as, found in _phrases(lemmas, forms, taxonomy):
        inventory.add(words, listed_as, found)
    inventory.save(folder)
    titles = (_NUMBERED_LABEL.sub("", synsets.titles[synset]) for synset in wordnet.synsets)
    (folder / "titles.txt").write_text("\n".join(titles), "utf-8")


class _Inventory:
    def __init__(self, synsets: Synsets, ordered: Sequence[Synset]) -> None:
        self.slots = {word: s for s in Slot for word in _english.words(f"BEFORE_{s.name}")}
        self._lemmas = list(map(synsets.senses_of, ordered))
        self._is_instance = [bool(synset.related("@i")) for synset in ordered]
        self._texts = [synsets.gloss(s) if self._lemmas[s.number] else "" for s in ordered]
        shares = map(str.split, resource("name_shares.tsv").read_text("utf-8").splitlines())
        self._name_shares = {word: float(share) for word, share in shares}
        self._no_topic = _english.words("NO_TOPIC")
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._entries: dict[int, tuple[Any, ...]] = {}
        self._beginnings: set[int] = set()
        self._senses: list[tuple[Any, ...]] = []

    def add(self, words: Words, listed_as: str, found: LookUp) -> None:
        """The first entry of some words stays."""
        *beginnings, key = accumulate(map(_key_of, words), paired)
        if key in self._entries:
            return
        slot, start = self.slots.get(words[0], 0), len(self._senses)
        senses = list(self._senses_of(listed_as, *found))
        is_idiom = beginnings and slot is Slot.NOUN  # "At home" is not a party.
        if not is_idiom and any(salience for _, salience, *_ in senses):
            self._senses += senses
        places = start, len(self._senses), len(self._texts)
        self._entries[key] = self._name_shares.get(listed_as, 0), *places, slot, len(words[0])
        self._beginnings.update(beginnings)
        self._texts.append(" ".join(words) if len(self._senses) > start else "")

    def save(self, folder: Path) -> None:
        entries = dict.fromkeys(self._beginnings, (0,) * 6) | self._entries
        rows = [(key, *entry, key in self._beginnings) for key, entry in entries.items()]
        np.save(folder / "entries.npy", hash_table(np.array(rows, ENTRY)))
        np.save(folder / "senses.npy", np.array(self._senses, SENSE))
        texts = list(map(str.encode, self._texts))
        lengths = np.fromiter(map(len, texts), np.int32)
        Ragged.split(np.frombuffer(b"".join(texts), np.uint8), lengths).save(folder, "texts")
        table = VectorTable.load()
        parts = [table.vocabulary.rows(text) if text else [] for text in self._texts]
        Ragged.of(parts).save(folder, table.fingerprint)

    def _senses_of(self, word: str, lemmas: Words, synsets: Sequence[int]) -> Iterator[tuple]:
        for synset in synsets:
            for lemma in lemmas:
                if sense := self._lemmas[synset].get(lemma):
                    odds, salience, concept, name, *form = sense
                    if lemma != word and (self._is_instance[synset] or form[1] == UPPER_CASE):
                        continue  # A name has no plural: ISIS is not several ISIs.
                    if word in self._no_topic or lemma in self._no_topic:
                        salience *= NO_TOPIC_SALIENCE
                    numbers = synset, concept, self._numbers[name], self._numbers[lemma]
                    yield odds, salience, *numbers, *form
                    break


def _phrases(
    lemmas: list[str], forms: Mapping[str, list[str]], taxonomy: WordNet
) -> Iterator[tuple[Words, str, LookUp]]:
    """With how WordNet spells each. A noun is inflected at its end, and a verb at its start."""
    function_words = _english.words("FUNCTION")
    cardinals = (word for word, digits in _english.numbers.items() if digits.isdecimal())
    # "The flood" is seldom Noah's, "three year old" a horse, or "has been" a has-been.
    never_first = {*_english.words("ARTICLE"), *cardinals}
    verbs = []
    for joint in "_-":
        for lemma in lemmas:
            first, *rest = lemma.split(joint)
            if not rest or first in never_first or (joint == "-" and rest[-1] in function_words):
                continue
            yield (first, *rest), lemma, (found := taxonomy.look_up(lemma))
            is_verb = "v" in map(taxonomy.part_of_speech, found[1])
            if is_verb and first not in function_words:
                verbs += [((form, *rest), lemma, found) for form in forms.get(first, ())]
            for last in forms.get(rest[-1], ()):
                if is_verb or last.endswith(("s", "men")):
                    words = first, *rest[:-1], last
                    if (found := taxonomy.look_up(joint.join(words)))[1]:
                        yield words, joint.join(words), found
    yield from verbs
