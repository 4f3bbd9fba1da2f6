"""What the hybrid may consult besides the words themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from spacy_msa.io.storage import PathLike
from spacy_msa.reading.batch import Reading
from spacy_msa.vectors.encoder import Embedder, Encoder
from spacy_msa.vectors.minilm import MiniLM
from spacy_msa.vectors.packing import Vectors
from spacy_msa.vectors.table import VectorTable

if TYPE_CHECKING:
    from spacy_msa.concepts.ranking import TunedSpace

# A source goes by the name of the feature that it gives.
TABLE, ENCODER, CONCEPTS = "vector cosine", "encoder cosine", "related concepts"
NAMES = frozenset({TABLE, ENCODER, CONCEPTS})
REST = "related remainder"  # The table gives this feature too.
MINILM = "MiniLM"


@dataclass(frozen=True)
class Sources:
    """A vector `table`, a sentence encoder's `embedder`, and `spaces`."""

    table: VectorTable | None = None
    embedder: Embedder | None = None
    spaces: "Sequence[TunedSpace]" = ()

    @classmethod
    def open(cls, encoder: Encoder | PathLike | None, spaces: "Sequence[TunedSpace]") -> Self:
        """A table takes the bundled one's place. Any other encoder is used beside it."""
        chosen = Embedder(encoder)
        if isinstance(chosen.encoder, VectorTable):
            return cls(chosen.encoder, None, spaces)
        return cls(VectorTable.load(), chosen, spaces)

    @property
    def has_minilm(self) -> bool:
        """The bundled weights were fitted with it, on English and on normalised text."""
        return self.embedder is not None and isinstance(self.embedder.encoder, MiniLM)

    @property
    def names(self) -> frozenset[str]:
        held = {TABLE: self.table, ENCODER: self.embedder, CONCEPTS: self.spaces}
        return frozenset(name for name, source in held.items() if source)

    @property
    def encoder_identity(self) -> str | None:
        """What weights remember of a sentence encoder, whose cosines have a scale of their own."""
        return MINILM if self.has_minilm else self.embedder.identity if self.embedder else None

    @property
    def space_names(self) -> list[str]:
        return [space.name for space, _ in self.spaces]

    @property
    def identities(self) -> tuple[str | None, str | None]:
        return self.table.fingerprint if self.table else None, self.encoder_identity

    def covering(self, language: str) -> frozenset[str]:
        """The names of those that know a language. The user's own encoder and spaces may."""
        knows = {
            TABLE: self.table and language in self.table.languages,
            ENCODER: language == "en" or not self.has_minilm,
            CONCEPTS: language == "en" or not all(space.is_bundled for space, _ in self.spaces),
        }
        return frozenset(name for name in self.names if knows[name])

    def only(self, names: frozenset[str]) -> "Sources":
        embedder = self.embedder if ENCODER in names else None
        table = self.table if TABLE in names else None
        return Sources(table, embedder, self.spaces if CONCEPTS in names else ())

    def encoded(self, readings: Sequence[Reading]) -> Vectors:
        """The sentence encoder's unit rows. MiniLM reads the normalised text."""
        assert self.embedder
        if not self.has_minilm:
            return self.embedder.texts([each.text for each in readings])
        plain = [" ".join(piece.text for piece in each.pieces) for each in readings]
        return self.embedder.texts(plain)
