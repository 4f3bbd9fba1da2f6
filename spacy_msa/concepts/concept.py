"""A concept, as users get it."""

from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Any

# A concept's column, weight and words, and the column that implied it, if any. A name that the
# space does not know has no column, and goes on with its title and its kind.
Found = tuple[int, float, list[str], int | None, *tuple[str, ...]]

UNKNOWN_ID = -1
TOPIC_FACTS = {"kind": "topic", "latitude": None, "longitude": None, "country": None}


def _entry(key: str) -> Any:
    return property(itemgetter(key))


class Concept(dict[str, Any]):
    """Something that a text is about: a dict, which JSON can hold, whose keys are attributes too.

    Attributes:
        id: Its column in the vectors of its space, or -1 for a name that the space does not know.
        title: Its article's title. A grounded WordNet concept is titled by its most usual word,
            so the raw ranking may have another title for the same id. An unknown name is titled
            as the text writes it.
        weight: How strongly the text is about it. From 0 to 1, except in MSA's raw ranking,
            whose weights compare only within one text and space.
        implicit: Whether only a rule added it, and no word of the text matched it.
        via: The title of the concept that gave an implicit one most, or None.
        space: The name of its space.
        words: The words of the text that ground it, normalised. The raw ranking has none.
        kind: "person", "place", "organization", "product", "work", "event", "name" for any other
            name, or "topic" for what is not a name.
        latitude: In degrees north, if it is a place that we can locate, or else None.
        longitude: Likewise in degrees east.
        country: The ISO code of the country that a place is in, such as "KE", or None.

    Example:
        >>> from spacy_msa import ConceptSpace
        >>> concept = ConceptSpace.load("wordnet").concepts("Two solar eclipses in a year")[0]
        >>> concept.title, concept.words
        ('solar eclipse', ['solar eclipses'])
    """

    __slots__ = ()

    id: int = _entry("id")
    title: str = _entry("title")
    weight: float = _entry("weight")
    implicit: bool = _entry("implicit")
    via: str | None = _entry("via")
    space: str = _entry("space")
    words: list[str] = _entry("words")
    kind: str = _entry("kind")
    latitude: float | None = _entry("latitude")
    longitude: float | None = _entry("longitude")
    country: str | None = _entry("country")

    def __hash__(self) -> int:  # type: ignore[override]
        return hash((self.space, self.id))

    def __repr__(self) -> str:
        return f"Concept({', '.join(f'{key}={value!r}' for key, value in self.items())})"


def stored_concept(data: dict[str, Any]) -> Concept:
    """Older files have no `words` or `kind`. Any other key that is missing is a KeyError."""
    data = {"words": [], **TOPIC_FACTS} | data
    return Concept({key: data[key] for key in Concept.__annotations__})


def described(
    found: Iterable[Found],
    title: Callable[[int], str],
    facts: Callable[[int], Mapping[str, Any]],
    space: str,
) -> list[Concept]:
    return [
        Concept(
            id=column,
            title=unknown[0] if unknown else title(column),
            weight=weight,
            implicit=source is not None,
            via=None if source is None else title(source),
            space=space,
            words=list(words),
            **({**TOPIC_FACTS, "kind": unknown[1]} if unknown else facts(column)),
        )
        for column, weight, words, source, *unknown in found
    ]
