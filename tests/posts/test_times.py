from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_msa import SpacyMsaError, read_posts
from spacy_msa.posts.times import parse_time

MOMENT = datetime(2024, 1, 31, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "value",
    [
        "2024-01-31T09:30:00.000Z",
        " 2024-01-31 09:30 ",
        "2024-01-31 10:30:00 +0100",
        "2024-01-31 09:30:00 UTC",
        "2024/01/31 09:30",
        "202401310930",
        20240131093000,
        "Wed Jan 31 09:30:00 +0000 2024",
        "Wed, 31 Jan 2024 04:30:00 EST",
        "Wed Jan 31 2024 11:30:00 GMT+0200 (Eastern European Standard Time)",
        "January 31, 2024 at 9:30 AM",
        "31/01/2024 09:30",
        "1/31/24 9:30 AM",
        "31.01.2024 09:30",
        1706693400,
        "1706693400000",
        1706693400_000_000,
        1706693400_000_000_000,
    ],
)
def test_usual_spellings(value):
    assert parse_time(value) == MOMENT


@pytest.mark.parametrize(
    "value", ["09:30", "Jan 31", "5", "2024-13-01", "31 Jan 2024 09:30 IST", "2h", float("inf"), []]
)
def test_nothing_is_filled_in_or_guessed(value):
    with pytest.raises(SpacyMsaError, match="not a date"):
        parse_time(value)


@given(st.text("0123456789/-.:+ TZJanPM", max_size=30) | st.floats() | st.integers())
def test_any_value_gives_an_aware_time_or_a_message(value):
    try:
        assert parse_time(value).utcoffset() is not None
    except SpacyMsaError as error:
        assert "date" in str(error)


def times(path, **options):
    return [post.time for post in read_posts(path, **options)]


def test_an_ambiguous_date_is_never_guessed(saved, caplog):
    path = saved("a.csv", "date,text\n01/02/2024,a\n")
    assert times(path) == [None]
    assert "line 2" in caplog.text and "--date-order" in caplog.text
    with pytest.raises(SpacyMsaError, match=r"line 2.*--date-order"):
        times(path, time_column="date")
    assert times(path, date_order="dmy") == [datetime(2024, 2, 1, tzinfo=UTC)]
    assert times(path, date_order="mdy") == [datetime(2024, 1, 2, tzinfo=UTC)]


def test_an_earlier_row_settles_the_order(saved):
    path = saved("a.csv", "date,text\n1/31/2024,a\n2/1/2024,b\n")
    assert times(path)[1] == datetime(2024, 2, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    "table", ["date,time,text\n2024-01-31,09:30:00,a", "Time;Text\n45322,3958333333;a"]
)
def test_times_as_spreadsheets_hold_them(saved, table):
    assert times(saved("a.csv", table)) == [MOMENT]
