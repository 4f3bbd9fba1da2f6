"""The stories that are growing fastest, and their names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

from spacy_msa.clustering.naming import Namer
from spacy_msa.reading.reader import Reader
from spacy_msa.tracking.stories import Memory, Story

TREND_POSTS = 1000
"""Growth compares this many of the latest posts with as many before them."""

NAMING_POSTS = 40
NAMING_KEYS = 16
NAMING_CHARACTERS = 600


@dataclass(frozen=True, slots=True)
class Trend:
    """A story that has more of the latest posts than it had of those before them.

    Attributes:
        story: The number that the story's next post would get.
        name: A short name, from its latest posts.
        recent: How many of the last 1,000 posts are in it, with their copies. A stream of fewer
            than 2,000 posts is cut in half.
        before: How many of the 1,000 before those.

    Example:
        >>> from spacy_msa import StoryTracker
        >>> tracker = StoryTracker()
        >>> _ = list(tracker.add_many(["Cake!", "Tea?", "Oslo ferry sinks", "Oslo ferry lost"]))
        >>> tracker.growing()
        [Trend(story=2, name='Oslo ferry', recent=2, before=0)]
    """

    story: int
    name: str
    recent: int
    before: int


def trends(arrivals: Sequence[int], memory: Memory, reader: Reader) -> Iterator[Trend]:
    """Fastest first. `arrivals` has the position of each late post, or of its original."""
    held, half = memory.by_position, len(arrivals) // 2
    before, recent = (
        Counter(held[position].story for position in part if position in held)
        for part in (arrivals[:half], arrivals[half:])
    )
    names: set[str] = set()
    for story, _ in (recent - before).most_common():
        if recent[story] > 1 and story.number >= 0:
            names.add(name := _namer(story, reader).story_name(names))
            yield Trend(story.number, name, recent[story], before[story])


def _namer(story: Story, reader: Reader) -> Namer:
    posts = nlargest(NAMING_POSTS, story.posts, key=lambda post: post.position)
    sums: Counter[str] = Counter()
    for post in posts:
        sums.update(post.weights)
    best = sums.most_common(NAMING_KEYS)
    terms = [reader.read(post.text[:NAMING_CHARACTERS], post.language).all_terms for post in posts]
    return Namer(terms, {key: total / best[0][1] for key, total in best})
