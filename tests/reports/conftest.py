from datetime import UTC, datetime, timedelta
from itertools import count
from urllib.parse import urlencode

import pytest

from spacy_msa import Post
from spacy_msa.reports.groups import Group, GroupedPosts, Title
from spacy_msa.reports.page import write_report
from tests.reports.pages import SCREENS

START = datetime(2025, 3, 8, 22, 10, tzinfo=UTC)  # New York's clocks go forward the next morning.


@pytest.fixture(scope="session")
def desk():
    """A flood of 40 posts and 14 retweets, a strike of 6 posts, and one post in no story."""
    posts, labels, copy_of = [], [], []

    def add(text, label, minutes, author, language="en", original=None):
        row = len(posts)
        id = str(900_000_000 + row)
        record = {"text": text, "region": "north" if row % 3 else "south", "note": f"private {row}"}
        time = START + timedelta(minutes=minutes)
        link = f"https://example.com/{author}/status/{id}"
        posts.append(Post(text, id, time, record, author, language, link))
        labels.append(label)
        copy_of.append(row if original is None else original)

    for hour in range(39):
        add(f"River gauge {hour} is rising #WendFlood", 0, 60 * hour, f"gauge{hour % 4}")
    add("Mill Bridge is closed &amp; the ferry isn’t running", 0, 610, "roads")
    for minute in range(14):
        add(f"RT @roads: {posts[39].text}", 0, 611 + minute, f"reader{minute}", original=39)
    add("No trains: the bridge, closed by pickets, is empty #strike", 1, 100, "rail")
    add("Drivers walk out, says @rail_union #strikeday", 1, 700, "desk")
    add("Rain on the picket line, see https://example.com/picket.", 1, 705, "desk")
    add("Grève des cheminots: le cafe\u0301 de la gare est fermé", 1, 900, "gare", "fr")
    add("Streik: die Straße zum Bahnhof ist voll", 1, 1000, "bahn", "de")
    add("鉄道ストライキが始まった", 1, 1100, "eki", "ja")
    add("Lovely soup today", -1, 2900, "cook")
    concept = Title("Flood", "https://en.wikipedia.org/wiki/Flood")
    groups = [Group("Wend flood", ["river"], ["#WendFlood"], [concept]), Group("Rail strike")]
    return GroupedPosts(posts, groups, labels, copy_of=copy_of)


@pytest.fixture(scope="module")
def tabs(browser):
    return {
        screen: browser.new_page(timezone_id="America/New_York", **settings)
        for screen, settings in SCREENS.items()
    }


@pytest.fixture
def screen():
    return "desktop"


@pytest.fixture
def show(tabs, screen, tmp_path):
    """Open a report at an address. It must log no error and fetch nothing."""
    page, complaints, numbers = tabs[screen], [], count()
    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(error),
        "request": lambda sent: sent.is_navigation_request() or complaints.append(sent.url),
    }

    def open_report(grouped, **settings):
        columns = {name for post in grouped.posts for name in post.record or ()} - {"text", "note"}
        write_report(path := tmp_path / f"{next(numbers)}.html", grouped, columns=sorted(columns))
        page.goto(f"{path.as_uri()}#{urlencode(settings)}")
        page.wait_for_selector("main:not([aria-busy])", timeout=20_000)
        return page

    for event, listener in listeners.items():
        page.on(event, listener)
    yield open_report
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    page.emulate_media(color_scheme="light")
    assert not complaints
