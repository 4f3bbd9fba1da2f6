"""What every corpus is read into."""

from collections.abc import Iterable
from typing import NamedTuple


class Article(NamedTuple):
    """One concept and its plain text. `links` is None where the corpus does not record them.

    `aliases` is None where the corpus says nothing of names. A dump's article has a `fame`, from 1
    to 6.5 by the links to it, and a table's row may have the other fields.
    """

    title: str
    text: str
    see_also: tuple[str, ...] = ()
    links: tuple[str, ...] | None = None
    aliases: tuple[str, ...] | None = None
    fame: float | None = None
    kind: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    country: str | None = None


def tidy_title(title: str) -> str:
    return " ".join(title.split())


def tidy_titles(titles: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy_title, titles)))
