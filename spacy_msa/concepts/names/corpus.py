"""The names of a space that a user builds, from a dump's articles or from a table's rows."""

from collections.abc import Iterator
from functools import cache

from spacy_msa.concepts.catalogue import Catalogue
from spacy_msa.concepts.names import records
from spacy_msa.concepts.names.aliases import aliases_of
from spacy_msa.concepts.names.kinds import (
    base_of,
    is_about_team,
    kind_of,
    kind_of_phrase,
    likely_kind,
)
from spacy_msa.concepts.names.regions import country_titles, places_called
from spacy_msa.concepts.names.writing import Named, keywords_of
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.corpora.article import Article
from spacy_msa.errors import InputError

OWN_FAME = 3.0

# What is written for a concept, and the title of its province, which has no column yet.
Drafted = tuple[Named, str | None]


def drafted(article: Article) -> Drafted | None:
    """None if the corpus says nothing of names."""
    if article.fame is not None:
        return _from_dump(article, article.fame)
    return None if article.aliases is None else (_from_table(article), None)


def add_repeated(catalogue: Catalogue, title: str, draft: Drafted) -> bool:
    """A table may have a row for each alias of a name. Another position is another place."""
    number, (named, _) = catalogue.number(title), draft
    drafts = _drafts(catalogue, number)
    if not drafts or named.keywords not in ("", drafts[0][0].keywords):
        return False
    first = drafts[0][0]
    if named.level and (named.latitude, named.longitude) != (first.latitude, first.longitude):
        raise InputError(
            f"Two rows named {title!r} have different positions. Tell them apart in the name, as "
            f"in '{title} (north)' or '{title}, DISTRICT'. Posts need not say that part."
        )
    catalogue.add_name(number, draft)
    return True


def finished(catalogue: Catalogue) -> Iterator[Named]:
    """Each concept's first draft, with the aliases of all the rows that have its title."""
    for number in range(catalogue.concepts):
        drafts = _drafts(catalogue, number)
        named, province = drafts[0] if drafts else (Named(), None)
        column = catalogue.find(province) if province else None
        aliases = [alias for each, _ in drafts for alias in each.aliases]
        yield named._replace(
            aliases=aliases, province=records.NO_THING if column is None else column
        )


def _drafts(catalogue: Catalogue, number: int) -> list[Drafted]:
    return [(Named(*named), province) for named, province in catalogue.names(number)]


def _from_table(row: Article) -> Named:
    is_located = row.latitude is not None
    said = (row.kind or "").strip().lower().replace("organisation", "organization")
    if said in records.KINDS:
        kind = records.KINDS.index(said)
    else:
        kind = records.PLACE if is_located else kind_of_phrase(said) or records.NAME
    names = [row.title, base_of(row.title), *(row.aliases or ())]
    if kind == records.PLACE:
        names.append(row.title.partition(", ")[0])
    return Named(
        [(name, records.OWN) for name in dict.fromkeys(names)],
        keywords_of(row.title, row.text),
        OWN_FAME,
        row.latitude or 0,
        row.longitude or 0,
        country=_country(row),
        kind=kind,
        level=records.TOWN if is_located else records.UNLOCATED,
    )


def _country(row: Article) -> int:
    if not (name := (row.country or "").strip()):
        return 0
    if len(name) == 2 and (code := records.country_number(name.upper())) in _countries():
        return code
    places = places_called(name, ConceptSpace.load("wikinames"))
    for code in places["country"][places["level"] == records.COUNTRY].tolist():
        return code
    raise InputError(
        f"The country {name!r} of {row.title!r} is unknown. Give its code, such as KE."
    )


def _from_dump(article: Article, fame: float) -> Drafted:
    """A place gets the position that the bundled space has for its title."""
    title, text = article.title, article.text
    kind = kind_of(title, text, likely_kind(title, text), is_capitalised=False)
    named, province = Named(fame=fame, kind=kind), None
    bundled = ConceptSpace.load("wikinames")
    for column in places_called(base_of(title).partition(", ")[0], bundled)["column"].tolist():
        if bundled.title(column) == title:
            named = Named((), "", fame, *bundled.names.things[column].item()[1:])
            province = bundled.title(named.province) if named.province >= 0 else None
    if named.kind == records.TOPIC:
        return named, None
    aliases = aliases_of(title, named.kind, fame, article.aliases or (), is_about_team(text[:400]))
    return named._replace(aliases=list(aliases), keywords=keywords_of(title, text)), province


_countries = cache(country_titles)
