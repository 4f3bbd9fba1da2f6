"""A post that was found, and why."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from spacy_msa.posts.post import Post
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.term import CONTENT
from spacy_msa.search.keys import keys_of
from spacy_msa.search.query import Query
from spacy_msa.vectors.encoder import Embedder

LEAST_CLOSE = 0.4  # The cosine at which two words are called close in meaning.
MOST_SHOWN = 8


@dataclass(frozen=True)
class Hit:
    """A post that matches a query.

    Attributes:
        post: The post. Of several copies, it is the one that matches best, and then the first.
        score: From 0 to 1. It depends on the query and on the index, and not on other queries.
        copies: How many other posts repeat this one, among those that the filters allow.

    Example:
        >>> from spacy_msa import PostIndex
        >>> posts = ["My luggage is lost", "RT @ann: My luggage is lost", "Lovely weather"]
        >>> [hit] = PostIndex(posts).search("lost bag")
        >>> hit.post.id, hit.copies, hit.reason
        ('0', 1, 'matches lost; close in meaning: bag ~ luggage')
    """

    post: Post
    score: float
    copies: int
    _explain: Callable[[Post], str] = field(repr=False, compare=False)

    @cached_property
    def reason(self) -> str:
        """The words that matched, and those that were close in meaning, as "query's ~ post's"."""
        return self._explain(self.post)


def explain(query: Query, reader: Reader, embedder: Embedder, post: Post) -> str:
    reading = reader.read(post.text, post.language)
    held = {key.stem: key.word for key in keys_of(reading)}
    shared = [stem for stems in query.words.values() for stem in stems if stem in held]
    matched = {key.stem for key, stems in query.words.items() if held.keys() & stems} | {*shared}
    asked, offered = (
        list(
            {t.stem: t for t in each.terms if t.kind is CONTENT and t.stem not in matched}.values()
        )
        for each in (query.reading, reading)
    )
    close = []
    if asked and offered:
        vectors = embedder.term_vectors(asked + offered)
        cosines = vectors[: len(asked)] @ vectors[len(asked) :].T
        for term, row in sorted(zip(asked, cosines, strict=True), key=lambda pair: -pair[1].max()):
            if row.max() >= LEAST_CLOSE:
                close.append(f"{term.word} ~ {offered[row.argmax()].word}")
    parts = {
        "has the phrase": [f'"{phrase.reading.text}"' for phrase in query.phrases],
        "matches": list(dict.fromkeys(held[stem] for stem in shared)),
        "close in meaning:": close,
    }
    found = [f"{label} {_listed(words)}" for label, words in parts.items() if words]
    return "; ".join(found) or "close in meaning as a whole"


def _listed(words: list[str]) -> str:
    more = len(words) - MOST_SHOWN
    return ", ".join(words[:MOST_SHOWN]) + (f" and {more} more" if more > 0 else "")
