"""The region that posts are about, which settles the towns that share a name."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from spacy_msa.arrays.keys import Records, find
from spacy_msa.concepts.names import records
from spacy_msa.concepts.names.finding import find_names
from spacy_msa.concepts.names.linking import located
from spacy_msa.concepts.names.model import Model
from spacy_msa.concepts.names.spelling import folded, hashes, name_keys
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.errors import SettingError
from spacy_msa.reading.batch import Batch

Region = str | Sequence[str] | None

LEAST_POSTS = 3
LEAST_SHARE = 0.2  # Of the posts that name a place.
MOST_AREAS = 3


def locate(region: Region, spaces: Sequence[ConceptSpace]) -> list[Records]:
    """The places that `region` names, as each space's linker takes them.

    A place is looked for in the bundled space too, so a user's villages can be near a known town.
    """
    names = [region] if isinstance(region, str) else region or []
    if not (isinstance(names, list | tuple) and all(isinstance(name, str) for name in names)):
        raise SettingError(f"region cannot be {region!r}. Give a place's name, or a list of them.")
    bundled = ConceptSpace.load("wikinames")
    found = [_place(name, [*spaces, bundled]) for name in names]
    regions = []
    for space in spaces:
        areas = np.concatenate([located(space.names, np.zeros(0, int)), *(a for _, a in found)])
        is_foreign = [source is not space for source, _ in found]
        areas["column"][np.array(is_foreign, bool)] = len(space)  # No place lies in this column.
        regions.append(areas)
    return regions


def commonest_region(
    batches: Iterable[Batch], spaces: Sequence[ConceptSpace], model: Model | None = None
) -> list[str]:
    """The titles of the provinces that many of the posts name a place in, or else of countries."""
    provinces: Counter[str] = Counter()
    countries: Counter[int] = Counter()
    posts = 0
    for batch in batches:
        named: dict[int, tuple[set[str], set[int]]] = {}
        for post, _, _, number, column, *_ in find_names(batch, spaces, (), model).found.tolist():
            thing = spaces[number].names.things[column]
            if column != records.NO_THING and thing["country"]:
                area = column if thing["level"] == records.PROVINCE else thing["province"]
                titles, codes = named.setdefault(post, (set(), set()))
                titles.update([spaces[number].title(area)] if area != records.NO_THING else [])
                codes.add(int(thing["country"]))
        posts += len(named)
        provinces.update(title for titles, _ in named.values() for title in sorted(titles))
        countries.update(code for _, codes in named.values() for code in sorted(codes))
    least = max(LEAST_POSTS, LEAST_SHARE * posts)
    titles_of = country_titles()
    common = [title for title, count in provinces.most_common(MOST_AREAS) if count >= least]
    wider = (code for code, count in countries.most_common(MOST_AREAS) if count >= least)
    return common or [titles_of[code] for code in wider if code in titles_of]


def country_titles() -> dict[int, str]:
    """By the number that a THING has for its country."""
    space = ConceptSpace.load("wikinames")
    things = space.names.things
    columns = (things["level"] == records.COUNTRY).nonzero()[0].tolist()
    return {int(things[column]["country"]): space.title(column) for column in columns}


def _place(name: str, spaces: Sequence[ConceptSpace]) -> tuple[ConceptSpace, Records]:
    """The place with this title, or else the most famous with this alias."""
    base, _, within = name.partition(" (")[0].partition(", ")
    for space in spaces:
        places = places_called(base, space)
        titles = [space.title(column).casefold() for column in places["column"].tolist()]
        if name.casefold() in titles:
            return space, places[[titles.index(name.casefold())]]
        if within:
            areas = places_called(within, space)
            countries = areas["country"][areas["level"] == records.COUNTRY]
            is_inside = np.isin(places["province"], areas["column"])
            places = places[is_inside | np.isin(places["country"], countries)]
        if len(places):
            return space, places[:1]
    raise SettingError(
        f"The region {name!r} is no place that we can locate. Give a country, a province or a "
        "town, such as 'Kenya', 'Colorado' or 'Paris, Texas'."
    )


def places_called(alias: str, space: ConceptSpace) -> Records:
    """Those with a position and a country, the most famous first."""
    table, (key,) = space.names, name_keys(hashes(folded([alias]))[0]).tolist()
    _, start, count = table.aliases[find(table.aliases, key)].item()
    places = located(table, table.links["thing"][start : start + count])
    return places[(places["level"] > 0) & (places["country"] > 0)]
