"""Deduplicating a whole collection, where any post of a group may stand for it.

The posts are judged in order of preference. So each is compared with the very post that stands
for it, as in a stream, and nothing chains.
"""

import pickle
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from functools import partial
from itertools import count
from operator import attrgetter
from tempfile import TemporaryFile, gettempdir
from typing import IO, TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.batching import batched
from spacy_msa.arrays.keys import Records
from spacy_msa.dedup.copies import Copies
from spacy_msa.dedup.copy_group import CopyGroup, Member, group_of, is_flagged_retweet
from spacy_msa.dedup.deduplicator import Deduplicator, Verdict, engine_of, verdict_of
from spacy_msa.dedup.kept import Match
from spacy_msa.dedup.sketch import SKETCH, Sketch
from spacy_msa.errors import InputError, SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike, naming_when_full
from spacy_msa.posts.post import Post, as_posts
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import BATCH_POSTS, Reader
from spacy_msa.streams.window import Size

if TYPE_CHECKING:
    from spacy_msa.concepts.settings import Spaces
    from spacy_msa.vectors.encoder import Encoder

_fields_of = attrgetter(*(field.name for field in fields(Post)))

KEEP = ("first", "earliest", "fullest")

Item = tuple[Post, Sketch]
Step = Callable[[Post, Sketch], tuple[Verdict, Match | None]]


class _Drop(NamedTuple):
    original: int
    id: str | None
    score: float
    reason: str


class Placed(NamedTuple):
    """A post's verdict, the position of the post that stands for it, and its own copies."""

    verdict: Verdict
    original: int
    copies: int
    has_retweet_mark: bool

    def member(self) -> Member:
        post = self.verdict.post
        return Member(
            self.verdict.position, post, self.has_retweet_mark or is_flagged_retweet(post)
        )


@collector_paused()
def group_copies(
    posts: Iterable[Post | str] | Batch,
    *,
    keep: str = "first",
    level: str = "reworded",
    threshold: float | None = None,
    window: Size = None,
    spaces: "Spaces | None" = None,
    encoder: "Encoder | PathLike | None" = None,
    normalizer: Normalizer | None = None,
    language: str | None = None,
) -> list[CopyGroup]:
    """Deduplicate a whole collection, and count the copies of each post that is kept.

    Args:
        posts: Posts, strings, Docs, a frame or its column.
        keep: Who stands for a group: the "first" in the input, the "earliest" by time, or the
            "fullest", which is whole rather than cut off and states the most.
        level: "copy", "reworded" or "paraphrase". Each drops more than the last.
        threshold: The least score of a drop, as for a `Deduplicator`.
        window: How far to look back: a number of posts, or a timedelta. Not with "fullest".
        spaces: The hybrid's concept spaces, for the paraphrase level.
        encoder: The hybrid's vectors, for the paraphrase level.
        normalizer: A `Normalizer` with your own replacements or protected words.
        language: The code of every post's language. By default, each post's own.

    Returns:
        A group for each kept post, in the order of the input. A post with no copy has one too.

    Example:
        >>> from spacy_msa import group_copies
        >>> posts = ["RT @desk: The water is safe", "Lunch at last", "The water is safe"]
        >>> [(group.post.id, group.copies, group.first.id) for group in group_copies(posts)]
        [('0', 1, '2'), ('1', 0, '1')]
    """
    if keep == "fullest" and window is not None:
        raise SettingError('keep="fullest" cannot be combined with a window. Leave one out.')
    dedup = Deduplicator(
        level=level,
        threshold=threshold,
        window=window,
        spaces=spaces,
        encoder=encoder,
        normalizer=normalizer,
        language=language,
    )
    copies = engine_of(dedup)
    batch = posts if isinstance(posts, Batch) else None
    listed = list(as_posts((batch.posts or batch.texts) if batch else posts))
    parts = [batch] if batch else batched(listed, BATCH_POSTS)
    sketches = (sketch for part in parts for sketch in copies.sketcher.each(part))
    members = defaultdict(list)
    items = zip(listed, sketches, strict=True)
    for placed in _placed(listed, *_drops(items, keep, partial(step, copies))):
        members[placed.original].append(placed.member())
    return [group_of(listed[at], members[at]) for at in sorted(members)]


