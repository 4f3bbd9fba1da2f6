"""Deduplicating a whole collection, where any post of a group may stand for it.

The posts are judged in order of preference. So each is compared with the very post that stands
for it, as in a stream, and nothing chains.
"""

import pickle
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from operator import attrgetter
from tempfile import TemporaryFile, gettempdir
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from spacy_msa.dedup.copy_group import CopyGroup, Member, is_flagged_retweet, is_retweet
from spacy_msa.dedup.deduplicator import Deduplicator, Match, Verdict
from spacy_msa.dedup.sketch import Sketch
from spacy_msa.errors import InputError, SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike, naming_when_full
from spacy_msa.posts.post import Post, as_posts
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer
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
        posts: Posts, strings, Docs or a DataFrame column.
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
    listed = list(_posts_of(posts))
    members = defaultdict(list)
    for at, original in enumerate(_originals(listed, keep, dedup)):
        members[original].append(Member(at, listed[at], is_retweet(listed[at])))
    return [CopyGroup._of(listed[original], members[original]) for original in sorted(members)]


def representatives(
    posts: Sequence[Post | str] | Batch,
    *,
    keep: str = "first",
    normalizer: Normalizer | None = None,
) -> list[int]:
    """For each post, the index of the post that stands for it: its own, if it is kept."""
    return _originals(_posts_of(posts), keep, Deduplicator(normalizer=normalizer))


def grouped(items: Iterable[Item], keep: str, step: Step) -> Iterator[Placed]:
    """Every post, in input order. `step` is a new deduplicator's.

    Records wait in a private scratch file, since they may be far larger than their texts.
    """
    with naming_when_full(gettempdir()), TemporaryFile() as scratch:
        count, drops = _drops(_spooled(items, scratch), keep, step)
        copies = Counter(drop.original for drop in drops.values())
        scratch.seek(0)
        for at in range(count):
            post = Post(*pickle.load(scratch))
            if drop := drops.get(at):
                yield Placed(Verdict(post, at, *drop[1:]), drop.original, 0)
            else:
                yield Placed(Verdict(post, at), at, copies.get(at, 0))


class GroupTable:
    """Gathers the posts that have copies or are copies, without their records."""

    def __init__(self) -> None:
        self._kept: dict[int, Post] = {}
        self._members: dict[int, list[Member]] = defaultdict(list)

    def add(self, placed: Placed) -> None:
        verdict, original, copies = placed
        if copies or original != verdict.position:
            post = replace(verdict.post, record=None)
            self._members[original].append(Member(verdict.position, post, is_retweet(verdict.post)))
            if copies:
                self._kept[original] = post

    def rows(self) -> list[dict[str, Any]]:
        """A row for each group, the largest first."""
        groups = (CopyGroup._of(post, self._members[at]) for at, post in self._kept.items())
        return [group.to_row() for group in sorted(groups, key=lambda group: -group.copies)]


def _posts_of(posts: Iterable[Post | str] | Batch) -> Iterator[Post]:
    return as_posts((posts.posts or posts.texts) if isinstance(posts, Batch) else posts)


@collector_paused()
def _originals(posts: Iterable[Post], keep: str, dedup: Deduplicator) -> list[int]:
    count, drops = _drops(dedup.sketcher.in_batches(posts), keep, dedup.decide)
    return [drops[at].original if at in drops else at for at in range(count)]


def _spooled(items: Iterable[Item], scratch: IO[bytes]) -> Iterator[Item]:
    for post, sketch in items:
        try:
            scratch.write(pickle.dumps(_fields_of(post)))
        except RecursionError:
            raise InputError(f"Post {post.id} is nested too deeply to write. Mend it.") from None
        yield post, sketch


def _drops(items: Iterable[Item], keep: str, step: Step) -> tuple[int, dict[int, _Drop]]:
    order = array("q")
    drops = {}
    for at, (post, sketch) in _preferred_first(items, keep):
        order.append(at)
        verdict, match = step(post, sketch)
        if match:
            original = order[match[0].position]
            drops[at] = _Drop(original, verdict.duplicate_of, verdict.score, verdict.reason)
    return len(order), drops


def _preferred_first(items: Iterable[Item], keep: str) -> Iterable[tuple[int, Item]]:
    if keep not in KEEP:
        raise SettingError(f"Cannot keep the {keep!r} post. Choose from {', '.join(KEEP)}.")
    if keep == "first":
        return enumerate(items)
    light = ((_light(post), sketch) for post, sketch in items)
    rank = _time if keep == "earliest" else _shortfall
    return sorted(enumerate(light), key=lambda numbered: rank(*numbered[1]))


def _light(post: Post) -> Post:
    """Only what judging needs. A retweet's author is not whom it speaks for."""
    author = None if post.author and is_flagged_retweet(post) else post.author
    return Post(post.text, post.id, post.time, None, author, post.language)


def _time(post: Post, _: Sketch) -> tuple[float, ...]:
    if post.time is None:
        raise InputError(f"Post {post.id} has no time. Give it one, or keep the first post.")
    return (post.time.timestamp(),)


def _shortfall(_: Post, sketch: Sketch) -> tuple[float, ...]:
    """Whole posts come before cut-off ones, and then those that state more."""
    return sketch.cut, -len(sketch.words), -len(sketch.wording) * sketch.cut
