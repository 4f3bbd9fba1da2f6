import json
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_msa import SpacyMsaError, evaluate, fit_hybrid, load_measure, similarity
from spacy_msa.evaluation.datasets import load_pairs
from spacy_msa.io.storage import resource

POSTS = resource("model-labelled-posts.tsv")
RELEASED = Path(__file__).parents[1] / "released" / "hybrid"
PAIR = "red bus", "a red coach"


class Lengths:
    def encode(self, texts):
        return [[len(text), 30] for text in texts]


@pytest.mark.parametrize("options", [{}, {"spaces": ["wordnet"]}, {"language": "de"}])
def test_fitting_learns_the_users_ratings_and_the_weights_are_kept(tmp_path, options):
    pairs = load_pairs(POSTS)
    harsh = fit_hybrid(pairs.left, pairs.right, pairs.ratings / 2, **options)
    harsh.save(tmp_path / "harsh.json")
    loaded = load_measure(weights=tmp_path / "harsh.json", language=options.get("language"))
    scores = loaded.score_pairs(pairs.left, pairs.right)
    assert list(scores) == list(harsh.score_pairs(pairs.left, pairs.right))
    assert scores.mean() == pytest.approx(pairs.ratings.mean() / 10, abs=0.03)
    assert np.corrcoef(scores, pairs.ratings)[0, 1] > (0.4 if "language" in options else 0.7)


def test_weights_remember_their_encoder(tmp_path):
    path, measure = tmp_path / "w.json", load_measure(encoder=Lengths())
    measure.save(path)
    assert similarity(*PAIR, weights=path, encoder=Lengths()) == measure.score(*PAIR)
    with pytest.raises(SpacyMsaError, match=r"fitted with the encoder model .* of 2 dim"):
        load_measure(weights=path)


@pytest.mark.parametrize(
    ("ratings", "message"),
    [
        ([3] * 30, "not all rated alike"),
        ([3, 9] * 15, "outside the scale"),
        ([3, float("nan")] * 15, "missing"),
        (["high"] * 30, "numbers"),
        ([1, 2], "a rating for each pair"),
    ],
)
def test_unusable_ratings_are_refused(ratings, message):
    with pytest.raises(SpacyMsaError, match=message):
        fit_hybrid(["red bus"] * 30, ["red car"] * 30, ratings)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "Upgrade"),
        ({"format": "other"}, "not in the"),
        ({"intercept": None}, "missing or wrong"),
        ({"fallbacks": []}, "missing or wrong"),
        ({"coefficients": {"rhyme": 1}}, "unknown feature"),
        ({"coefficients": {"encoder cosine": 1}}, "missing or wrong"),
        ({"version": 1, "coefficients": {"MiniLM cosine": 1}}, 'fitted with the encoder "minilm"'),
        ({"spaces": ["enwiki"]}, "fitted with the spaces enwiki"),
    ],
)
def test_unusable_weights_are_refused(change, message):
    with pytest.raises(SpacyMsaError, match=message):
        load_measure(weights=load_measure().weights.to_json() | change)


def test_the_fit_command_makes_a_model_for_each_choice_of_sources(cli, tmp_path):
    assert cli("fit", POSTS, "--space", "wordnet", "-o", tmp_path / "w.json").returncode == 0
    made, bundled = load_measure(weights=tmp_path / "w.json"), load_measure(spaces=["wordnet"])
    features = [[list(m.coefficients) for m in each.weights.models] for each in (made, bundled)]
    assert features[0] == features[1]
    assert len(features[0]) == 4


def test_the_fit_command_refuses_a_test_set(cli, tmp_path):
    result = cli("fit", "sample", "-o", tmp_path / "w.json")
    assert result.returncode == 1
    assert "test set" in result.stderr


def test_compare_uses_the_weights_that_fit_wrote(cli, tmp_path):
    path = tmp_path / "w.json"
    assert cli("fit", POSTS, "-o", path).returncode == 0
    output = cli("compare", *PAIR, "--json", "--measure", "hybrid", "--weights", path).stdout
    assert json.loads(output)["score"] == similarity(*PAIR, weights=path) != similarity(*PAIR)


def test_version_1_weights_keep_their_scores_and_their_format(tmp_path):
    left, right, released = zip(*json.loads((RELEASED / "scores.json").read_bytes()), strict=True)
    measure = load_measure(weights=RELEASED / "weights.json")
    changes = abs(measure.score_pairs(left, right) - released)
    assert changes.max() < 1e-4
    measure.save(tmp_path / "weights.json")
    assert json.loads((tmp_path / "weights.json").read_bytes()) == json.loads(
        (RELEASED / "weights.json").read_bytes()
    )


def test_a_version_1_pipeline_and_its_docs_keep_their_scores():
    nlp = spacy.load(RELEASED / "pipeline", exclude=["tokenizer", "vocab"])
    stored = list(DocBin().from_disk(RELEASED / "docs.spacy").get_docs(nlp.vocab))
    for a, b in stored, nlp.pipe(doc.text for doc in stored):
        assert a._.similarity_hybrid(b) == pytest.approx(0.9106, abs=1e-4)
        assert a._.similarity_stasis(b) == pytest.approx(0.8062, abs=1e-4)


def test_an_evaluation_has_every_key_of_version_1():
    def keys(value, path=()):
        items = enumerate(value) if isinstance(value, list) else getattr(value, "items", tuple)()
        return {path}.union(*(keys(item, (*path, key)) for key, item in items))

    released = json.loads((RELEASED / "evaluation.json").read_bytes())
    found = evaluate("sample", measures=["tfidf", "stasis"]).to_dict()
    assert keys(released) <= keys(found)
    assert found["version"] == released["version"]
