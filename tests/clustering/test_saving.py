import json
from pathlib import Path

import pytest

from spacy_msa import Clustering, Post, SpacyMsaError

RELEASED = Path(__file__).parents[1] / "released" / "clustering"
NEW = ["The humpback is back in the harbour", "I like soup", "More measles at Hillside", ""]


@pytest.fixture
def saved(clustering, tmp_path):
    clustering.save(path := tmp_path / "stories.json")
    return path


def test_new_posts_are_assigned_whatever_the_batch(clustering, labels_of):
    (whale,), (measles,) = labels_of(clustering, "whale"), labels_of(clustering, "measles")
    assert clustering.assign(NEW) == [whale, -1, measles, -1]
    assert [clustering.assign([text])[0] for text in NEW] == [whale, -1, measles, -1]


def test_a_saved_clustering_is_the_same(clustering, posts, saved):
    loaded = Clustering.load(saved)
    assert loaded.labels == loaded.assign(posts) == clustering.labels
    assert [(s.name, s.concepts, s.representative.time) for s in loaded.clusters] == [
        (s.name, s.concepts, s.representative.time) for s in clustering.clusters
    ]
    with pytest.raises(SpacyMsaError, match="does not keep its posts"):
        loaded.write_report(saved.with_suffix(".html"))


def test_a_released_clustering_assigns_as_the_release_did(posts, tmp_path):
    released = Clustering.load(RELEASED / "stories.json")
    released.save(tmp_path / "again.json")
    for loaded in (released, Clustering.load(tmp_path / "again.json")):
        assert loaded.clusters == released.clusters
        assert loaded.assign(posts) == loaded.labels


@pytest.mark.parametrize(
    ("language", "stem", "text"),
    [
        ("en", "30", "£30m"),
        ("ko", "지하철이", "지하철이"),
        ("ja", "ﾀｲﾌｳ", "ﾀｲﾌｳ"),
        ("no", "røyk", "røyk"),
        ("tr", "isik", "IŞIK"),
    ],
)
def test_version_2_still_meets_the_stems_that_it_holds(saved, language, stem, text):
    content = json.loads(saved.read_bytes()) | {"version": 2, "stems": "terms", "terms": [stem]}
    content |= {"term_weights": [1], "profile_starts": [0, 1], "profile_terms": [0]}
    content |= {"profile_weights": [1], "profile_clusters": [0]}
    del content["analysis"]
    saved.write_text(json.dumps(content))
    Clustering.load(saved).save(again := saved.with_name("again.json"))
    for path in (saved, again):
        assert Clustering.load(path).assign([Post(text, language=language), "soup"]) == [0, -1]


def test_version_1_still_opens():
    loaded = Clustering.load(RELEASED / "small.json")
    assert loaded.clusters[0].name == "Earthquake in Chile"
    assert loaded.assign(["Chile earthquake toll rises", "soup"]) == [0, -1]


@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("format", lambda _: "other"),
        ("version", lambda _: 4),
        ("analysis", lambda old: old + 1),
        ("clusters", lambda old: old[:2]),
        ("clusters", lambda _: [3]),
        ("terms", lambda old: old[:5]),
        ("profile_terms", lambda old: [10**6, *old[1:]]),
        ("profile_terms", lambda old: [-1, *old[1:]]),
        ("profile_starts", lambda old: [0, old[-1], *old[2:]]),
        ("profile_weights", lambda old: [None, *old[1:]]),
    ],
)
def test_a_damaged_file_is_refused(saved, field, change):
    content = json.loads(saved.read_bytes())
    saved.write_text(json.dumps(content | {field: change(content[field])}))
    with pytest.raises(SpacyMsaError, match=r"stories\.json"):
        Clustering.load(saved)


@pytest.mark.parametrize("content", [b"", b"[]", b"\x80\x04", b'{"format": "spacy'])
def test_another_file_is_refused(tmp_path, content):
    (path := tmp_path / "other").write_bytes(content)
    with pytest.raises(SpacyMsaError):
        Clustering.load(path)
