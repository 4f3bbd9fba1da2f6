"""The records in which a space holds names. Stored spaces depend on them."""

import numpy as np

VERSION = 1  # A space's manifest gives it as "names".

KINDS = ("topic", "person", "place", "organization", "product", "work", "event", "name")
TOPIC, PERSON, PLACE, ORGANIZATION, PRODUCT, WORK, EVENT, NAME = range(len(KINDS))

# The levels of a place that has a position. A spot is a landmark, or a place of unknown size.
UNLOCATED, SPOT, TOWN, DISTRICT, PROVINCE, COUNTRY, CONTINENT = range(7)
NO_THING = -1

# How an alias comes from its thing, with the surest first.
FORMS = (
    "own",  # From the user's own table
    "title",
    "base",  # The title without its bracket or province
    "listed",  # A redirect, a link's text, or another name from a list
    "short",  # "Arsenal" for Arsenal F.C., "Lakers"
    "surname",
    "given",
    "acronym",
    "variant",  # A town's name in another language or time
)
OWN, TITLE, BASE, LISTED, SHORT, SURNAME, GIVEN, ACRONYM, VARIANT = range(len(FORMS))


def record(**fields: str) -> np.dtype:
    return np.dtype(list(fields.items()), align=True)


THING = record(
    fame="<f4",  # log(1 + how often it is mentioned): near 0 for a village, 6 for a large country.
    latitude="<f4",
    longitude="<f4",
    province="<i4",  # The column of the province that it lies in, or NO_THING.
    country="<u2",  # The two letters of its ISO code, or 0.
    kind="u1",
    level="u1",
)
"""What is known of a concept, in the order of the space's columns."""

ALIAS = record(key="<i8", start="<i4", count="<i4")
"""A row of a hash table: a spelling and its links, with the most famous thing first."""

LINK = record(thing="<i4", form="<u2", words="<u2")
"""One thing that a spelling may mean, and how many words that alias has."""

USES = (
    *("capital", "lower", "alone", "after_in"),  # Within an encyclopedia's sentences
    *("capital_in_posts", "lower_in_posts", "alone_in_posts", "after_in_in_posts"),
    *("begins_person", "ends_person", "ends_place", "ends_organization"),  # In titles
)
USAGE = record(key="<i8", uses=f"({len(USES)},)u1")
"""How a word or an alias is used. Each count `n` is held as USAGE_SCALE * log(1 + n)."""
USAGE_SCALE = 4


def country_number(code: str) -> int:
    return int.from_bytes(code.encode(), "little")


def country_code(number: int) -> str | None:
    return number.to_bytes(2, "little").decode("ascii", "replace") if number else None
