import json

import pytest

from spacy_msa import build_space, cluster
from spacy_msa.clustering import report

MARKUP = "</p></script><img src=x onerror=\"document.title='run'\"> {{ 7*7 }}"


@pytest.fixture
def show(browser, tmp_path):
    """Open a clustering's report, which must log no error and fetch nothing."""
    page, complaints = browser.new_page(), []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda sent: sent.is_navigation_request() or complaints.append(sent.url))

    def open_report(clustering):
        clustering.write_report(path := tmp_path / "report.html")
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert not complaints


def test_reading_and_searching(show, clustering):
    page = show(clustering)
    names = [story.name for story in clustering.clusters]
    assert page.locator("h2").all_inner_texts() == [*names, "In no story"]
    assert page.locator("#map b").all_text_contents() == names
    assert page.locator("#activity path").count() == len(names) + 1

    page.fill("#search", "SANDBAGS depot")
    assert page.locator("h2:visible").all_inner_texts() == names[:1]
    assert page.locator(".posts li:visible").count() == 1
    duplicate = page.get_by_text("ICYMI: Free sandbags")
    assert not duplicate.is_visible()
    page.click(".posts li:visible summary")
    assert duplicate.is_visible()

    page.click("#map a[href='#story-2']")
    assert page.locator("#story-2 .posts li:visible").count() == clustering.clusters[2].distinct

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_posts_stay_text(show):
    text = f"Flood closes Mill Bridge {MARKUP}"
    page = show(cluster([text, text, f"RT @roads: {text}", MARKUP[:20]]))
    assert page.locator("#story-0 q").text_content() == text
    assert page.locator("img").count() == 0
    assert page.locator("script").count() == 1
    assert page.locator("#activity").count() == 0


def test_wikipedia_concepts_are_links(show, clustering, posts, tmp_path):
    articles = {"Humpback whale": "a humpback whale at sea", "Measles": "measles is a disease"}
    lines = [json.dumps({"title": title, "text": text}) for title, text in articles.items()]
    (source := tmp_path / "enwiki-sample.jsonl").write_text("\n".join(lines))
    space = build_space(source, output=tmp_path / "space", processes=1, min_length=0)
    link = show(cluster(posts, spaces=[space])).locator(".concept a", has_text="Humpback")
    assert link.get_attribute("href") == "https://en.wikipedia.org/wiki/Humpback_whale"
    assert show(clustering).locator(".concept a").count() == 0


def test_what_is_left_out_is_said(show, clustering, monkeypatch):
    for name, value in {"SHOWN_STORIES": 4, "TILES": 3, "COLOURS": 3, "SHOWN_POSTS": 1}.items():
        monkeypatch.setattr(report, name, value)
    page = show(clustering)
    assert page.locator(".posts li").count() == 5 * report.FEWEST_POSTS
    assert page.get_by_text("the 3 largest").is_visible()
    assert page.get_by_text("leaves out the 4 smallest stories").is_visible()
    assert page.locator("#unclustered .note").text_content().startswith("Showing 5 of 20")
