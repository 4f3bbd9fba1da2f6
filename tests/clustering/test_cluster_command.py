import json
import os
import shutil
import subprocess
import sys

import openpyxl
import pytest


def rows(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_every_post_is_written_with_its_cluster(cli, example_file, clustering, posts):
    result = cli("cluster", example_file)
    names = [story.name for story in clustering.clusters] + [None]
    assert rows(result) == [
        post.record | {"cluster": label, "cluster_name": names[label]}
        for post, label in zip(posts, clustering.labels, strict=True)
    ]
    assert "Stories: 8" in result.stderr


def test_another_process_gives_the_same(cli, example_file):
    command = [sys.executable, "-X", "importtime", "-m", "spacy_msa", "cluster", example_file]
    other = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert rows(other) == rows(cli("cluster", example_file))
    assert b"numba" not in other.stderr  # A small run waits for no compiler.


def test_a_workbook_has_posts_and_stories(cli, example_file, clustering, tmp_path):
    assert cli("cluster", example_file, "-o", tmp_path / "out.xlsx").returncode == 0
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book["posts"].max_row == len(clustering.labels) + 1
    stories = [row[:3] for row in book["stories"].values][1:]
    assert stories == [(story.id, story.name, story.size) for story in clustering.clusters]


def test_options_reach_the_clustering(cli, example_file):
    found = rows(cli("cluster", example_file, "--clusters", 3, "--ignore-terms", "wend,river"))
    assert {row["cluster"] for row in found} == {-1, 0, 1, 2}
    assert not any("Wend" in (row["cluster_name"] or "") for row in found)


def test_saving_and_assigning(cli, example_file, tmp_path):
    saved, report = tmp_path / "saved.json", tmp_path / "report.html"
    first = rows(cli("cluster", example_file, "--save", saved, "--report", report))
    assert rows(cli("cluster", example_file, "--assign", saved)) == first
    assert "8 stories in 136 posts" in report.read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--resolution", "0"], "resolution"),
        (["--assign", "missing.json"], "missing.json"),
        (["--assign", "posts.jsonl"], "--save"),
        (["--assign", "saved.json", "--clusters", "3"], "Leave out"),
        (["--report", "posts.jsonl"], "already in use"),
        (["--save", "out.json", "-o", "out.json"], "already in use"),
        (["--report", "nowhere/report.html"], "does not exist"),
    ],
)
def test_mistakes_get_a_message(cli, example_file, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    shutil.copy(example_file, "posts.jsonl")
    result = cli("cluster", "posts.jsonl", *options)
    assert result.returncode == 1
    assert message in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [example_file.read_bytes()]
