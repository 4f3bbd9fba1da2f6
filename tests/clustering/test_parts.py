import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, random_array

from spacy_msa import SpacyMsaError
from spacy_msa.clustering.neighbours import POSTINGS, nearest_exactly, nearest_nominated, strongest
from spacy_msa.clustering.partition import agreement, sums
from spacy_msa.evaluation.clustering import score_clusters

SEEDS = st.integers(0, 1000)


def sparse(rows, seed):
    return random_array((rows, 12), density=0.3, format="csr", rng=np.random.default_rng(seed))


@pytest.mark.parametrize("nearest", [nearest_exactly, nearest_nominated])
@given(SEEDS, st.integers(1, 8))
def test_nearest_matches_the_full_product(nearest, seed, count):
    queries, rows = sparse(9, seed), sparse(40, seed + 1)
    full = (queries @ rows.T).toarray()
    found, products = nearest(queries, rows, count)
    assert products == pytest.approx(-np.sort(-full)[:, :count], abs=1e-5)
    at_found = np.where(found < 0, 0, np.take_along_axis(full, found, axis=1))
    assert products == pytest.approx(at_found, abs=1e-5)


@pytest.mark.parametrize("count", [1, 2, 16])
def test_both_forms_of_the_exact_search_agree_even_on_ties(kernels, count):
    queries, rows, results = sparse(90, 1), sparse(20, 2)[list(range(20)) * 2], []
    for form in ("plain", "compiled"):
        kernels(form)
        results.append([each.tolist() for each in nearest_exactly(queries, rows, count)])
    assert results[0] == results[1]


@pytest.mark.parametrize("size", [0, 1, 999, 1000, 1001, 2500])
def test_queries_shared_among_threads_come_back_in_order(size):
    queries, rows = sparse(2500, 1)[:size], sparse(40, 2)
    best = (queries @ rows.T).toarray().max(axis=1)
    assert nearest_nominated(queries, rows, 1)[1].ravel() == pytest.approx(best, abs=1e-5)


def test_a_nominee_is_scored_on_the_columns_that_did_not_nominate_it():
    rows = csr_array([[0.9, 0]] * POSTINGS + [[0.1, 1]])
    found, products = nearest_nominated(csr_array([[1.0, 1]]), rows, 1)
    assert (found.item(), products.item()) == (POSTINGS, pytest.approx(1.1))


@pytest.mark.parametrize("form", ["plain", "compiled"])
@pytest.mark.parametrize("count", range(1, 9))
def test_strongest_keeps_each_rows_largest(kernels, form, count):
    kernels(form)
    matrix = sparse(90, count).toarray()
    expected = np.where(matrix >= np.sort(matrix)[:, [-count]], matrix, 0)
    assert strongest(csr_array(matrix), count).toarray() == pytest.approx(expected)


@given(SEEDS, st.lists(st.integers(-1, 2), min_size=1, max_size=9).map(np.array))
def test_agreement_is_the_mean_product_with_the_rest_of_the_group(seed, labels):
    vectors = sparse(len(labels), seed)
    fellows = (labels[:, None] == labels) & (labels >= 0) & ~np.eye(len(labels), dtype=bool)
    expected = ((vectors @ vectors.T).toarray() * fellows).sum(1) / np.maximum(fellows.sum(1), 1)
    found = agreement(vectors, labels, sums(vectors, labels)).sum(axis=1)
    assert found == pytest.approx(expected, abs=1e-5)


def test_each_unclustered_post_is_scored_as_a_cluster():
    figures = score_clusters(list("aaabbb"), [0, 0, 0, -1, -1, -1])
    assert figures == {
        "posts": 6,
        "topics": 2,
        "clusters": 1,
        "nmi": pytest.approx(2 * np.log(2) / (np.log(2) + np.log(12) / 2)),
        "ari": pytest.approx(6 / 11),
        "accuracy": 4 / 6,
        "unclustered": 0.5,
    }


def test_accuracy_pairs_a_cluster_with_one_topic():
    assert score_clusters(list("aaabbc"), [0] * 6)["accuracy"] == 0.5


def test_scoring_needs_a_label_for_each_post():
    with pytest.raises(SpacyMsaError, match="one label"):
        score_clusters(["a"], [0, 1])
