"""The files in 0.2.0 were written by that release, commit b0db61b, through `store.py`."""

import json
import shutil
from pathlib import Path

import pytest

import spacy_msa as msa
from tests.released.results import as_json, encoder_of, results_of

FOLDER = Path(__file__).parent / "0.2.0"
NAMES = sorted(path.stem for path in FOLDER.glob("expected/*.json"))
TOLERANCE = 0.002
"""How far a score may be from the release's. Whatever is not a score must be equal."""

SAVERS = {
    "dedup": msa.Deduplicator,
    "tracker": msa.StoryTracker,
    "stories": msa.Clustering,
    "themes": msa.Clustering,
    "posts": msa.PostIndex,
    "tagger": msa.Tagger,
    "table": msa.VectorTable,
}


@pytest.fixture(autouse=True)
def copy_of_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FOLDER, tmp_path / "released"))


def leaves(value, path=""):
    """Each plain value in some JSON, under its path."""
    if not value or not isinstance(value, dict | list):
        return {path: value if isinstance(value, float) else json.dumps(value, ensure_ascii=False)}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for key, item in items for k, v in leaves(item, f"{path}/{key}").items()}


def expected(name):
    released = json.loads(Path("expected", f"{name}.json").read_bytes())
    return pytest.approx(leaves(released), abs=TOLERANCE)


def saver_of(name):
    return SAVERS.get(Path(name).stem.split("-")[0])


@pytest.mark.parametrize("name", NAMES)
def test_a_released_file_gives_what_it_gave_in_the_release(name):
    assert leaves(results_of(name)) == expected(name)


@pytest.mark.parametrize("name", [name for name in NAMES if saver_of(name)])
def test_a_released_file_loses_nothing_when_saved_again(name):
    again = Path("again", name)
    again.parent.mkdir()
    saver_of(name).load(name, **encoder_of(name)).save(again)
    assert leaves(results_of(str(again))) == expected(name)


def test_an_evaluation_still_has_every_released_key():
    released = json.loads(Path("evaluation.json").read_bytes())
    found = as_json(msa.evaluate("pairs.csv", measures=["tfidf", "hybrid"]).to_dict())
    assert leaves(released).keys() <= leaves(found).keys()
    assert (found["format"], found["version"]) == (released["format"], released["version"])
