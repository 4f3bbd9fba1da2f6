"""Whatever we write reads back as the same posts."""

import csv
import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_msa import Post, read_posts
from spacy_msa.posts.writing import open_output
from tests.posts.test_samples import SAMPLES

FOLDER = Path(__file__).parent / "exports"
EXPORTS = [FOLDER / name for name in json.loads((FOLDER / "expected.json").read_text("utf-8"))]
ENDINGS = [".jsonl", ".json", ".csv", ".tsv", ".xlsx"]


def facts(posts):
    return [(p.id, p.text, p.author, p.time, p.link, p.language) for p in posts]


def write(path, posts, **options):
    path.unlink(missing_ok=True)
    with open_output(path, **options) as output:
        for post in posts:
            output.write(post)
    return path


@pytest.fixture
def files(saved):
    samples = [
        saved(f"{name}.csv" if isinstance(content, str) else f"{name}.jsonl", content)
        for name, (content, *_) in SAMPLES.items()
    ]
    return [*samples, *EXPORTS]


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_platforms_posts_read_back(cli, files, tmp_path, ending):
    output, again = tmp_path / f"output{ending}", tmp_path / "again.csv"
    for file in files:
        assert cli("normalize", file, "-o", output).returncode == 0
        assert facts(read_posts(output)) == facts(read_posts(file)), file
        assert cli("normalize", output, "-o", again).returncode == 0
        assert facts(read_posts(again)) == facts(read_posts(file)), file


@pytest.mark.parametrize(
    ("ending", "append"), [*((ending, False) for ending in ENDINGS), (".csv", True), (".tsv", True)]
)
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_mix_of_platforms_reads_back(files, tmp_path, ending, append, data):
    posts = list(read_posts(*data.draw(st.lists(st.sampled_from(files), min_size=1, max_size=4))))
    path = write(tmp_path / f"output{ending}", posts, append=append)
    assert facts(read_posts(path)) == facts(posts)


WORDS = st.text("a1é😀 \"',;\t\n=@-", min_size=1, max_size=6)
NAMES = "id id_str text full_text user author url lang date tweet_id body subreddit likes"
POSTS = st.builds(
    Post,
    text=WORDS,
    id=st.sampled_from(["1", "007", "a-b", "-5", "1169246717864136705"]),
    time=st.just("2024-01-31T09:30:00.25+01:00"),
    record=st.dictionaries(
        st.sampled_from(NAMES.split()),
        WORDS | st.integers() | st.none() | st.just({"name": "bo"}) | st.just("https://b.example"),
    ),
    author=st.sampled_from([None, "ann", "=Ann; Lee"]),
    language=st.sampled_from([None, "de"]),
    link=st.sampled_from([None, "https://a.example/1"]),
)


@pytest.mark.parametrize(
    ("ending", "append"), [*((ending, False) for ending in ENDINGS), (".csv", True)]
)
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(posts=st.lists(POSTS, min_size=1, max_size=4))
def test_a_post_reads_back_whatever_its_record_says(tmp_path, ending, append, posts):
    path = write(tmp_path / f"output{ending}", posts, append=append)
    assert facts(read_posts(path)) == facts(posts)


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_options_of_reading_are_not_needed_again(cli, saved, tmp_path, ending):
    file = saved("a.csv", "no,said,who,date\n7,The bridge is closed,ann,01/02/2024\n")
    options = {"text_column": "said", "id_column": "no", "author_column": "who"}
    options["date_order"] = "dmy"
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    assert cli("dedup", file, *flags, "-o", output := tmp_path / f"b{ending}").returncode == 0
    assert facts(read_posts(output)) == facts(read_posts(file, **options))


@pytest.mark.parametrize("ending", [".csv", ".jsonl"])
@pytest.mark.parametrize("times", [["45322.5"], ["March 1, 2024"], ["March 1, 2024", "2024-01-31"]])
def test_times_survive_a_job_that_needs_none(cli, saved, tmp_path, ending, times):
    files = [
        saved(f"{name}.csv", f'id,text,{name}\n1,Hi,"{time}"\n')
        for name, time in zip(["date", "created_at"], times, strict=False)
    ]
    assert cli("normalize", *files, "-o", output := tmp_path / f"b{ending}").returncode == 0
    assert facts(read_posts(output)) == facts(read_posts(*files))
    assert all(post.time.year == 2024 for post in read_posts(output))


def test_the_hits_of_queries_read_back(cli, saved, tmp_path):
    file = saved("a.jsonl", [{"text": "The bridge is closed", "user": {"screen_name": "ann"}}])
    cli("search", file, "--queries", saved("q.txt", "bridge\n"), "-o", tmp_path / "b.csv")
    assert facts(read_posts(tmp_path / "b.csv")) == facts(read_posts(file))


@pytest.mark.parametrize("ending", [".csv", ".jsonl"])
def test_a_plain_table_gains_no_columns(cli, saved, tmp_path, ending):
    file = saved("a.csv", "id,text,author,date,lang\n1,Hi,ann,31/01/2024,en\n2,Ho,,someday,\n")
    done = cli("normalize", file, "-o", output := tmp_path / f"b{ending}")
    assert done.stderr == "Normalised 2 posts.\n"
    names = list(next(read_posts(output)).record)
    assert names == ["id", "text", "author", "date", "lang", "normalized"]


def test_apostrophes_do_not_double_after_a_pass_through_pandas(tmp_path):
    posts = [Post(text, "1", record={"=sum": "@bo"}) for text in ("@ann hi", "a;=1", "'=1")]
    first = write(tmp_path / "a.csv", posts)
    pd.read_csv(first).to_csv(tmp_path / "b.csv", index=False, quoting=csv.QUOTE_MINIMAL)
    assert facts(read_posts(tmp_path / "b.csv")) == facts(posts)
    assert write(tmp_path / "c.csv", read_posts(tmp_path / "b.csv")).read_bytes() == (
        first.read_bytes()
    )
