"""What is known about one cluster."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from spacy_msa.concepts.space import Concept
from spacy_msa.posts.post import Post


@dataclass(frozen=True, kw_only=True)
class Cluster:
    """A story. `id` is its label, and its place in `Clustering.clusters`.

    `size` counts every post and `distinct` leaves out duplicates. `coherence` is the mean cosine
    between its distinct posts. `parent` names the story that it was split from, if any.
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

    def _to_data(self) -> dict[str, Any]:
        post = self.representative
        return vars(self) | {
            "concepts": [asdict(concept) for concept in self.concepts],
            "representative": {"text": post.text, "id": post.id, "time": post.time},
        }

    @classmethod
    def _from_data(cls, data: dict[str, Any]) -> Self:
        rebuilt: dict[str, Any] = {
            "concepts": tuple(Concept(**concept) for concept in data["concepts"]),
            "words": tuple(data["words"]),
            "hashtags": tuple(data["hashtags"]),
            "representative": Post(**data["representative"]),
        }
        return cls(**data | rebuilt)
