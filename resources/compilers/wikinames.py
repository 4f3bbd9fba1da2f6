"""The bundled space of names, which is committed as an archive. `pack` makes that."""

import json
from pathlib import Path
from typing import Any
from zipfile import ZIP_LZMA, ZipFile

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import hash_table
from spacy_msa.concepts.folder import ARRAYS, MANIFEST, read_array, write_array, write_manifest

ARCHIVE = Path(__file__).parents[1] / "names" / "space.zip"

# These mostly rise, so their differences are small.
_RISING = "key", "start", "starts", "terms", "posting_articles"
_HASH_TABLES = "name_aliases", "name_usage"
_LENGTHS = "lengths.json"


def compile_into(folder: Path) -> None:
    with ZipFile(ARCHIVE) as archive:
        for name, length in json.loads(archive.read(_LENGTHS)).items():
            array = np.zeros(length, ARRAYS[name])
            for member, column, is_rising in _columns(name, array):
                planes = np.frombuffer(archive.read(member), np.uint8).reshape(-1, length)
                values = planes.T.copy().view(column.dtype).reshape(column.shape)
                column[:] = values.cumsum(dtype=column.dtype) if is_rising else values
            write_array(folder, name, hash_table(array) if name in _HASH_TABLES else array)
        write_manifest(folder, json.loads(archive.read(MANIFEST)))


def pack(folder: Path) -> None:
    """Each field is stored apart, with the first bytes of all its values and then the second."""
    lengths = {}
    with ZipFile(ARCHIVE, "w", ZIP_LZMA) as archive:
        for name in sorted(path.stem for path in folder.glob("*.npy")):
            array = read_array(folder, name)
            array = array[array["key"] != array["key"][-1]] if name in _HASH_TABLES else array
            lengths[name] = len(array)
            for member, column, is_rising in _columns(name, array):
                values = (
                    np.diff(column, prepend=column.dtype.type(0)) if is_rising else column.copy()
                )
                archive.writestr(member, values.view(np.uint8).reshape(len(array), -1).T.tobytes())
        archive.writestr(_LENGTHS, json.dumps(lengths))
        archive.write(folder / MANIFEST, MANIFEST)


def _columns(name: str, array: NDArray[Any]) -> list[tuple[str, NDArray[Any], bool]]:
    fields = {f"{name}.{field}": array[field] for field in array.dtype.names or ()} or {name: array}
    is_count = name.startswith("article")
    return [(key, each, key.endswith(_RISING) and not is_count) for key, each in fields.items()]
