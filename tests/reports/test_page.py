"""The page in Chromium. Two tabs serve every test, since they are slow to start."""

import random
import re
import shutil
import subprocess
from dataclasses import replace
from datetime import UTC, datetime

import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from spacy_msa import Post, read_posts
from spacy_msa.io.formulas import guard
from spacy_msa.reports import content
from spacy_msa.reports.groups import Group, GroupedPosts, Title
from spacy_msa.reports.page import write_report
from tests.reports.pages import (
    MARKUP,
    downloaded,
    fits_the_screen,
    on_both_screens,
    search,
    tally,
    texts,
)


@on_both_screens
def test_search(show, desk):
    page = show(desk)
    cases = {
        "BRIDGE closed": (16, ["Bridge", "closed", "bridge", "closed"]),
        '"bridge closed"': (1, ["bridge, closed"]),
        "“closed & the ferry isn't”": (15, ["closed & the ferry isn’t"]),
        "&amp;": (15, ["&"]),
        "greve CAFÉ": (1, ["Grève", "cafe\u0301"]),
        "strasse": (1, ["Straße"]),
        "ストライキ": (1, ["ストライキ"]),
        "rain": (1, ["Rain"]),
        "#strike": (1, ["#strike"]),
        "flood 38": (1, ["38", "#WendFlood"]),
        "@rail": (1, []),
        "@Rail_Union": (1, ["@rail_union"]),
        "900000060": (1, []),
        "rail": (2, ["rail"]),
        "closed?": (16, ["closed", "closed"]),
        '"bridge; closed, by"': (1, ["bridge, closed by"]),
        "picket": (1, ["picket", "picket"]),
        "pick*": (2, ["pick"] * 3),
        "icket": (2, ["icket"] * 3),
        "([*\\": (0, []),
    }
    for query, (posts, marks) in cases.items():
        search(page, query)
        found = int(page.text_content("#status").split()[0]), texts(page, "mark")
        assert found == (posts, marks), query
        assert ("inside longer" in page.inner_text("main")) == (query == "icket")
    assert "No posts match" in page.inner_text("main")

    search(page, "picket")
    page.click("#looser >> text=Include them")
    assert page.text_content("#status") == "2 posts selected"

    search(page, "bridge")
    assert tally(page, "Matches by story") == ["Wend flood 15", "Rail strike 1"]
    page.click("#tab-groups")
    assert texts(page, ".size b") == ["15 of 54 posts", "1 of 6 posts"]


def test_any_phrase_of_20000_posts_is_found_in_a_small_page(show, tmp_path):
    generator = random.Random(0)
    words = ["".join(generator.choices('abcdeéfgilmnorstu’.-("#', k=6)) for _ in range(5000)]
    lines = [generator.choices(words, k=20) for _ in range(20_000)]
    posts = [Post(" ".join(line), str(row)) for row, line in enumerate(lines)]
    groups = [Group(str(number)) for number in range(400)]
    page = show(GroupedPosts(posts, groups, [row % 401 - 1 for row in range(len(posts))]))
    assert (tmp_path / "0.html").stat().st_size < 4_000_000
    for row in generator.sample(range(len(posts)), 6):
        phrase = " ".join(lines[row][5:9])
        search(page, phrase if row % 2 else f'"{phrase}"')
        assert posts[row].text in texts(page, ".post .text")


def test_times(show, desk):
    page = show(desk, view="groups")
    assert texts(page, "#about span")[0] == "8 Mar 2025 to 10 Mar 2025 (UTC)"
    assert texts(page, ".when dd")[:2] == ["8 Mar 2025, 22:10 UTC", "9 Mar 2025, 08:00–09:00 UTC"]
    assert texts(page, ".legend a") == ["Wend flood", "Rail strike", "In no story"]
    assert texts(page, ".ticks span")[:3] == ["00:00 9 Mar", "12:00", "00:00 10 Mar"]
    assert texts(page, ".rule") == ["0", "5", "10", "15", "20"]

    page.click("text=Filters")
    page.select_option("#zone", "local")
    assert texts(page, ".when dd")[:2] == [
        "8 Mar 2025, 17:10 New York time",
        "9 Mar 2025, 04:00–05:00 New York time",
    ]
    for end, hour in (("from", "04:00"), ("before", "05:00")):
        page.fill(f"#{end}", "2025-03-09")
        page.fill(f"#{end}-time", hour)
    assert page.text_content("#status") == "16 posts selected"


