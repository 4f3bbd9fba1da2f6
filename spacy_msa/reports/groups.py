"""What a report is given: posts, sorted into named groups."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from urllib.parse import quote

from numpy.typing import ArrayLike

from spacy_msa.concepts.concept import UNKNOWN_ID, Concept
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.posts.post import Post
from spacy_msa.reading.reader import Reader

_WIKIPEDIA = re.compile(r"\b([a-z]{2,3}|simple)wiki\b|wikipedia|\bwiki_\d\d")


class Title(NamedTuple):
    """A concept's title, and the address of its article if it has one."""

    text: str
    link: str | None = None


@dataclass(frozen=True)
class Group:
    """A story, a theme or a tag's label.

    `parent` names the story that it was split from. `example` is the text to show under its name,
    by default that of its most typical post. `timeline` has the places of the posts that tell its
    developments, and `descriptions` what the user wrote for a label.
    """

    name: str
    words: Sequence[str] = ()
    hashtags: Sequence[str] = ()
    concepts: Sequence[Title] = ()
    parent: str | None = None
    example: str | None = None
    timeline: Sequence[int] = ()
    descriptions: Sequence[str] = ()
    is_new: bool = False


@dataclass(frozen=True)
class GroupedPosts:
    """Posts and their groups. `labels`, and those from `copy_of` to `threads`, go by post.

    Attributes:
        posts: Every post, copies included.
        groups: The groups, in any order.
        labels: The place of each post's group in `groups`, or -1.
        kind: What the page calls a group.
        copy_of: The place in `posts` of a post that stands for each post's copies, and for itself
            too. By default, one with the same text. The page puts the earliest first.
        fits: How typical each post is of its group. It orders posts and is not shown.
        scores: A score to show with each post. Without `fits`, it orders them too.
        reasons: Why each post has its label.
        threads: The name of each post's thread, or None.
        threshold: The least score that earned a label.
        reader: How to read the posts, for their names and hashtags.
        spaces: The concept spaces. Those with names are used, or else the bundled one.
    """

    posts: Sequence[Post]
    groups: Sequence[Group]
    labels: ArrayLike
    kind: Literal["story", "theme", "label"] = "story"
    copy_of: ArrayLike | None = None
    fits: ArrayLike | None = None
    scores: ArrayLike | None = None
    reasons: Sequence[str] | None = None
    threads: Sequence[str | None] = ()
    threshold: float | None = None
    reader: Reader = field(default_factory=Reader)
    spaces: Sequence[ConceptSpace] = ()


def titles(concepts: Iterable[Concept], spaces: Iterable[ConceptSpace]) -> list[Title]:
    """The concepts' titles, with links for those of a space that was built from Wikipedia."""
    languages = {space.name: _wikipedia_language(space) for space in spaces}

    def title(concept: Concept) -> Title:
        language = languages.get(concept.space) if concept.id != UNKNOWN_ID else None
        page = quote(concept.title.replace(" ", "_"), safe="")
        return Title(concept.title, language and f"https://{language}.wikipedia.org/wiki/{page}")

    return [title(concept) for concept in concepts]


def _wikipedia_language(space: ConceptSpace) -> str | None:
    """The language of the Wikipedia that the space was built from, going by its sources' names."""
    found = _WIKIPEDIA.search(str(space.manifest.get("corpus")).lower())
    return (found[1] or "en") if found else None
