"""Keys, which are 63-bit hashes that are the same in every process, and tables found by them."""

from codecs import utf_32_le_encode
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel, wrapped_product
from spacy_msa.arrays.ragged import with_room

Keys = NDArray[np.int64]
Records = NDArray[Any]

NO_TEXT = 0x4BF29CE484222325
"""The key of the empty text, which `extended` starts from."""

_FACTOR, _LARGEST = 0x2545F4914F6CDD1D, 2**63 - 1
_LOAD, _SLACK = 0.8, 512


@helper
def extended(key: int, number: int) -> int:
    """The key of a text with one more character, or with any other number."""
    return wrapped_product(int(key) ^ int(number), _FACTOR)


@helper
def paired(first: int, second: int) -> int:
    """One key for two, which depends on their order."""
    return extended(extended(first, 1), second)


def pair_keys(firsts: NDArray[np.integer], seconds: NDArray[np.integer]) -> Keys:
    """As `paired`, for whole arrays."""
    return ((firsts.astype(np.int64) ^ 1) * _FACTOR ^ seconds) * _FACTOR & _LARGEST


@lru_cache(64)  # One word is often looked up in several tables in turn.
def key_of(text: str) -> int:
    key = NO_TEXT
    for code in map(ord, text):
        key = (key ^ code) * _FACTOR & _LARGEST
    return key


def keys_of(texts: Iterable[str]) -> Keys:
    return np.fromiter(map(key_of.__wrapped__, texts), np.int64)


def code_points(text: str) -> NDArray[np.int32]:
    """A text as kernels take it. Places in the array are places in the string."""
    return np.frombuffer(utf_32_le_encode(text, "surrogatepass")[0], np.int32)


def hash_table(records: Records) -> Records:
    """The records in the order of their "key", each at or soon after the place that it gives."""
    records = records.take(records["key"].argsort(kind="stable"))
    size, ranks = int(len(records) / _LOAD) + 1, np.arange(len(records))
    places = ranks + np.maximum.accumulate(((records["key"] >> 32) * size >> 31) - ranks)
    table = np.zeros(size + _SLACK, records.dtype)
    table["key"] = _LARGEST
    table[:-1][places] = records
    return table


@helper
def first_from(table: Records, key: int) -> int:
    """The place in a `hash_table` of the first record with this key, if there is one."""
    at = (int(key) >> 32) * (len(table) - _SLACK) >> 31
    while table[at]["key"] < key:
        at += 1
    return at


@helper
def find(table: Records, key: int) -> int:
    """The place of a key in a `hash_table`, or -1, where the table has a record of zeros."""
    at = first_from(table, key)
    return at if table[at]["key"] == key else -1


def key_set(keys: Iterable[int]) -> Records:
    """A `hash_table` of keys alone."""
    return hash_table(np.unique(np.fromiter(keys, np.int64)).view([("key", "i8")]))


class Index:
    """Records in the order that they were added, found by their "key". Row 0 stands for none.

    `slots` is a hash table of rows, for `slot_of`. Whoever fills a slot raises `count`.
    """

    def __init__(self, dtype: np.dtype) -> None:
        self.records, self.slots = np.zeros(1 << 12, dtype), np.zeros(1 << 16, np.int32)
        self.count = 1

    def reserve(self, more: int) -> None:
        if (size := self.count + more) > len(self.records):
            self.records = with_room(self.records, size)
        if 3 * size > 2 * len(self.slots):
            self.slots = np.zeros(2 << size.bit_length(), np.int32)
            _fill_slots(self.records["key"][: self.count].copy(), self.slots)


@helper
def slot_of(key: int, records: Records, slots: NDArray) -> int:
    """The slot that holds a key's row, or else the empty one where it belongs."""
    slot = key >> 32 & len(slots) - 1
    while slots[slot] and records[slots[slot]]["key"] != key:
        slot = slot + 1 & len(slots) - 1
    return slot


@kernel
def _fill_slots(keys: Keys, slots: NDArray) -> None:
    for row in range(1, len(keys)):
        slot = keys[row] >> 32 & len(slots) - 1
        while slots[slot]:
            slot = slot + 1 & len(slots) - 1
        slots[slot] = row