def test_a_stray_time_is_in_the_header_but_does_not_squeeze_the_chart(show, desk):
    stray = replace(desk.posts[0], time=datetime(1970, 1, 1, tzinfo=UTC))
    page = show(replace(desk, posts=[stray, replace(desk.posts[1], time=None), *desk.posts[2:]]))
    assert texts(page, "#about span")[0] == "1 Jan 1970 to 10 Mar 2025 (UTC)"
    assert re.search(r"Posts every hour.*Not drawn: 2 posts", texts(page, ".chart")[0])


def test_times_from_ids_are_said_to_be(show, desk, tmp_path):
    assert "X ids" not in show(desk).inner_text("main")
    (path := tmp_path / "posts.csv").write_text(
        "tweet_id,text\n1899000000123456789,Flood\n1899100000987654321,More rain\n"
    )
    page = show(GroupedPosts(list(read_posts(path)), [Group("Flood")], [0, 0]))
    assert "Times are worked out from the posts' X ids" in page.inner_text(".chart")


@on_both_screens
def test_the_chart_gives_its_values(show, desk, screen):
    page = show(desk, view="groups")
    plot, readout = page.locator("#plot"), page.locator(".readout")
    assert not readout.is_visible()
    first_bar = {"position": {"x": 2, "y": 50}}
    plot.tap(**first_bar) if screen == "phone" else plot.hover(**first_bar)
    assert re.match(r"8 Mar 2025, 22:00–.* UTC .* Wend flood [12] ", texts(page, ".readout")[0])
    box = readout.bounding_box()
    assert 0 <= box["x"] <= page.viewport_size["width"] - box["width"]
    assert "from=" not in page.url
    plot.tap(**first_bar) if screen == "phone" else plot.click(**first_bar)
    assert texts(page, ".chip")[0] == "From 8 Mar 2025, 22:00 UTC"


@on_both_screens
def test_reading_a_story(show, desk):
    page = show(desk)
    page.click("h3 >> text=Wend flood")
    assert (
        texts(page, ".post .byline")[0] == "roads 9 Mar 2025, 08:20 UTC id 900000039 Open the post"
    )
    assert page.get_attribute("text=Open the post", "href") == desk.posts[39].link
    assert texts(page, ".post .text")[0] == "Mill Bridge is closed & the ferry isn’t running"
    assert tally(page, "Author")[:4] == ["gauge0 10", "gauge1 10", "gauge2 10", "gauge3 9"]
    assert tally(page, "region") == ["north 36", "south 18"]

    page.click("text=14 copies by 14 authors")
    page.click(".copies >> text=Show more (4 left)")
    assert texts(page, ".copies .author") == [f"reader{number}" for number in range(14)]
    assert fits_the_screen(page)

    page.select_option("#sort", "newest")
    seen = texts(page, ".post .text")
    page.click("text=Next")
    assert texts(page, ".pager span") == ["26 to 40 of 40 distinct posts"]
    expect(page.locator("#list")).to_be_in_viewport()
    seen += texts(page, ".post .text")
    gauges = [post.text for post in desk.posts[38::-1]]
    assert [text for text in seen if "gauge" in text] == gauges


def test_filters_and_the_download(show, desk):
    page = show(desk)
    page.click("text=Filters")
    page.get_by_label("Language").select_option(label="English")
    page.get_by_label("Story", exact=True).select_option(label="Rail strike")
    page.click(".tally a:has-text('south')")
    assert downloaded(page) == [
        {
            "id": "900000054",
            "time": "2025-03-08T23:50:00Z",
            "text": desk.posts[54].text,
            "story": "Rail strike",
            "copy_of": "",
            "link": desk.posts[54].link,
            "author": "rail",
            "language": "en",
            "region": "south",
        }
    ]
    page.click("text=Clear all")
    page.click("#tab-posts")
    rows = downloaded(page)
    assert sorted(row["id"] for row in rows) == [post.id for post in desk.posts]
    assert [row["copy_of"] for row in rows].count("900000039") == 14


def test_the_address_holds_the_view_and_back_works(show, desk):
    page = show(desk)
    page.click("#group-0")
    for part, posts in [("gau", 39), ("ge 3*", 10)]:
        page.type("#search", part)
        expect(page.locator("#status")).to_have_text(f"{posts} posts selected")
    page.click(".tally >> text=gauge3")
    assert page.url.endswith("#story=0&q=gauge+3*&author=gauge3")
    shown = page.inner_text("main")
    page.reload()
    expect(page.locator("main")).to_have_text(shown, use_inner_text=True)
    assert page.input_value("#search") == "gauge 3*"

    for selected in (10, 54, 61):
        page.go_back()
        expect(page.locator("#status")).to_have_text(f"{selected} posts selected")
    assert page.input_value("#search") == ""

    page = show(desk, story="99", page="-3", sort="x", before="soon", view="groups")
    assert texts(page, "h3") == ["Wend flood", "Rail strike", "In no story"]


