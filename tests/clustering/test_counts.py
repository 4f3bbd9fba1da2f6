import csv
from datetime import UTC, datetime

import openpyxl
import pandas as pd
import pytest

from spacy_msa import SpacyMsaError, cluster, read_posts

ROWS = [
    ("text", "time", "author", "Region"),
    ("Strong earthquake in Chile", "2024-03-02 09:10", "bo", "south"),
    ("Earthquake hits northern Chile", "2024-03-01 23:50", "ann", "north"),
    ("RT @bo: Strong earthquake in Chile", "2024-03-02 09:40", "ann", ""),
    ("I like soup", "2024-03-01 08:00", "cy", "east"),
]


@pytest.fixture
def table(tmp_path):
    with (path := tmp_path / "posts.csv").open("w", newline="") as file:
        csv.writer(file).writerows(ROWS)
    return path


def test_a_story_is_counted(table):
    clustering = cluster(read_posts(table))
    (story,) = clustering.clusters
    assert (story.size, story.distinct, story.authors, story.first.author) == (3, 2, 2, "ann")
    assert story.peak == datetime(2024, 3, 2, 9, tzinfo=UTC)
    assert clustering.breakdown("day") == [{"2024-03-01": 1, "2024-03-02": 2}]
    assert clustering.breakdown("author") == [{"ann": 2, "bo": 1}]
    regions = [{"(blank)": 1, "north": 1, "south": 1}]
    assert clustering.breakdown("region") == regions
    assert clustering.breakdown(pd.read_csv(table)["Region"]) == regions


def test_rare_values_share_a_column(table, monkeypatch):
    monkeypatch.setattr("spacy_msa.reports.counts.MOST_VALUES", 1)
    (row,) = cluster(read_posts(table)).summary(breakdown="author")
    assert (row["author: ann"], row["author: (other)"]) == (2, 1)


@pytest.mark.parametrize(
    ("by", "message"), [("day", "has a time"), ("town", "no column"), ([1], "one for each")]
)
def test_a_wrong_breakdown_is_refused(by, message):
    with pytest.raises(SpacyMsaError, match=message):
        cluster(["soup", "soup"]).breakdown(by)


def test_the_counts_reach_the_workbook_and_the_summary(cli, table):
    book, summary = table.with_name("out.xlsx"), table.with_name("summary.csv")
    options = ["--breakdown", "day", "--breakdown", "Region", "--summary", summary]
    assert cli("cluster", table, "-o", book, *options).returncode == 0
    row = dict(zip(*openpyxl.load_workbook(book)["stories"].values, strict=True))
    assert (row["authors"], row["day: 2024-03-02"], row["Region: north"]) == (2, 2, 1)
    assert row["first_text"] == ROWS[2][0]
    assert str(row["peak"]).replace("T", " ").startswith("2024-03-02 09:00")
    assert list(pd.read_csv(summary)) == list(row)
    assert "--summary" in cli("cluster", table, "--breakdown", "day").stderr
