import json
import pickle
import random
import tracemalloc
from collections import deque
from itertools import count, cycle, islice
from pathlib import Path

import pandas as pd
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Normalizer, Post, SpacyMsaError, Tagger, VectorTable, read_labels, read_posts
from spacy_msa.reading import steps
from spacy_msa.reading.reader import Reader

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS = [post.text for post in read_posts(EXAMPLES / "posts.jsonl")]
LABELS = read_labels(EXAMPLES / "labels.csv")


class Halved:
    """An encoder that is not a table."""

    def encode(self, texts):
        return VectorTable.load().encode(texts)[:, :128]


@pytest.fixture(scope="module")
def tagger():
    return Tagger(LABELS)


def said(tags):
    return [(tag.label, tag.score, tag.reason, tag.scores, tag.margin) for tag in tags]


@pytest.mark.parametrize(
    "labels",
    [
        ["Lost luggage", "Late flight"],
        ["lost_luggage", "LateFlight"],
        {"A": "missing bags", "B": "delays"},
        {1: ["@air you lost my suitcase again"], 2: ["@air we took off three hours late"]},
        {"Bags": ["luggage", "@air where is my case??"], "Delays": None},
    ],
)
def test_a_label_is_a_name_a_description_examples_or_a_mix(labels):
    tagger = Tagger(labels, threshold=0)
    tags = tagger.tag_many(["My baggage never arrived", "Departure delayed by two hours"])
    assert tuple(tag.label for tag in tags) == tagger.labels


def test_a_reason_names_the_words(tagger):
    tag = tagger.tag("Smoke and flames at the bakery")
    assert (tag.label, tag.reason) == ("Fire", "matches smoke; close in meaning: flames")


def test_a_post_that_fits_no_label_gets_none(tagger):
    chatter, blank = tagger.tag_many(["passed my piano exam!!!", "  "])
    assert (chatter.label, chatter.labels, blank.label, blank.score) == (None, (), None, 0)
    assert chatter.reason.startswith("no label fits") and blank.reason == "the post is blank"


def test_at_a_threshold_of_zero_only_a_blank_post_gets_none():
    tags = Tagger(LABELS, threshold=0).tag_many(["piano exam", "???", "今日は", ""])
    assert [tag.label is None for tag in tags] == [False, False, False, True]


def test_examples_of_no_label_turn_their_like_away():
    post, example = "The DJ set was fire tonight", "@band your new album is fire"
    plain, taught = Tagger(LABELS), Tagger(LABELS | {None: [example, "That gig was pure fire"]})
    assert taught.tag(post).score < plain.tag(post).score - 0.05
    assert (plain.tag(example).label, taught.tag(example).label) == ("Fire", None)
    assert taught.tag("Firefighters are tackling a blaze").label == "Fire"


def test_an_example_keeps_its_label_whatever_its_line_breaks():
    tag = Tagger({"Fire": [], "Food": ["Flames and smoke\r\nat the grill"]}).tag(
        "Flames and smoke\nat the grill"
    )
    assert (tag.label, tag.score, tag.reason) == ("Food", 1, "is one of the examples")


def test_several_labels_a_post(tagger):
    both, one = "The flood has cut the electricity", "Firefighters are at the blaze"
    several = Tagger(LABELS, multi=True)
    assert {*several.tag(both).labels} == {"Flooding", "Power cuts"}
    assert several.tag(both).labels[:1] == tagger.tag(both).labels
    assert several.tag(one).labels == ("Fire",)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Los bomberos luchan contra las llamas", "Fire"),
        ("Die Ärzte warnen vor dieser Krankheit", "Health"),
        ("Les médecins craignent une épidémie de cette maladie", "Health"),
    ],
)
def test_english_labels_serve_other_languages(tagger, text, label):
    assert tagger.tag(text).label == label


def test_labels_in_another_language_generalise():
    tagger = Tagger(["Incendios", "Enfermedades"], language="es")
    assert tagger.tag("Los bomberos luchan contra el fuego").label == "Incendios"


def test_posts_may_be_docs_posts_or_a_column(tagger):
    texts = TEXTS[:5]
    for posts in (spacy.blank("en").pipe(texts), map(Post, texts), pd.Series(texts)):
        assert said(tagger.tag_many(posts)) == said(tagger.tag_many(texts))


def test_a_batch_from_another_job_is_not_read_again(tagger, monkeypatch):
    batch, expected = Reader().batch(TEXTS), tagger.tag_many(TEXTS)
    monkeypatch.delattr(steps, "read")
    assert tagger.tag_many(batch) == expected


def test_a_score_does_not_depend_on_what_was_read_before(monkeypatch):
    """The name is read as English and the description as Turkish, so one word has two stems."""
    labels, post = {"Deprem": ["İzmir'de deprem, binalar yıkıldı"]}, "İzmir'de deprem oldu"

    def score_after(text):
        monkeypatch.setattr(steps, "_memory", type(steps._memory)())
        Reader().read(text)
        return Tagger(labels).tag(post).score

    assert score_after(post) == score_after("Deprem")


