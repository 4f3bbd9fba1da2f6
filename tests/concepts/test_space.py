import json
import pickle
import shutil

import numpy as np
import pytest

from spacy_msa import ConceptSpace, SpacyMsaError, load_measure
from spacy_msa.errors import SettingError, StorageError


def titles(space, text, **options):
    return [concept.title for concept in space.concepts(text, **options)]


@pytest.fixture
def copy(sky, tmp_path):
    sky.save(tmp_path / "copy")
    return tmp_path / "copy"


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_concepts_say_where_they_came_from(sky):
    first, *rest = sky.concepts("heat")
    assert (first.title, first.implicit, first.via, first.space) == ("Sun", False, None, "sky")
    assert all(concept.implicit and concept.via == "Sun" for concept in rest)
    assert "Sunspot" in titles(sky, "heat")  # It has no article.
    assert titles(sky, "heat", expand=False) == titles(sky, "heat", limit=1) == ["Sun"]


def test_case_accents_inflection_and_tags_make_no_difference(sky):
    assert titles(sky, "CAFES") == titles(sky, "#coffee") == ["Café"]


def test_an_article_whose_links_are_unknown_passes_any_minimum(sky):
    assert titles(sky, "tide", expand=False, min_links=1) == ["Tide"]


@pytest.mark.parametrize("text", ["", "the of and", "zzzqx", "\ud83d", "@ann"])
def test_a_text_may_have_no_concepts(sky, text):
    assert sky.concepts(text) == []


@pytest.mark.parametrize(
    ("text", "title"),
    [("solar eclipse", "solar eclipse"), ("I love ice cream", "ice cream"), ("dogs", "dog")],
)
def test_the_bundled_space_names_the_usual_sense_or_the_phrase(text, title):
    assert titles(ConceptSpace.load("wordnet"), text)[0].partition(" (")[0] == title


def test_the_bundled_space_carries_princetons_notice():
    assert "Princeton" in (ConceptSpace.load("wordnet").path / "LICENSE.txt").read_text()


def test_a_space_is_shared_and_pickles_by_reference(sky):
    assert ConceptSpace.load(sky.path) is sky
    assert pickle.loads(pickle.dumps(sky)) is sky


def test_a_space_stays_shared_when_another_is_replaced(sky, copy):
    sky.save(copy)
    assert ConceptSpace.load(sky.path) is sky


def test_a_concept_is_one_record_by_key_and_by_attribute(sky):
    concept = sky.concepts("heat")[0]
    assert json.loads(json.dumps(concept)) == {key: getattr(concept, key) for key in concept}
    assert {concept} == {pickle.loads(pickle.dumps(concept))}
    concept["title"] = "Sol"
    assert concept.title == "Sol"


def test_a_copy_is_the_same_space(sky, copy):
    space = ConceptSpace.load(copy)
    assert space.fingerprint == sky.fingerprint
    assert space.concepts("moon light") == sky.concepts("moon light")


@pytest.mark.parametrize(
    "changes",
    [
        {"max_explicit": 0},
        {"max_explicit": None},
        {"max_explicit": 1.5},
        {"min_length": True},
        {"damping": float("nan")},
        {"saturation": 0},
        {"merge": "mean"},
        {"expand": "no"},
        {"max_explict": 5},
        {"limit": -1},
    ],
)
def test_a_wrong_parameter_is_named(sky, changes):
    with pytest.raises(SettingError, match=next(iter(changes))):
        sky.concepts("sun", **changes)


def test_an_unknown_space_lists_the_known_ones():
    with pytest.raises(StorageError, match=r"wordnet.*build"):
        ConceptSpace.load("wikpedia")


def test_a_newer_space_asks_for_an_upgrade(copy):
    edit_manifest(copy, version=2)
    with pytest.raises(StorageError, match="Upgrade"):
        ConceptSpace.load(copy)


@pytest.mark.parametrize("changes", [{"engine": "x"}, {"parameters": 3}, {"files": None}])
def test_a_damaged_manifest_is_refused(copy, changes):
    edit_manifest(copy, **changes)
    with pytest.raises(StorageError, match=r"damaged.*again"):
        ConceptSpace.load(copy)


@pytest.mark.parametrize("damage", [lambda data: data[:-3], lambda data: b"\0" * len(data), None])
def test_every_damaged_or_missing_file_is_noticed(sky, tmp_path, damage):
    for part in sky.path.iterdir():
        folder = shutil.copytree(sky.path, tmp_path / part.stem)
        (folder / part.name).unlink()
        if damage:
            (folder / part.name).write_bytes(damage(part.read_bytes()))
        with pytest.raises(StorageError, match=r"[Bb]uild"):
            ConceptSpace.load(folder)


def test_a_small_space_with_a_changed_byte_is_refused(copy):
    counts = np.load(copy / "posting_counts.npy")
    np.save(copy / "posting_counts.npy", counts + 1)
    with pytest.raises(StorageError, match=r"posting_counts.npy has changed"):
        ConceptSpace.load(copy)


@pytest.mark.parametrize("name", ["posting_articles", "rule_consequents", "rule_starts"])
def test_wild_numbers_in_unchecked_arrays_give_an_error_not_a_crash(copy, name, monkeypatch):
    monkeypatch.setattr("spacy_msa.concepts.folder.CHECKED_BYTES", 0)
    path = copy / f"{name}.npy"
    np.save(path, np.load(path) + 10**9)
    with pytest.raises(SpacyMsaError, match="damaged"):
        load_measure("msa", spaces=[copy]).score("sun", "moon")
