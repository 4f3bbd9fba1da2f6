"""Describe each story or theme: its name, telling terms, concepts, typical posts and counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.clustering.collection import Collection, collapse
from spacy_msa.clustering.events import SOLE_POSTS, SOLE_SHARE
from spacy_msa.clustering.grouping import Distinct
from spacy_msa.clustering.hashtags import Hashtag, commonest, hashtags_by_text, usual_rows
from spacy_msa.clustering.naming import EMPTY_ZIPF, STORY_SHARE, THEME_SHARE, Namer
from spacy_msa.clustering.neighbours import unit
from spacy_msa.clustering.partition import Labels, members
from spacy_msa.clustering.places import place_keys
from spacy_msa.clustering.shared_concepts import distinctive, shared_concepts
from spacy_msa.clustering.story import Cluster
from spacy_msa.clustering.term_matrix import TermMatrix, opening
from spacy_msa.clustering.weights import particularity, term_weights, usual_rates, weighted
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.concepts.names.finding import find_names
from spacy_msa.lang.tables import ENGLISH, code_of
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.topics import is_tag, stems_of, whole_tags
from spacy_msa.reading.translation import translated
from spacy_msa.reports.activity import activity

LISTED = 8
TYPICAL_POSTS = 5
TELLING_TERMS = 16
SAMPLED_TERMS = 120
LEAST_LIFT = 1.5  # How many times commoner a name's word must be in its group than elsewhere.
ORDINARY_LIFT = 6
THEME_CONCEPT_LIFT = 2.0


class _Sampling(NamedTuple):
    """The share of a group that a name must be true of, and how many of its posts are read."""

    least_share: float
    for_name: int
    for_concepts: int


_SAMPLING = {"story": _Sampling(STORY_SHARE, 150, 12), "theme": _Sampling(THEME_SHARE, 600, 200)}


@dataclass(frozen=True)
class Describer:
    """`originals` and `terms` have a row for each original. `ignored` keys are never shown."""

    by: str
    collection: Collection
    originals: Batch
    hashtags: Mapping[str, Sequence[Hashtag]]
    terms: TermMatrix
    finder: ConceptFinder
    ignored: Set[str]

    @classmethod
    def of(
        cls,
        posts: Sequence[Post],
        by: str,
        reader: Reader,
        finder: ConceptFinder,
        ignore_terms: Sequence[str] = (),
    ) -> Self:
        collection, texts, originals = collapse(posts, reader)
        ignored = ignored_keys(ignore_terms, reader, set(originals.languages))
        tags, terms = hashtags_by_text(texts), TermMatrix.of(originals)
        return cls(by, collection, originals, tags, terms, finder, ignored)

    def within(self, rows: NDArray) -> Self:
        """For some of the originals, as if there were no others."""
        return self._with(self.collection.take(rows), rows)

    def parted(self, labels: NDArray) -> Self:
        """For posts that have labels already, which may part two copies."""
        return self._with(*self.collection.parted(labels))

    def _with(self, collection: Collection, rows: NDArray) -> Self:
        originals = self.originals.take(rows)
        return replace(
            self, collection=collection, originals=originals, terms=TermMatrix.of(originals)
        )

    def describe(self, labels: Labels, fits: NDArray, names: Sequence[str] = ()) -> list[Cluster]:
        """`fits` is each original's mean cosine with the others in its group. The first groups
        may have `names` already."""
        return list(self._clusters(labels, fits, names))

    def _clusters(self, labels: Labels, fits: NDArray, given: Sequence[str]) -> Iterator[Cluster]:
        sampling, groups = _SAMPLING[self.by], members(labels)
        samples = [_sample(rows, sampling.for_concepts) for rows in groups]
        concepts = shared_concepts(self.originals, samples, self.finder, sampling.least_share / 2)
        if self.by == "theme":
            concepts = distinctive(list(concepts), THEME_CONCEPT_LIFT)
        with_copies = members(labels[self.collection.groups])
        names: set[str] = set()
        for number, (rows, places) in enumerate(zip(groups, with_copies, strict=True)):
            posts = [self.collection.posts[place] for place in places.tolist()]
            words, scores, barred = self._telling_terms(rows)
            tags = self._tags(posts)
            if number < len(given):
                name = given[number]
            else:
                name = self._name(rows, scores, usual_rows(tags, len(posts)), names)
            names.add(name.lower())
            typical, times = self._typical(rows, fits), activity(post.time for post in posts)
            yield Cluster(
                id=number,
                name=name,
                english_name=self._in_english(name, rows),
                size=len(posts),
                distinct=len(set(self.collection.copy_of[places].tolist())),
                coherence=round(float(fits[rows].mean().clip(0, 1)), 3) if len(rows) > 1 else 1.0,
                concepts=tuple(next(concepts)[:LISTED]),
                words=tuple(words[:LISTED]),
                hashtags=tuple(commonest(tags, barred)[:LISTED]),
                representative=typical[0],
                typical=typical,
                authors=len({post.author.casefold() for post in posts if post.author}),
                first=next(
                    (post for post in posts if times and post.time == times.first), posts[0]
                ),
                peak=times.peak if times else None,
                took_off=times.took_off if times else None,
            )

    @cached_property
    def distinct(self) -> Distinct:
        copies, times = self.collection.copies, self.collection.times
        return Distinct(self.originals, self.terms, copies, times, find_names(self.originals))

    @cached_property
    def _places(self) -> set[str]:
        return place_keys(self.distinct.names)

    @cached_property
    def _ordinary(self) -> set[str]:
        """The keys that are little commoner here than in the language at large."""
        lifts = self._counts / usual_rates(self.terms) / max(self.terms.matrix.nnz, 1)
        return {self.terms.keys[at] for at in np.flatnonzero(lifts < ORDINARY_LIFT)}

    @cached_property
    def vectors(self) -> csr_array:
        return unit(weighted(self.terms.matrix, term_weights(self.terms)))

    @cached_property
    def _counts(self) -> NDArray[np.int64]:
        return self.terms.counts

    def _name(self, rows: NDArray, scores: dict[str, float], tags: list[int], taken: Set) -> str:
        sampling = _SAMPLING[self.by]
        posts = opening(self.originals.take(_sample(rows, sampling.for_name)), SAMPLED_TERMS)
        posts = posts.select((posts.tags[:, None] == [0, *tags]).any(axis=1))
        namer = Namer(posts, scores, sampling.least_share)
        return (
            namer.theme_name(taken)
            if self.by == "theme"
            else namer.story_name(taken, self._places, self._ordinary)
        )

    def _in_english(self, name: str, rows: NDArray) -> str | None:
        numbers = Counter(self.originals.language_numbers[rows].tolist())
        del numbers[ENGLISH]
        for number, posts in numbers.most_common(1):
            if posts >= _SAMPLING[self.by].least_share * len(rows):
                english = translated(name, self.originals.rules.settings, code_of(number))
                return english if english.casefold() != name.casefold() else None
        return None

    def _typical(self, rows: NDArray, fits: NDArray) -> tuple[Post, ...]:
        """The posts that best combine being typical, informative and widely copied."""
        lengths = self.vectors.indptr[rows + 1] - self.vectors.indptr[rows]
        spread = self.distinct.copies[rows] ** (0.5 if self.by == "story" else 0)
        appeal = fits[rows].clip(1e-3) ** 2 * np.minimum(lengths, 10) * spread
        best = rows[np.argsort(-appeal, kind="stable")[:TYPICAL_POSTS]]
        return tuple(self.collection.originals[row] for row in best)

    def _tags(self, posts: Iterable[Post]) -> Counter[Hashtag]:
        """How many posts, copies included, use each spelling of a tag."""
        texts = sorted(post.text for post in posts)
        return Counter(tag for text in texts for tag in self.hashtags.get(text, ()))

    def _telling_terms(self, rows: NDArray) -> tuple[list[str], dict[str, float], set[str]]:
        """The best words, the scores of the keys that may be in a name, and the keys to hide."""
        vectors = self.vectors[rows]
        columns, places, uses = np.unique(vectors.indices, return_inverse=True, return_counts=True)
        size, everyone = len(rows), self.vectors.shape[0]
        inside = uses / size
        outside = (self._counts[columns] - uses) / max(everyone - size, 1)
        # What the posts were gathered by is the very subject of an event that fills the file.
        is_sole = self.by == "story" and size >= max(SOLE_SHARE * everyone, SOLE_POSTS)
        outside *= not is_sole
        is_shared = ((outside > 0.5) | (inside < LEAST_LIFT * outside)) & (everyone - size > 1)
        is_shared |= (
            (self._counts[columns] > 0.9 * everyone) & (everyone >= 10) & (size < 0.9 * everyone)
        ) & (not is_sole)
        keys = [self.terms.keys[column] for column in columns.tolist()]
        is_ignored = np.fromiter(map(self.ignored.__contains__, keys), bool)
        is_barred = is_ignored if (is_ignored | is_shared).all() else is_ignored | is_shared

        scores = np.bincount(places, vectors.data) * np.maximum(1 - outside / inside, 0.05)
        scores = scores / particularity(self.terms)[columns] if is_sole else scores
        scores = scores * np.where(is_barred, 0, np.where(uses > 1, 1, 0.3))
        best = [at for at in np.argsort(-scores, kind="stable")[:TELLING_TERMS] if scores[at]]
        is_empty = (self.terms.zipfs[columns] >= EMPTY_ZIPF) & (self.by == "theme")
        return (
            [
                self.terms.words[columns[at]]
                for at in best
                if not (is_tag(keys[at]) or is_empty[at])
            ],
            {keys[at]: float(scores[at] / scores[best[0]]) for at in best},
            {*self.ignored, *(keys[at] for at in np.flatnonzero(is_barred))},
        )


def ignored_keys(words: Sequence[str], reader: Reader, languages: Iterable[str]) -> set[str]:
    """The keys of some words, each also read as a hashtag, in each of the languages."""
    texts = [spelling for word in words for spelling in (word, f"#{word.lstrip('#')}")]
    batches = [reader.read_many(texts, [code] * len(texts)) for code in languages if texts]
    return {key for batch in batches for key in (*stems_of(batch), *whole_tags(batch)) if key}


def _sample(rows: NDArray, size: int) -> NDArray:
    if len(rows) <= size:
        return rows
    return rows[np.linspace(0, len(rows) - 1, size).round().astype(int)]