def test_the_keyboard_reaches_everything(show, desk):
    page, press = (
        show(desk, view="groups"),
        lambda *keys: [page.keyboard.press(key) for key in keys],
    )
    press(*["Tab"] * 10)
    expect(page.locator("#plot")).to_be_focused()
    assert texts(page, ".readout:visible")[0].startswith("9 Mar 2025, 08:00–09:00 UTC 16 posts")
    press("ArrowRight")
    assert page.get_attribute("#plot", "aria-valuetext") == (
        "9 Mar 2025, 09:00–10:00 UTC: 3 posts, Rail strike 2, Wend flood 1"
    )
    press("Tab", "Enter")
    expect(page.locator("#heading")).to_be_focused()
    is_uncovered = """() => {
        const { x, y, height } = document.activeElement.getClientRects()[0];
        return document.activeElement.contains(document.elementFromPoint(x + 3, y + height / 2));
    }"""
    for key in ["Tab"] * 25 + ["Shift+Tab"] * 25:
        press(key)
        assert page.evaluate(is_uncovered)


@pytest.mark.parametrize(("screen", "scheme"), [("desktop", "light"), ("phone", "dark")])
def test_axe_finds_no_fault(show, desk, scheme):
    page = show(desk, q="bridge", view="groups")
    page.emulate_media(color_scheme=scheme)
    for step in (
        "text=Filters",
        "#tab-briefing",
        "#tab-changes",
        "#tab-groups",
        "#group-0",
        "#tab-posts",
    ):
        page.click(step)
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert fits_the_screen(page)


def test_printing(show, desk, tmp_path):
    page = show(desk, story=0, q="river")
    page.emulate_media(color_scheme="dark")
    page.pdf(path=tmp_path / "report.pdf")
    printed = " ".join(
        " ".join(sheet.extract_text().split()) for sheet in PdfReader(tmp_path / "report.pdf").pages
    )
    for part in ("Search: river", "39 of 54", "gauge 24 is rising", "1 to 25 of 39"):
        assert part in printed
    assert not re.search("Download|Filters|Next|Sort by", printed)
    page.emulate_media(media="print")
    ink = page.evaluate("getComputedStyle(document.body).color")
    page.emulate_media(media="null")
    assert ink == "rgb(27, 31, 39)"


@on_both_screens
def test_hostile_text_stays_text(show):
    cells = [MARKUP, "=1+1", " @SUM(A1)", "\t-2+3", "'+x", 'a",=1\n=2', "-5", "\u202e" + "w" * 9000]
    posts = [
        Post(cell, cell, None, {"=" + MARKUP: cell[:80]}, cell[:80], cell[:80], "javascript:1")
        for cell in cells * 2
    ]
    group = Group(MARKUP, [MARKUP], [MARKUP], [Title(MARKUP, "javascript:1")], MARKUP, MARKUP)
    same = [0] * len(posts)
    grouped = GroupedPosts(posts, [group], same, "label", scores=same, reasons=cells * 2)
    page = show(grouped)
    for step in ("text=Filters", "#group-0", "text=Show the whole post", ".author"):
        page.click(step)
        assert page.locator("img, script:not([type=module])").count() == 0
        assert page.locator("a:not([href^='#'])").count() == 0
        assert fits_the_screen(page)
    search(page, "</script><!--<img")
    assert texts(page, "#heading, .post .text") == [MARKUP, MARKUP]
    assert page.title().startswith(MARKUP)

    page.click("text=Clear all")
    rows = downloaded(page)
    assert (
        {row["text"] for row in rows} == {row["reason"] for row in rows} == set(map(guard, cells))
    )
    assert all(not re.match(r"\s*[=+@]", cell) for row in rows for cell in [*row, *row.values()])


def test_addresses_and_entities_in_a_post(show):
    text = "Go to https://example.com/?a=1&copy=2, &lt;b&gt; &amp;amp; R&D; \ud83d http://t.co/cu…"
    page = show(GroupedPosts([Post(text)], [], [-1]), view="posts")
    assert page.locator(".text a").all_inner_texts() == ["https://example.com/?a=1&copy=2"]
    assert page.evaluate("document.querySelector('.text').textContent.includes('<b> & R&D;')")


