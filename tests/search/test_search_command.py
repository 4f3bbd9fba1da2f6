import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

CLAIMS = """id,text,verdict,created_at
c1,The dam at Millbrook has burst,false,2024-03-01
c2,Tap water is unsafe to drink after the flood,true,2024-03-02
"""
TWEETS = """tweet;likes
They say the Millbrook dam burst!! get out now;4
Happy birthday to my lovely sister;9
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "claims.csv").write_text(CLAIMS)
    (tmp_path / "tweets.csv").write_text(TWEETS)
    (tmp_path / "empty.jsonl").touch()


def rows(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_hit_keeps_its_columns_and_gains_a_reason(cli):
    [row] = rows(cli("search", "claims.csv", "--query", "drinking water"))
    assert (row["id"], row["verdict"], row["copies"]) == ("c2", "true", 0)
    assert row["reason"] == "matches drink, water"


def test_no_match_is_said(cli):
    done = cli("search", "claims.csv", "--query", "drinking water", "--until", "2024-03-02")
    assert rows(done) == []
    assert "No post matches" in done.stderr


def test_every_query_gets_a_row_with_the_columns_of_both_sides(cli, tmp_path):
    done = cli("search", "claims.csv", "--queries", "tweets.csv", "-o", "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        dam, birthday = csv.DictReader(file)
    assert (dam["query_likes"], dam["id"], dam["verdict"], dam["rank"]) == ("4", "c1", "false", "1")
    assert (birthday["query_likes"], birthday["id"], birthday["reason"]) == ("9", "", "no match")
    assert "Queries: 2. With no match: 1." in done.stderr


def test_a_saved_index_is_searched_and_added_to(cli):
    assert rows(cli("search", "claims.csv", "--save", "a.index")) == []
    assert rows(cli("search", "tweets.csv", "--index", "a.index", "--save", "b.index")) == []
    found = rows(cli("search", "--index", "b.index", "--query", "Millbrook dam"))
    assert {row["id"] for row in found} == {"c1", "2"}


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["claims.csv"], "--query TEXT"),
        (["claims.csv", "--query", ""], "query is empty"),
        (["--query", "dam"], "--index FILE"),
        (["empty.jsonl", "--query", "dam"], "empty.jsonl"),
        (["--index", "claims.csv", "--query", "dam"], "Cannot read the index"),
        (["--index", "claims.csv", "--query", "dam", "--language", "de"], "keeps the --language"),
    ],
)
def test_a_mistake_names_its_cause(cli, args, message):
    done = cli("search", *args)
    assert done.returncode == 1
    assert message in done.stderr


def test_a_small_run_waits_for_no_compiler():
    posts = Path(__file__).parents[2] / "examples" / "posts.jsonl"
    command = [sys.executable, "-X", "importtime", "-m", "spacy_msa", "search", posts]
    run = subprocess.run([*command, "--query", "outage"], capture_output=True, check=True)
    assert run.stdout and b"numba" not in run.stderr
