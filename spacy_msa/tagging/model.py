"""How well a post fits each label.

A score is the cosine between the post and the label's direction, mixed with how close the post's
best word comes to the words that describe the label. Examples then correct it by ridge regression.
The constants were chosen on the tuning sets of benchmarks/tagging_accuracy.py.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack
from scipy.sparse.linalg import lsqr, norm

from spacy_msa.tagging.directions import focus, separated, widened, with_neighbours
from spacy_msa.tagging.features import Features, Floats, Stems, unit
from spacy_msa.tagging.texts import LEAST_KNOWN_ZIPF, LabelTexts
from spacy_msa.vectors.encoder import Embedder
from spacy_msa.vectors.table import VectorTable

DESCRIPTION_WEIGHT = 4  # In examples.
BEST_WORD_WEIGHT = 0.5  # Beside the cosine's 1, for a label that has only descriptions.
SHARPNESS = 3  # The higher, the more the closest word of a description counts over the others.
OVERLAP_WEIGHT = 0.1
FOCUS_POWER = 0.7
LIST_WORDS = 2, 4  # Focus counts from so many key words a label, and in full from so many.
EXAMPLE_SCORE = 0.4
EXAMPLE_RIDGE = 1.5
CACHED_WORDS = 100_000
CACHED_NUMBERS = 2_000_000
SCORES_AT_ONCE = 200_000  # Posts times labels. Each score takes a few hundred bytes to work out.

T = TypeVar("T")


class Model:
    """Arrays have a column for each label. Those with a row for each word are sparse."""

    def __init__(self, texts: LabelTexts, embedder: Embedder) -> None:
        self._nearness: dict[Hashable, bytes] = {}
        features = Features(texts.readings, embedder)
        self.stems = Stems(features.terms)
        stems_of_terms = self.stems.of(features.terms)
        words = features.weighted @ stems_of_terms
        described = (
            diags_array(DESCRIPTION_WEIGHT * texts.is_description, dtype=float) @ texts.owners
        )
        weights = described + diags_array(~texts.is_description, dtype=float) @ texts.owners
        self.described_share = described.sum(axis=0) / weights.sum(axis=0)
        self.word_centres = _unit_columns(words.T @ weights)

        best_word = BEST_WORD_WEIGHT * self.described_share * embedder.is_table
        self.best_word_share = best_word / (1 + best_word)
        self._find_key_words(features, described, stems_of_terms, embedder)
        self._find_directions(unit(weights.T @ features.vectors), embedder)

        self.vector_corrections = np.zeros_like(self.directions)
        self.word_corrections: csr_array | Floats = csr_array(self.word_centres.shape)
        if not texts.is_description.all():
            self._fit_examples(features, words, texts, embedder)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_nearness": {}}

    @property
    def posts_at_once(self) -> int:
        """How many posts to score together, so that memory does not grow with the labels."""
        return max(1, SCORES_AT_ONCE // len(self.described_share))

    def in_parts(self, posts: Sequence[T]) -> Iterator[Sequence[T]]:
        size = self.posts_at_once
        return (posts[start : start + size] for start in range(0, len(posts), size))

    def nearness(self, features: Features, stems: csr_array) -> tuple[Floats, Floats]:
        """Words by labels, twice. They are remembered, since most words come again.

        First a soft maximum of the word's cosines with the label's key words, then its cosine with
        the label's direction.
        """
        labels = self.directions.shape[1]
        if len(self._nearness) > min(CACHED_WORDS, CACHED_NUMBERS / labels):
            self._nearness = {}  # Another thread may still be using the full one.
        known, keys = self._nearness, features.keys
        if new := [column for column, key in enumerate(keys) if key not in known]:
            vectors = features.word_vectors(new)
            cosines = (vectors @ self.key_vectors.T).clip(0)
            cosines[(stems[new] @ self.key_stems.T).nonzero()] = 1
            to_keys = (cosines**SHARPNESS @ self.key_weights) ** (1 / SHARPNESS)
            rows = np.hstack([to_keys, vectors @ self.directions])
            known.update(zip([keys[n] for n in new], map(np.ndarray.tobytes, rows), strict=True))
        found = np.frombuffer(b"".join(map(known.__getitem__, keys))).reshape(-1, 2 * labels)
        return found[:, :labels], found[:, labels:]

    def _find_key_words(
        self, features: Features, described: csr_array, stems: csr_array, embedder: Embedder
    ) -> None:
        """The words of the descriptions. One that several labels use is shared among them."""
        uses = features.uses.T @ described
        weights = _unit_columns(uses.multiply(features.weights[:, None])) ** 2
        keys = np.flatnonzero(totals := weights.sum(axis=1))
        self.key_weights = (weights[keys] ** 2).multiply(1 / totals[keys, None]).tocsr()
        self.key_stems = stems[keys]
        # The vector of an unknown word is made of its pieces, and is close to any that rhymes.
        terms = (features.terms[key] for key in keys)
        is_known = [t.zipf >= LEAST_KNOWN_ZIPF and embedder.covers(t.language) for t in terms]
        self.key_vectors = features.word_vectors(keys) * np.reshape(is_known, (-1, 1))

    def _find_directions(self, centres: Floats, embedder: Embedder) -> None:
        """A table's words are cheap, so those near each label can say more about it."""
        if not isinstance(table := embedder.encoder, VectorTable):
            self.directions, self.gains = separated(centres).T, np.ones(len(centres))
            return
        self.directions = separated(widened(centres, self.described_share, table)).T
        self.key_vectors = with_neighbours(self.key_vectors, table)
        power = np.interp(len(self.key_vectors) / len(centres), LIST_WORDS, (0, FOCUS_POWER))
        self.gains = focus(self.directions.T, table) ** (power * self.described_share)

    def _fit_examples(
        self, features: Features, words: csr_array, texts: LabelTexts, embedder: Embedder
    ) -> None:
        rows = np.flatnonzero(~texts.is_description)
        owners = texts.owners[rows]
        parts = self.in_parts([texts.readings[row] for row in rows])
        errors = -np.vstack([Scored(self, Features(part, embedder)).scores for part in parts])
        errors[owners.nonzero()] += EXAMPLE_SCORE
        # An example with a label moves the labels' order, and one without lowers them all.
        errors -= errors.mean(axis=1, keepdims=True) * owners.sum(axis=1)[:, None]
        inputs = hstack([csr_array(features.vectors[rows]), words[rows]], format="csr")
        damp = EXAMPLE_RIDGE**0.5
        found = np.column_stack([lsqr(inputs, column, damp)[0] for column in errors.T])
        self.vector_corrections, self.word_corrections = np.split(found, [len(self.directions)])


