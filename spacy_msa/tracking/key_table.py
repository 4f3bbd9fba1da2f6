"""A hash table from keys to numbers that kernels can fill. A key that it lacks has the value 0."""

import numpy as np

from spacy_msa.arrays.kernels import helper, kernel, prefetch
from spacy_msa.arrays.keys import Records

ENTRY = np.dtype([("key", "i8"), ("value", "i8")])


@helper
def _home(table: Records, key: int) -> int:
    return (int(key) >> 32) * len(table) >> 31


@helper
def expect(table: Records, key: int) -> None:
    """Say that a key will soon be asked for. A large table is far slower to read than to search."""
    prefetch(table, _home(table, key))


@helper
def entry_of(table: Records, key: int) -> Records:
    """The key's entry, or the empty one where it would go. The table must never be full."""
    at = _home(table, key)
    while table[at]["key"] != key and table[at]["key"] != 0:
        at = at + 1 if at + 1 < len(table) else 0
    return table[at]


@helper
def get(table: Records, key: int) -> int:
    return int(entry_of(table, key)["value"])


@helper
def put(table: Records, key: int, value: int) -> None:
    entry = entry_of(table, key)
    entry["key"], entry["value"] = key, value


@helper
def clear(table: Records) -> None:
    for entry in table:
        entry["key"] = entry["value"] = 0


def with_room_for(table: Records, more: int, least: int) -> tuple[Records, int]:
    """The table, and how many more keys it takes. If crowded, it loses the values below `least`."""
    used = int(np.count_nonzero(table["key"]))
    if used + more > 0.6 * len(table):
        used = int(np.count_nonzero(table["value"] >= least))
        crowded, table = table, np.zeros(5 * (used + more) // 2 + 1000, ENTRY)
        _copy(crowded, least, table)
    return table, 3 * len(table) // 4 - used


@kernel
def _copy(source: Records, least: int, table: Records) -> None:
    for entry in source:
        if entry["value"] >= least:
            put(table, entry["key"], entry["value"])
