"""The compiled kernels against plain versions of the same formulas."""

from collections import Counter, defaultdict
from itertools import product
from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_msa.concepts.analyzer import english
from spacy_msa.concepts.kernels import keep_strongest
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.postings import as_lucene_stores, indexed_words
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.scoring import pair_cosines
from spacy_msa.corpora.article import Article


def plain_search(records, words, parameters):
    bags = [
        Counter(english(" ".join([*[r["title"]] * 3, r["text"], *r["see_also"]]))) for r in records
    ]
    total, mean = len(bags), np.mean([bag.total() for bag in bags])
    frequencies = Counter(term for bag in bags for term in bag)
    scores = Counter()
    for number, (record, bag) in enumerate(zip(records, bags, strict=True)):
        if (
            len(record["text"]) < parameters.min_length
            or len(record["links"]) < parameters.min_links
            or len(record["title"].split()) > (parameters.max_title_words or 99)
        ):
            continue
        length = as_lucene_stores(np.array([bag.total()]))[0]
        for term in set(words) & set(bag):
            df, tf = frequencies[term], bag[term]
            idf = 1 + log((total + 1) / (df + 1))
            classic = idf * sqrt(tf / length)
            bm25 = log(1 + (total - df + 0.5) / (df + 0.5)) * tf
            bm25 /= tf + 0.9 * (0.6 + 0.4 * length / mean)
            boost = sqrt(words.count(term)) * idf**parameters.idf_power
            scores[number] += boost * (bm25 if parameters.scoring == "bm25" else classic)
    return scores


def plain_expansion(transactions, explicit, parameters):
    """Each concept's weights, with the concept that gave each."""
    count = Counter(title for transaction in transactions for title in transaction)
    weights = defaultdict(list, {title: [(weight, None)] for title, weight in explicit})
    for title, weight in explicit[: parameters.max_expanded]:
        if count[title] < parameters.min_transactions:
            continue
        supports = Counter(other for t in transactions if title in t for other in t - {title})
        for other, support in supports.items():
            confidence = support / count[title]
            if (
                support >= parameters.min_support
                and confidence >= parameters.min_confidence
                and len(other.split()) <= (parameters.max_implicit_title_words or 99)
            ):
                factor = confidence if parameters.weighting == "proportional" else 1
                factor *= count[title] / (count[title] + parameters.shrinkage)
                factor *= parameters.damping / count[other] ** parameters.hub_penalty
                weights[other].append((weight * factor, title))
    return weights


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"scoring": "bm25", "idf_power": 0},
        {"max_explicit": 7, "idf_power": 2},
        {"max_explicit": 5, "min_length": 200, "min_links": 3, "max_title_words": 2},
    ],
)
def test_search_follows_lucenes_formulas(corpus, changes):
    parameters = Parameters(expand=False, **changes)
    queries = corpus.queries[-8:]
    for words, vector in zip(
        queries, TunedSpace(corpus.space, parameters).vectors(queries), strict=True
    ):
        expected = plain_search(corpus.records, words, parameters)
        best = [score for _, score in expected.most_common(parameters.max_explicit)]
        assert sorted(vector.weights, reverse=True) == pytest.approx(best, rel=1e-5)
        assert vector.weights == pytest.approx([expected[c] for c in vector.columns], rel=1e-5)


@pytest.mark.parametrize(
    "changes",
    [
        *(
            {"weighting": weighting, "merge": merge, "damping": 1, "max_expanded": None}
            for weighting, merge in product(["inherit", "proportional"], ["max", "sum"])
        ),
        {"min_transactions": 3, "max_implicit_title_words": 2},
        {"min_support": 2},
        {"min_confidence": 0.25},
        {"max_expanded": 3, "shrinkage": 2, "hub_penalty": 0.5},
    ],
)
def test_expansion_follows_the_paper(corpus, changes):
    parameters, space = Parameters(max_explicit=20, **changes), corpus.space
    lists = [{record["title"], *record["see_also"]} for record in corpus.records]
    transactions = [titles for titles in lists if len(titles) > 1]
    merge = sum if parameters.merge == "sum" else max
    tuned = TunedSpace(space, parameters)
    searched = tuned.updated(expand=False).vectors(corpus.queries)
    implicit = 0
    for plain, vector in zip(searched, tuned.vectors(corpus.queries), strict=True):
        explicit = [(concept.title, concept.weight) for concept in tuned.named(plain)]
        expected = plain_expansion(transactions, explicit, parameters)
        concepts = tuned.named(vector)
        assert {c.title: c.weight for c in concepts} == pytest.approx(
            {title: merge(w for w, _ in found) for title, found in expected.items()}, rel=1e-5
        )
        for concept in concepts:
            by_source = {source: weight for weight, source in expected[concept.title]}
            assert concept.implicit == (None not in by_source)
            if concept.implicit:
                implicit += 1
                assert by_source[concept.via] == pytest.approx(max(by_source.values()), rel=1e-5)
    assert implicit > 10


@given(
    st.lists(st.sampled_from([0.5, 1.0, 1.01]) | st.floats(2**-20, 2**20, width=32), max_size=60),
    st.integers(1, 70),
)
def test_the_strongest_are_kept_and_ties_go_to_the_lower_column(values, limit):
    columns, weights = np.arange(len(values), dtype=np.uint32)[::-1].copy(), np.float32(values)
    expected = sorted(zip(-weights, columns, strict=True))[:limit]
    size = keep_strongest(columns, weights, limit)
    assert sorted(zip(-weights[:size], columns[:size], strict=True)) == expected


def test_cosines_are_those_of_dense_vectors(corpus):
    vectors = TunedSpace(corpus.space, Parameters()).vectors(corpus.queries)
    dense = vectors.matrix(len(corpus.space)).toarray()
    units = dense / np.linalg.norm(dense, axis=1, keepdims=True).clip(min=1e-9)
    pairs = np.array(list(product(range(len(dense)), repeat=2)))
    found = pair_cosines(vectors, pairs, len(corpus.space))
    assert found == pytest.approx((units @ units.T).ravel(), abs=1e-6)


@given(st.text(st.sampled_from("aS1é.,'’ _-:\n(") | st.characters(codec="utf-8"), max_size=30))
def test_articles_and_queries_are_analysed_alike(text):
    words = indexed_words(Article("", text))
    assert [term for word in words for term in english(word)] == list(english(text))
