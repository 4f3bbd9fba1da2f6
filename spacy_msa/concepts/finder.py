"""The concepts of many posts in several spaces: what every job that shows concepts calls.

Names are found first. Then, in `wordnet`:

- A phrase such as "credit card" or "first aid" stays whole.
- Each word gets one sense, from how common the sense is, the word before it, and how close its
  definition is to the whole post.
- Things come before verbs and adjectives, and adverbs are left out. A verb gives its noun where it
  has one: "evacuated" gives *evacuation*.
- A name gets no dictionary sense.
- A doubtful sense or a side remark is left out, so small talk may have no concepts.
- A concept is titled by its most usual word, such as *Aleppo* where WordNet puts Halab first.

In a space of articles, the candidates are the search's hits. An article comes first if the post
names its title or is close to it in meaning, and each must account for a word that no stronger one
does. In a space of up to 1,000 concepts, the strongest one's "See also" entries follow, marked
`implicit`, with its title as `via`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, Self

from spacy_msa.arrays.keys import Records
from spacy_msa.concepts.articles import choose_articles
from spacy_msa.concepts.concept import Concept, Found, described
from spacy_msa.concepts.implied import implied
from spacy_msa.concepts.inventory import load_inventory
from spacy_msa.concepts.names.concepts import named_concepts
from spacy_msa.concepts.names.finding import Names, find_names
from spacy_msa.concepts.names.regions import Region, locate
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.senses import choose_senses
from spacy_msa.concepts.settings import Settings, Spaces, open_spaces
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.errors import SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.translation import in_english
from spacy_msa.vectors.encoder import Embedder

_SCORING_ONLY = {"saturation", "weight"}
_WEIGHT = itemgetter("weight")


class Chosen(NamedTuple):
    """A Batch's grounded concepts. `found` has each post's, for each space, as plain data."""

    found: list[list[list[Found]]]
    names: Names | None
    senses: Records | None  # The mentions of WordNet's.


@dataclass(frozen=True)
class ConceptFinder:
    """`raw` asks for MSA's own ranking, in place of the concepts that a post's words ground."""

    spaces: Sequence[TunedSpace]
    embedder: Embedder
    raw: bool = False
    region: Region = None

    def __post_init__(self) -> None:
        if self.region and (self.raw or not self.with_names):
            raise SettingError("A region needs a space with names, and not the raw ranking.")
        _ = self._regions

    @classmethod
    def open(
        cls,
        spaces: Spaces | None = None,
        *,
        embedder: Embedder | None = None,
        raw: bool | None = None,
        settings: PathLike | Settings | None = None,
        region: Region = None,
        **parameters: Any,
    ) -> Self:
        """Raw weights compare only within a space, so that ranking's default is WordNet alone."""
        raw = is_raw(raw, settings, parameters)
        if spaces is None and raw and not settings:
            spaces = ["wordnet"]
        tuned = open_spaces(spaces, settings=settings, **parameters)
        return cls(tuned, embedder or Embedder(), raw, region)

    def __reduce__(self) -> tuple[Any, ...]:
        return ConceptFinder, (self.spaces, self.embedder, self.raw, self.region)

    @cached_property
    def with_names(self) -> list[ConceptSpace]:
        """The user's own spaces first, since they have the first choice of a post's words."""
        named = (space for space, _ in self.spaces if space.has_names)
        return sorted(named, key=lambda space: space.is_wikinames)

    @cached_property
    def rankings(self) -> list[list[str]]:
        """The names of the spaces whose concepts make one list. The bundled ones share theirs."""
        bundled = [s.name for s, _ in self.spaces if not self.raw and self._is_bundled(s)]
        lists = (bundled if s.name in bundled else [s.name] for s, _ in self.spaces)
        return list({names[0]: names for names in lists}.values())

    def find(
        self, batch: Batch, limit: int | None = None, *, related: bool = True
    ) -> list[list[Concept]]:
        """Each post's `limit` strongest concepts in the first ranking, then in the next.

        `related` concepts are those that the rules add to the bundled spaces' grounded ones.
        """
        check_limit(limit)
        with collector_paused():
            if self.raw:
                in_spaces = [_ranked_raw(tuned, batch, limit) for tuned in self.spaces]
                return [list(chain(*each)) for each in zip(*in_spaces, strict=True)]
            posts = zip(*self.choose(batch).found, strict=True)
            return [self.described(post, limit, related=related) for post in posts]

    def choose(self, batch: Batch) -> Chosen:
        """The names come first, and their words ground nothing else in the bundled spaces."""
        names = find_names(batch, self.with_names, self._regions) if self.with_names else None
        named = dict(zip(self.with_names, named_concepts(names) if names else (), strict=True))
        found, senses = [], None
        for tuned in self.spaces:
            if (space := tuned.space).is_wordnet:
                posts, senses = choose_senses(in_english(batch), self.embedder, names)
            elif space.is_wikinames or (space.has_names and not space.manifest.get("has_texts")):
                posts = named[space]
            elif names and space.has_names:
                topics = choose_articles(batch.select(~names.terms()), tuned, self.embedder)
                posts = list(map(_merged, named[space], topics))
            else:
                posts = choose_articles(batch, tuned, self.embedder)
            found.append(posts)
        return Chosen(found, names, senses)

    def described(
        self, post: Iterable[list[Found]], limit: int | None = None, *, related: bool = True
    ) -> list[Concept]:
        """One post's concepts, from what was found in each space."""
        in_spaces = {
            space.name: described(found, _titles(space), space.facts, space.name)
            for (space, _), found in zip(self.spaces, post, strict=True)
        }
        concepts = []
        for names in self.rankings:
            ranked = sorted(chain(*map(in_spaces.__getitem__, names)), key=_WEIGHT, reverse=True)
            if related and self._related in names and len(ranked) < (limit or len(ranked) + 1):
                ranked += self._implied(ranked)
            concepts += ranked[:limit]
        return concepts

    def _implied(self, grounded: list[Concept]) -> Iterator[Concept]:
        for space, found in implied(grounded, {t.space.name: t.space for t in self.spaces}):
            yield from described([found], _titles(space), space.facts, space.name)

    @cached_property
    def _related(self) -> str | None:
        """The space whose ranking gets related concepts. WordNet alone gives only the grounded."""
        return next((space.name for space in self.with_names if space.is_wikinames), None)

    @cached_property
    def _regions(self) -> list[Records]:
        return locate(self.region, self.with_names) if self.region else []

    @staticmethod
    def _is_bundled(space: ConceptSpace) -> bool:
        return space.is_wordnet or space.is_wikinames


def _titles(space: ConceptSpace) -> Callable[[int], str]:
    return load_inventory().titles.__getitem__ if space.is_wordnet else space.title


def _ranked_raw(tuned: TunedSpace, batch: Batch, limit: int | None) -> Iterator[list[Concept]]:
    return (tuned.named(each, limit) for each in tuned.vectors([post.words for post in batch]))


def _merged(names: list[Found], topics: list[Found]) -> list[Found]:
    named = {name[0] for name in names}
    others = (topic for topic in topics if topic[0] not in named)
    return sorted([*names, *others], key=lambda found: -found[1])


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
