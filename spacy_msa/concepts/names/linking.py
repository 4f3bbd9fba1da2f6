"""Which thing each name means, from its fame, the post's subject and the post's other names."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records
from spacy_msa.arrays.ragged import spans as ranges
from spacy_msa.concepts.names import records
from spacy_msa.concepts.names.candidates import ANY_WORDS
from spacy_msa.concepts.names.records import COUNTRY, PLACE, PROVINCE, record
from spacy_msa.concepts.names.table import NameTable
from spacy_msa.concepts.text_vectors import BYTE_SCALE, POST_SCALE, dot, scaled
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.records import SHOUTED
from spacy_msa.vectors.encoder import Embedder

REACH = 4  # So many names on each side bear on a name.
LEAST_SUPPORT = 0.05  # A less likely meaning of another name is no evidence.
WITH_SUBJECT = 8  # Only the most famous things of one spelling are set against the post's meaning.
NEAR, IN_REGION = 2.0, 2.5  # Degrees of latitude, of 111 km each.

# What the post's other names and the user's region say for or against a thing.
EVIDENCE = (
    *("same thing", "in the next", "not in the next", "holds the last"),
    *("in its province", "near", "same country", "other country"),
    *("in the region", "in the region's country", "abroad"),
)
_SAME, _IN_NEXT, _NOT_IN_NEXT, _HOLDS, _IN_PROVINCE, _NEAR, _SAME_COUNTRY, _OTHER_COUNTRY = range(8)
_IN_REGION, _IN_COUNTRY, _ABROAD = range(8, 11)

PLACED = record(column="i4", latitude="f4", longitude="f4", province="i4", country="u2", level="u1")
"""A thing and where it is."""
NOWHERE = np.zeros(0, PLACED)


class Options(NamedTuple):
    """The things that names may mean. Name `i` has those from `starts[i]` to `starts[i + 1]`."""

    starts: NDArray[np.intp]
    owners: NDArray[np.intp]
    things: Records
    is_own: NDArray[np.bool_]
    features: NDArray[np.float64]


def options_of(batch: Batch, names: Records, kinds: NDArray, table: NameTable) -> Options:
    """`names` are spans, and `kinds` has the chances that the network gave each."""
    owners = np.arange(len(names)).repeat(names["count"])
    links = table.links.take(ranges(names["start"], names["count"]))
    words = names["words"][owners]
    is_fit = (words <= 1) | (links["words"] == words)
    owners, links, words = owners[is_fit], links[is_fit], words[is_fit]
    starts = owners.searchsorted(np.arange(len(names) + 1))
    things, form, first = table.things.take(links["thing"]), links["form"], starts[owners]
    fame, kind = things["fame"].astype(float), things["kind"]
    has_keywords = table.keyword_starts[links["thing"] + 1] > table.keyword_starts[links["thing"]]
    is_compared = has_keywords & (np.arange(len(owners)) - first < WITH_SUBJECT)
    cosines = np.zeros(len(owners))
    posts = names["post"][owners]
    cosines[is_compared] = _cosines(batch, posts[is_compared], links["thing"][is_compared], table)
    is_part = (form == records.SURNAME) | (form == records.GIVEN)
    is_phrase, is_acronym = links["words"] > 1, form == records.ACRONYM
    features = [
        *(fame, fame - fame[first], fame * is_part, fame * is_phrase, fame * (kind == PLACE)),
        *(is_phrase, is_phrase & (kind == records.PERSON), is_phrase & (words == 1)),
        *(words == ANY_WORDS, is_acronym & batch.has(SHOUTED)[names["first"]][owners]),
        *(cosines * 5, cosines * 5 * (kind == PLACE), is_compared),
        np.log(0.02 + kinds[owners, kind] / (1 - kinds[owners, 0]).clip(min=1e-9)),
        things["level"] >= PROVINCE,
        *(form == np.arange(len(records.FORMS))[:, None]),
        *(kind == np.arange(len(records.KINDS))[:, None]),
    ]
    placed = located(table, links["thing"])
    return Options(starts, owners, placed, form == records.OWN, np.array(features, float).T)


def located(table: NameTable, columns: NDArray[np.integer]) -> Records:
    things, placed = table.things.take(columns), np.empty(len(columns), PLACED)
    for field in ("latitude", "longitude", "province", "country", "level"):
        placed[field] = things[field]
    placed["column"] = columns
    return placed


def chances_of(options: Options, scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each option's. What is left of a name's is the chance that it means something unknown."""
    odds = np.exp(scores.clip(max=60))
    return odds / (1 + np.bincount(options.owners, odds))[options.owners]


def evidence_for(
    options: Options, names: Records, chances: NDArray[np.float64], region: Records
) -> NDArray[np.float64]:
    """A row of EVIDENCE for each option, given how likely the others are."""
    found = np.zeros((len(options.owners), len(EVIDENCE)))
    _gather(options.things, options.starts, names, chances, region, found)
    return found.clip(max=1)


