"""How well a post fits each label.

A score is the cosine between the post and the label's direction, mixed with how close the post's
best word comes to the words that describe the label. Examples then correct it by ridge regression.
The constants were chosen on the tuning sets of benchmarks/tagging_accuracy.py.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack
from scipy.sparse.linalg import lsqr, norm

from spacy_msa.lang.tables import code_of
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.lexicon import Column, Lexicon, Places
from spacy_msa.tagging.directions import focus, separated, widened, with_neighbours
from spacy_msa.tagging.features import Features, Floats, Stems, unit, word_vectors
from spacy_msa.tagging.texts import LEAST_KNOWN_ZIPF, LabelTexts
from spacy_msa.vectors.encoder import Embedder
from spacy_msa.vectors.packing import Vectors
from spacy_msa.vectors.table import VectorTable

DESCRIPTION_WEIGHT = 4  # In examples.
BEST_WORD_WEIGHT = 0.5  # Beside the cosine's 1, for a label that has only descriptions.
SHARPNESS = 3  # The higher, the more the closest word of a description counts over the others.
OVERLAP_WEIGHT = 0.1
FOCUS_POWER = 0.7
LIST_WORDS = 2, 4  # Focus counts from so many key words a label, and in full from so many.
EXAMPLE_SCORE = 0.4
EXAMPLE_RIDGE = 1.5
MOST_REMEMBERED_LABELS = 32  # With more, the words' scores would take too much of the Lexicon.
SCORES_AT_ONCE = 200_000  # Posts times labels. Each score takes a few hundred bytes to work out.


class Model:
    """Arrays have a column for each label, but `key_weights` a row. Those of words are sparse."""

    def __init__(self, texts: LabelTexts, embedder: Embedder) -> None:
        self.embedder = embedder
        features = Features(texts.batch, embedder)
        self.stems = Stems(texts.batch)
        stems_of_terms = self.stems.of(features.lexicon, features.rows)
        words = features.matrix(features.weights) @ stems_of_terms
        described = (
            diags_array(DESCRIPTION_WEIGHT * texts.is_description, dtype=float) @ texts.owners
        )
        weights = described + diags_array(~texts.is_description, dtype=float) @ texts.owners
        self.described_share = described.sum(axis=0) / weights.sum(axis=0)
        self.word_centres = _unit_columns(words.T @ weights)

        best_word = BEST_WORD_WEIGHT * self.described_share * embedder.is_table
        self.best_word_share = best_word / (1 + best_word)
        self._find_key_words(features, described, stems_of_terms)
        self._find_directions(unit(weights.T @ features.vectors))
        self.has_direction = self.directions.any(axis=0)

        self.vector_corrections = np.zeros_like(self.directions)
        self.word_corrections = csr_array(self.word_centres.shape)
        self._start_remembering()
        if not texts.is_description.all():
            self._fit_examples(features, words, texts)
            self._start_remembering()

    @property
    def posts_at_once(self) -> int:
        """How many posts to score together, so that memory does not grow with the labels."""
        return max(1, SCORES_AT_ONCE // len(self.described_share))

    def in_parts(self, batch: Batch) -> Iterator["Scored"]:
        size = self.posts_at_once
        for start in range(0, len(batch), size):
            places = np.arange(start, min(start + size, len(batch)))
            yield Scored(self, batch if len(batch) <= size else batch.take(places))

    def _start_remembering(self) -> None:
        labels = len(self.described_share)
        column = Column(self._word_scores, (np.float32, (4, labels)))
        self.word_scores = column if labels <= MOST_REMEMBERED_LABELS else self._word_scores

    def _word_scores(self, lexicon: Lexicon, rows: Places) -> Vectors:
        """Four numbers for each word and label, as `Scored` names them."""
        vectors, stems = word_vectors(lexicon, rows, self.embedder), self.stems.of(lexicon, rows)
        cosines = np.maximum(self.key_vectors @ vectors.T, 0)
        found = np.zeros((len(rows), 4, len(self.described_share)), np.float32)
        if stems.nnz:
            cosines[(self.key_stems @ stems.T).nonzero()] = 1
            found[:, 2] = (stems @ self.word_centres).toarray()
            found[:, 3] = (stems @ self.word_corrections).toarray()
        found[:, 0] = (self.key_weights @ cosines**SHARPNESS).T ** (1 / SHARPNESS)
        found[:, 1] = vectors @ self.directions
        return found

    def _find_key_words(self, features: Features, described: csr_array, stems: csr_array) -> None:
        """The words of the descriptions. One that several labels use is shared among them."""
        uses = features.matrix(np.ones(len(features.weights))).T @ described
        weights = _unit_columns(uses.multiply(features.rarities[:, None])) ** 2
        keys = np.flatnonzero(totals := weights.sum(axis=1))
        self.key_weights = (weights[keys] ** 2).multiply(1 / totals[keys, None]).T.tocsr()
        self.key_stems = stems[keys]
        # The vector of an unknown word is made of its pieces, and is close to any that rhymes.
        lexicon, rows, covers = features.lexicon, features.rows[keys], self.embedder.covers
        words = lexicon.words[["zipf", "language"]][rows].tolist()
        is_known = [zipf >= LEAST_KNOWN_ZIPF and covers(code_of(number)) for zipf, number in words]
        self.key_vectors = word_vectors(lexicon, rows, self.embedder) * np.reshape(
            is_known, (-1, 1)
        )

    def _find_directions(self, centres: Floats) -> None:
        """A table's words are cheap, so those near each label can say more about it."""
        if not isinstance(table := self.embedder.encoder, VectorTable):
            self.directions, self.gains = separated(centres).T, np.ones(len(centres))
            return
        self.directions = separated(widened(centres, self.described_share, table)).T
        self.key_vectors = with_neighbours(self.key_vectors, table)
        power = np.interp(len(self.key_vectors) / len(centres), LIST_WORDS, (0, FOCUS_POWER))
        self.gains = focus(self.directions.T, table) ** (power * self.described_share)

    def _fit_examples(self, features: Features, words: csr_array, texts: LabelTexts) -> None:
        rows = np.flatnonzero(~texts.is_description)
        owners = texts.owners[rows]
        errors = -np.vstack([part.scores for part in self.in_parts(texts.batch.take(rows))])
        errors[owners.nonzero()] += EXAMPLE_SCORE
        # An example with a label moves the labels' order, and one without lowers them all.
        errors -= errors.mean(axis=1, keepdims=True) * owners.sum(axis=1)[:, None]
        inputs = hstack([csr_array(features.vectors[rows]), words[rows]], format="csr")
        damp = EXAMPLE_RIDGE**0.5
        found = np.column_stack([lsqr(inputs, column, damp)[0] for column in errors.T])
        self.vector_corrections, by_word = np.split(found, [len(self.directions)])
        self.word_corrections = csr_array(by_word)


