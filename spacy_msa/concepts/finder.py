"""The concepts of many posts in several spaces: what every job that shows concepts calls."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from spacy_msa.concepts.articles import choose_articles
from spacy_msa.concepts.concept import Concept, Found, described
from spacy_msa.concepts.inventory import load_inventory
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.senses import choose_senses
from spacy_msa.concepts.settings import Settings, Spaces, open_spaces
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.errors import SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.reading.batch import Batch
from spacy_msa.vectors.encoder import Embedder

_SCORING_ONLY = {"saturation", "weight"}


@dataclass(frozen=True)
class ConceptFinder:
    """`raw` asks for MSA's own ranking, in place of the concepts that a post's words ground."""

    spaces: Sequence[TunedSpace]
    embedder: Embedder
    raw: bool = False

    @classmethod
    def open(
        cls,
        spaces: Spaces = ("wordnet",),
        *,
        embedder: Embedder | None = None,
        raw: bool | None = None,
        settings: PathLike | Settings | None = None,
        **parameters: Any,
    ) -> Self:
        tuned = open_spaces(spaces, settings=settings, **parameters)
        return cls(tuned, embedder or Embedder(), is_raw(raw, settings, parameters))

    def find(self, batch: Batch, limit: int | None = None) -> list[list[Concept]]:
        """Each post's `limit` strongest concepts in the first space, then in the next."""
        check_limit(limit)
        with collector_paused():
            in_spaces = [self._find(tuned, batch, limit) for tuned in self.spaces]
            return [list(chain(*each)) for each in zip(*in_spaces, strict=True)]

    def choose(self, tuned: TunedSpace, batch: Batch) -> list[list[Found]]:
        """Each post's grounded concepts as plain data, which `described` gives their titles."""
        if tuned.space.is_wordnet:
            return choose_senses(batch, self.embedder)
        return choose_articles(batch, tuned, self.embedder)

    @staticmethod
    def described(space: ConceptSpace, found: Iterable[Found]) -> list[Concept]:
        title = load_inventory().titles.__getitem__ if space.is_wordnet else space.title
        return described(found, title, space.name)

    def _find(self, tuned: TunedSpace, batch: Batch, limit: int | None) -> Iterator[list[Concept]]:
        if self.raw:
            return (tuned.named(each, limit) for each in tuned.vectors([r.words for r in batch]))
        return (self.described(tuned.space, each[:limit]) for each in self.choose(tuned, batch))


def is_raw(raw: bool | None, settings: object, parameters: Mapping[str, Any]) -> bool:
    """Default to raw if settings or a parameter of the ranking are given."""
    if raw is None:
        return bool(settings or parameters.keys() - _SCORING_ONLY)
    if not isinstance(raw, bool):
        raise SettingError(f"raw cannot be {raw!r}. Use True or False.")
    return raw


def check_limit(limit: object) -> None:
    if limit is not None and not (isinstance(limit, int) and limit >= 0):
        raise SettingError(f"limit cannot be {limit!r}. Use a whole number, or None for all.")
