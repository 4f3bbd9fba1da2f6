"""Whole frames in and out, in pandas, Polars and Dask."""

from pathlib import Path

import dask.dataframe as dd
import nbformat
import pandas as pd
import polars as pl
import pytest
from nbclient import NotebookClient

import spacy_msa as msa

EXAMPLES = Path(__file__).parents[2] / "examples"
BACKENDS = pytest.mark.parametrize("backend", ["pandas", "polars"])


@pytest.fixture(scope="module")
def posts():
    return list(msa.read_posts(EXAMPLES / "posts.jsonl"))


def cells(column):
    return [None if pd.isna(cell) else cell for cell in column]


def with_everything(frame):
    frame = msa.add_duplicates(msa.add_normalized(frame), reasons=True)
    return msa.add_clusters(msa.add_tags(frame, msa.read_labels(EXAMPLES / "labels.csv")))


@BACKENDS
def test_a_frame_gives_what_its_posts_give(posts, backend):
    frame = with_everything(msa.to_frame(posts, backend))
    verdicts = list(msa.Deduplicator().add_many(posts))
    tags = msa.Tagger(msa.read_labels(EXAMPLES / "labels.csv")).tag_many(posts)
    assert cells(frame["duplicate_of"]) == [each.duplicate_of for each in verdicts]
    assert cells(frame["duplicate_reason"]) == [each.reason or None for each in verdicts]
    assert cells(frame["label"]) == [tag.label for tag in tags]
    assert cells(frame["cluster_name"]) == msa.cluster(posts).names
    fields = [(post.id, post.text, post.time, post.author) for post in msa.read_posts(frame)]
    assert fields == [(post.id, post.text, post.time, post.author) for post in posts]


def test_dask_gives_what_pandas_gives(posts):
    frame = msa.to_frame(posts)
    lazy = with_everything(dd.from_pandas(frame, npartitions=3))
    whole, expected = lazy.compute(scheduler="sync"), with_everything(frame)
    assert all(cells(whole[name]) == cells(expected[name]) for name in expected)
    saved = msa.cluster(posts)
    assigned = msa.add_clusters(dd.from_pandas(frame, npartitions=3), saved)
    assert assigned["cluster"].compute(scheduler="sync").tolist() == saved.assign(posts)


def test_duplicate_of_is_an_id_or_else_an_index_label():
    texts = ["Bridge shut", None, "RT @ann: Bridge shut"]
    labelled = pd.DataFrame({"Tweet": texts}, index=["x", "y", "z"])
    assert cells(msa.add_duplicates(labelled)["duplicate_of"]) == [None, None, "x"]
    assert cells(msa.add_duplicates(pl.DataFrame({"t": texts}))["duplicate_of"]) == [None, None, 0]
    long = {"tweet_id": [2**60 + 1, 2, 3], "text": texts}
    for frame in (pd.DataFrame(long), pl.DataFrame(long)):
        assert msa.add_duplicates(frame)["duplicate_of"][2] == 2**60 + 1


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_every_job_takes_a_frame_with_its_authors(kind):
    frame = kind({"id": [5, 6], "body": ["I am safe", "I am safe"], "user": ["ann", "bo"]})
    assert [each.duplicate_of for each in msa.Deduplicator().add_many(frame)] == [None, None]
    assert [hit.post.id for hit in msa.PostIndex(frame).search("safe", author="bo")] == ["6"]
    assert [placed.post.author for placed in msa.StoryTracker().add_many(frame)] == ["ann", "bo"]
    assert msa.Tagger(["safe"]).tag_many(frame)[1].post.id == "6"
    assert msa.cluster(frame).clusters[0].authors == len(msa.group_copies(frame)) == 2
    assert len(msa.embed(frame)) == msa.PostVectorizer().fit_transform(frame).shape[0] == 2
    assert msa.find_campaigns(frame) == []


def test_mistakes_name_the_remedy():
    frame = pd.DataFrame({"text": ["a flood"], "label": ["mine"]})
    with pytest.raises(msa.SettingError, match="prefix="):
        msa.add_tags(frame, ["Flood"])
    assert msa.add_tags(frame, ["Flood"], prefix="our_")["our_label"][0] == "Flood"
    with pytest.raises(msa.InputError, match=r"collect\(\)"):
        msa.cluster(pl.LazyFrame({"text": ["a flood"]}))
    with pytest.raises(msa.InputError, match="text-column"):
        msa.add_clusters(pd.DataFrame({"a": ["x"], "b": ["y"]}))


@BACKENDS
def test_results_turn_into_frames_with_their_reasons(posts, backend):
    pasted = [msa.Post("Vote no to the new bypass on Thursday", author=name) for name in "abc"]
    for results in (
        msa.PostIndex(posts).search("power cut"),
        msa.Tagger(["Flood"]).tag_many(posts),
        msa.StoryTracker().add_many(posts),
        msa.find_campaigns(pasted),
    ):
        assert any(msa.to_frame(results, backend)["reason"])
    assert next(iter(msa.to_frame(msa.cluster(posts).clusters, backend)["size"])) == 23


def test_a_notebook_shows_text_as_text(browser):
    hostile = "<img src=x onerror=alert(1)> flood"
    stories = msa.cluster([hostile, f"{hostile} again"])
    page = browser.new_page()
    shown = stories, msa.Tagger(["flood"]).tag_many([hostile]), stories.show()
    page.set_content("".join(each._repr_html_() for each in shown))
    assert page.locator("img").count() == 0 and page.locator(f"td:text-is('{hostile}')").count()
    page.frame_locator("iframe").locator("#group-0").click()
    assert (
        page.frame_locator("iframe").locator(".post .text").first.inner_text().startswith(hostile)
    )


def test_the_notebook_runs():
    notebook = nbformat.read(EXAMPLES / "frames.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": EXAMPLES}}).execute()
    outputs = [each.get("data", {}) for cell in notebook.cells for each in cell.get("outputs", ())]
    assert sum("image/png" in data for data in outputs) == 2
    assert "<iframe" in outputs[-1]["text/html"] and "<table" in outputs[-2]["text/html"]


def test_parquet_keeps_types_and_reads_back(cli, tmp_path, posts):
    path = tmp_path / "out.parquet"
    assert cli("dedup", EXAMPLES / "posts.jsonl", "--annotate", "-o", path).returncode == 0
    frame = pl.read_parquet(path)
    assert (frame["score"].dtype, frame["id"].dtype) == (pl.Float64, pl.String)
    assert [(p.id, p.text, p.time) for p in msa.read_posts(path)] == [
        (p.id, p.text, p.time) for p in posts
    ]

    (mixed := tmp_path / "mixed.jsonl").write_text(
        '{"text": "half \\ud83d", "n": 1, "x": {"a": 1}}\n{"text": "b", "n": "many", "late": 0.5}\n'
    )
    assert cli("normalize", mixed, "-o", path).returncode == 0
    rows = pl.read_parquet(path).select("n", "x", "late").rows()
    assert rows == [("1", '{"a":1}', None), ("many", None, 0.5)]
