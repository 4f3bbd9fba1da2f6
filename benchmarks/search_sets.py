"""The public posts that search is fitted and measured on."""

import csv
import gzip
import json
import lzma
import random
import re
import zlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import tweets

_SENTENCE_END = re.compile(r"(?<=[a-z]{2}\.) (?=[A-Z])")
_FRAME = re.compile(r"https?:\S*|(RT )?@\w+|\W")


class Task(NamedTuple):
    """Queries, and for each the places of the `posts` that say the same."""

    posts: list[str]
    queries: list[str]
    answers: list[set[int]]


def rows(path: Path, delimiter: str = "\t") -> list[list[str]]:
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def checkthat_2020(data: Path, split: str, with_titles: bool = True) -> Task:
    folder = data / "search" / "checkthat2020"
    claims = rows(folder / "verified_claims.docs.tsv")[1:]
    return _task(
        {number: f"{claim}\n{title}" if with_titles else claim for number, claim, title in claims},
        rows(folder / split / "tweets.queries.tsv")[1:],
        folder / split / "tweet-vclaim-pairs.qrels",
    )


def checkthat_2022(data: Path, columns: tuple[str, ...] = ("vclaim", "title")) -> Task:
    folder = data / "search" / "checkthat2022"
    with gzip.open(folder / "vclaims.jsonl.gz") as lines:
        claims = list(map(json.loads, lines))
    return _task(
        {claim["vclaim_id"]: "\n".join(map(claim.get, columns)) for claim in claims},
        rows(folder / "CT2022-Task2A-EN-Dev-Test_Queries.tsv"),
        folder / "CT2022-Task2A-EN-Dev-Test_QRELs.tsv",
    )


def _task(claims: dict[str, str], queries: list[list[str]], judgements: Path) -> Task:
    places, right = {name: place for place, name in enumerate(claims)}, defaultdict(set)
    for tweet, _, claim, _ in map(str.split, judgements.read_text().splitlines()):
        right[tweet].add(places[claim])
    texts, answers = zip(*((text, right[name]) for name, text in queries), strict=True)
    return Task(list(claims.values()), list(texts), list(answers))


def everyday(data: Path, part: str, count: int) -> list[str]:
    """The tweets that CrisisLex's labellers called off topic, and some tweets to airlines."""
    sample = rows(data / "streams" / "2013_Boston_Bombings-ontopic_offtopic.csv", ",")
    posts = [text for _, text, label in sample if label == "off-topic"]
    return _drawn(posts + tweets(data)[88_000:102_000:7], part, count)


def topical(data: Path, part: str, count: int) -> list[str]:
    """Tweets on famous people, health and disasters. Fact-checks are about the same things."""
    posts = tweets(data)
    return _drawn(posts[166_000:] + posts[:166_000:12], part, count)


def _drawn(posts: list[str], part: str, count: int) -> list[str]:
    """A tweet's letters put it in the part "fit" or "report", so no copy of it is in the other."""
    distinct = {_FRAME.sub("", text).lower().encode(): text for text in posts}
    side = ("fit", "report").index(part)
    chosen = [text for key, text in distinct.items() if zlib.crc32(key) % 2 == side]
    return random.Random(0).sample(chosen, count)


def sentences(data: Path, count: int) -> list[str]:
    """From Simple English Wikipedia, to fill a large index with statements on every subject."""
    found: dict[str, None] = {}
    for path in sorted((data / "wikipedia" / "simple").iterdir()):
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            firsts = (_SENTENCE_END.split(line.strip(), 1)[0] for line in lines if line[0] != "<")
            found |= dict.fromkeys(text for text in firsts if 60 <= len(text) <= 250)
    return random.Random(0).sample(list(found), count)


def resized(task: Task, size: int, filling: list[str], seed: int = 0) -> list[Task]:
    """The task in indexes of `size` posts: one that is filled up, or several of its own posts."""
    if size >= len(task.posts):
        return [task._replace(posts=task.posts + filling[: size - len(task.posts)])]
    draw, parts, step = random.Random(seed), [], size // 4
    for start in range(0, len(task.queries), step):
        queries, answers = (each[start : start + step] for each in task[1:])
        chosen = [*sorted(set().union(*answers)), *draw.sample(range(len(task.posts)), size)]
        places = {old: new for new, old in enumerate(list(dict.fromkeys(chosen))[:size])}
        answers = [set(map(places.get, right)) for right in answers]
        parts.append(Task([task.posts[old] for old in places], queries, answers))
    return parts
