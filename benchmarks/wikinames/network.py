"""Train the network that scores spans, with Adam. A label may allow several kinds."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from spacy_msa.concepts.names.model import UNIT, WEIGHT_UNIT, Model
from spacy_msa.concepts.names.spotting import NEIGHBOURS
from spacy_msa.concepts.names.words import TERM_FEATURES

VECTOR_SIZE, HIDDEN = 12, 128
EPOCHS, STEP, RATE, DECAY = 10, 512, 0.004, 0.03
DROPPED_UNITS, DROPPED_WORDS = 0.1, 0.2
NOISE = 0.4  # Without it, the counts of a word's uses would single it out.


class Examples(NamedTuple):
    """By span: its features, its neighbours' rows of word vectors, and its possible kinds."""

    features: np.ndarray
    vectors: np.ndarray
    allowed: np.ndarray


def train(examples: Examples, blank: Model) -> Model:
    random, (count, width) = np.random.default_rng(0), examples.features.shape
    shapes = (len(blank.vectors) + 1, VECTOR_SIZE), (width + 1, HIDDEN), (HIDDEN + 1, 8)
    weights = [random.normal(0, 0.04, shape).astype(np.float32) for shape in shapes]
    moments = [[np.zeros_like(each), np.zeros_like(each)] for each in weights]
    order = np.concatenate([random.permutation(count) for _ in range(EPOCHS)])
    steps = np.array_split(order, len(order) // STEP)
    for number, rows in enumerate(steps, 1):
        rate = RATE * min(number / 100, 1 - number / len(steps))
        slopes = _slopes(Examples(*(part[rows] for part in examples)), *weights, random)
        for each, (mean, square), slope in zip(weights, moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += max(0.002, 1 / number) * (slope * slope - square)
            each -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * each)
    vectors, hidden, output = weights
    return replace(
        blank,
        vectors=(vectors[:-1] * UNIT).round().clip(-127, 127).astype(np.int8),
        hidden=(hidden * WEIGHT_UNIT).round(),
        output=(output * WEIGHT_UNIT).round().astype(float),
    )


def _slopes(batch: Examples, vectors, hidden, output, random) -> list[np.ndarray]:
    size, places = len(batch.features), VECTOR_SIZE + TERM_FEATURES
    columns = (np.arange(NEIGHBOURS)[:, None] * places + np.arange(VECTOR_SIZE)).ravel()
    rows = np.where(random.random(batch.vectors.shape) < DROPPED_WORDS, -1, batch.vectors)
    vectors[-1] = 0
    inputs = np.ones((size, len(hidden)), np.float32)
    inputs[:, :-1] = batch.features * np.float32(1 / UNIT)
    inputs[:, columns] = vectors[rows].reshape(size, -1)
    inputs[:, :-1] += NOISE * (random.random((size, len(hidden) - 1), np.float32) - 0.5)
    sums = inputs @ hidden
    gates = (sums > 0) & (random.random(sums.shape, np.float32) > DROPPED_UNITS)
    gates = gates * np.float32(1 / (1 - DROPPED_UNITS))
    units = np.ones((size, HIDDEN + 1), np.float32)
    units[:, :-1] = sums * gates
    odds = np.exp((units @ output).clip(-30, 30))
    wanted = odds * batch.allowed
    errors = (odds / odds.sum(1, keepdims=True) - wanted / wanted.sum(1, keepdims=True)) / size
    back = errors @ output[:-1].T * gates
    cells = (rows % len(vectors))[:, :, None] * VECTOR_SIZE + np.arange(VECTOR_SIZE)
    of_vectors = np.bincount(cells.ravel(), (back @ hidden[columns].T).ravel(), vectors.size)
    return [of_vectors.reshape(vectors.shape).astype(np.float32), inputs.T @ back, units.T @ errors]
