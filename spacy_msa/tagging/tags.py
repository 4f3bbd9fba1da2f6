"""What a tagger says of one post."""

from dataclasses import dataclass
from typing import Any

from spacy_msa.posts.post import Post
from spacy_msa.posts.results import post_row
from spacy_msa.tagging.labels import JOINER


@dataclass(slots=True)
class Tag:
    """A post's label, and why.

    Attributes:
        post: The post.
        label: The label that fits best, or None if the post is blank or below the threshold.
        score: How well the best label fits, from 0 to 1. It does not depend on other posts.
        reason: The post's words that the label's texts have too, and those close in meaning.
        labels: Every label that the post gets, best first. Without `multi` it is one at most.
        scores: Each label's score.
        margin: How far the scores are from giving other labels. The least certain post has the
            smallest.

    Example:
        >>> from spacy_msa import Tagger
        >>> tag = Tagger(["Lost luggage", "Late flight"]).tag("They lost my suitcase")
        >>> tag.label, tag.reason
        ('Lost luggage', 'matches lost; close in meaning: suitcase')
    """

    post: Post
    label: str | None
    score: float
    reason: str
    labels: tuple[str, ...]
    scores: dict[str, float]
    margin: float

    def to_row(self) -> dict[str, Any]:
        """Its row in `to_frame`."""
        return post_row(self.post, **annotations(self))


def annotations(tag: Tag) -> dict[str, Any]:
    """The fields that a tag adds to its post's row."""
    return {"label": JOINER.join(tag.labels) or None, "score": tag.score, "reason": tag.reason}
