"""What a report is given: posts, sorted into named groups."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import quote

from numpy.typing import ArrayLike

from spacy_msa.concepts.concept import UNKNOWN_ID, Concept
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.posts.post import Post

_WIKIPEDIA = re.compile(r"\b([a-z]{2,3}|simple)wiki\b|wikipedia|\bwiki_\d\d")


class Title(NamedTuple):
    """A concept's title, and the address of its article if it has one."""

    text: str
    link: str | None = None


@dataclass(frozen=True)
class Group:
    """A story, a theme or a tag's label.

    `parent` names the story that it was split from. `example` is the text to show under its name,
    by default that of its most typical post.
    """

    name: str
    words: Sequence[str] = ()
    hashtags: Sequence[str] = ()
    concepts: Sequence[Title] = ()
    parent: str | None = None
    example: str | None = None


@dataclass(frozen=True)
class GroupedPosts:
    """Posts and their groups. All but `groups` and `kind` have an entry for each post.

    Attributes:
        posts: Every post, copies included.
        groups: The groups, in any order.
        labels: The place of each post's group in `groups`, or -1.
        kind: What the page calls a group.
        copy_of: The place in `posts` of the post that stands for each post's copies, which stands
            for itself too. By default, the first with the same text.
        fits: How typical each post is of its group. It orders posts and is not shown.
        scores: A score to show with each post. Without `fits`, it orders them too.
        reasons: Why each post has its label.
    """

    posts: Sequence[Post]
    groups: Sequence[Group]
    labels: ArrayLike
    kind: Literal["story", "theme", "label"] = "story"
    copy_of: ArrayLike | None = None
    fits: ArrayLike | None = None
    scores: ArrayLike | None = None
    reasons: Sequence[str] | None = None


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
