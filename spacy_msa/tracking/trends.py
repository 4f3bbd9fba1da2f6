"""The stories that are growing fastest, and their names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy_msa.arrays.keys import key_of
from spacy_msa.clustering.naming import Namer
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.topics import stems_of, whole_tags
from spacy_msa.tracking.memory import Memory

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
    held, half = {post.position: post for post in memory}, len(arrivals) // 2
    before, recent = (
        Counter(memory.story_of(held[position]) for position in part if position in held)
        for part in (arrivals[:half], arrivals[half:])
    )
    names: set[str] = set()
    for story, _ in (recent - before).most_common():
        if recent[story] > 1 and (number := memory.number_of(story)) >= 0:
            names.add(name := _namer(story, memory, reader).story_name(names))
            yield Trend(number, name, recent[story], before[story])


def _namer(story: int, memory: Memory, reader: Reader) -> Namer:
    posts = [memory.members[serial] for serial in memory.posts_in(story)[::-1][:NAMING_POSTS]]
    sums: Counter[int] = Counter()
    for post in posts:
        sums.update(dict(memory.keywords_of(post)[["key", "weight"]].tolist()))
    best = sums.most_common(NAMING_KEYS)
    texts = [post.text[:NAMING_CHARACTERS] for post in posts]
    batch = reader.read_many(texts, [post.language for post in posts])
    spelt = {key_of(key): key for key in {*stems_of(batch), *whole_tags(batch)}}
    return Namer(batch, {spelt[key]: total / best[0][1] for key, total in best if key in spelt})
