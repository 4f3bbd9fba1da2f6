"""Which new posts the airline file's themes leave out."""

import re
from pathlib import Path

from benchmarks.harness import table
from spacy_msa import cluster, read_posts

FLOODS = ("2013_Alberta_floods", "2013_Queensland_floods", "2012_Philipinnes_floods")


def report(data: Path) -> str:
    airline = read_posts(data / "themes" / "airline-Tweets.csv", encoding="latin-1")
    texts = [post.text for post in sorted(airline, key=lambda post: post.time)]
    crises = list(read_posts(data / "themes" / "crisis-needs.csv.gz"))
    floods = [[post.text for post in crises if post.record["event"] == each] for each in FLOODS]
    rows = []
    for title, given in (
        ("As they are", texts),
        ("Without handles", [re.sub(r"@\w+", "", text) for text in texts]),
    ):
        themes = cluster(given[: len(given) // 2], by="theme")
        new = given[len(given) // 2 :], *floods
        rows.append([title, *(f"{themes.assign(each).count(-1) / len(each):.1%}" for each in new)])
    names = (each.replace("_", " ") for each in FLOODS)
    return table(["Airline posts", "Their later half", *names], rows)
