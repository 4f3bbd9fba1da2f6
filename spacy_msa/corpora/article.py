"""What every corpus is read into."""

from typing import NamedTuple


class Article(NamedTuple):
    """One concept and its plain text. `links` is None where the corpus does not record them."""

    title: str
    text: str
    see_also: tuple[str, ...] = ()
    links: tuple[str, ...] | None = None


class Redirect(NamedTuple):
    """Another title for an article."""

    title: str
    target: str


Page = Article | Redirect
