"""Groups of copies: who stands for one, who began it, and whether it was retweeted or pasted."""

import csv
import json
from datetime import timedelta

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Deduplicator, Normalizer, Post, SpacyMsaError, group_copies, read_posts

NEWS = "The council has voted to close the east bridge for 3 weeks"
SLOGAN = "Vote no to the new bypass on Thursday"
ROWS = [
    ("id", "author", "time", "text"),
    ("a", "bo", "2025-03-10 09:30", f"RT @desk: {NEWS}"),
    ("b", "desk", "2025-03-10 09:00", NEWS),
    ("c", "ann", "2025-03-10 10:00", SLOGAN),
    ("d", "cy", "2025-03-10 10:01", f"{SLOGAN} http://t.co/1"),
    ("e", "ann", "2025-03-10 12:00", f"Wow RT @desk: {NEWS}"),
    ("f", "di", "2025-03-10 10:02", SLOGAN),
    ("g", "Ann", "2025-03-10 10:03", SLOGAN),
    ("h", "bo", "2025-03-10 13:00", "Lunch at last"),
]


@pytest.fixture
def table(tmp_path):
    with (path := tmp_path / "posts.csv").open("w", newline="") as file:
        csv.writer(file).writerows(ROWS)
    return path


def counts(group):
    return group.copies, group.authors, group.retweets, group.pasted, group.pasters


def test_retweets_are_told_from_a_campaign(table):
    news, slogan, lunch = group_copies(read_posts(table))
    assert (news.post.id, news.first.author, news.span) == ("a", "desk", timedelta(hours=3))
    assert (counts(news), news.positions) == ((2, 3, 2, 0, 0), (0, 1, 4))
    assert (counts(slogan), slogan.span) == ((3, 3, 0, 3, 2), timedelta(minutes=3))
    assert counts(lunch) == (0, 1, 0, 0, 0)


@pytest.mark.parametrize(
    ("record", "retweets"),
    [
        ({"reblog": {"id": "1"}}, 1),
        ({"is_retweet": "TRUE"}, 1),
        ({"referenced_tweets.retweeted.id": "17"}, 1),
        ({"reblog": None, "is_retweet": "FALSE", "retweeted_id": ""}, 0),
    ],
)
def test_a_record_can_mark_a_retweet(record, retweets):
    (group,) = group_copies([NEWS, Post(NEWS, record=record)])
    assert (group.retweets, group.pasted, group.span) == (retweets, 1 - retweets, None)


@pytest.mark.parametrize("mark", ["RT @ann: ", "Repost @ann: ", "“@ann: ", "wow RT @ann: "])
def test_every_mark_that_a_verdict_knows_makes_a_retweet(mark):
    text = "Ferry service resumes after the storm passes"
    (group,) = group_copies([text, mark + text])
    assert (group.retweets, group.pasted) == (1, 0)


def test_keep_chooses_who_stands_for_a_group(table):
    assert group_copies(read_posts(table), keep="earliest")[0].post.id == "b"
    cut_first = [f"RT @desk: {NEWS[:43]}…", NEWS]
    assert [group.post.text for group in group_copies(cut_first, keep="fullest")] == [NEWS]


def test_settings_reach_the_deduplicator():
    texts = [NEWS, NEWS.replace("close", "shut"), NEWS.replace("council", "wbc")]
    assert len(group_copies(texts, level="copy")) == 3
    assert len(group_copies(texts)) == 2
    assert len(group_copies(texts, normalizer=Normalizer(replacements={"wbc": "council"}))) == 1


@pytest.mark.parametrize(
    "options", [{"keep": "last"}, {"keep": "earliest"}, {"keep": "fullest", "window": 5}]
)
def test_wrong_options_are_refused(options):
    with pytest.raises(SpacyMsaError):
        group_copies([NEWS], **options)


@settings(max_examples=25)
@given(st.lists(st.sampled_from([row[3] for row in ROWS[1:]] + [""]), max_size=12))
def test_groups_agree_with_the_verdicts(texts):
    kept_for = {at: group.post.id for group in group_copies(texts) for at in group.positions}
    verdicts = Deduplicator().add_many(texts)
    assert kept_for == {v.position: v.duplicate_of or v.post.id for v in verdicts}


def test_the_command_lists_groups_in_a_file_and_in_the_workbook(cli, table):
    book, listed = table.with_name("out.xlsx"), table.with_name("groups.jsonl")
    assert cli("dedup", table, "--groups", listed).stdout == cli("dedup", table).stdout
    rows = list(map(json.loads, listed.read_text().splitlines()))
    news, slogan, _ = (group.to_row() for group in group_copies(read_posts(table)))
    for row, own in zip(rows, (slogan, news), strict=True):
        assert row.items() > (own | {"first_time": own["first_time"].isoformat()}).items()
    assert [row["minutes"] for row in rows] == [3, 180]

    assert cli("dedup", table, "-o", book).returncode == 0
    header, largest, _ = openpyxl.load_workbook(book)["groups"].values
    assert (list(header), largest[:5]) == (list(rows[0]), ("c", SLOGAN, 3, 0, 3))


def test_the_list_of_groups_needs_the_whole_input_and_spares_it(cli, table):
    listed, state = table.with_name("groups.csv"), table.with_name("state")
    assert "Leave one out" in cli("dedup", table, "--groups", listed, "--state", state).stderr
    assert "already in use" in cli("dedup", table, "--groups", table).stderr