def test_tags_show_scores_and_reasons(show):
    posts = [Post("Need water"), Post("Send blankets"), Post("Hello")]
    groups, reasons = [Group("Unused"), Group("Needs")], ["water", "blankets", ""]
    tags = GroupedPosts(posts, groups, [1, 1, -1], "label", scores=[0.4, 0.8, 0], reasons=reasons)
    page = show(tags, view="groups")
    assert texts(page, "h1, h3") == ["1 label in 3 posts", "Needs", "No label"]
    page.click("#group-1")
    assert texts(page, ".reason") == ["Score 0.80 blankets", "Score 0.40 water"]
    page.select_option("#sort", "doubt")
    assert texts(page, ".post .text") == ["Need water", "Send blankets"]


def test_what_is_left_out_is_said(show, desk, monkeypatch):
    assert show(desk).locator("#left-out").count() == 0
    monkeypatch.setattr(content, "MAX_POSTS", 50)
    page = show(desk, story=0)
    assert "holds 50 of the 61 posts. It leaves out 11 copies." in page.inner_text("#left-out")
    assert "11 copies did not fit" in texts(page, ".post")[0]
    monkeypatch.setattr(content, "MAX_POSTS", 10)
    page = show(desk, view="groups")
    assert "14 copies and 37 distinct posts" in page.inner_text("#left-out")
    assert texts(page, ".size b") == ["54 posts", "6 posts", "1 post"]


def test_sparse_reports_make_sense(show):
    page = show(GroupedPosts([], [], []))
    assert texts(page, "h1, main, #tools") == ["No posts", "", "There are no posts to show."]

    page = show(GroupedPosts([Post("Bridge closed"), Post("")], [Group("Bridge")], [0, 0], "theme"))
    assert page.title() == "1 theme in 2 posts"
    for step in ("text=Filters", "#group-0"):
        page.click(step)
        assert not re.search(r"(?i)author|peak|time|null|undefined|NaN", page.inner_text("body"))
    assert texts(page, ".post") == ["Bridge closed", "(no text)"]

    days = [Post(day, time=f"2025-03-{day}") for day in ("01", "03", "03")]
    page = show(GroupedPosts(days, [Group("Dates")], [0, 0, 0]), view="groups")
    assert texts(page, ".when dd") == ["1 Mar 2025", "3 Mar 2025"]
    assert texts(page, "figcaption .soft") == ["Posts every day"]


def test_without_scripts_the_groups_are_listed(browser, desk, tmp_path):
    write_report(tmp_path / "report.html", desk)
    page = browser.new_page(java_script_enabled=False)
    page.goto((tmp_path / "report.html").as_uri())
    assert texts(page, "main li") == ["Wend flood: 54 posts", "Rail strike: 6 posts"]


def in_no_story(texts):
    return GroupedPosts([Post(text, str(n)) for n, text in enumerate(texts)], [], [-1] * len(texts))


def test_the_download_guards_cells_as_our_csv_files_do(show):
    generator = random.Random(0)
    cells = {"".join(generator.choices("a1.)]'\" ;,|\t\r\n=+-@＝", k=6)) for _ in range(3000)}
    rows = downloaded(show(in_no_story(sorted(cells))))
    assert {row["text"] for row in rows} == set(map(guard, cells))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_finds_no_formula_in_a_download_split_on_semicolons(show, tmp_path):
    cells = [
        f"hello{before}=1+1;there"
        for before in (";", "; ", ';"', '";', '" ;', "\n", "&#59;", ";\0")
    ]
    cells += ['"Yes";=1+1;"no";=1+1;', 'a";b;=1+1;c']
    page = show(in_no_story(cells))
    with page.expect_download() as started:
        page.click("#download")
    started.value.save_as(tmp_path / "posts.csv")
    (tmp_path / "unguarded.csv").write_text(cells[0])
    # The options are the separator, the quote, UTF-8, and further on: trim spaces, run formulas.
    options = f"{ord(';')},34,76,1,,0,false,true,false,false,true,0,true"
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    command += [f"--infilter=Text - txt - csv (StarCalc):{options}", "--convert-to", "xlsx"]
    subprocess.run([*command, "posts.csv", "unguarded.csv"], cwd=tmp_path, check=True)

    def has_formula(name):
        rows = openpyxl.load_workbook(tmp_path / f"{name}.xlsx").active
        return any(cell.data_type == "f" for row in rows for cell in row)

    assert has_formula("unguarded") and not has_formula("posts")
