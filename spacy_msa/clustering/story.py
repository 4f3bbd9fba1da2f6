"""What is known about one cluster."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from spacy_msa.concepts.concept import Concept, stored_concept
from spacy_msa.posts.post import Post

_STORED = ("text", "id", "time", "author", "language", "link")


@dataclass(frozen=True, kw_only=True)
class Cluster:
    """A story or a theme.

    Attributes:
        id: Its label. That is its place in `Clustering.clusters`, except after `apply`.
        name: Words that a good share of its posts use. No other cluster has the same name.
        english_name: The name in English, word for word, or None if that is the same.
        size: How many posts it has.
        distinct: How many are left without duplicates.
        coherence: The mean cosine between its distinct posts, from 0 to 1.
        concepts: Up to 8 concepts that its posts agree on, strongest first.
        words: Up to 8 words that set it apart, strongest first.
        hashtags: Up to 8 of its hashtags, commonest first.
        representative: The post that best combines being typical and informative and, in a
            story, widely copied.
        parent: The name of the story that it was split from or is a thread of, or None.
        typical: The representative and up to 4 runners-up.
        authors: How many different authors its posts name.
        first: Its earliest post or, if none has a time, its first in the input.
        peak: The start of its busiest hour in UTC, or None if no post has a time.
        took_off: When its posts began to come quickly, after any strays, or None.
        threads: The themes within a large story, such as evacuations and donations. Each is a
            `Cluster` too.
        is_new: Whether `Clustering.apply` made it of posts that fit no earlier cluster.

    Example:
        >>> from spacy_msa import cluster, read_posts
        >>> story = cluster(read_posts("examples/posts.jsonl")).clusters[0]
        >>> story.size, story.size > story.distinct, "flood" in story.name.lower()
        (23, True, True)
    """

    id: int
    name: str
    size: int
    distinct: int
    coherence: float
    concepts: tuple[Concept, ...]
    words: tuple[str, ...]
    hashtags: tuple[str, ...]
    representative: Post
    parent: str | None = None
    english_name: str | None = None
    typical: tuple[Post, ...] = ()
    authors: int = 0
    first: Post | None = None
    peak: datetime | None = None
    took_off: datetime | None = None
    threads: tuple["Cluster", ...] = ()
    is_new: bool = False

    def to_row(self) -> dict[str, Any]:
        """Its row in the summary and in `to_frame`."""
        first = self.first
        return {
            "cluster": self.id,
            "cluster_name": self.name,
            "size": self.size,
            "distinct": self.distinct,
            "coherence": self.coherence,
            "concepts": "; ".join(concept.title for concept in self.concepts),
            "words": ", ".join(self.words),
            "hashtags": " ".join(self.hashtags),
            "representative": self.representative.text,
            "representative_id": self.representative.id,
            "parent": self.parent,
            "authors": self.authors or None,
            "first_time": first and first.time,
            "first_author": first and first.author,
            "first_id": first and first.id,
            "first_text": first and first.text,
            "peak": self.peak,
            "english_name": self.english_name,
            "took_off": self.took_off,
            "threads": "; ".join(f"{thread.name} ({thread.size})" for thread in self.threads),
            "is_new": self.is_new,
        }

    def _to_data(self) -> dict[str, Any]:
        return vars(self) | {
            "concepts": list(self.concepts),
            "representative": _stored(self.representative),
            "typical": list(map(_stored, self.typical)),
            "first": self.first and _stored(self.first),
            "threads": [thread._to_data() for thread in self.threads],
        }

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Self:
        """Version 1 has none of the fields after `parent`, and version 2 none after `peak`."""
        rebuilt: dict[str, Any] = {
            "concepts": tuple(map(stored_concept, data["concepts"])),
            "words": tuple(data["words"]),
            "hashtags": tuple(data["hashtags"]),
            "representative": Post(**data["representative"]),
            "typical": tuple(
                Post(**post) for post in data.get("typical", [data["representative"]])
            ),
            "first": data.get("first") and Post(**data["first"]),
            "peak": data.get("peak") and datetime.fromisoformat(data["peak"]),
            "took_off": data.get("took_off") and datetime.fromisoformat(data["took_off"]),
            "threads": tuple(map(cls._from_data, data.get("threads", ()))),
        }
        return cls(**data | rebuilt)


def _stored(post: Post) -> dict[str, Any]:
    return {name: getattr(post, name) for name in _STORED}
