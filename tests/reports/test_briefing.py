"""The briefing, the comparison, and what a filter changes, in Chromium."""

import json
import random
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from pypdf import PdfReader

from spacy_msa import Post, build_space, cluster, compare_shares
from spacy_msa.reports.groups import Group, GroupedPosts
from tests.reports.pages import MARKUP, downloaded, fits_the_screen, on_both_screens, tally, texts

START = datetime(2025, 2, 20, tzinfo=UTC)


def selected(page):
    return int(page.text_content("#status").split()[0].replace(",", ""))


@pytest.fixture(scope="module")
def week():
    """A flood on two days, with two threads, and a fire that starts on the third."""
    posts, labels, threads = [], [], []
    for n in range(120):
        if n < 90:
            text = f"Flood in {'Nairobi' if n % 3 else 'Mombasa'}, says William Ruto: report {n}"
        else:
            text = f"Fire in Kampala: report {n}"
        time = START + timedelta(minutes=32 * n)
        posts.append(Post(text, str(n), time, {"desk": "day" if n % 2 else "night"}, f"a{n % 7}"))
        labels.append(int(n >= 90))
        threads.append(None if n >= 90 else "Rescue" if n < 30 else "Donations")
    groups = [Group("Flood", timeline=[0, 40, 80]), Group("Fire", timeline=[90, 110])]
    return GroupedPosts(posts, groups, labels, threads=threads)


@on_both_screens
def test_the_page_opens_on_a_briefing_whose_figures_lead_to_their_posts(show, week):
    page = show(week)
    assert texts(page, ".briefed h3") == ["Flood", "Fire"]
    assert texts(page, ".timeline .text")[:3] == [week.posts[n].text for n in (0, 40, 80)]
    assert texts(page, ".growing li") == ["Fire new 0% → 100%"]
    assert tally(page, "Where") == ["Nairobi 60", "Mombasa 30", "Kampala 30"]
    assert tally(page, "Who is named") == ["William Ruto 90"]
    assert fits_the_screen(page)
    for link, posts in [
        (".facts >> text=90 posts", 90),
        (".threads >> text=Donations", 60),
        (".timeline a", 1),
        (".growing li a", 30),
        (".tally li >> text=William Ruto", 90),
        (".map a:has(title:text('Mombasa'))", 30),
    ]:
        page.click(link)
        assert (selected(page), page.locator(".post").count()) == (posts, min(posts, 25)), link
        page.go_back()


def test_a_real_clustering_has_timelines_of_its_own_posts(browser, week, tmp_path):
    cluster(week.posts).write_report(tmp_path / "report.html")
    page = browser.new_page()
    page.goto((tmp_path / "report.html").as_uri())
    page.click("#group-0")
    rows = [[post.text for post in week.posts].index(t) for t in texts(page, ".timeline .text")]
    assert len(rows) > 1 and rows == sorted(rows)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("stories", [1, 12])