def test_a_stream_is_tagged_and_numbered_alike_when_the_lexicon_starts_again(tagger, monkeypatch):
    expected = tagger.tag_many(TEXTS)
    monkeypatch.setattr(steps, "BUDGET", 0)
    assert list(tagger.tag_stream(TEXTS, batch_size=50)) == expected


@pytest.mark.parametrize("learned", [False, True])
def test_a_score_does_not_depend_on_the_batch(learned):
    tagger = Tagger(LABELS | {"Other": TEXTS[-30:-27]}, multi=True)
    if learned:
        tagger.learn(TEXTS)
    texts = [*TEXTS, "", "Hay un incendio en el bosque", "Der Bus fällt heute leider aus"]
    copy = pickle.loads(pickle.dumps(tagger))  # What was remembered of words is not its own.
    together = dict(zip(texts, said(copy.tag_many(texts)), strict=True))
    random.Random(0).shuffle(texts)
    for size in (1, 7):
        assert said(tagger.tag_stream(texts, batch_size=size)) == [together[t] for t in texts]


@given(st.lists(st.text(max_size=40), max_size=4))
@settings(max_examples=40)
def test_any_text_gets_scores_from_0_to_1(tagger, texts):
    tags = tagger.tag_many(texts)
    assert said(tags) == said(map(tagger.tag, texts))
    for tag in tags:
        assert 0 <= min(tag.scores.values()) <= tag.score == max(tag.scores.values()) <= 1
        assert (tag.label is None) == (tag.score < tagger.threshold) and tag.reason


def test_a_stream_is_read_lazily(tagger):
    numbers = count()
    tags = tagger.tag_stream((f"fire number {n}" for n in numbers), batch_size=10)
    assert [tag.label for tag in islice(tags, 15)] == ["Fire"] * 15
    assert next(numbers) == 20


def test_a_longer_stream_needs_no_more_memory(tagger):
    def peak(posts):
        tracemalloc.start()
        deque(tagger.tag_stream(islice(cycle(TEXTS), posts), batch_size=200), 0)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    tagger.tag_many(TEXTS)
    assert peak(6000) < 1.2 * peak(600)


def test_learning_is_a_step_that_changes_scores_and_not_what_fits(tagger):
    before, after = tagger.tag_many(TEXTS), Tagger(LABELS).learn(TEXTS).tag_many(TEXTS)
    assert [tag.scores for tag in before] != [tag.scores for tag in after]
    assert [tag.score for tag in before] == [tag.score for tag in after]
    with pytest.raises(SpacyMsaError, match="needs 50 different posts"):
        Tagger(LABELS).learn(TEXTS[:10])


def test_the_normaliser_reads_posts_and_labels():
    own = Tagger(LABELS, normalizer=Normalizer(replacements={"zorp": "fire"}))
    assert (own.tag("a zorp at the mill").label, Tagger(LABELS).tag("a zorp").label) == (
        "Fire",
        None,
    )


def test_a_saved_or_pickled_tagger_gives_the_same_tags(tmp_path):
    normalizer = Normalizer(replacements={"whale": "fire"})
    labels = LABELS | {None: ["who keeps moving my stapler"]}
    tagger = Tagger(labels, threshold=0.1, multi=True, normalizer=normalizer).learn(TEXTS)
    tagger.save(tmp_path / "tagger.json")
    assert json.loads((tmp_path / "tagger.json").read_text())["version"] == 1
    for copy in (Tagger.load(tmp_path / "tagger.json"), pickle.loads(pickle.dumps(tagger))):
        assert copy.tag_many(TEXTS) == tagger.tag_many(TEXTS)


def test_a_tagger_is_opened_only_with_its_encoder(tmp_path):
    tagger = Tagger(LABELS, encoder=Halved())
    assert tagger.tag("Flames at the bakery").label == "Fire"
    tagger.save(path := tmp_path / "tagger.json")
    assert Tagger.load(path, encoder=Halved()).tag_many(TEXTS) == tagger.tag_many(TEXTS)
    with pytest.raises(SpacyMsaError, match="another encoder"):
        Tagger.load(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "newer"),
        ({"format": "other"}, "tagger"),
        ({"labels": 3}, "damaged"),
        ({"lesson": [[1], [2]]}, "damaged"),
        ({"threshold": 7}, "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(tagger, tmp_path, change, message):
    tagger.save(path := tmp_path / "saved.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(SpacyMsaError, match=message):
        Tagger.load(path)


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ({}, {}, "no labels"),
        ({None: ["cake"]}, {}, "no labels"),
        (["Fire", " fire"], {}, "'fire' is given twice"),
        (["Fire", ""], {}, "name cannot be"),
        (["???"], {}, "has no words"),
        ("labels.csv", {}, "read_labels"),
        (pd.DataFrame({"label": ["Fire"]}), {}, "whole table"),
        ({"Fire": [3]}, {}, "label 'Fire'"),
        (["Fire"], {"threshold": 50}, "from 0 to 1"),
        (["Fire"], {"threshold": float("nan")}, "from 0 to 1"),
        (["Fire"], {"multi": "no"}, "True or False"),
    ],
)
def test_bad_labels_and_options_are_named(labels, options, message):
    with pytest.raises(SpacyMsaError, match=message):
        Tagger(labels, **options)
