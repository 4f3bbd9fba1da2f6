"""What Windows does differently, imitated on Linux."""

import os
import sys
from pathlib import Path

import pytest
import spacy

from spacy_msa import ConceptSpace, SpacyMsaError, VectorTable, build_space
from spacy_msa.io.storage import replacing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture(autouse=True)
def mapped_files_cannot_move(tmp_path, monkeypatch):
    rename = Path.rename

    def refusing(path, target):
        if f"{path}/" in Path("/proc/self/maps").read_text():
            raise PermissionError(13, "Access is denied", str(path))
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", refusing)
    monkeypatch.chdir(tmp_path)
    Path("terms.csv").write_text("title,text\nRefund,Money is paid back.\n")


def test_a_draft_is_not_made_in_a_folder_for_its_owner_alone(monkeypatch):
    """Windows gives a folder made with mode 700 rights that its files keep when moved out."""
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (modes.append(mode), mkdir(path, mode)))
    with replacing("a.txt") as draft:
        draft.touch()
        assert draft.parent.stat().st_mode & 0o777 == 0o700
    assert modes == [0o777]


@pytest.mark.parametrize("source", ["terms.csv", "space"])
def test_a_space_that_is_no_longer_used_can_be_built_again(source):
    build_space("terms.csv", output="space", processes=1).concepts("my money")
    assert not build_space(source, output="space", expand=False, processes=1).parameters.expand


def test_a_space_in_use_is_left_whole_with_a_message():
    space = build_space("terms.csv", output="space", processes=1)
    with pytest.raises(SpacyMsaError, match="in use"):
        build_space("terms.csv", output="space", expand=False, processes=1)
    assert ConceptSpace.load("space").parameters == space.parameters


def test_what_is_open_can_be_saved_where_it_came_from():
    space = build_space("terms.csv", output="space", processes=1)
    space.save("space")
    VectorTable.load().save("table")
    VectorTable.load("table").save("table")
    nlp = spacy.blank("en")
    nlp.add_pipe("msa_concepts", config={"spaces": ["space"]})
    nlp.add_pipe("post_vector", config={"encoder": "table"})
    nlp.to_disk("pipeline")
    loaded = spacy.load("pipeline")
    loaded("my money")
    loaded.to_disk("pipeline")
    assert spacy.load("pipeline")("my money")._.msa_concepts[0].title == "Refund"
