"""What a job holds in order to read posts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from spacy_msa.arrays.batching import batched
from spacy_msa.errors import SettingError
from spacy_msa.limits import MAX_POST_CHARACTERS
from spacy_msa.posts.post import as_posts, many_items
from spacy_msa.reading.batch import Batch, Reading
from spacy_msa.reading.normalizer import Normalizer, read_with

ANALYSIS_VERSION = 2
"""A stored format that holds stems names this. It rises when any word's stem or terms change."""

BATCH_POSTS = 1024


class Reader:
    """What the `normalizer=` and `language=` options of any job stand for."""

    def __init__(self, normalizer: Normalizer | None = None, language: str | None = None) -> None:
        if not isinstance(normalizer, Normalizer | None):
            raise SettingError(f"normalizer is {normalizer!r}. Pass a Normalizer(...).")
        self.normalizer = normalizer or Normalizer()
        if language is not None:
            self.normalizer = Normalizer(**self.to_data() | {"language": language})

    def read(self, text: str, declared: str | None = None) -> Reading:
        """`declared` is the language that the post's record gives, if any."""
        return Reading(read_with(self.normalizer, [text], [declared]), 0)

    def read_many(self, texts: Sequence[str], declared: Iterable[str | None] = ()) -> Batch:
        return read_with(self.normalizer, texts, declared)

    def batch(self, posts: Iterable[Any], start: int = 0) -> Batch:
        """Read strings, Docs, Posts or a column. An error counts their places from `start`.

        A Batch from another job is not read again, unless that job's settings were different.
        """
        if isinstance(posts, Batch):
            return self._adopted(posts)
        items = list(many_items(posts))
        if set(map(type, items)) == {str} and max(map(len, items)) <= MAX_POST_CHARACTERS:
            return self.read_many(items)
        items = list(as_posts(items, start=start))
        batch = self.read_many([post.text for post in items], [post.language for post in items])
        batch.posts = items
        return batch

    def batches(
        self, posts: Iterable[Any], start: int = 0, size: int = BATCH_POSTS
    ) -> Iterator[Batch]:
        """Lazily, but some thousands of posts ahead. Use `read` for a live stream."""
        if isinstance(posts, Batch):
            yield self._adopted(posts)
            return
        for number, items in enumerate(batched(many_items(posts), size)):
            yield self.batch(items, start + number * size)

    def without_spelling(self) -> "Reader":
        """For a job to which two names must stay two. `Batch.uncorrected` gives the same."""
        return Reader(Normalizer(**self.to_data() | {"spelling": False}))

    def _adopted(self, batch: Batch) -> Batch:
        ours, theirs = self.normalizer.settings, batch.rules.settings
        if not ours.language or set(batch.languages) <= {ours.language}:
            if replace(ours, language=None) == theirs:
                return batch
            if replace(ours, language=None, spelling=True) == theirs:
                return batch.uncorrected()
        return self.batch(batch.posts or batch.texts)

    def to_data(self) -> dict[str, Any]:
        """The settings as plain data, for a stored format."""
        return asdict(self.normalizer.settings)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Reader":
        return cls(Normalizer(**data))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reader) and self.normalizer.settings == other.normalizer.settings

    def __hash__(self) -> int:
        return hash(self.normalizer.settings)


def reader_for(normalize: bool, normalizer: Normalizer | None, language: str | None) -> Reader:
    """The reader of a job that also takes `normalize=False`."""
    if normalize not in (True, False):
        raise SettingError("normalize is True or False. Pass a Normalizer as normalizer=.")
    if normalizer is not None and not normalize:
        raise SettingError("Pass either normalize=False or normalizer=, not both.")
    return Reader(normalizer if normalize else Normalizer.verbatim(), language)
