import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from spacy_msa import Post, evaluate
from spacy_msa.errors import SettingError
from spacy_msa.reports import content as limits
from spacy_msa.reports.activity import activity
from spacy_msa.reports.columns import other_columns, record_columns
from spacy_msa.reports.content import content
from spacy_msa.reports.groups import Group, GroupedPosts


def times(*texts):
    return [text and datetime.fromisoformat(f"2025-03-{text}") for text in texts]


def test_the_peak_is_the_busiest_hour_in_utc():
    found = activity(times("10T14:59+05:30", "10T09:01Z", None, "10T08:59Z", "11T00:00Z"))
    assert (found.peak, found.peak_posts) == (datetime(2025, 3, 10, 9, tzinfo=UTC), 2)
    assert [found.first, found.last] == times("10T08:59Z", "11T00:00Z")
    assert activity([None]) is None


def test_a_tie_goes_to_the_busiest_day_and_then_the_earliest_hour():
    assert [activity(times("12T15:00Z", "10T09:00Z", "12T07:30Z")).peak] == times("12T07:00Z")


def test_only_the_named_columns_are_included(desk):
    assert list(record_columns(desk.posts, ["Note"])) == ["note"]
    assert content(desk)["columns"] == []
    with pytest.raises(SettingError, match=r"no column 'nte'\. Choose from: text, region, note"):
        record_columns(desk.posts, ["nte"])


def test_a_column_that_repeats_a_field_or_holds_objects_is_not_suggested():
    records = [
        {"same": 1, "n": n, "odd": n % 2, "lang": code, "user": {"name": code}}
        for n, code in enumerate(["en", "fr"] * 3)
    ]
    posts = [Post("a", record=record, language=record["lang"]) for record in records]
    assert other_columns(posts) == ["odd", "n", "same"]
    assert not other_columns([Post("a", time="2025-03-10", record={"created_at": "10 March 2025"})])


@pytest.mark.parametrize("seed", range(20))
def test_any_limit_keeps_distinct_posts_first_and_the_counts_whole(seed, monkeypatch):
    generator = random.Random(seed)
    words = [generator.randrange(15) for _ in range(40)]
    posts = [Post(f"post {word}", str(row)) for row, word in enumerate(words)]
    labels = [word % 4 - 1 for word in words]
    grouped = GroupedPosts(posts, [Group(name) for name in "abc"], labels, fits=words)
    monkeypatch.setattr(limits, "MAX_POSTS", limit := generator.randrange(1, 50))
    data = content(grouped)
    held = data["posts"]
    assert len(set(held["id"])) == min(limit, 40)
    assert len(set(held["text"])) == min(limit, len(set(words)))
    assert [group["size"] for group in data["groups"]] == [labels.count(n) for n in (0, 1, 2, -1)]
    for row, back in enumerate(held["back"]):
        same = [place for place, text in enumerate(held["text"]) if text == held["text"][row]]
        assert same == list(range(row - back, row - back + len(same)))
        assert len(same) + held["copiesLeftOut"][row - back] == words.count(
            words[int(held["id"][row])]
        )


def test_text_has_a_limit_too(desk, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 500)
    assert 400 < sum(map(len, content(desk)["posts"]["text"])) <= 500


@pytest.mark.parametrize("link", ["javascript:alert(1)", "data:text/html,https://a", "//a.example"])
def test_only_web_links_are_kept(desk, link):
    grouped = GroupedPosts([replace(desk.posts[0], link=link)], [], [-1])
    assert content(grouped)["posts"]["link"] == [None]


def test_the_evaluation_page_has_thresholds_for_grades_and_explains_its_terms(tmp_path):
    evaluate("sample", measures=["tfidf"]).write_report(path := tmp_path / "page.html")
    page = path.read_text("utf-8")
    assert "Rated 4 or more, at the best F1" in page
    assert all(f"<dt>{term}</dt>" in page for term in ("r", "ρ, rho", "threshold", "tfidf"))


def test_a_name_that_no_post_spells_out_is_shown_as_it_is_written():
    texts = ["Stuck at PHL again", "Flood in Boston today", "The Lakers won", "We met Obama"]
    names = content(GroupedPosts([Post(text) for text in texts], [], [-1] * 4))["names"]
    assert {name["title"]: bool(name["position"]) for name in names} == {
        **dict.fromkeys(["PHL", "Lakers", "Obama"], False),
        "Boston": True,
    }
