"""An index of posts, searched by words and by meaning at once."""

import threading
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.batching import batched
from spacy_msa.dedup.copies import Copies
from spacy_msa.errors import InputError, SettingError, StorageError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.post import Post, as_post, as_posts, many_items
from spacy_msa.posts.results import Results
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import BATCH_POSTS, Reader
from spacy_msa.search.filters import Moment, Names, allowed_posts
from spacy_msa.search.hits import Hit, explain
from spacy_msa.search.index_file import Contents, read_index, write_index
from spacy_msa.search.query import Queries
from spacy_msa.search.ranking import Ranked, Ranking, likely_hits
from spacy_msa.vectors.encoder import Embedder, Encoder
from spacy_msa.vectors.prompts import DOCUMENT, QUERY

MOST_WAITING = 250  # Posts that were added one at a time. They are read together.

_catching_up = threading.Lock()  # Several threads may start to search at once.


class PostIndex:
    """Posts to search, by BM25 on their words together with the cosine of their vectors.

    Args:
        posts: Strings, Docs, Posts, a frame or its column. `len(index)` counts them.
        encoder: What gives the vectors. The default is the bundled table.
        normalizer: How to read posts and queries, such as with your own slang.
        language: The code of every post's language. By default, each post's own.

    Example:
        >>> from spacy_msa import PostIndex
        >>> index = PostIndex(["My suitcase never arrived", "The crew were lovely"])
        >>> [hit.post.text for hit in index.search("lost luggage", k=5)]
        ['My suitcase never arrived']
    """

    def __init__(
        self,
        posts: Iterable[Any] = (),
        *,
        encoder: Encoder | PathLike | None = None,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        reader = Reader(normalizer, language)
        self._use(encoder)
        self._contents = Contents.empty(reader, self._embedder.identity)
        self._waiting: list[Post] = []
        self.add_many(posts)

    def __len__(self) -> int:
        return len(self._contents.posts) + len(self._waiting)

    def add(self, post: Any) -> None:
        """Index one more post."""
        self._waiting.append(as_post(post, len(self)))
        if len(self._waiting) >= MOST_WAITING:
            self._catch_up()

    @collector_paused()
    def add_many(self, posts: Iterable[Any]) -> None:
        """Index more posts. Those without an id are numbered on from the last."""
        self._catch_up()
        for batch in self._contents.reader.batches(posts, len(self)):
            self._add(batch, self._embedder.vectors(batch))
        self._embedder.coverage.warn("are found only by their own words")

    def search(self, query: Any, k: int = 10, **options: Any) -> list[Hit]:
        """The posts that best match one query.

        Args:
            query: A few words, or a whole post as a string or a `Post`. In a string of up to 12
                words, or one that is all in quotes, each phrase in double quotes must appear.
            k: The most hits to return.
            **options: The threshold, filters and folding of `search_many`.

        Returns:
            Hits, the best first. There are none if nothing matches well enough.
        """
        return Results(next(self.search_many([query], k, **options)))

    def search_many(
        self,
        queries: Iterable[Any],
        k: int = 10,
        *,
        threshold: float | None = None,
        fold_copies: bool = True,
        since: Moment = None,
        until: Moment = None,
        author: Names = None,
        language: Names = None,
    ) -> Iterator[list[Hit]]:
        """Lazily `search` for each query, which is several times quicker than one at a time.

        Args:
            queries: Strings, Docs, Posts, a frame or its column.
            k: The most hits for each.
            threshold: The least score of a hit. By default, a whole post gets only the hits that
                probably say the same. Otherwise it is .3 for a query of up to 5 content words, .5
                for a longer one, and 0 if a phrase must appear.
            fold_copies: Whether a post and its copies make one hit.
            since: Only posts from this time on: a datetime, a date or a string.
            until: Only posts before this time.
            author: Only posts by this author, or by one of several, in any letter case.
            language: Only posts in the language with this code, or in one of several.

        Returns:
            A list of hits for each query.
        """
        if not isinstance(k, Integral) or k < 1:
            raise SettingError(f"k is {k!r}. Pass the number of hits, from 1.")
        if threshold is not None and not (isinstance(threshold, Real) and 0 <= threshold <= 1):
            raise SettingError(f"The threshold is {threshold!r}. Pass a number from 0 to 1.")
        self._catch_up()
        if not len(self):
            raise InputError("There are no posts to search. Add some, or check the file.")
        batches = batched(many_items(queries), BATCH_POSTS)
        filters = {"since": since, "until": until, "author": author, "language": language}
        allowed = allowed_posts(self._contents.posts, self._contents.languages, **filters)
        groups = self._originals if fold_copies else np.arange(len(self), dtype=np.int32)
        ranking = Ranking(self._contents, allowed, groups, min(int(k), len(self)), threshold)
        return (hits for batch in batches for hits in self._hits(batch, ranking))

    def save(self, path: PathLike) -> None:
        """Write the posts, with their records, and the index to one file, atomically."""
        self._catch_up()
        write_index(path, self._contents)

    @classmethod
    def load(cls, path: PathLike, *, encoder: Encoder | PathLike | None = None) -> Self:
        """Open a saved index. Only one that an earlier version made has its texts read again.

        Args:
            path: The file that `save` wrote.
            encoder: The encoder that it was made with, unless that was the bundled table.

        Returns:
            The index, which reads text as it did when it was made.
        """
        (contents, is_current), index = read_index(path), cls(encoder=encoder)
        index._use(index._embedder.as_stored(contents.encoder).encoder)
        if not index._embedder.matches(contents.encoder):
            raise StorageError(
                f"The index {path} was made with another encoder: {contents.encoder}, not "
                f"{index._embedder.identity}. Pass that encoder, or index the posts again."
            )
        if contents.posts and contents.vectors.rows.shape[1:] != (index._embedder.dimensions,):
            raise StorageError(f"The vectors in {path} are damaged. Index the posts again.")
        if is_current:
            index._contents = contents
        else:
            index._migrate(contents)
        return index

    def _use(self, encoder: Encoder | PathLike | None) -> None:
        self._embedder = Embedder(encoder, role=DOCUMENT)
        self._query_embedder = Embedder(self._embedder.encoder, role=QUERY)

    def _catch_up(self) -> None:
        with _catching_up:
            if self._waiting:
                batch = self._contents.reader.batch(self._waiting)
                self._add(batch, self._embedder.vectors(batch))
                self._waiting = []

    def _add(self, batch: Batch, vectors: NDArray[np.number]) -> None:
        contents, posts = (
            self._contents,
            list(as_posts(batch.posts or batch.texts, start=len(self))),
        )
        contents.originals.extend(self._copies.add(batch).tolist())
        contents.vectors.add(vectors)
        contents.words.add(batch)
        contents.languages.extend(batch.languages)
        contents.posts.extend(posts)
        for stale in ("_originals", "_languages"):
            self.__dict__.pop(stale, None)

    def _migrate(self, old: Contents) -> None:
        """Only a table's vectors depend on how the posts are read. Others are costly, and kept."""
        self._contents, embedder = Contents.empty(old.reader, old.encoder), self._embedder
        for batch in old.reader.batches(old.posts):
            stored = old.vectors.rows[len(self) : len(self) + len(batch)]
            self._add(batch, embedder.vectors(batch) if embedder.is_table else stored)

    def _hits(self, given: list[Any], ranking: Ranking) -> Iterator[list[Hit]]:
        reader, posts, embedder = self._contents.reader, self._contents.posts, self._query_embedder
        queries = Queries.read(given, reader, self._languages)
        found: Iterable[Ranked] = ranking.best(queries, embedder.vectors(queries.batch))
        likely: dict[tuple[int, int], float] = {}
        is_judged = queries.is_post & (ranking.threshold is None)
        if is_judged.any():
            likely = likely_hits(queries, found := list(found), ranking.k, self._contents)
        for place, ranked in enumerate(found):
            why = partial(explain, queries, place, reader, embedder)
            yield [
                Hit(posts[at], score, copies, why, likely.get((place, at)))
                for at, score, copies in ranked
                if not is_judged[place] or (place, at) in likely
            ]

    @cached_property
    def _copies(self) -> Copies:
        """A saved index reads its posts for this when it first gets more."""
        copies, done = Copies(self._contents.reader), 0
        is_kept = self._originals == np.arange(len(self._contents.posts))
        for batch in self._contents.reader.batches(self._contents.posts):
            copies.remember(batch, is_kept[done : (done := done + len(batch))])
        return copies

    @cached_property
    def _originals(self) -> NDArray[np.int32]:
        return np.array(self._contents.originals, np.int32)

    @cached_property
    def _languages(self) -> tuple[str, ...]:
        return tuple(sorted(set(self._contents.languages)))
