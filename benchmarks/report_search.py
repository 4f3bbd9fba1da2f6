"""The report's size, and whether a search for a phrase from a post finds that post."""

import csv
import random
import tempfile
from itertools import islice
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.browser import chromium_tab, open_report, search
from benchmarks.harness import table
from spacy_msa import Post, cluster, read_posts

FILES = [
    ("Crisis tweets", "crisis-needs.csv.gz", "utf-8"),
    ("Airline tweets", "airline-Tweets.csv", "mac_roman"),
]
POSTS = 20_000
PHRASES = 100
PHRASE_WORDS = 4


def is_found(tab: Page, post: Post, generator: random.Random) -> bool:
    words = post.text.split()
    start = generator.randrange(max(1, len(words) - PHRASE_WORDS + 1))
    phrase = " ".join(words[start : start + PHRASE_WORDS])
    search(tab, generator.choice([phrase, f'"{phrase}"']))
    if tab.get_attribute("#download", "aria-disabled") == "true":
        return False
    tab.wait_for_timeout(120)  # Chromium drops any download beyond ten a second.
    with tab.expect_download() as download:
        tab.click("#download")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return any(row["id"] == post.id for row in csv.DictReader(file))


def report(data: Path) -> str:
    rows, generator = [], random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        for name, file, encoding in FILES:
            posts = list(islice(read_posts(data / "themes" / file, encoding=encoding), POSTS))
            cluster(posts).write_report(path := Path(folder, "report.html"))
            with chromium_tab() as tab:
                open_report(tab, path)
                found = sum(is_found(tab, p, generator) for p in generator.sample(posts, PHRASES))
            size = f"{path.stat().st_size / 1e6:.1f} MB"
            rows.append([name, f"{len(posts):,}", size, f"{found} of {PHRASES}"])
    return table(["File", "Posts", "Page", "Phrases found"], rows)
