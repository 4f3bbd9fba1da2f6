"""The sense inventory: what each English word or phrase may mean, as the build step compiled it."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import find, key_of
from spacy_msa.arrays.ragged import Ragged, spans
from spacy_msa.concepts.text_vectors import TextVectors
from spacy_msa.io.storage import resource
from spacy_msa.lang.tables import table
from spacy_msa.vectors.encoder import Embedder
from spacy_msa.vectors.table import VectorTable

LOWER_CASE, CAPITAL, UPPER_CASE = range(3)

ENTRY = np.dtype(
    [
        ("key", "i8"),  # A word's. That of a phrase pairs the key so far with each next word's.
        ("name_share", "f8"),  # Of its uses, those as a name: 0.5 for "bush".
        ("start", "i4"),  # Its senses. It has none unless one of them could be a concept.
        ("end", "i4"),
        ("text", "i4"),  # Its spelling's place in `texts`, or 0 if it only begins a phrase.
        ("slot", "u1"),  # What it says of the next word's part of speech.
        ("letters", "u1"),  # Of its first word.
        ("begins_phrase", "?"),
    ],
    align=True,
)
"""A word or phrase as a post may spell it: in lower case, and perhaps inflected."""

SENSE = np.dtype(
    [
        ("odds", "f8"),  # Against the word's other senses.
        ("salience", "f8"),  # How much such a sense says about a post's subject.
        ("synset", "i4"),  # Its column in the bundled space, and its gloss's place in `texts`.
        ("concept", "i4"),  # The synset to report: for "evacuate", that of "evacuation".
        ("name", "i4"),  # A number for the concept's title without the bracket.
        ("lemma", "i4"),  # Likewise for the word's base form.
        ("part", "u1"),  # Its place in PARTS_OF_SPEECH.
        ("spelling", "u1"),  # WordNet's: LOWER_CASE, CAPITAL or UPPER_CASE.
        ("is_attested", "?"),  # Whether WordNet's tagged texts use it.
    ],
    align=True,
)


class SenseInventory:
    """`entries` is a hash table. `texts` has each synset's gloss, and then the entries' spellings.

    A gloss is the content words of a definition and its examples, and related synsets' names.
    """

    def __init__(self) -> None:
        self.entries, self.senses = table("synsets/entries"), table("synsets/senses")
        self._folder = resource("compiled", "synsets")
        self.texts = Ragged.load(self._folder, "texts")
        self._table_rows = cache(self._built_rows)
        self._vectors = lru_cache(2)(lambda _, width: TextVectors(len(self.texts.starts), width))

    @cached_property
    def titles(self) -> tuple[str, ...]:
        """Each synset's, for readers. It uses the word that most often means it."""
        return tuple((self._folder / "titles.txt").read_text("utf-8").split("\n"))

    def decoded(self, places: Iterable[int]) -> list[str]:
        starts, letters = self.texts.starts.data, self.texts.values.data
        return [str(letters[starts[at] : starts[at + 1]], "utf-8") for at in places]

    def vectors(self, places: NDArray[np.integer], embedder: Embedder) -> tuple[NDArray, NDArray]:
        """As `TextVectors.including`, for places in `texts`."""

        def embed(new: list[int]) -> NDArray[np.float32]:
            table = embedder.encoder
            if isinstance(table, VectorTable) and (rows := self._table_rows(table.fingerprint)):
                return table.sums(rows.take(np.array(new)))
            return embedder.phrases(self.decoded(new))

        return self._vectors(embedder.identity, embedder.dimensions).including(places, embed)

    def _built_rows(self, fingerprint: str) -> Ragged | None:
        """The rows of each text in a table of vectors. Only the bundled table's were built."""
        is_built = (self._folder / f"{fingerprint}.starts.npy").is_file()
        return Ragged.load(self._folder, fingerprint) if is_built else None

    def senses_of(self, words: Iterable[str]) -> Ragged:
        """A row of SENSE records for each word."""
        entries = self.entries.take([find(self.entries, key_of(word)) for word in words])
        counts = entries["end"] - entries["start"]
        return Ragged.split(self.senses.take(spans(entries["start"], counts)), counts)


load_inventory = cache(SenseInventory)
