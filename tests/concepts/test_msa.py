import json
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_msa import load_measure
from spacy_msa.concepts import scoring
from spacy_msa.errors import SettingError, StorageError

A, B = "the heat of a star", "the moon hides it"
texts = st.lists(st.sampled_from(["sun", "moon", "tide", "cake", "the", "qqq"]), max_size=4)


def score(spaces, **options):
    return load_measure("msa", spaces=spaces, **options).score(A, B)


def test_one_space_scores_the_cosine_over_lambda(sky):
    a, b = ({c.id: c.weight for c in sky.concepts(text, raw=True)} for text in (A, B))
    norms = sqrt(sum(w * w for w in a.values()) * sum(w * w for w in b.values()))
    cosine = sum(a[column] * b.get(column, 0) for column in a) / norms
    assert 0 < cosine < 0.9
    assert score([sky]) == pytest.approx(cosine)
    assert score([sky], saturation=0.9) == pytest.approx(cosine / 0.9)
    assert score([sky], saturation=cosine / 2) == 1


def test_several_spaces_score_the_weighted_mean_of_the_roots(sky):
    expected = (3 * sqrt(score([sky])) + sqrt(score(["wordnet"]))) / 4
    assert score([sky, "wordnet"], settings={"sky": {"weight": 3}}) == pytest.approx(expected)


def test_rules_relate_texts_that_search_alone_does_not(sky):
    assert load_measure("esa", spaces=[sky]).score("heat", "satellite") == 0
    explanation = load_measure("msa", spaces=[sky]).explain("heat", "satellite")
    assert "Moon, via Sun" in [reason.label for reason in explanation.reasons]


@given(texts, texts)
def test_reasons_stored_vectors_and_batches_agree_with_the_score(sky, left, right):
    measure = load_measure("msa", spaces=[sky, "wordnet"], saturation=0.8)
    a, b = " ".join(left), " ".join([*right, "."])
    explanation = measure.explain(a, b)
    vectors = [tuned.vectors([left, right]) for tuned in measure._spaces]
    stored = scoring.score(measure._spaces, *zip(*vectors, strict=True))
    assert sum(r.contribution for r in explanation.reasons) == pytest.approx(explanation.score)
    assert stored == pytest.approx(explanation.score)
    assert measure.score_pairs(["cake", b], [b, a])[1] == explanation.score


def test_arguments_override_settings_which_override_defaults(sky, tmp_path):
    path = tmp_path / "settings.json"
    spaces = {"sky": {"saturation": 0.9, "damping": 0.1}}
    path.write_text(json.dumps({"format": "spacy-msa settings", "version": 1, "spaces": spaces}))
    assert score([sky], settings=path, damping=1) == score([sky], saturation=0.9, damping=1)
    with pytest.raises(SettingError, match="are for the space 'sky'"):
        score(["wordnet"], settings=path)
    path.write_text("{")
    with pytest.raises(StorageError, match="spacy-msa tune"):
        score([sky], settings=path)


@pytest.mark.parametrize("spaces", [[], [3], ["wordnet", "wordnet"]])
def test_spaces_must_be_given_and_distinct(spaces):
    with pytest.raises(SettingError):
        score(spaces)
