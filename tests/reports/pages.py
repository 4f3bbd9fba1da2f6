"""What the tests in Chromium share."""

import csv

import pytest

MARKUP = "</script><!--<img src=x onerror=\"document.title='ran'\"> {{ 7*7 }}"
SCREENS = {
    "desktop": {"viewport": {"width": 1200, "height": 800}},
    "phone": {"viewport": {"width": 340, "height": 700}, "has_touch": True, "is_mobile": True},
}
on_both_screens = pytest.mark.parametrize("screen", SCREENS)


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def tally(page, title):
    return texts(page, f".tally:has(h2:text-is('{title}')) li a")


def search(page, query):
    page.fill("#search", query)
    page.press("#search", "Enter")


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
