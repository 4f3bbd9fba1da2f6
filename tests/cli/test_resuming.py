import json
from pathlib import Path

import pytest

from spacy_msa import VectorTable, read_posts

RECORDS = [
    {"id": "1", "text": "The bridge is closed,\nsay police"},
    {"id": "2", "text": "Buses are running again", "geo": "Leeds"},
    {"id": "3", "text": "The school reopens on Monday", "user": {"screen_name": "ann"}},
]


@pytest.fixture(autouse=True)
def posts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, records in (("first.jsonl", RECORDS[:1]), ("all.jsonl", RECORDS)):
        Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))


@pytest.mark.parametrize("name", ["kept.csv", "kept.tsv"])
def test_a_table_gains_columns_and_a_retry_repeats_no_row(cli, name):
    for file in ("first.jsonl", "all.jsonl", "all.jsonl"):
        assert cli("dedup", file, "--state", "state", "-o", name).returncode == 0
    assert [(p.id, p.text, p.record["geo"], p.author) for p in read_posts(name)] == [
        ("1", RECORDS[0]["text"], "", None),
        ("2", RECORDS[1]["text"], "Leeds", None),
        ("3", RECORDS[2]["text"], "", "ann"),
    ]


@pytest.mark.parametrize(
    ("name", "old"),
    [("a.txt", "one\nmy last line"), ("a.csv", "\ufeffid,text\r\n8,one\r\n9,my last line")],
)
def test_a_last_line_without_a_line_break_is_kept(cli, name, old):
    Path(name).write_bytes(old.encode())
    assert cli("dedup", "first.jsonl", "--state", "state", "-o", name).returncode == 0
    assert [post.text[:12] for post in read_posts(name)] == ["one", "my last line", "The bridge i"]


@pytest.mark.parametrize(
    ("name", "old"),
    [
        ("a.csv", b"id;text\n1;a"),
        ("a.csv", b"name,price\nnail"),
        ("a.csv", "id,text\n1,a\n".encode("utf-16")),
        ("a.txt", "a\n".encode("utf-16")),
    ],
)
def test_a_file_that_rows_would_spoil_is_left_alone(cli, name, old):
    Path(name).write_bytes(old)
    assert "Cannot append" in cli("dedup", "all.jsonl", "--state", "state", "-o", name).stderr
    assert Path(name).read_bytes() == old


def test_the_encoder_is_remembered(cli, tmp_path, monkeypatch):
    VectorTable.load().save("mine")
    options = ["--level", "paraphrase", "--encoder", "mine"]
    assert cli("dedup", "first.jsonl", "--state", "state", *options).returncode == 0
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    resume = ["dedup", "../all.jsonl", "--state", "../state"]
    assert cli(*resume).returncode == 0
    (tmp_path / "mine").rename(tmp_path / "moved")
    assert f"no encoder in {str(tmp_path / 'mine')!r}" in cli(*resume).stderr
    assert cli(*resume, "--encoder", "../moved").returncode == 0