def _unit_columns(matrix: csr_array) -> csr_array:
    return csr_array(matrix.multiply(1 / np.maximum(norm(matrix, axis=0), 1e-12)))


class Scored:
    """A batch of posts under a model. Scores are not yet clipped to [0, 1]."""

    def __init__(self, model: Model, features: Features) -> None:
        self.model, self.features = model, features
        self.stems = model.stems.of(features.terms)
        self.to_keys, self.to_directions = model.nearness(features, self.stems)

    @cached_property
    def scores(self) -> Floats:
        model, vectors = self.model, self.features.vectors
        words = self.features.weighted @ self.stems
        overlap = (words @ model.word_centres).toarray()
        # Without vectors, shared words stand in. The root puts them on the cosine's scale.
        has_vectors = np.outer(self.features.has_vector, model.directions.any(axis=0))
        whole = vectors @ model.directions + OVERLAP_WEIGHT * overlap
        whole = np.where(has_vectors, whole, np.sqrt(overlap))
        scores = model.gains * (whole + model.best_word_share * (self._best_words() - whole))
        return scores + vectors @ model.vector_corrections + words @ model.word_corrections

    def _best_words(self) -> Floats:
        uses = self.features.uses
        best = np.zeros((uses.shape[0], self.to_keys.shape[1]))
        has_words = np.diff(uses.indptr) > 0
        if has_words.any():
            starts = uses.indptr[:-1][has_words]
            best[has_words] = np.maximum.reduceat(self.to_keys[uses.indices], starts)
        return best
