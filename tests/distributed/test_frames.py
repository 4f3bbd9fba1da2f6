import json
import pickle

import pytest

from spacy_msa import (
    ConceptSpace,
    Normalizer,
    SpacyMsaError,
    add_concepts,
    add_normalized,
    add_scores,
    load_measure,
    normalize,
)

pd = pytest.importorskip("pandas")
dd = pytest.importorskip("dask.dataframe")

TEXTS = ["RT @ann: sooo #happyfriday", "", "solar eclipse today", "the river is flooding"]
OTHERS = ["happy friday", "anything", "the moon hides the sun", "a flood"]


@pytest.fixture
def frame():
    posts = {"text": [text or None for text in TEXTS], "other": OTHERS}
    return dd.from_pandas(pd.DataFrame(posts, index=[2, 4, 6, 8]), npartitions=2)


def test_workers_add_what_one_process_computes_and_parquet_stores_it(client, frame, tmp_path):
    frame = add_concepts(add_normalized(frame, mentions="mask"), limit=3, max_explicit=20)
    add_scores(frame, "text", "other").to_parquet(tmp_path)
    result = dd.read_parquet(tmp_path).compute()
    space = ConceptSpace.load("wordnet")
    assert list(result.index) == [2, 4, 6, 8]
    assert list(result.normalized) == [normalize(text, mentions="mask").text for text in TEXTS]
    assert list(map(json.loads, result.concepts)) == [
        space.concepts(text, limit=3, max_explicit=20) for text in TEXTS
    ]
    assert list(result.score) == list(load_measure("hybrid").score_pairs(TEXTS, OTHERS))


def test_a_pandas_frame_and_a_measure_of_ones_own_choosing():
    measure = load_measure("tfidf", corpus=TEXTS + OTHERS)
    frame = pd.DataFrame({"a": TEXTS, "b": OTHERS})
    scored = add_scores(frame, "a", "b", measure=measure, column="tfidf")
    assert list(scored.tfidf) == list(measure.score_pairs(TEXTS, OTHERS))
    assert list(frame.columns) == ["a", "b"]


def test_each_posts_language_and_the_normaliser_are_passed_on():
    posts = pd.DataFrame(
        {"text": ["thx ppl"] * 3, "lang": ["en", "de", None], "b": "thanks people"}
    )
    frame = dd.from_pandas(posts, npartitions=2)
    english, german = "thanks people", "thx ppl"
    assert list(add_normalized(frame).compute().normalized) == [english, german, english]
    assert set(add_normalized(posts, language="de").normalized) == {german}
    posts_of_news = posts.assign(text="earthquake near the hospital")
    concepts = add_concepts(posts_of_news).concepts
    assert concepts[0] == concepts[2] != concepts[1]
    assert concepts[1] == add_concepts(posts_of_news, language="de").concepts[0]
    renamed = posts.rename(columns={"lang": "tongue"})
    scores = add_scores(renamed, "text", "b", measure="tfidf", language_column="tongue").score
    assert list(scores.round(2)) == [1, 0, 1]
    own = Normalizer(replacements={"ppl": "flood"})
    assert add_normalized(posts, normalizer=own).normalized[0] == "thanks flood"
    assert "flood" in add_concepts(posts, normalizer=own).concepts[0]
    assert add_scores(posts, "text", "b", measure="tfidf", normalizer=own).score[0] < 0.9


def test_no_space_is_sent_with_the_tasks(frame):
    graph = add_scores(add_concepts(frame), "text", "other").optimize().dask
    assert len(pickle.dumps(graph)) < 50_000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"text_column": "body"}, "no column 'body'.*text, other"),
        ({"column": "other"}, "already has"),
        ({"limit": -1}, "limit"),
        ({"max_explict": 5}, "max_explict"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_computed(frame, options, cause):
    with pytest.raises(SpacyMsaError, match=cause):
        add_concepts(frame, **options)