def test_the_fullest_briefing_prints_on_one_page(show, week, tmp_path, stories, paper):
    long = "a very long name " * 12
    places = [
        "Kisumu",
        "Lagos",
        "Cairo",
        "Accra",
        "Dakar",
        "Tunis",
        "Google",
        "Microsoft",
        "Reuters",
        "Nokia",
        "Toyota",
    ]
    posts = [
        replace(post, text=f"{post.text} at {places[n % 11]} {'WIDE WORDS ' * 30}")
        for n, post in enumerate(week.posts)
    ]
    labels = [n * stories // 120 for n in range(120)]
    groups = [Group(f"{long}{n}", timeline=range(10 * n, 10 * n + 6)) for n in range(stories)]
    threads = [f"{long[:40]}{n // 10}" for n in range(120)]
    show(GroupedPosts(posts, groups, labels, threads=threads)).pdf(
        path=tmp_path / "page.pdf", format=paper
    )
    (sheet,) = PdfReader(tmp_path / "page.pdf").pages
    assert all(part in sheet.extract_text() for part in ("Growing", "Where", "over time"))


@on_both_screens
def test_hostile_names_and_places_stay_text(show, week, tmp_path):
    (table := tmp_path / "names.jsonl").write_text(
        "\n".join(
            json.dumps(row)
            for row in (
                {
                    "title": MARKUP,
                    "aliases": ["Nairobi"],
                    "kind": "place",
                    "latitude": 1,
                    "longitude": 36,
                },
                {"title": f"={MARKUP}", "aliases": ["William Ruto"], "kind": "person"},
            )
        )
    )
    space = build_space(table, output=tmp_path / "space")
    page = show(replace(week, spaces=[space], threads=[MARKUP, "b"] * 60))
    assert tally(page, "Where")[0] == f"{MARKUP} 60"
    assert tally(page, "Who is named") == [f"={MARKUP} 90"]
    for step in (".map a", "#tab-briefing", "#tab-changes"):
        page.click(step)
        assert selected(page) == 60 and fits_the_screen(page)
        assert page.locator("img, script:not([type=module])").count() == 0


@on_both_screens
def test_comparing_periods_and_values(show, week):
    page = show(week, view="changes")
    for field, day in [("a-from", 20), ("a-before", 20), ("b-from", 22), ("b-before", 22)]:
        page.fill(f"#{field}-time", "")
        page.fill(f"#{field}", f"2025-02-{day}")
    assert set(texts(page, ".shift")[:2]) == {
        "Fire new A 0% (0) B 100% (30)",
        "Flood gone A 100% (45) B 0% (0)",
    }
    page.click(".shift:has-text('Flood') a")
    assert selected(page) == 45
    page.go_back()
    page.select_option("#by", "column.desk")
    assert texts(page, ".side") == ["A night: 60 posts", "B day: 60 posts"]
    assert page.locator(".shift").count() and not page.locator(".change").count()
    assert fits_the_screen(page)


def test_the_page_marks_what_python_marks(show):
    draw = random.Random(0)
    labels = draw.choices(range(10), k=300) + draw.choices(
        range(10), [1, 1, 2, 4, 5, 5, 5, 7, 9, 12], k=300
    )
    posts = [Post(str(n), record={"side": "AB"[n >= 300]}) for n in range(600)]
    page = show(GroupedPosts(posts, [Group(f"g{n}") for n in range(10)], labels), view="changes")
    rows = compare_shares(posts, labels, "side")
    marked = {f"g{row['label']} {row['change']}" for row in rows if row["change"]}
    assert 1 < len(marked) < 9
    assert set(texts(page, ".shift > span:has(.change)")) == marked


@on_both_screens
def test_the_earliest_copy_leads(show):
    posts = [
        Post("Bridge closed", id, f"2025-03-10T0{hour}:00Z") for id, hour in ("a9", "b7", "c8")
    ]
    page = show(GroupedPosts(posts, [Group("Bridge")], [0] * 3, copy_of=[0] * 3), view="posts")
    assert texts(page, ".byline") == ["10 Mar 2025, 07:00 UTC id b"]
    assert [(row["id"], row["copy_of"]) for row in downloaded(page)] == [
        ("b", ""),
        ("c", "b"),
        ("a", "b"),
    ]


@on_both_screens
def test_a_filter_changes_totals_peaks_and_order_but_no_colour(show, desk):
    page = show(desk, view="groups", q="strike")
    assert page.get_attribute(".group", "class") == "group c1"
    page = show(desk, view="groups", author="desk")
    assert texts(page, ".size") == ["2 of 6 posts 2 distinct 1 author"]
    assert texts(page, ".when dd") == ["9 Mar 2025, 09:50 UTC", "9 Mar 2025, 09:00–10:00 UTC"]
    page.click("#group-1")
    page.click(".group-head >> text=09:00–10:00")
    assert selected(page) == 2
    page = show(desk, view="groups", sort="first", **{"from": "2025-03-08T23:30:00Z"})
    assert texts(page, ".group h3")[:2] == ["Rail strike", "Wend flood"]


@on_both_screens
def test_a_bar_selects_the_posts_that_it_counts(show, week, screen):
    page = show(replace(week, labels=[-1 if n % 2 else 0 for n in range(120)]), view="groups")
    if screen == "phone":  # The pop-up lies over the list of stories.
        page.tap("#plot", position={"x": 100, "y": 50})
    else:
        page.hover("#plot", position={"x": 100, "y": 50})
    count = int(re.search(r"(\d+) post", texts(page, ".readout")[0])[1])
    if screen == "phone":
        box = page.locator(".readout").bounding_box()
        page.touchscreen.tap(box["x"] + 30, min(box["y"] + box["height"] - 10, 690))
    else:
        page.click("#plot", position={"x": 100, "y": 50})
    assert selected(page) == count > 1 and "story=" not in page.url


@on_both_screens
def test_a_date_alone_is_a_whole_day_and_a_download_waits_for_the_search(show, week):
    page = show(week)
    page.click("text=Filters")
    page.fill("#day", "2025-02-21")
    assert {row["time"][:10] for row in downloaded(page)} == {"2025-02-21"} and selected(page) == 45
    page.fill("#before", "2025-02-22")
    assert selected(page) == 75
    with page.expect_download() as download:
        page.evaluate("""() => {
            search.value = "fire";
            search.dispatchEvent(new Event("input"));
            download.click();
        }""")
    assert len(download.value.path().read_text("utf-8").splitlines()) == 1 + 30


@on_both_screens
def test_the_link_to_a_view_can_be_copied(show, week):
    page = show(week, story=1)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy")
    assert page.input_value("#link input") == page.url
    assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_an_assumed_zone_is_said(show, week):
    assert "taken to be UTC" not in show(week).inner_text("header")
    naive = GroupedPosts([Post("Flood", time="2025-03-10 09:30")], [], [-1])
    assert "times without a zone are taken to be UTC" in show(naive).inner_text("header")


@on_both_screens
def test_a_briefing_without_times_names_or_places_makes_sense(show):
    page = show(
        GroupedPosts(
            [Post("tasty soup"), Post("hot soup"), Post("hm")], [Group("Soup")], [0, 0, -1]
        )
    )
    assert texts(page, ".briefing") == [
        "Main stories Soup 2 posts (67%) tasty soup In no story: 1 post"
    ]
    assert page.locator("#tab-changes").count() == 0