def _unit_columns(matrix: csr_array) -> csr_array:
    return csr_array(matrix.multiply(1 / np.maximum(norm(matrix, axis=0), 1e-12)))


class Scored:
    """A batch of posts under a model. All but `scores` have a row for each distinct word.

    Attributes:
        to_keys: A soft maximum of the word's cosines with each label's key words.
        to_directions: Its cosine with each label's direction.
        shared: What its stem weighs in each label's texts.
        scores: A row for each post, not yet clipped to [0, 1].
    """

    def __init__(self, model: Model, batch: Batch) -> None:
        self.batch = batch
        self.features = features = Features(batch, model.embedder)
        by_word = model.word_scores(batch.lexicon, features.rows).swapaxes(0, 1)
        self.to_keys, self.to_directions, self.shared, corrections = by_word

        vectors, words, weights = features.vectors, features.uses.values, features.weights[:, None]
        best_word = features.pooled(np.maximum, self.to_keys[words])
        overlap = features.pooled(np.add, self.shared[words] * weights)
        # Without vectors, shared words stand in. The root puts them on the cosine's scale.
        has_vectors = features.has_vector[:, None] & model.has_direction
        whole = vectors @ model.directions + OVERLAP_WEIGHT * overlap
        whole = np.where(has_vectors, whole, np.sqrt(overlap))
        self.scores: Floats = model.gains * (whole + model.best_word_share * (best_word - whole))
        if model.word_corrections.nnz or model.vector_corrections.any():
            self.scores += vectors @ model.vector_corrections
            self.scores += features.pooled(np.add, corrections[words] * weights)
