"""The files in 0.2.0 were written by that release, commit b0db61b, through `store.py`."""

import json
import shutil
from pathlib import Path

import pytest

import spacy_msa as msa
from tests.released.changes import FOLDER, expected, leaves
from tests.released.results import as_json, encoder_of, results_of

NAMES = sorted(path.stem for path in FOLDER.glob("expected/*.json"))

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
    keys = [f"{key}/" for key in leaves(found)]  # What was null may now hold figures.
    assert all(any(key.startswith(f"{old}/") for key in keys) for old in leaves(released))
    assert (found["format"], found["version"]) == (released["format"], released["version"])
