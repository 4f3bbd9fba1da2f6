import csv
import io
import json

import pytest

POSTS = ["An earthquake in Tokyo", "Another earthquake", "Eihän se ole totta, vai onko?"]


@pytest.fixture
def posts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open("posts.csv", "w", newline="") as file:  # noqa: PTH123
        csv.writer(file).writerows([["text"], *zip(POSTS)])
    return "posts.csv"


def rows(result):
    assert result.returncode == 0, result.stderr
    return list(map(json.loads, result.stdout.splitlines()))


def grounded(concepts):
    return [concept["title"] for concept in concepts if not concept["implicit"]]


def test_a_file_gets_columns_and_its_commonest_concepts(cli, posts, tmp_path):
    result = cli("concepts", posts, "--limit", 2, "--summary", "top.jsonl")
    first, second, finnish = rows(result)
    assert {first["concept_1_words"], first["concept_2_words"]} == {"earthquake", "tokyo"}
    assert second["concept_1"].startswith("earthquake")
    assert (second["concept_2"], finnish["concept_1"]) == (None, None)
    assert "concept_3" not in first
    assert "2 of 3 posts" in result.stderr
    top = map(json.loads, (tmp_path / "top.jsonl").read_text().splitlines())
    assert [(row["words"], row["posts"]) for row in top] == [("earthquake", 2), ("tokyo", 1)]


def test_each_space_has_its_own_columns(cli, posts, sky):
    first = rows(cli("concepts", posts, "--space", "wordnet", "--space", sky.path, "--limit", 1))[0]
    assert first["wordnet_concept_1"]
    assert first["sky_concept_1"] is None


@pytest.mark.parametrize(
    "name", ["post.csv", "posts.cvs", "My flood posts.XLSX", "./posts", "data/*.gz", r"C:\a\posts"]
)
def test_a_mistyped_file_name_is_not_analysed(cli, posts, name):
    result = cli("concepts", name)
    assert (result.returncode, result.stdout) == (1, "")
    assert "--text" in result.stderr
    assert cli("concepts", name, "--text").returncode == 0


@pytest.mark.parametrize(
    "text",
    [
        "flood",
        "flood.",
        "U.S. flood",
        "rain/flood",
        "flood http://a.example/b.json",
        "flood " * 9000,
    ],
    ids=range(6),
)
def test_a_text_is_not_taken_for_a_file(cli, posts, text):
    found = rows(cli("concepts", text, "--json"))
    assert ["flood"] in [concept["words"] for concept in found]


def test_words_without_quotes_are_refused(cli, posts):
    assert "in quotes" in cli("concepts", "solar", "eclipse").stderr


def test_standard_input_is_one_text(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("solar\neclipse"))
    assert grounded(rows(cli("concepts", "-", "--json"))) == ["solar eclipse"]


def test_the_flags_for_reading_and_ranking_apply(cli, tmp_path):
    (tmp_path / "mine.csv").write_text("zq,tornado\n")
    mine = rows(cli("concepts", "a zq", "--json", "--replacements", tmp_path / "mine.csv"))
    assert grounded(mine) == ["tornado"]
    assert "--language en" in cli("concepts", "tornado", "--language", "fi").stderr
    assert len(rows(cli("concepts", "tornado", "--json", "--raw"))) == 15
