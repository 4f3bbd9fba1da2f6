import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from spacy_msa.errors import SpacyMsaError
from spacy_msa.evaluation import public_sets
from spacy_msa.evaluation.datasets import load_pairs
from spacy_msa.evaluation.public_sets import PUBLIC_SETS, PublicFile

CONTENT = b"gem\tjewel\t3.9\ncar\tsmile\t0.1\n"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file that a local server gives for "rg65"."""
    file = tmp_path / "site" / "words" / "rg.txt"
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(public_sets, "GITHUB", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("SPACY_MSA_DATA", str(tmp_path / "home"))
        public = PublicFile("wordsim/rg.txt", "words", hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setitem(PUBLIC_SETS, "rg65", replace(PUBLIC_SETS["rg65"], files=(public,)))
        yield file
        server.shutdown()


def test_a_set_is_downloaded_once(served):
    assert load_pairs("rg65").left == ["gem", "car"]
    served.unlink()
    assert load_pairs("rg65").left == ["gem", "car"]


def test_a_download_that_differs_is_not_kept(served, tmp_path):
    served.write_bytes(CONTENT.replace(b"3.9", b"0.9"))
    with pytest.raises(SpacyMsaError, match=r"checksum.*--data-dir"):
        load_pairs("rg65")
    assert not list((tmp_path / "home").rglob("rg.*"))


def test_the_data_folder_comes_first_and_a_changed_copy_is_not_the_set(served, tmp_path):
    (tmp_path / "rg.txt").write_text("sun\tmoon\t2\n")
    pairs = load_pairs("rg65", data_dir=tmp_path)
    assert (pairs.name, pairs.left) == ("rg.txt", ["sun"])


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("tweetnews", {}, "Did you mean tweet-news"),
        ("missing.csv", {}, "neither a file nor a public set"),
        ("pit2015-test", {}, "cannot be downloaded"),
        ("rg65", {"data_dir": "no/such/folder"}, "Check --data-dir"),
    ],
)
def test_a_set_that_cannot_be_found(source, options, message):
    with pytest.raises(SpacyMsaError, match=message):
        load_pairs(source, **options)


@pytest.mark.parametrize("name", [name for name in PUBLIC_SETS if PUBLIC_SETS[name].fingerprint])
def test_each_public_file_is_known_by_its_content(data, name):
    for file in PUBLIC_SETS[name].files:
        path = data / file.path
        assert file.sha256 in ("", hashlib.sha256(path.read_bytes()).hexdigest())
        pairs = load_pairs(path)
        assert (pairs.name, pairs.unrated, pairs.scale) == (name, 0, PUBLIC_SETS[name].scale)


def test_the_organisers_layout_is_the_same_set(data):
    pairs = load_pairs(data / "sts" / "2014" / "STS.input.tweet-news.txt")
    assert (pairs.name, len(pairs), pairs.report_only) == ("tweet-news", 750, True)
