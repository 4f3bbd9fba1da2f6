"""A space's names, as they are read."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy_msa.concepts.concept import TOPIC_FACTS
from spacy_msa.concepts.folder import damaged, read_array
from spacy_msa.concepts.names import records
from spacy_msa.concepts.text_vectors import TextVectors
from spacy_msa.errors import StorageError
from spacy_msa.vectors.encoder import Embedder


class NameTable:
    """`things` has a THING for each column of the space. `aliases` is a hash table."""

    def __init__(self, folder: Path, version: object) -> None:
        if version != records.VERSION:
            raise StorageError(f"The names in {folder} need a newer spacy-msa. Upgrade it.")
        self.things = read_array(folder, "name_things")
        self.aliases = read_array(folder, "name_aliases")
        self.links = read_array(folder, "name_links")
        self.keyword_starts = read_array(folder, "keyword_starts")
        self._keyword_bytes = read_array(folder, "keyword_bytes").data
        if len(self.keyword_starts) != len(self.things) + 1:
            raise damaged(folder, "its arrays do not fit together")

    def keywords(self, columns: Iterable[int]) -> list[str]:
        starts, letters = self.keyword_starts.data, self._keyword_bytes
        return [str(letters[starts[at] : starts[at + 1]], "ascii", "replace") for at in columns]

    @cached_property
    def vectors(self) -> TextVectors:
        """Of the keywords. The model was fitted on the bundled table's, so no other is used."""
        return TextVectors(len(self.things), Embedder().dimensions)

    def facts(self, column: int) -> dict[str, Any]:
        """What a Concept says of a thing."""
        if column >= len(self.things):  # Only rules mention it.
            return dict(TOPIC_FACTS)
        _, latitude, longitude, _, country, kind, level = self.things[column].item()
        return {
            "kind": records.KINDS[kind],
            "latitude": round(latitude, 3) if level else None,
            "longitude": round(longitude, 3) if level else None,
            "country": records.country_code(country),
        }
