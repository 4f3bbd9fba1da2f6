"""The array code against plain versions of the same formulas."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import load_measure
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.measures.alignment import LEAST_SPELLING, Alignment, Link
from spacy_msa.measures.nearest import nearest
from spacy_msa.measures.relatedness import Relatedness
from spacy_msa.measures.version_1 import letter_overlap
from spacy_msa.measures.word_vectors import STEPS
from spacy_msa.measures.words import TermPairs
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors.packing import unit_rows

WORD = st.lists(st.sampled_from("bcdfé"), min_size=1, max_size=5, unique=True).map("".join)
TEXT = st.lists(WORD, min_size=1, max_size=5)
PAIRS = st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=3)
BAG = st.lists(st.integers(0, 9), max_size=7)


def batch_of(pairs):
    read = Reader(language="eo").read  # A language with no stemmer and no function words.
    readings = [read(" ".join(text)) for pair in pairs for text in pair]
    return TermPairs(readings, [reading.terms for reading in readings])


def runs(word, size):
    return {f" {word} "[at : at + size] for at in range(len(word) + 3 - size)}


@settings(max_examples=60)
@given(PAIRS)
def test_each_word_gets_its_strongest_link(pairs):
    batch = batch_of(pairs)
    alignment = Alignment(batch)
    alignment.link_by_letters()
    expected = []
    for pair in pairs:
        for own, other in pair, pair[::-1]:
            for word in own:
                unshared = [runs(w, 3) for w in other if w not in own]
                dice = [2 * len(runs(word, 3) & r) / (len(word) + len(r)) for r in unshared]
                best = max((value for value in dice if value >= LEAST_SPELLING), default=0)
                expected.append(1 if word in other else best)
    plain = alignment.links != Link.COMPOUND
    assert alignment.strengths[plain] == pytest.approx(np.array(expected)[plain])
    linked = alignment.strengths > 0
    assert all(batch.text_of_token[alignment.partners[linked]] == batch.text_of_token[linked] ^ 1)


@settings(max_examples=30)
@given(PAIRS)
def test_letter_overlap(pairs):
    sets = [[set().union(*(runs(word, 2) for word in text)) for text in pair] for pair in pairs]
    expected = [len(a & b) / min(len(a), len(b)) for a, b in sets]
    assert letter_overlap(batch_of(pairs)) == pytest.approx(expected)


@given(st.lists(st.tuples(BAG, BAG), min_size=1, max_size=4))
def test_nearest_words(pairs):
    vectors = unit_rows(np.random.default_rng(0).normal(size=(10, 8)).astype(np.float32))
    bags = Ragged.of([bag for pair in pairs for bag in pair])
    places, cosines = nearest(bags, np.pad(np.rint(STEPS * vectors), ((0, 1), (0, 0))))
    expected = [
        max([0, *(vectors[other] @ vectors[word])])
        for pair in pairs
        for own, other in (pair, pair[::-1])
        for word in own
    ]
    assert cosines == pytest.approx(expected, abs=2e-3)
    found = (vectors[bags.values] * vectors[bags.values[places]]).sum(axis=1)
    assert found[cosines > 0] == pytest.approx(cosines[cosines > 0], abs=2e-3)


def test_relatedness():
    left, right = ["doctor", "nurse", "surgeon"], ["hospital", "ward"]
    spaces = load_measure(spaces=["wordnet"]).sources.spaces
    found = Relatedness(Ragged.of([[0, 1, 2], [3, 4]]), left + right, spaces).scores()
    ((space, parameters),) = spaces
    a, b = (space.matrix([[w] for w in bag], parameters).sum(axis=0) for bag in (left, right))
    assert found**2 == pytest.approx([a @ b / np.linalg.norm(a) / np.linalg.norm(b)], rel=1e-4)
