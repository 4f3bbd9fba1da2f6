"""Made-up posts in the layouts that other tools write. expected.json says what each file holds."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from spacy_msa import read_posts

FOLDER = Path(__file__).parent / "exports"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
NOTICES = {
    "meltwater.csv": "UTF-16",
    "reddit-placeholders.jsonl": "blank",
    "threads-api.json": "blank",
}


def with_text(path):
    return [post for post in read_posts(path) if post.text]


def summary(path):
    return [(post.id, post.text, post.time, post.author) for post in with_text(path)]


@pytest.mark.parametrize("name", EXPECTED)
def test_an_export_gives_its_posts(name, caplog):
    for post, expected in zip(with_text(FOLDER / name), EXPECTED[name]["posts"], strict=True):
        assert all(part in post.text for part in expected["has"])
        assert not any(part in post.text for part in expected.get("lacks", ()))
        for field in expected.keys() & {"author", "id"}:
            assert getattr(post, field) == expected[field]
        if "time" in expected:
            assert post.time.replace(microsecond=0) == datetime.fromisoformat(expected["time"])
        assert post.source == str(FOLDER / name)
    assert NOTICES[name] in caplog.text if name in NOTICES else not caplog.text


@pytest.mark.parametrize("name", EXPECTED)
def test_no_statement_is_dropped_and_the_output_reads_the_same(name, cli, tmp_path):
    assert cli("dedup", FOLDER / name, "-o", tmp_path / "kept.jsonl").returncode == 0
    kept, posts = summary(tmp_path / "kept.jsonl"), summary(FOLDER / name)
    assert kept == posts[: EXPECTED[name].get("kept")]
