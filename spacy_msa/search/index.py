"""An index of posts, searched by words and by meaning at once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from spacy_msa.dedup.deduplicator import Deduplicator
from spacy_msa.errors import InputError, SettingError, StorageError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.post import Post, as_posts
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.search.filters import Moment, Names, allowed_posts
from spacy_msa.search.hits import Hit, explain
from spacy_msa.search.index_file import Contents, read_index, write_index
from spacy_msa.search.keys import keys_of
from spacy_msa.search.query import Query
from spacy_msa.search.ranking import Ranking
from spacy_msa.search.vector_index import VectorIndex
from spacy_msa.search.word_index import WordIndex
from spacy_msa.vectors.encoder import Embedder, Encoder
from spacy_msa.vectors.prompts import DOCUMENT, QUERY

BATCH = 1000
LEAST_LANGUAGE_SHARE = 0.01  # A short query is also stemmed in each language this common.


class PostIndex:
    """Posts to search, by BM25 on their words together with the cosine of their vectors.

    Args:
        posts: Strings, Docs, Posts or a DataFrame column. `len(index)` counts them.
        encoder: What gives the vectors. The default is the bundled English table.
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
        identity = self._embedder.identity
        self._contents = Contents(reader, identity, [], [], [], WordIndex(), VectorIndex())
        self.add_many(posts)

    def __len__(self) -> int:
        return len(self._contents.posts)

    def add(self, post: Any) -> None:
        """Index one more post."""
        self.add_many([post])

    @collector_paused()
    def add_many(self, posts: Iterable[Any]) -> None:
        """Index more posts. Those without an id are numbered on from the last."""
        contents, remaining = self._contents, as_posts(posts, start=len(self))
        while batch := list(islice(remaining, BATCH)):
            readings = list(contents.reader.read_posts(batch))
            contents.vectors.add(self._embedder.vectors(readings))
            contents.words.add(list(map(keys_of, readings)))
            contents.originals.extend(self._originals_of(batch, readings))
            contents.languages.extend([each.language for each in readings])
            contents.posts.extend(batch)
            for stale in ("_originals", "_main_languages"):
                self.__dict__.pop(stale, None)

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
        return next(self.search_many([query], k, **options))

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
            queries: Strings, Docs, Posts or a DataFrame column.
            k: The most hits for each.
            threshold: The least score of a hit. By default it is .3 for a query of up to 5
                content words, .5 for a longer one, and 0 if a phrase must appear.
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
        if not len(self):
            raise InputError("There are no posts to search. Add some, or check the file.")
        as_posts(queries)  # It refuses one string or a whole table.
        filters = {"since": since, "until": until, "author": author, "language": language}
        allowed = allowed_posts(self._contents.posts, self._contents.languages, **filters)
        groups = self._originals if fold_copies else np.arange(len(self), dtype=np.int32)
        ranking = Ranking(self._contents, allowed, groups)
        return self._hits(queries, ranking, min(int(k), len(self)), threshold)

    def save(self, path: PathLike) -> None:
        """Write the posts, with their records, and the index to one file, atomically."""
        write_index(path, self._contents)

    @classmethod
    def load(cls, path: PathLike, *, encoder: Encoder | PathLike | None = None) -> Self:
        """Open a saved index, without indexing again.

        Args:
            path: The file that `save` wrote.
            encoder: The encoder that it was made with, unless that was the bundled table.

        Returns:
            The index, which reads text as it did when it was made.
        """
        contents, index = read_index(path), cls(encoder=encoder)
        index._use(index._embedder.as_stored(contents.encoder).encoder)
        if not index._embedder.matches(contents.encoder):
            raise StorageError(
                f"The index {path} was made with another encoder: {contents.encoder}, not "
                f"{index._embedder.identity}. Pass that encoder, or index the posts again."
            )
        if contents.posts and contents.vectors.rows.shape[1:] != (index._embedder.dimensions,):
            raise StorageError(f"The vectors in {path} are damaged. Index the posts again.")
        index._contents = contents
        return index

    def _use(self, encoder: Encoder | PathLike | None) -> None:
        self._embedder = Embedder(encoder, role=DOCUMENT)
        self._query_embedder = Embedder(self._embedder.encoder, role=QUERY)

    def _hits(
        self, queries: Iterable[Any], ranking: Ranking, k: int, threshold: float | None
    ) -> Iterator[list[Hit]]:
        reader, posts, size = self._contents.reader, self._contents.posts, len(self)
        remaining = iter(as_posts(queries) if hasattr(queries, "isna") else queries)
        while batch := [
            Query.of(q, reader, self._main_languages) for q in islice(remaining, BATCH)
        ]:
            vectors = self._query_embedder.vectors([query.reading for query in batch])
            for query, vector in zip(batch, vectors, strict=True):
                if len(self) != size:
                    raise InputError("Posts were added during a search. Finish the search first.")
                least = query.usual_threshold if threshold is None else threshold
                why = partial(explain, query, reader, self._query_embedder)
                ranked = ranking.best(query, vector, k) if query.words else []
                yield [Hit(posts[at], score, n, why) for at, score, n in ranked if score >= least]

    def _originals_of(self, batch: list[Post], readings: list[Reading]) -> list[int]:
        """For each post that is being added, the place of the one that it repeats, or its own."""
        places = range(len(self), len(self) + len(readings))
        posts = list(map(_numbered, batch, places, [each.language for each in readings]))
        verdicts = zip(self._copies.add_many(posts), places, strict=True)
        return [int(verdict.duplicate_of or place) for verdict, place in verdicts]

    @cached_property
    def _copies(self) -> Deduplicator:
        """It knows each post by its place, since ids need not differ."""
        contents = self._contents
        copies = Deduplicator(level="copy", normalizer=contents.reader.normalizer)
        copies.remember(
            _numbered(post, place, contents.languages[place])
            for place, post in enumerate(contents.posts)
            if contents.originals[place] == place
        )
        return copies

    @cached_property
    def _originals(self) -> NDArray[np.int32]:
        return np.array(self._contents.originals, np.int32)

    @cached_property
    def _main_languages(self) -> list[str]:
        counts = Counter(self._contents.languages).most_common(8)
        return [code for code, count in counts if count >= LEAST_LANGUAGE_SHARE * len(self)]


def _numbered(post: Post, place: int, language: str) -> Post:
    return Post(post.text, str(place), None, post.record, post.author, language)
