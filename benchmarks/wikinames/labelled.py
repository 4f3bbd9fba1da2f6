"""Public posts with labelled names, in one form."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from spacy_msa.concepts.names.records import (
    EVENT,
    KINDS,
    NAME,
    ORGANIZATION,
    PERSON,
    PLACE,
    PRODUCT,
    WORK,
)

NO_NAME = 0
_OTHER = PRODUCT, WORK, EVENT, NAME
_KINDS = {
    **dict.fromkeys(["per", "person", "character"], (PERSON,)),
    **dict.fromkeys(["loc", "location"], (PLACE,)),
    **dict.fromkeys(["org", "organization", "corporation", "group"], (ORGANIZATION,)),
    **{"product": (PRODUCT,), "creative-work": (WORK,), "event": (EVENT,), "misc": _OTHER},
}
_NEEL_KINDS = _KINDS | {"product": (PRODUCT, WORK), "thing": (NO_NAME, NAME)}
_ATTACHED = re.compile(r"[.,:;!?)%]+|['’](?:s|m|re|ve|ll|d)|n['’]t", re.IGNORECASE).fullmatch
_PLACEHOLDER = re.compile(r"^URL(\d+)$")
# A tweet's id is its time. NEEL was gathered on other topics in each year.
_YEARS = {2011: 2e17, 2013: 4e17, 2014: 6e17, 2015: 1e19}


class Label(NamedTuple):
    """`kinds` are those that it may have. `title` is "" for a thing that Wikipedia lacks."""

    start: int
    end: int
    kinds: tuple[int, ...]
    title: str | None = None
    position: tuple[float, float] | None = None


class Labelled(NamedTuple):
    """`unlabelled` are the kinds that a span may have though it has no label."""

    text: str
    labels: list[Label]
    topic: str
    unlabelled: tuple[int, ...] = (NO_NAME,)
    has_tags_labelled: bool = True


def tweebank(data: Path, split: str, as_written: bool = False) -> list[Labelled]:
    return list(_conll(data / f"names/tweebank-ner/{split}.bio.gz", (NO_NAME,), as_written))


def typed(data: Path) -> list[Labelled]:
    """The posts with typed names that may be fitted on. Some keep the spaces between tokens."""
    posts = [*tweebank(data, "train"), *tweebank(data, "train", True)]
    for path in sorted(data.glob("names/wnut17/*")):
        posts += _conll(path, (NO_NAME, EVENT), True)
    for path in sorted(data.glob("names/btc/*")):
        posts += _conll(path, (NO_NAME, *_OTHER), True)
    return posts


def neel(data: Path) -> list[Labelled]:
    """The tweets that have a label."""
    labels, posts = defaultdict(list), []
    for path in sorted(data.glob("names/neel2016/*.gs.gz")):
        for number, start, end, address, _, kind, *_ in (
            row.split("\t") for row in _lines(path) if row
        ):
            title = unquote(address.partition("/resource/")[2]).replace("_", " ")
            kinds = _NEEL_KINDS[kind.lower().rstrip("0123456789")]
            labels[number].append(Label(int(start), int(end), kinds, title))
    for path in sorted(data.glob("names/neel2016/*.tsv.gz")):
        for line in _lines(path):
            number, _, text = line[1:-1].partition("|,|")
            if number in labels:
                year = next(year for year, limit in _YEARS.items() if int(number) < limit)
                posts.append(Labelled(text, labels.pop(number), str(year)))
    return posts


def meij(data: Path) -> list[Labelled]:
    """Its labels have no offsets, and many are topics."""
    labels = defaultdict(list)
    for row in filter(None, _lines(data / "names/meij/wsdm2012_annotations.txt.gz")):
        number, _, title = row.split("\t")
        labels[number] += [Label(0, 0, (), title)] * (title != "-")
    rows = (line.split("\t") for line in _lines(data / "names/meij/original_tweets.list.gz"))
    return [Labelled(row[4], labels[row[0]], "meij") for row in rows if len(row) > 4]


def idrisi(data: Path, part: str, split: str) -> list[Labelled]:
    """`part` is "mentions" or "positions"."""
    posts, others = [], tuple(kind for kind in range(len(KINDS)) if kind != PLACE)
    for row in map(json.loads, filter(None, _lines(data / f"names/idrisi-{part}.jsonl.gz"))):
        if row["split"] == split:
            labels = [_place(row["text"], place) for place in row["places"]]
            posts.append(Labelled(row["text"], labels, row["event"], others))
    return posts


def _place(text: str, place: dict) -> Label:
    """Some offsets are a little out."""
    starts = [match.start() for match in re.finditer(re.escape(place["text"]), text)]
    start = min(starts or [place["start_offset"]], key=lambda at: abs(at - place["start_offset"]))
    position = (place["lat"], place["lon"]) if "lat" in place else None
    return Label(start, start + len(place["text"]), (PLACE,), None, position)


def _conll(path: Path, unlabelled: tuple[int, ...], as_written: bool) -> Iterator[Labelled]:
    text, labels = "", []
    for line in [*_lines(path), ""]:
        if "\t" not in line.strip():
            if text:
                yield Labelled(text, labels, path.parent.name, unlabelled, False)
            text, labels = "", []
            continue
        token, *_, tag = line.split("\t")
        is_attached = as_written and (_ATTACHED(token) or text[-2:].strip() in ("@", "#", "("))
        text += " " * bool(text and not is_attached)
        start = len(text)
        text += _PLACEHOLDER.sub(r"http://t.co/\1", token) if as_written else token
        if tag.startswith("I-") and labels:
            labels[-1] = labels[-1]._replace(end=len(text))
        elif tag.startswith("B-"):
            labels.append(Label(start, len(text), _KINDS[tag[2:].lower()]))


def _lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode(errors="replace").replace("\r", "").split("\n")


def kilometres(a: tuple[float, float], b: tuple) -> np.ndarray:
    north, east, other_north, other_east = map(np.radians, (*a, *b))
    level = np.cos(north) * np.cos(other_north) * np.cos(east - other_east)
    return 6371 * np.arccos(np.clip(np.sin(north) * np.sin(other_north) + level, -1, 1))
