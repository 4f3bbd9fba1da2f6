"""Sort posts into a user's own categories."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from numbers import Real
from typing import Any, Self

from spacy_msa.errors import SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.post import Post, as_posts, many_items
from spacy_msa.posts.results import Results
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import BATCH_POSTS, Reader
from spacy_msa.tagging.choosing import choose
from spacy_msa.tagging.labels import as_labels
from spacy_msa.tagging.learning import Adjustment, learn_from
from spacy_msa.tagging.model import Model, Scored
from spacy_msa.tagging.tagger_file import Saved, read_tagger, write_tagger
from spacy_msa.tagging.tags import Tag
from spacy_msa.tagging.texts import read_texts
from spacy_msa.vectors.coverage import Coverage
from spacy_msa.vectors.encoder import Embedder, Encoder

THRESHOLD = 0.22
MOST_LEARNED = 20_000


class Tagger:
    """Gives each post the label whose name, descriptions and examples it is most like.

    Args:
        labels: A list of names, or a dict from each name to its descriptions and example posts.
            Examples under `None` are posts that should get no label. `read_labels` reads a file.
        threshold: The least score that earns a label, by default 0.22. With 0, every post that is
            not blank gets one.
        multi: Give a post every label that reaches the threshold and comes near its best.
        encoder: Any object with `encode(list[str]) -> array`, or a model's name or folder.
        normalizer: How to read posts and labels.
        language: The code of every text's language. By default, each one's own.

    Attributes:
        labels: The labels' names.
        texts: Each label's descriptions and examples.
        threshold: As above. It can be changed.
        multi: Likewise.

    Example:
        >>> from spacy_msa import Tagger
        >>> tagger = Tagger({"Donations": ["giving money or time"], "Damage": ["roads, buildings"]})
        >>> posts = ["Please give to our relief fund", "The bridge has collapsed", "I love cake"]
        >>> [tag.label for tag in tagger.tag_many(posts)]
        ['Donations', 'Damage', None]
    """

    def __init__(
        self,
        labels: Mapping[Any, Any] | Iterable[Any],
        *,
        threshold: float | None = None,
        multi: bool = False,
        encoder: Encoder | PathLike | None = None,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        self.threshold = THRESHOLD if threshold is None else threshold
        self.multi = multi
        self.texts = as_labels(labels)
        self.labels = tuple(name for name in self.texts if name is not None)
        self.reader = Reader(normalizer, language)
        self._embedder = Embedder(encoder)
        self._is_bundled = encoder is None
        self._model = Model(read_texts(self.texts, self.reader), self._embedder)
        self._embedder.coverage = Coverage()  # The labels' texts are no posts.
        self._adjustment: Adjustment | None = None
        # A post that the user has labelled keeps that label, whatever the model makes of it.
        self._given: dict[str, list[int]] = {}
        columns = {name: column for column, name in enumerate(self.labels)}
        for name, given in self.texts.items():
            for text in given:
                own = self._given.setdefault(_spaced(text), [])
                if name is not None:
                    own.append(columns[name])

    @property
    def threshold(self) -> float:
        """The least score that earns a label."""
        return self._threshold

    @threshold.setter
    def threshold(self, value: float) -> None:
        if not (isinstance(value, Real) and 0 <= value <= 1):
            raise SettingError(f"threshold cannot be {value!r}. Use a number from 0 to 1.")
        self._threshold: float = float(value)

    @property
    def multi(self) -> bool:
        """Whether a post may get several labels."""
        return self._multi

    @multi.setter
    def multi(self, value: bool) -> None:
        if value not in (True, False):
            raise SettingError(f"multi cannot be {value!r}. Use True or False.")
        self._multi = bool(value)

    def tag(self, post: Any) -> Tag:
        """Tag one post.

        Args:
            post: A string, a Doc or a Post.

        Returns:
            Its `Tag`.
        """
        return self.tag_many([post])[0]

    def tag_many(self, posts: Iterable[Any]) -> list[Tag]:
        """Tag posts in batches, which is much quicker than one at a time.

        Args:
            posts: Strings, Docs, Posts, a frame or its column.

        Returns:
            A `Tag` for each, in order.
        """
        with collector_paused():
            return Results(self.tag_stream(posts))

    def tag_stream(self, posts: Iterable[Any], *, batch_size: int = BATCH_POSTS) -> Iterator[Tag]:
        """Tag any number of posts lazily, in flat memory.

        Args:
            posts: As for `tag_many`.
            batch_size: The most posts to wait for at a time. It changes no result.

        Returns:
            An iterator of a `Tag` for each, in order.
        """
        if not (isinstance(batch_size, int) and batch_size > 0):
            raise SettingError(f"batch_size cannot be {batch_size!r}. Use a whole number from 1.")
        size = min(batch_size, self._model.posts_at_once)
        return self._stream(self.reader.batches(many_items(posts), size=size))

    def learn(self, posts: Iterable[Any]) -> Self:
        """Learn how the labels' posts are worded from unlabelled posts, in place of earlier ones.

        It helps most where labels have few examples, and most of the posts fit one of them.

        Args:
            posts: At least 50 posts like those to be tagged. The first 20,000 are read.

        Returns:
            This tagger.
        """
        distinct = {post.text: post for post in islice(as_posts(posts), MOST_LEARNED)}
        batches = self.reader.batches(distinct.values())
        parts = chain.from_iterable(map(self._model.in_parts, batches))
        self._adjustment = learn_from(parts, self._model)
        return self

    def save(self, path: PathLike) -> None:
        """Write the labels, the settings and what was learned.

        Args:
            path: A JSON file.
        """
        # Only what `learn` found depends on the bundled table, so only that pins its version.
        encoder = None if self._is_bundled and not self._adjustment else self._embedder.identity
        settings = self.threshold, self.multi, self.reader, encoder
        write_tagger(path, Saved(self.texts, *settings, self._adjustment))

    @classmethod
    def load(cls, path: PathLike, *, encoder: Encoder | PathLike | None = None) -> Self:
        """Open a saved tagger.

        Args:
            path: A file that `save` wrote.
            encoder: The encoder that it was made with, unless that is the bundled table.

        Returns:
            The tagger.
        """
        saved, embedder = read_tagger(path, Embedder(encoder))
        tagger = cls(
            saved.labels,
            threshold=saved.threshold,
            multi=saved.multi,
            encoder=None if encoder is None else embedder.encoder,
            normalizer=saved.reader.normalizer,
        )
        tagger._adjustment = saved.lesson
        return tagger

    def _stream(self, batches: Iterable[Batch]) -> Iterator[Tag]:
        done = 0
        for scored in chain.from_iterable(map(self._model.in_parts, batches)):
            posts = list(as_posts(scored.batch.posts or scored.batch.texts, start=done))
            done += len(posts)
            yield from self._tags(posts, scored)
        self._embedder.coverage.warn("are tagged only by shared and similar words")

    def _tags(self, posts: list[Post], scored: Scored) -> list[Tag]:
        scores = self._adjustment.applied(scored) if self._adjustment else scored.scores
        texts = [_spaced(post.text) for post in posts]
        known = [row for row, text in enumerate(texts) if text in self._given]
        for row in known:
            scores[row] = 0
            scores[row, self._given[texts[row]]] = 1
        tags = choose(posts, scored, scores, self.labels, self.threshold, self.multi)
        for row in known:
            tags[row].reason = "is one of the examples"
        return tags


def _spaced(text: str) -> str:
    """A spreadsheet may change the line breaks in a post that was corrected there."""
    return " ".join(text.splitlines()).strip()
