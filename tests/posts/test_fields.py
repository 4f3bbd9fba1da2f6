"""Authors, languages, links, sources and times from ids, and the flags that choose them."""

import json
from datetime import UTC, datetime

import pytest

from spacy_msa import Post, SpacyMsaError, read_posts
from spacy_msa.posts.x_ids import has_time_from_id

MOMENT = datetime(2024, 1, 31, 9, 30, tzinfo=UTC)
ID = (1706693400_000 - 1288834974_657) << 22
HOUR = 3_600_000 << 22


def rows(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_usual_columns(saved):
    table = (
        "Text,Author,Screen Name,Lang,URL\na,Ann Lee,@ann,de,https://a.example\nb,Bo,,und,data:,"
    )
    posts = read_posts(saved("a.csv", table))
    assert [(post.author, post.language, post.link) for post in posts] == [
        ("ann", "de", "https://a.example"),
        ("Bo", None, None),
    ]


def test_chosen_columns(saved):
    record = {"text": "a", "author": "no", "by": {"n": "ann"}, "l": "fr", "s": "desk", "url": "x"}
    path = saved("a.jsonl", [record | {"at": "https://a.example"}])
    names = {"author_column": "by.n", "language_column": "l", "link_column": "at"}
    [post] = read_posts(path, source_column="s", **names)
    assert (post.author, post.language, post.source) == ("ann", "fr", "desk")
    assert post.link == "https://a.example"
    assert next(read_posts(path, author_column="")).author is None
    with pytest.raises(SpacyMsaError, match="--author-column"):
        next(read_posts(path, author_column="who"))


def test_a_wrapped_field_is_chosen_from_inside_or_outside(saved):
    path = saved("a.jsonl", [{"_id": "1", "_source": {"words": "a"}}])
    for name in ("words", "_source.words"):
        assert next(read_posts(path, text_column=name)).text == "a"


def test_with_several_files_each_row_names_its_own(saved, cli):
    one, two = saved("a.txt", "Bridge closed"), saved("b.csv", "text,source\nLost cat,web")
    written = rows(cli("dedup", one, two))
    assert [row["source_file"] for row in written] == ["a.txt", "b.csv"]
    assert written[1]["source"] == "web"
    assert "source_file" not in rows(cli("dedup", one))[0]


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx"])
def test_a_row_has_only_as_much_of_a_path_as_tells_the_files_apart(cli, tmp_path, output):
    names = ["north/2024/posts.txt", "south/2024/posts.txt", "2025/posts.txt", "other.txt"]
    paths = [tmp_path / "informants" / name for name in names]
    for path, text in zip(paths, ["Bridge closed", "Lost cat", "Rain", "Power cut"], strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    assert cli("dedup", *paths, "-o", tmp_path / output).returncode == 0
    assert [post.record["source_file"] for post in read_posts(tmp_path / output)] == names


def test_against_has_its_own_flags_or_else_the_input_s(saved, cli):
    new = saved("a.csv", "words\nBridge closed\nLost cat")
    alike, other = saved("b.csv", "words\nLost cat"), saved("c.csv", "n,said\n1,Lost cat")
    command = ("dedup", new, "--text-column", "words", "--against")
    assert len(rows(cli(*command, alike))) == 1
    assert len(rows(cli(*command, other, "--against-text-column", "said"))) == 1
    assert "--against-text-column" in cli(*command, other).stderr


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", f"Tweet ID,text\n'{ID}',a", {}),
        ("a.csv", f"id,text\n{ID},a https://t.co/b", {}),
        ("a.csv", f"id,text\n{ID},a", {"platform": "x"}),
        ("a.csv", f"url,text\nhttps://x.com/ann/status/{ID},a", {}),
        ("a.jsonl", [{"id": str(ID), "text": "a", "edit_history_post_ids": []}], {}),
        ("a.jsonl", [{"data": [{"id": str(ID), "text": "a"}], "meta": {"newest_id": "1"}}], {}),
    ],
)
def test_a_missing_time_is_taken_from_an_x_id(saved, caplog, name, content, options):
    [post] = read_posts(saved(name, content), **options)
    assert post.time == MOMENT and has_time_from_id(post)
    assert "X ids" in caplog.text


@pytest.mark.parametrize(
    "record",
    [
        {"id": str(ID), "content": "Discord's ids look the same", "channel_id": "1"},
        {"id": "111850000000000000", "account": {}, "content": "<p>a</p>"},
        {"status_id": "111850000000000000", "text": "a"},
        {"tweet_id": 12, "text": "RT @ann: a"},
        {"tweet_id": "9" * 19, "text": "a"},
    ],
)
def test_other_ids_give_no_time_and_no_link(saved, record):
    [post] = read_posts(saved("a.jsonl", [record]))
    assert (post.time, post.link) == (None, None)


def test_a_window_by_time_works_from_x_ids(saved, cli):
    lines = "".join(f"\n{ID + hours * HOUR},Bridge closed" for hours in (0, 1, 9))
    kept = rows(cli("dedup", saved("a.csv", f"tweet_id,text{lines}"), "--window", "6h"))
    assert [row["id"] for row in kept] == [str(ID), str(ID + 9 * HOUR)]
    assert (
        "--platform x" in cli("dedup", saved("a.csv", f"id,text{lines}"), "--window", "6h").stderr
    )


@pytest.mark.parametrize("time", ["9999-12-31T23:00:00-05:00", "0001-01-01T00:00:00+05:00"])
def test_a_time_beyond_the_calendar_is_a_broken_record(saved, cli, time):
    path = saved("a.csv", f"time,text\n{MOMENT},a\n{time},b")
    assert [post.time for post in read_posts(path)] == [MOMENT, None]
    assert "line 3" in cli("dedup", path, "--window", "6h").stderr
    with pytest.raises(SpacyMsaError, match="not a date"):
        Post("a", time=datetime.fromisoformat(time))


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv", "a.xlsx", "a.parquet", "a.txt.gz"])
def test_an_empty_batch_is_no_error_with_a_state(saved, cli, tmp_path, name):
    assert cli("dedup", saved(name, ""), "--state", tmp_path / "state").returncode == 0
    assert "no posts" in cli("dedup", saved(name, "")).stderr