@collector_paused()
def representatives(
    posts: Sequence[Post | str] | Batch,
    *,
    keep: str = "first",
    normalizer: Normalizer | None = None,
) -> list[int]:
    """For each post, the index of the post that stands for it: its own, if it is kept."""
    copies = Copies(Reader(normalizer), "reworded")
    batch = copies.sketcher.reader.batch(posts)
    sketches = copies.sketcher.of(batch)
    order = _order(keep, batch.posts or as_posts(batch.texts), [sketches.rows])
    originals = np.empty(len(batch), np.int64)
    originals[order] = order[copies.add(batch.take(order))]
    return originals.tolist()


def step(
    copies: Copies, post: Post, sketch: Sketch, *, remember: bool = True
) -> tuple[Verdict, Match | None]:
    position, match = copies.position, copies.decide(post, *sketch, remember)
    return verdict_of(post, position, match), match


def grouped(items: Iterable[Item], keep: str, step: Step) -> Iterator[Placed]:
    """Every post, in input order. `step` is a new deduplicator's.

    Records wait in a private scratch file, since they may be far larger than their texts.
    """
    with naming_when_full(gettempdir()), TemporaryFile() as scratch:
        decided = _drops(_spooled(items, scratch), keep, step)
        scratch.seek(0)
        yield from _placed((Post(*pickle.load(scratch)) for _ in count()), *decided)


def _spooled(items: Iterable[Item], scratch: IO[bytes]) -> Iterator[Item]:
    for post, sketch in items:
        try:
            scratch.write(pickle.dumps(_fields_of(post)))
        except RecursionError:
            raise InputError(f"Post {post.id} is nested too deeply to write. Mend it.") from None
        yield post, sketch


def _drops(items: Iterable[Item], keep: str, step: Step) -> tuple[bytearray, dict[int, _Drop]]:
    """Whether each post has a retweet mark, and the drops by their places."""
    marks, drops = bytearray(), {}
    order: Sequence[int] = range(sys.maxsize)
    if keep != "first":
        light, parts = [], []
        for post, (sketches, place) in items:
            if not place:
                parts.append(sketches.without_batch())
            light.append((_light(post), (parts[-1], place)))
        order = _order(keep, (post for post, _ in light), [each.rows for each in parts]).tolist()
        items, marks = map(light.__getitem__, order), bytearray(len(light))
    for (post, (sketches, place)), at in zip(items, order, strict=False):
        marks[at : at + 1] = [bool(sketches.rows["is_retweet"][place])]
        verdict, match = step(post, (sketches, place))
        if match:
            original = order[match[0].position]
            drops[at] = _Drop(original, verdict.duplicate_of, verdict.score, verdict.reason)
    return marks, drops


def _placed(posts: Iterable[Post], marks: bytearray, drops: dict[int, _Drop]) -> Iterator[Placed]:
    copies = Counter(drop.original for drop in drops.values())
    for at, (mark, post) in enumerate(zip(marks, posts, strict=False)):
        if drop := drops.get(at):
            yield Placed(Verdict(post, at, *drop[1:]), drop.original, 0, bool(mark))
        else:
            yield Placed(Verdict(post, at), at, copies.get(at, 0), bool(mark))


def _light(post: Post) -> Post:
    """Only what judging needs."""
    record = {"is_retweet": True} if post.author and is_flagged_retweet(post) else None
    return Post(post.text, post.id, post.time, record, post.author, post.language)


def _order(keep: str, posts: Iterable[Post], sketches: list[Records]) -> NDArray[np.intp]:
    """The places of the posts, by preference. The fullest are whole, and then state the most."""
    if keep not in KEEP:
        raise SettingError(f"Cannot keep the {keep!r} post. Choose from {', '.join(KEEP)}.")
    if keep == "earliest":
        return np.fromiter(map(_time, posts), float).argsort(kind="stable")
    rows = np.concatenate([np.zeros(0, SKETCH), *sketches])
    if keep == "first":
        return np.arange(len(rows))
    is_cut = rows["may_be_cut"]
    return np.lexsort([(rows["start"] - rows["end"]) * is_cut, -rows["size"], is_cut])


def _time(post: Post) -> float:
    if post.time is None:
        raise InputError(f"Post {post.id} has no time. Give it one, or keep the first post.")
    return post.time.timestamp()
