"""The senses that an English word or phrase may have, as the build step compiled them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any
from zlib import crc32

import numpy as np
import orjson
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.io.storage import resource
from spacy_msa.lang.english.wordnet import PARTS_OF_SPEECH, load_wordnet
from spacy_msa.lang.registry import load_language

NO_TOPIC_SALIENCE = 0.3
CACHED_TITLES = 2**15

SPELLINGS = {"lower": 0, "capital": 1, "upper": 2}
LOWER_CASE = SPELLINGS["lower"]

# One sense of one word.
SENSE = np.dtype(
    [
        ("synset", "i4"),
        ("concept", "i4"),  # The synset to report: for "evacuate", that of "evacuation".
        ("name", "i8"),  # A hash of the concept's title without the bracket.
        ("lemma", "i8"),  # A hash of the word's base form.
        ("odds", "f8"),  # Against the word's other senses.
        ("salience", "f8"),  # How much such a sense says about a post's subject.
        ("part", "u1"),  # Its place in PARTS_OF_SPEECH.
        ("spelling", "u1"),  # WordNet's, as in SPELLINGS.
        ("is_attested", "?"),  # Whether WordNet's tagged texts use it.
    ],
    align=True,
)


class Lexicon:
    """Words are lower case and may be inflected. Synsets are the bundled space's columns.

    `phrases` holds a key for each phrase's first two words, for its first three, and so on, in
    order. It is the sum of the first word's `stem_key`, twice the second's, and so on.
    `name_shares` gives the share of a word's uses in which it is a name, such as 0.5 for "bush".
    """

    def __init__(self) -> None:
        folder = resource("compiled", "synsets")
        self._wordnet, self._english = load_wordnet(), load_language("en")
        self._starts, self._rows = (array.data for array in Ragged.load(folder, "synsets"))
        self.phrases = _phrase_keys((folder / "phrases.txt").read_bytes())
        rows = map(str.split, resource("name_shares.tsv").read_text("utf-8").splitlines())
        self.name_shares = {word: float(share) for word, share in rows}
        self.title = lru_cache(CACHED_TITLES)(self._title)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def senses(self, word: str) -> list[tuple[Any, ...]]:
        """Rows of SENSE, or nothing if no sense of the word says anything about a post."""
        lemmas, synsets = self._wordnet.look_up(word)
        no_topic = self._english.words("NO_TOPIC")
        senses, is_salient = [], False
        for synset in synsets:
            _, part, is_instance, _, words = self._row(synset)
            for lemma in lemmas:
                if lemma in words:
                    concept, name, spelling, is_attested, odds, salience = words[lemma]
                    if lemma != word and (is_instance or spelling == "upper"):
                        continue  # A name has no plural: ISIS is not several ISIs.
                    salience *= NO_TOPIC_SALIENCE if word in no_topic or lemma in no_topic else 1
                    is_salient |= salience > 0
                    form = PARTS_OF_SPEECH.index(part), SPELLINGS[spelling], is_attested
                    senses.append((synset, concept, hash(name), hash(lemma), odds, salience, *form))
                    break
        return senses if is_salient else []

    def gloss(self, synset: int) -> str:
        """The content words of its definition and examples, and the names of related synsets."""
        return self._row(synset)[3]

    def phrase(self, words: Sequence[str]) -> str | None:
        """How WordNet spells a phrase. A verb is inflected at its start, and a noun at its end."""
        is_open_ended = words[-1] in self._english.words("FUNCTION")
        for first in dict.fromkeys((words[0], *self._wordnet.lemmas(words[0]))):
            for joint in "_" if is_open_ended else "_-":  # "Has been" is seldom a has-been.
                _, senses = self._wordnet.look_up(phrase := joint.join((first, *words[1:])))
                if any(first == words[0] or self._wordnet.part_of_speech(s) == "v" for s in senses):
                    return phrase
        return None

    def _title(self, synset: int) -> str:
        """It is unique, and uses the word that most often means the synset."""
        return self._row(synset)[0]

    def _row(self, synset: int) -> list:
        return orjson.loads(self._rows[self._starts[synset] : self._starts[synset + 1]])


def stem_key(stem: str) -> int:
    return crc32(stem.encode(errors="replace"))


def _phrase_keys(lines: bytes) -> NDArray[np.int64]:
    """Each line has a phrase's stems, with a space between them."""
    stems = np.fromiter(map(crc32, lines.split()), np.int64)
    lengths = np.array([line.count(b" ") + 1 for line in lines.split(b"\n")])
    starts = lengths.cumsum() - lengths
    places = np.arange(len(stems)) - starts.repeat(lengths)
    return np.sort(np.add.reduceat(stems * (places + 1), starts))


load_lexicon = cache(Lexicon)
