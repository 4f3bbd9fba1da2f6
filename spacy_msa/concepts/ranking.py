"""MSA's own ranking: a search for articles, and then the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from spacy_msa.concepts.concept import Concept, Found, described
from spacy_msa.concepts.folder import damaged
from spacy_msa.concepts.index import Hits, WordLists
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.concepts.vectors import EXPLICIT, Vector, Vectors

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class TunedSpace(NamedTuple):
    """A space with the parameters to use it with."""

    space: ConceptSpace
    parameters: Parameters

    def updated(self, **changes: object) -> "TunedSpace":
        return TunedSpace(self.space, self.parameters.updated(**changes))

    def search(self, texts: WordLists) -> Hits:
        """The articles that best match each list of words, which the space's own analyzer stems."""
        with self._checked():
            return self.space._index.search(texts, self.parameters)

    def expand(self, hits: Hits) -> Vectors:
        """The articles found, and the concepts that the rules add to them."""
        with self._checked():
            return self.space._rules.expand(hits, self.parameters)

    def vectors(self, texts: WordLists) -> Vectors:
        return self.expand(self.search(texts))

    def matrix(self, texts: WordLists) -> "csr_array":
        """A row for each text, and a column for each concept."""
        return self.vectors(texts).matrix(len(self.space))

    def named(self, vector: Vector, limit: int | None = None) -> list[Concept]:
        """A vector's concepts, strongest first."""
        rows = zip(*(array.tolist() for array in vector.strongest(limit)), strict=True)
        found: list[Found] = [(c, w, [], None if via == EXPLICIT else via) for c, w, via in rows]
        return described(found, self.space.title, self.space.facts, self.space.name)

    @contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except IndexError as error:
            raise damaged(self.space.path, "its arrays do not fit together") from error
