"""Where stories happen, going by the places that their posts name."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.arrays.keys import Records
from spacy_msa.clustering.partition import Labels, centroids, members, sums
from spacy_msa.concepts.names.finding import Names
from spacy_msa.concepts.names.records import COUNTRY, NO_THING, PLACE, THING
from spacy_msa.reading.topics import stems_of

EARTH_KM = 6371
NEAR_KM = 700
PLACED_SHARE = 0.1
PLACED_POSTS = 5
BOTH_SHARE = 0.1


class Places(NamedTuple):
    """`mentions` has a row for each post and a column for each of the located `things`."""

    mentions: csr_array
    things: Records

    @classmethod
    def of(cls, names: Names) -> Self:
        things = np.zeros(len(names.found), THING)
        for number, space in enumerate(names.spaces):
            own = (names.found["space"] == number) & (names.found["column"] != NO_THING)
            things[own] = space.names.things[names.found["column"][own]]
        is_located = (things["country"] > 0) & (things["level"] > 0)
        things, columns = np.unique(things[is_located], return_inverse=True)
        entries = np.ones(len(columns), np.float32), (names.found["post"][is_located], columns)
        return cls(csr_array(entries, (len(names.batch), len(things))).sign(), things)

    def take(self, rows: NDArray) -> "Places":
        return Places(self.mentions[rows], self.things)

    def main(self, labels: Labels) -> NDArray[np.intp]:
        """Each group's commonest place, or -1 if few of its posts name that."""
        counts, sizes = sums(self.mentions, labels), np.bincount(labels + 1)[1:]
        if not all(counts.shape):
            return np.full(len(sizes), -1)
        is_common = counts.max(axis=1).toarray().ravel() >= PLACED_SHARE * sizes
        return np.where(is_common, counts.argmax(axis=1), -1)

    def near(self, place: int, others: NDArray | slice = slice(None)) -> NDArray[np.bool_]:
        """Whether one event could happen in both. A country is near all that lies in it."""
        one, other = self.things[place], self.things[others]
        (north, east), (norths, easts) = (
            np.radians([each["latitude"], each["longitude"]]) for each in (one, other)
        )
        across = np.cos(north) * np.cos(norths) * np.cos(east - easts)
        is_close = np.sin(north) * np.sin(norths) + across > np.cos(NEAR_KM / EARTH_KM)
        has_country = (one["level"] == COUNTRY) | (other["level"] == COUNTRY)
        return np.asarray(is_close | (has_country & (one["country"] == other["country"])))


def place_keys(names: Names) -> set[str]:
    """The keys that are mostly parts of places' names. Where is no theme."""
    stems = stems_of(names.batch)
    in_places = replace(names, found=names.found[names.found["kind"] == PLACE]).terms()
    uses = Counter(stems)
    return {
        key for key, count in Counter(stems[in_places]).items() if key and 2 * count > uses[key]
    }


def parted_by_place(labels: Labels, vectors: csr_array, places: Places) -> Labels:
    """Cut each story whose posts name far-off places, and seldom two of them together."""
    labels, count = labels.copy(), labels.max(initial=-1) + 1
    for rows in members(labels):
        if len(rows) >= 2 * PLACED_POSTS and len(areas := list(_areas(places.take(rows)))) > 1:
            seeds = np.where(np.sum(areas, axis=0) == 1, np.argmax(areas, axis=0), -1)
            fits = (vectors[rows] @ centroids(sums(vectors[rows], seeds)).T).toarray()
            parts = np.where(seeds < 0, fits.argmax(axis=1), seeds)
            labels[rows] = np.where(parts > 0, count + parts - 1, labels[rows])
            count += parts.max()
    return labels


def _areas(places: Places) -> Iterator[NDArray[np.bool_]]:
    """For each area that has posts of its own, which posts name a place in it."""
    counts = places.mentions.sum(axis=0)
    taken = np.zeros(places.mentions.shape[0], bool)
    least = max(PLACED_POSTS, PLACED_SHARE * len(taken))
    while counts.max(initial=0) >= max(PLACED_POSTS, least / 4):
        is_near = places.near(counts.argmax())
        naming = places.mentions @ is_near > 0
        if naming.sum() >= least and (naming & taken).sum() <= BOTH_SHARE * naming.sum():
            yield naming
        taken |= naming
        counts[is_near] = 0
