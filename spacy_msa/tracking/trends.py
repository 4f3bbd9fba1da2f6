"""The largest and the fastest-growing events among the latest posts, with their names."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.clustering.collection import Collection
from spacy_msa.clustering.describing import Describer
from spacy_msa.clustering.events import events_of
from spacy_msa.clustering.hashtags import hashtags_by_text
from spacy_msa.clustering.partition import keeping, mapped, renumbered, totals
from spacy_msa.clustering.places import Places
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.clustering.threads import with_threads
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.posts.post import Post
from spacy_msa.reading.reader import Reader
from spacy_msa.tracking.memory import Memory
from spacy_msa.vectors.encoder import Embedder

TREND_POSTS = 1000
"""Growth compares this many of the latest posts with as many before them."""

NAMING_CHARACTERS = 600


@dataclass(frozen=True, slots=True)
class Trend:
    """A story among the latest posts, or several that tell of one event.

    Attributes:
        story: The number that the story's next post would get. Of several, the largest's.
        name: A short name, from its latest posts.
        recent: How many of the last 1,000 posts are in it, with their copies. A stream of fewer
            than 2,000 posts is cut in half.
        before: How many of the 1,000 before those.
        others: The numbers of the event's other stories.
        threads: The names of the threads of a large one, such as evacuations and donations.

    Example:
        >>> from spacy_msa import StoryTracker
        >>> tracker = StoryTracker()
        >>> _ = list(tracker.add_many(["Cake!", "Tea?", "Oslo ferry sinks", "Oslo ferry lost"]))
        >>> tracker.growing()
        [Trend(story=2, name='Oslo ferry', recent=2, before=0, others=(), threads=())]
    """

    story: int
    name: str
    recent: int
    before: int
    others: tuple[int, ...] = ()
    threads: tuple[str, ...] = ()

    def to_row(self) -> dict[str, Any]:
        """Its row in `to_frame`."""
        return asdict(self)


class Latest(NamedTuple):
    """Distinct posts with their stories' numbers, and how often each came in either half."""

    posts: list[Post]
    stories: NDArray[np.int64]
    before: NDArray[np.int64]
    recent: NDArray[np.int64]


def latest(arrivals: Sequence[int], memory: Memory) -> Latest:
    """`arrivals` has the position of each late post, or of its original."""
    wanted, half = set(arrivals), len(arrivals) // 2
    held = [post for post in memory if post.position in wanted]
    rows = {post.position: row for row, post in enumerate(held)}
    before, recent = (
        np.bincount(np.array([rows[at] for at in part if at in rows], int), minlength=len(held))
        for part in (arrivals[:half], arrivals[half:])
    )
    stories = np.array([memory.number_of(memory.story_of(post)) for post in held], np.int64)
    posts = [Post(p.text[:NAMING_CHARACTERS], p.id, p.time, language=p.language) for p in held]
    return Latest(posts, stories.clip(-1), before, recent)


def trends(latest: Latest, reader: Reader, k: int, *, by_growth: bool) -> list[Trend]:
    posts, numbers, before, recent = latest
    batch, rows = reader.batch(posts), np.arange(len(posts))
    collection, terms = Collection(posts, posts, rows, rows), TermMatrix.of(batch)
    stories = renumbered(numbers)
    stories = keeping(stories, totals(stories, before + recent) > 1)
    finder = ConceptFinder((), Embedder())
    describer = Describer("story", collection, batch, hashtags_by_text(batch), terms, finder, set())
    places = Places.of(describer.distinct.names)
    events = mapped(stories, events_of(stories, terms, collection.times, places))

    earlier, later = totals(events, before), totals(events, recent)
    scores = (later - earlier) * (later > 1) if by_growth else later + earlier
    best = np.argsort(-scores, kind="stable")[: min(k, int((scores > 0).sum()))]
    ranks = np.full(len(scores), -1)
    ranks[best] = np.arange(len(best))
    labels = mapped(events, ranks)
    described = describer.describe(labels, np.ones(len(posts)))
    if not by_growth:
        described, _ = with_threads(described, labels, describer)
    found = []
    for event, story in zip(best.tolist(), described, strict=True):
        own, sizes = np.unique(numbers[events == event], return_counts=True)
        main, *others = own[np.argsort(-sizes, kind="stable")].tolist()
        counts = int(later[event]), int(earlier[event])
        threads = tuple(thread.name for thread in story.threads)
        found.append(Trend(main, story.name, *counts, tuple(others), threads))
    return found
