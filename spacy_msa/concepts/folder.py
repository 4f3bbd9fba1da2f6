"""A space on disk: a manifest, and arrays that are written in pieces and read by memory map.

`manifest.json` holds the version, settings, each file's size and CRC-32, and a fingerprint of the
titles: vectors with different fingerprints cannot be compared. The rest is memory-mapped `.npy`
arrays, listed below, and any `lucene/` folder. Terms are 64-bit hashes,
and nothing is pickled. A space with names also has `name_*` and `keyword_*` arrays, whose own
version is the manifest's `names`. Opening checks sizes, and checksums up to 1 MiB; `spacy-msa info
SPACE` checks them all.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import IO, Any
from zlib import crc32

import numpy as np
from numpy.lib import format as npy
from numpy.typing import ArrayLike, DTypeLike, NDArray

from spacy_msa.concepts.names import records
from spacy_msa.errors import StorageError
from spacy_msa.io.storage import check_format

FORMAT = "spacy-msa concept space"
VERSION = 1
MANIFEST = "manifest.json"
LUCENE = "lucene"
NOTICE = "LICENSE.txt"
CHECKED_BYTES = 2**20  # Reading larger files would slow every start. `info SPACE` checks them.

# A name that ends in `_starts` says where each row of the arrays after it begins, as in CSR.
ARRAYS: dict[str, Any] = {
    "title_starts": "<i8",
    "title_bytes": "u1",
    "title_words": "u1",
    "article_characters": "<u4",
    "article_links": "<u4",
    "article_terms": "<u4",
    "terms": "<u8",
    "term_articles": "<u4",
    "posting_starts": "<i8",
    "posting_articles": "<u4",
    "posting_counts": "<u2",
    "lucene_articles": "<i4",
    "transactions": "<u4",
    "rule_starts": "<i8",
    "rule_consequents": "<u4",
    "rule_supports": "<u4",
    "rule_confidences": "<f4",
    "name_things": records.THING,
    "name_aliases": records.ALIAS,
    "name_links": records.LINK,
    "name_usage": records.USAGE,
    "keyword_starts": "<i8",
    "keyword_bytes": "u1",
}
UNKNOWN = 2**32 - 1  # In `article_characters` and `article_links`. It passes every minimum.


def damaged(folder: Path, fault: str) -> StorageError:
    return StorageError(f"The space {folder} is damaged: {fault}. Build or copy it again.")


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest, once every file that it lists is found. Small ones are checked in full."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except ValueError as error:
        raise damaged(folder, f"{MANIFEST} is not JSON") from error
    check_format(manifest, FORMAT, VERSION, folder)
    check_files(folder, manifest, CHECKED_BYTES)
    return manifest


def check_files(folder: Path, manifest: dict[str, Any], up_to_bytes: float = inf) -> None:
    """Check every file's size, and the checksums of those up to a size."""
    try:
        parts = [
            (name, about["bytes"], about["crc32"]) for name, about in manifest["files"].items()
        ]
    except (AttributeError, KeyError, TypeError) as error:
        raise damaged(folder, f"{MANIFEST} does not list the files") from error
    for name, size, checksum in parts:
        if not (folder / name).is_file():
            raise damaged(folder, f"{name} is missing")
        if (folder / name).stat().st_size != size:
            raise damaged(folder, f"{name} has the wrong size")
        if size <= up_to_bytes and _checksum(folder / name) != checksum:
            raise damaged(folder, f"{name} has changed")


def write_manifest(folder: Path, entries: dict[str, Any]) -> None:
    files = {
        part.relative_to(folder).as_posix(): {
            "bytes": part.stat().st_size,
            "crc32": _checksum(part),
        }
        for part in sorted([*folder.glob("*.npy"), *folder.glob(f"{LUCENE}/*")])
    }
    manifest = {"format": FORMAT, "version": VERSION} | entries | {"files": files}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = crc32(block, checksum)
    return checksum


def read_array(folder: Path, name: str) -> NDArray[Any]:
    try:
        array = npy.open_memmap(folder / f"{name}.npy", mode="r")
    except Exception as error:  # NumPy lets its header parser's errors through.
        raise damaged(folder, f"{name}.npy cannot be read") from error
    if array.dtype != ARRAYS[name] or array.ndim != 1:
        raise damaged(folder, f"{name}.npy holds the wrong type")
    return np.asarray(array).view(ARRAYS[name])


def write_array(folder: Path, name: str, values: ArrayLike) -> None:
    with growing(folder, name) as array:
        array.extend(values)


class GrowingArray:
    def __init__(self, file: IO[bytes], dtype: DTypeLike) -> None:
        self._file, self._dtype = file, dtype
        self.size = 0

    def extend(self, values: ArrayLike) -> None:
        array = np.ascontiguousarray(values, self._dtype)
        self._file.write(array.data)
        self.size += len(array)


@contextmanager
def growing(folder: Path, name: str) -> Iterator[GrowingArray]:
    """Write an array piece by piece. NumPy pads the header so that the length can be set last."""
    layout = npy.dtype_to_descr(np.dtype(ARRAYS[name]))
    header = {"descr": layout, "fortran_order": False, "shape": (0,)}
    with (folder / f"{name}.npy").open("wb") as file:
        npy.write_array_header_1_0(file, header)
        array = GrowingArray(file, ARRAYS[name])
        yield array
        file.seek(0)
        npy.write_array_header_1_0(file, header | {"shape": (array.size,)})