def best_options(
    options: Options, names: Records, weights: NDArray[np.float64], region: Records
) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """Each name's likeliest thing and its chance, or NO_THING if an unknown one is likelier."""
    own, shared = np.split(weights, [options.features.shape[1]])
    scores = _weighed(options.features, own) + 20 * options.is_own
    evidence = evidence_for(options, names, chances_of(options, scores), region)
    scores += _weighed(evidence, shared)
    chances, owners = chances_of(options, scores), options.owners
    best = np.lexsort((-scores, owners))[options.starts[:-1][np.diff(options.starts) > 0]]
    best = best[scores[best] > 0]
    columns, certainty = np.full(len(names), records.NO_THING, np.int32), np.zeros(len(names))
    columns[owners[best]], certainty[owners[best]] = options.things["column"][best], chances[best]
    return columns, certainty


def _weighed(features: NDArray, weights: NDArray) -> NDArray[np.float64]:
    """Rounded, since the order of a product's additions depends on the batch."""
    return (features @ weights).round(6)


def _cosines(batch: Batch, posts: NDArray, columns: NDArray, table: NameTable) -> NDArray:
    embedder, found = Embedder(), np.zeros(len(posts))
    if len(posts):
        known = table.vectors.including(columns, lambda new: embedder.phrases(table.keywords(new)))
        vectors = scaled(embedder.vectors(batch), POST_SCALE).astype(np.int16)
        _multiply(posts, columns, vectors, *known, found)
    return found / (BYTE_SCALE * POST_SCALE)


@kernel(small=2000)
def _multiply(
    posts: NDArray, columns: NDArray, of_posts: NDArray, rows: NDArray, known: NDArray, out: NDArray
) -> None:
    for at in range(len(posts)):
        out[at] = dot(known[rows[columns[at]]], of_posts[posts[at]])


@kernel(small=5000)
def _gather(
    things: Records,
    starts: NDArray,
    names: Records,
    chances: NDArray,
    region: Records,
    found: NDArray,
) -> None:
    for name in range(len(names)):
        own = range(starts[name], starts[name + 1])
        for other in range(max(name - REACH, 0), min(name + REACH + 1, len(names))):
            a, b = names[name], names[other]
            if a["post"] != b["post"] or a["letters"] == b["letters"]:
                continue
            is_next = other == name + 1 and b["first"] - a["last"] <= 2
            is_last = other == name - 1 and a["first"] - b["last"] <= 2
            for theirs in range(starts[other], starts[other + 1]):
                if chances[theirs] >= LEAST_SUPPORT:
                    for at in own:
                        pair = things[at], things[theirs]
                        _compare(pair[0], pair[1], is_next, is_last, chances[theirs], found[at])
        for at in own:
            _compare_with_region(things[at], region, found[at])


@helper
def _compare(
    thing: Any, other: Any, is_next: bool, is_last: bool, chance: float, found: NDArray
) -> None:
    if thing["column"] == other["column"]:
        found[_SAME] += chance
    elif thing["country"] and other["country"]:
        is_inside = _is_inside(thing, other)
        if is_next and other["level"] >= PROVINCE and thing["level"] < other["level"]:
            found[_IN_NEXT if is_inside else _NOT_IN_NEXT] += chance
        if is_last and _is_inside(other, thing):
            found[_HOLDS] += chance
        if is_inside and other["level"] == PROVINCE:
            found[_IN_PROVINCE] += chance
        if _is_within(thing, other, NEAR):
            found[_NEAR] += chance
        if thing["level"] < COUNTRY:
            found[_SAME_COUNTRY if thing["country"] == other["country"] else _OTHER_COUNTRY] += (
                chance
            )


@helper
def _compare_with_region(thing: Any, region: Records, found: NDArray) -> None:
    """A region is no reason to take "Peru" for a village in it."""
    if len(region) and thing["level"] >= COUNTRY:
        found[_IN_COUNTRY] = 1
    elif len(region) and thing["country"]:
        for at in range(len(region)):
            area = region[at]
            is_there = thing["province"] == area["column"] or _is_within(thing, area, IN_REGION)
            found[_IN_REGION] += is_there
            found[_IN_COUNTRY] += thing["country"] == area["country"]
        found[_ABROAD] = not (found[_IN_REGION] or found[_IN_COUNTRY])


@helper
def _is_inside(thing: Any, area: Any) -> bool:
    if area["level"] == COUNTRY:
        return bool(thing["country"] == area["country"])
    return bool(thing["province"] == area["column"])


@helper
def _is_within(a: Any, b: Any, degrees: float) -> bool:
    """The middle of a country says too little."""
    if not (0 < a["level"] < COUNTRY and 0 < b["level"] < COUNTRY):
        return False
    north = float(a["latitude"]) - float(b["latitude"])
    east = (float(a["longitude"]) - float(b["longitude"]) + 180) % 360 - 180
    return bool(north**2 + (east * np.cos(np.radians(float(a["latitude"])))) ** 2 < degrees**2)
