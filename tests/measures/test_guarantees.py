import math
import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Normalizer, SpacyMsaError, load_measure, similarity
from spacy_msa.measures.registry import MEASURES
from spacy_msa.reading import steps
from spacy_msa.reading.reader import Reader

POSTS = [
    "Firefighters rescue three kids from a burning house in Leeds",
    "Fire fighters rescue 3 children from burning home in Leeds #breaking",
    "Oil prices rise after the summit",
    "oil prices do not fall?? 😢 https://example.com/a",
    "RT @pier_desk: ferry service resumes after the storm",
    "今日は雨が降っています",
]
WORDS = st.sampled_from([*" ".join(POSTS).split(), "\ud83d", "!!!", ""])
TEXTS = st.text(max_size=20) | st.lists(WORDS, max_size=10).map(" ".join)


@pytest.fixture(scope="module", params=MEASURES)
def measure(request):
    options = {"corpus": POSTS} if request.param in ("tfidf", "lsa") else {}
    return load_measure(request.param, **options)


@settings(max_examples=40)
@given(pairs=st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=4))
def test_a_score_is_bounded_symmetric_and_free_of_its_batch(measure, pairs):
    for (a, b), score in zip(pairs, measure.score_pairs(*zip(*pairs, strict=True)), strict=True):
        assert 0 <= score <= 1
        assert score == measure.score(b, a)
        explanation = measure.explain(a, b)
        assert explanation.score == score
        assert all(math.isfinite(reason.contribution) for reason in explanation.reasons)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("storm", "storm", 1),
        ("!!!", "!!!", 1),
        ("", "", 0),
        (" ", " ", 0),
        ("", "storm", 0),
        ("https://example.com/a", "https://example.com/b", 0),
    ],
)
def test_equal_and_featureless_texts(measure, a, b, expected):
    assert measure.score(a, b) == expected


def test_an_amount_is_the_same_however_it_is_written(measure):
    assert measure.score("Oil firm fined £3m", "Oil firm fined £3 million") == pytest.approx(1)


def test_docs_and_batches_are_scored_as_their_texts(measure):
    expected = list(measure.score_pairs(POSTS, POSTS[::-1]))
    for read in spacy.blank("en").pipe, Reader().batch, Reader(Normalizer.verbatim()).batch:
        assert list(measure.score_pairs(read(POSTS), read(POSTS[::-1]))) == expected


def test_posts_that_were_read_apart_keep_their_own_settings(measure, monkeypatch):
    own, expected = Reader(Normalizer(replacements={"zonk": "oil"})), measure.score("oil", POSTS[2])
    for budget in steps.BUDGET, 0:  # Without a budget, each post has a Lexicon of its own.
        monkeypatch.setattr(steps, "BUDGET", budget)
        other = Reader().read(POSTS[2])
        assert measure.score(other, own.read("zonk")) == pytest.approx(expected)


def test_a_rewording_beats_another_subject(measure):
    assert measure.score(POSTS[0], POSTS[1]) > measure.score(POSTS[0], POSTS[2]) + 0.1


@pytest.mark.parametrize("other", [0, 1])
def test_the_reasons_add_up_to_the_score(measure, other):
    explanation = measure.explain(POSTS[0], POSTS[other])
    reasons = explanation.parts
    assert sum(r.contribution for r in reasons) == pytest.approx(explanation.score, abs=1e-5)
    assert str(explanation).startswith(f"score {explanation.score:.3f}\n")


def test_a_measure_can_be_sent_to_another_process(measure):
    assert pickle.loads(pickle.dumps(measure)).score(*POSTS[:2]) == measure.score(*POSTS[:2])


def test_texts_at_the_limit_are_scored(measure):
    a, b = ((post + " ") * (100_000 // (len(post) + 1)) for post in POSTS[:2])
    assert measure.score(a, b) > measure.score(a, POSTS[2])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.score("a", "b" * 100_001), "limit is 100,000"),
        (lambda m: m.score("a", None), "not a string"),
        (lambda m: m.score_pairs(["a"], []), "same length"),
        (lambda m: m.score_pairs("ab", "cd"), "two lists"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(SpacyMsaError, match=message):
        call(load_measure("tfidf"))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("bert", {}, "Choose from"),
        ("stasis", {"corpus": POSTS}, "It takes"),
        ("stasis", {"semantic_weight": 2}, "from 0 to 1"),
        ("lsa", {}, "corpus"),
        ("lsa", {"corpus": POSTS, "rank": 0}, "rank"),
        ("lsa", {"corpus": ["storm", "storm"]}, "varied"),
        ("tfidf", {"corpus": "one text"}, "list of at least two"),
    ],
)
def test_bad_options_are_refused(name, options, message):
    with pytest.raises(SpacyMsaError, match=message):
        load_measure(name, **options)


def test_normalising_can_be_switched_off():
    pair = "#PowerOutage tmrw", "power outage tomorrow"
    assert similarity(*pair, "tfidf") == pytest.approx(1)
    assert similarity(*pair, "tfidf", normalize=False) == 0


def test_tfidf_follows_its_formula():
    measure = load_measure("tfidf", corpus=["the red bus", "a red car", "green tram", "old boat"])
    red, rare = math.log(4 / 2), math.log(4 / 1)
    assert measure.score("the red bus", "a red car") == pytest.approx(red**2 / (red**2 + rare**2))


def test_lsa_relates_words_that_keep_the_same_company():
    corpus = ["car engine road", "automobile engine road", "cake flour oven", "bread flour oven"]
    measure = load_measure("lsa", corpus=corpus, rank=2)
    assert measure.score("car", "automobile") > 0.99
    assert measure.score("car", "bread") < 0.01
