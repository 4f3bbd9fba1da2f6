"""A post that was found, and why."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from spacy_msa.posts.post import Post
from spacy_msa.posts.results import post_row
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.term import CONTENT, Term
from spacy_msa.search.keys import LANGUAGE_BITS, entries_of
from spacy_msa.search.query import Queries
from spacy_msa.vectors.encoder import Embedder

LEAST_CLOSE = 0.4  # The cosine at which two words are called close in meaning.
MOST_SHOWN = 8


@dataclass(unsafe_hash=True)  # A frozen one takes four times as long to make.
class Hit:
    """A post that matches a query.

    Attributes:
        post: The post. Of several copies, it is the one that matches best, and then the first.
        score: From 0 to 1. It depends on the query and on the index, and not on other queries.
        copies: How many other posts repeat this one, among those that the filters allow.
        chance: That it says the same thing, if the query is a whole post and no threshold is given.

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
    chance: float | None = None

    @cached_property
    def reason(self) -> str:
        """The words that matched, and those that were close in meaning, as "query's ~ post's"."""
        return self._explain(self.post)

    def to_row(self) -> dict[str, Any]:
        """Its row in `to_frame`."""
        return post_row(
            self.post, score=self.score, chance=self.chance, copies=self.copies, reason=self.reason
        )


def explain(queries: Queries, place: int, reader: Reader, embedder: Embedder, post: Post) -> str:
    batch, own = reader.batch([post]), slice(*queries.starts[place : place + 2])
    held = entries_of(batch)
    held = held.take(held.keys.argsort(kind="stable"))
    ends = held.keys.searchsorted(queries.highs[own], "right")
    is_held = held.keys.searchsorted(queries.lows[own]) < ends
    shared = held.take(ends[is_held] - 1)
    matched = np.append(shared.keys, queries.words.keys[queries.owners[own][is_held]])
    stems = set((matched | LANGUAGE_BITS).tolist())
    asked, offered = _unmatched(queries.batch, place, stems), _unmatched(batch, 0, stems)
    close = []
    if asked and offered:
        vectors = embedder.term_vectors(asked + offered)
        cosines = vectors[: len(asked)] @ vectors[len(asked) :].T
        for term, row in sorted(zip(asked, cosines, strict=True), key=lambda pair: -pair[1].max()):
            if row.max() >= LEAST_CLOSE and term.word != offered[row.argmax()].word:
                close.append(f"{term.word} ~ {offered[row.argmax()].word}")
    phrases = [queries.phrases.batch.texts[at] for at in queries.phrases_of.get(place, ())]
    parts = {
        "has the phrase": [f'"{text}"' for text in phrases],
        "matches": list({batch.lexicon.spellings[row]: 0 for row in shared.rows.tolist() if row}),
        "close in meaning:": close,
    }
    found = [f"{label} {_listed(words)}" for label, words in parts.items() if words]
    return "; ".join(found) or "close in meaning as a whole"


def _unmatched(batch: Batch, place: int, matched: set[int]) -> list[Term]:
    """One of a post's content words for each of its other stems."""
    own = np.arange(*batch.starts[place : place + 2])
    own = own[batch.kinds[own] == int(CONTENT)]
    stems, rows = (batch.stems[own] | LANGUAGE_BITS).tolist(), batch.rows[own].tolist()
    words = dict(zip(stems, rows, strict=True))
    return [batch.lexicon.term(row) for stem, row in words.items() if stem not in matched]


def _listed(words: list[str]) -> str:
    more = len(words) - MOST_SHOWN
    return ", ".join(words[:MOST_SHOWN]) + (f" and {more} more" if more > 0 else "")
