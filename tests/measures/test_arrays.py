"""The array code against plain versions of the same formulas."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import VectorTable, load_measure
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.evaluation.datasets import load_pairs
from spacy_msa.io.storage import resource
from spacy_msa.measures.alignment import LEAST_SPELLING, Alignment, Link
from spacy_msa.measures.pairs import Pairs
from spacy_msa.measures.relatedness import Relatedness
from spacy_msa.measures.word_vectors import WordVectors
from spacy_msa.reading.reader import Reader

WORD = st.lists(st.sampled_from("bcdfé"), min_size=1, max_size=5, unique=True).map("".join)
TEXT = st.lists(WORD, min_size=1, max_size=5)
PAIRS = st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=3)


def batch_of(pairs):
    reader = Reader(language="eo")  # A language with no stemmer and no function words.
    return Pairs(reader.batch(" ".join(text) for pair in pairs for text in pair))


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
    owners = batch.batch.owners
    assert all(owners[alignment.partners[linked]] == owners[linked] ^ 1)


@pytest.mark.parametrize("form", ["plain", "compiled"])
def test_nearest_words(kernels, form):
    texts = ["red bus late", "coach delayed", "cake", "storm floods road", "rain", "the oven"]
    batch, table = Reader(language="en").batch(texts), VectorTable.load()
    vectors, is_chosen = table.encode(batch.spellings), np.array(batch.spellings) != "rain"
    bags = Ragged(batch.starts, np.arange(len(vectors))).select(is_chosen)
    kernels(form)
    partners, cosines = WordVectors(batch, table).nearest(bags)
    expected = (vectors @ vectors.T) * (batch.owners[:, None] ^ 1 == batch.owners) * is_chosen
    assert cosines == pytest.approx(expected.max(axis=1)[is_chosen], abs=2e-3)
    assert all((partners == expected.argmax(axis=1)[is_chosen])[cosines > 0])


@pytest.mark.parametrize("name", ["hybrid", "stasis", "tfidf"])
def test_both_forms_of_the_kernels_give_the_same_scores(kernels, name):
    pairs, scores = load_pairs(resource("model-labelled-posts.tsv")), []
    for form in "plain", "compiled":
        kernels(form)
        scores.append(load_measure(name).score_pairs(pairs.left[::4], pairs.right[::4]).tolist())
    assert scores[0] == scores[1]


def test_relatedness():
    left, right = ["doctor", "nurse", "surgeon"], ["hospital", "ward"]
    spaces = load_measure(spaces=["wordnet"]).sources.spaces
    found = Relatedness(Ragged.of([[0, 1, 2], [3, 4]]), left + right, spaces).scores()
    (tuned,) = spaces
    a, b = (tuned.matrix([[w] for w in bag]).sum(axis=0) for bag in (left, right))
    assert found**2 == pytest.approx([a @ b / np.linalg.norm(a) / np.linalg.norm(b)], rel=1e-4)
