"""How well names are found, linked and located, in posts that the model was not fitted on.

NEEL and IDRISI are cross-validated: each fold's model lacks some of NEEL's years and some of
IDRISI's events. Tweebank dev and Meij are scored with the bundled model.
"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import spacy

from benchmarks.harness import table
from benchmarks.wikinames import labelled
from benchmarks.wikinames.fit import NEAR_KM, fit, fitting_posts
from benchmarks.wikinames.labelled import Labelled, kilometres
from spacy_msa import ConceptSpace
from spacy_msa.concepts.names.finding import Name, find_names
from spacy_msa.concepts.names.model import Model
from spacy_msa.concepts.names.regions import commonest_region, locate
from spacy_msa.concepts.names.spelling import folded
from spacy_msa.reading.reader import Reader

YEARS = ("2011",), ("2013", "2015"), ("2014",)
NOT_NAMES = {"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"}

Found = list[list[tuple[Name, str]]]  # Each post's names, with their words.


def names_in(posts: list[Labelled], model: Model | None = None, in_region: bool = False) -> Found:
    batch, spaces = Reader().read_many([p.text for p in posts]), [ConceptSpace.load("wikinames")]
    regions = locate(commonest_region([batch], spaces, model) if in_region else None, spaces)
    names, found = find_names(batch, spaces, regions, model), [[] for _ in posts]
    for name, (_, _, words) in zip(names, names.written, strict=True):
        found[name.post].append((name, words))
    return found


def matches(pairs: Iterable[tuple[Iterable, Iterable]]) -> Counter:
    counts = Counter()
    for given, wanted in ((Counter(a), Counter(b)) for a, b in pairs):
        counts.update(right=(given & wanted).total(), given=given.total(), wanted=wanted.total())
    return counts


def by_title(posts: list[Labelled], found: Found, with_unknown: bool = False) -> Counter:
    given = ({n.title.lower() for n, _ in each if n.is_known or with_unknown} for each in found)
    wanted = ({label.title.lower() for label in post.labels if label.title} for post in posts)
    return matches(zip(given, wanted, strict=True))


def by_offsets(posts: list[Labelled], spans: Iterable[Iterable[tuple[int, int]]]) -> Counter:
    return matches(zip(spans, ([label[:2] for label in p.labels] for p in posts), strict=True))


def places(posts: list[Labelled], found: Found) -> Counter:
    """By their letters, since a label may be a part of a hashtag."""
    given = (folded(words for name, words in each if name.kind == "place") for each in found)
    written = ([p.text[label.start : label.end] for label in p.labels] for p in posts)
    wanted = (folded(t.removesuffix("'s").removesuffix("’s") for t in each) for each in written)
    return matches(zip(given, wanted, strict=True))


def positions(posts: list[Labelled], found: Found) -> Counter:
    counts = Counter()
    for post, names in zip(posts, found, strict=True):
        for label in post.labels:
            over = (n for n, _ in names if n.start < label.end and label.start < n.end)
            placed = [(n.latitude, n.longitude) for n in over if n.latitude is not None]
            is_near = any(kilometres(label.position, each) <= NEAR_KM for each in placed)
            counts.update(right=int(is_near), given=int(bool(placed)), wanted=1)
    return counts


def row(name: str, counts: Counter) -> list[str]:
    right, given, wanted = counts["right"], counts["given"], counts["wanted"]
    shares = right / given, right / wanted, 2 * right / (given + wanted)
    return [name, f"{wanted:,}", *(f"{share:.3f}".lstrip("0") for share in shares)]


def cross_validated(data: Path) -> list[list[str]]:
    posts, links = fitting_posts(data), labelled.neel(data)
    mentions, located = (labelled.idrisi(data, part, "dev") for part in ("mentions", "positions"))
    events, totals = sorted({post.topic for post in mentions}), [Counter() for _ in range(5)]
    for fold, years in enumerate(YEARS):
        held = {*years, *events[fold :: len(YEARS)]}
        model = fit([post for post in posts if post.topic not in held])
        some = [post for post in links if post.topic in held]
        totals[0] += by_title(some, found := names_in(some, model))
        totals[1] += by_title(some, found, with_unknown=True)
        for event in held.intersection(events):
            some = [post for post in mentions if post.topic == event]
            totals[2] += places(some, names_in(some, model))
            some = [post for post in located if post.topic == event]
            totals[3] += positions(some, names_in(some, model))
            totals[4] += positions(some, names_in(some, model, in_region=True))
    names = [
        *("NEEL, by title", "The same, with unknown names as written", "IDRISI dev, places"),
        *(f"IDRISI dev, within {NEAR_KM} km", "The same, with each event's own region"),
    ]
    return list(map(row, names, totals))


def held_out(data: Path) -> list[list[str]]:
    meij, posts = labelled.meij(data), labelled.tweebank(data, "dev")
    spans = [[(name.start, name.end) for name, _ in each] for each in names_in(posts)]
    plain = [
        [s for s in each if p.text[s[0]] not in "#@"] for each, p in zip(spans, posts, strict=True)
    ]
    rows = [
        row("Meij, by title", by_title(meij, names_in(meij))),
        row("Tweebank dev, without types", by_offsets(posts, spans)),
        row("The same, leaving out hashtags, which it does not label", by_offsets(posts, plain)),
    ]
    if spacy.util.is_package("en_core_web_sm"):
        docs = spacy.load("en_core_web_sm").pipe(post.text for post in posts)
        ents = [[e for e in doc.ents if e.label_ not in NOT_NAMES] for doc in docs]
        ents = [
            [e for e in each if not e.text.startswith(("#", "@", "URL", "RT"))] for each in ents
        ]
        theirs = ([(e.start_char, e.end_char) for e in each] for each in ents)
        rows.append(
            row("`en_core_web_sm`, without tags, handles or links", by_offsets(posts, theirs))
        )
    return rows


def report(data: Path) -> str:
    rows = cross_validated(data) + held_out(data)
    return table(["Set", "Labels", "Precision", "Recall", "F1"], rows)
