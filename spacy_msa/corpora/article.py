"""What every corpus is read into."""

from collections.abc import Iterable
from typing import NamedTuple


class Article(NamedTuple):
    """One concept and its plain text. `links` is None where the corpus does not record them."""

    title: str
    text: str
    see_also: tuple[str, ...] = ()
    links: tuple[str, ...] | None = None


def tidy_title(title: str) -> str:
    return " ".join(title.split())


def tidy_titles(titles: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy_title, titles)))
