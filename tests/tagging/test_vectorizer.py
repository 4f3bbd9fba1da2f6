import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import spacy
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from spacy_msa import Normalizer, Post, PostVectorizer, SpacyMsaError, embed, read_posts

POSTS = Path(__file__).parents[2] / "examples" / "posts.jsonl"
TEXTS = [post.text for post in read_posts(POSTS)][:60]
IS_FLOOD = ["flood" in text.lower() for text in TEXTS]


@pytest.fixture(scope="module")
def fitted():
    return PostVectorizer().fit(TEXTS)


def same(left, right):
    return np.array_equal(left.toarray(), right.toarray())


def test_the_columns_have_readable_names():
    texts = ["The floods closed a bridge", "Floods again", "Flooding near the solar eclipse"]
    vectorizer = PostVectorizer().fit(texts)
    names, rows = vectorizer.get_feature_names_out(), vectorizer.transform(["It flooded"])
    assert len({*names}) == len(names) == rows.shape[1]
    assert "concept:solar eclipse" in names
    assert [name for name in names[rows.indices] if name.startswith("word:")] == ["word:floods"]


def test_each_block_has_its_weight_as_its_length():
    vectorizer = PostVectorizer(words=2, vectors=5, concepts=0.5)
    row, blank = vectorizer.fit_transform(["A flood closed the bridge", ""]).toarray()
    kinds = np.array([name.partition(":")[0] for name in vectorizer.get_feature_names_out()])
    lengths = [np.linalg.norm(row[kinds == kind]) for kind in ("word", "vector", "concept")]
    assert lengths == pytest.approx([2, 5, 0.5]) and not blank.any()
    assert row[kinds == "vector"] == pytest.approx(5 * embed(["A flood closed the bridge"])[0])


def test_the_words_are_weighed_as_by_scikit_learn():
    texts = ["storm storm river", "river bank", "bank storm wind", "river"]
    ours = PostVectorizer(words=1, vectors=0, concepts=0, min_df=2, language="en")
    theirs = TfidfVectorizer(binary=True, min_df=2).fit_transform(texts)
    assert ours.fit_transform(texts).toarray() == pytest.approx(theirs.toarray())


def test_a_row_does_not_depend_on_the_batch(fitted):
    together = fitted.transform(TEXTS)
    assert same(together, PostVectorizer().fit_transform(iter(TEXTS)))
    assert all(same(together[n], fitted.transform([TEXTS[n]])) for n in range(0, 60, 7))
    assert fitted.transform([]).shape == (0, together.shape[1])


def test_posts_may_be_docs_posts_arrays_or_columns(fitted):
    texts = [*TEXTS[:5], ""]
    frame = pd.DataFrame({"text": [*TEXTS[:5], None]}, index=range(10, 16))
    docs = spacy.blank("en").pipe(texts)
    for posts in (docs, map(Post, texts), np.array(texts), frame["text"], frame):
        assert same(fitted.transform(posts), fitted.transform(texts))


def test_it_works_in_a_column_transformer(fitted):
    both = make_column_transformer((PostVectorizer(), "text"), ("passthrough", ["likes"]))
    rows = both.fit_transform(pd.DataFrame({"text": TEXTS, "likes": 3}))
    assert rows.shape[1] == len(both.get_feature_names_out()) == fitted.transform([]).shape[1] + 1


def test_it_can_be_cloned_and_pickled():
    vectorizer = PostVectorizer(normalizer=Normalizer(replacements={"wend": "zebra"})).fit(TEXTS)
    assert "word:zebra" in vectorizer.get_feature_names_out()
    with pytest.raises(NotFittedError):
        clone(vectorizer).transform(TEXTS)
    for copy in (clone(vectorizer).fit(TEXTS), pickle.loads(pickle.dumps(vectorizer))):
        assert same(copy.transform(TEXTS), vectorizer.transform(TEXTS))


def test_a_grid_search_gives_the_same_on_several_jobs():
    model = make_pipeline(PostVectorizer(), LogisticRegression())
    grid = {"postvectorizer__vectors": [0, 3]}
    alone, shared = (
        GridSearchCV(model, grid, cv=2, n_jobs=jobs, scoring="neg_log_loss", error_score="raise")
        .fit(pd.Series(TEXTS), IS_FLOOD)
        .cv_results_["mean_test_score"]
        for jobs in (1, 2)
    )
    assert shared == pytest.approx(alone, rel=1e-3) and alone[1] > alone[0]


def test_without_vectors_no_value_is_negative():
    model = make_pipeline(PostVectorizer(vectors=0), MultinomialNB(alpha=0.1))
    assert model.fit(TEXTS, IS_FLOOD).score(TEXTS, IS_FLOOD) > 0.9


@pytest.mark.parametrize(
    ("options", "posts", "message"),
    [
        ({}, [], "no posts"),
        ({}, "one post", "many posts"),
        ({}, pd.DataFrame({"x": ["a"], "y": [1]}), "usual name for the text"),
        ({"words": -1}, ["a"], "words cannot be -1"),
        ({"min_df": 0.5}, ["a"], "min_df cannot be"),
        ({"words": 0, "vectors": 0, "concepts": 0}, ["a"], "all 0"),
        ({"vectors": 0, "min_df": 2}, ["storm"], "no features"),
    ],
)
def test_a_fault_is_named(options, posts, message):
    with pytest.raises(SpacyMsaError, match=message):
        PostVectorizer(**options).fit(posts)
