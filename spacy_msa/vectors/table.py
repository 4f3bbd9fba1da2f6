"""A table of vectors. A post's vector is the sum of the rows that it uses.

A table is a folder, in version 1 of the format `spacy-msa vectors`. Its rows are memory-mapped.

- `vectors.json`: The version, languages, teacher, and a checksum that reveals damage.
- `entries.json`: The words and parts, in the order of their rows.
- `pairs.npy`: The two entries of each later row.
- `codes.npy`, `scales.npy`: Four bits for each number, and a scale for each row.
"""

import json
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import Ragged, load_array
from spacy_msa.errors import StorageError
from spacy_msa.io.storage import (
    PathLike,
    check_format,
    is_same_place,
    read_stored,
    replacing,
    resource,
)
from spacy_msa.lang.equivalents import bridged_codes
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors.packing import Vectors, sum_rows, unit_rows
from spacy_msa.vectors.vocabulary import Vocabulary

FORMAT = "spacy-msa vectors"
VERSION = 1
MANIFEST = "vectors.json"
TABLE_FILES = (MANIFEST, "entries.json", "pairs.npy", "codes.npy", "scales.npy")
_REMEDY = "Copy or fit the table again, or reinstall spacy-msa if it is the bundled one."


class VectorTable:
    """Static vectors for words, pairs and parts of words. It can be passed as any job's `encoder=`.

    Attributes:
        languages: The codes of the languages that it covers. Other posts get zeros. The bundled
            table is English, and covers the rest through their words' English equivalents.
        teacher: The name of the encoder that it was fitted to.
        dimensions: The length of a vector.
        fingerprint: A checksum of the content, which is the same wherever the table is stored.

    Example:
        >>> from spacy_msa import VectorTable
        >>> table = VectorTable.load()
        >>> "es" in table.languages, table.encode(["Power cut in Leeds"]).shape
        (True, (1, 256))
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        codes: NDArray[np.uint8],
        scales: NDArray[np.float16],
        teacher: str,
    ) -> None:
        self.vocabulary, self._codes, self._scales = vocabulary, codes, scales
        self._factors = scales.astype(np.float32)
        self._folder: Path | None = None
        self.teacher = teacher
        self.dimensions = 2 * codes.shape[1]
        names = "\n".join([*vocabulary.languages, *vocabulary.entries]).encode()
        checksum = zlib.crc32(names)
        for array in (vocabulary.pairs, codes, scales):
            checksum = zlib.crc32(array.data, checksum)
        self.fingerprint = f"{checksum:08x}"
        bundled = json.loads(resource("vectors", MANIFEST).read_bytes())
        if self.fingerprint == bundled["fingerprint"]:
            vocabulary.bridge(bridged_codes())
        self.languages = (*vocabulary.languages, *sorted(vocabulary.bridged))

    @classmethod
    def load(cls, path: PathLike | None = None) -> "VectorTable":
        """Open a table, whose rows stay memory-mapped.

        Args:
            path: A folder that `save` wrote. Without one, the bundled table.

        Returns:
            The table.
        """
        if path is None:
            return _bundled()
        folder = Path(path)
        manifest = read_stored(folder / MANIFEST, "vector table", _REMEDY)
        check_format(manifest, FORMAT, VERSION, folder)
        try:
            entries = json.loads((folder / "entries.json").read_bytes())
            pairs, codes, scales = (load_array(folder, n) for n in ("pairs", "codes", "scales"))
            vocabulary = Vocabulary(manifest["languages"], entries, pairs)
            table = cls(vocabulary, codes, scales, manifest["teacher"])
            if table.fingerprint != manifest["fingerprint"] or len(codes) != len(vocabulary):
                raise ValueError("its checksum is wrong")
        except (OSError, ValueError, EOFError, LookupError, TypeError) as error:
            raise StorageError(
                f"The vector table {folder} is damaged: {error}. {_REMEDY}"
            ) from None
        table._folder = folder.resolve()
        return table

    def save(self, path: PathLike) -> None:
        """Write the table.

        Args:
            path: A new or empty folder, or one that holds a table to replace.
        """
        check_replaceable(path)
        if self._folder and self._folder.exists() and is_same_place(self._folder, path):
            return
        manifest = {"format": FORMAT, "version": VERSION, "teacher": self.teacher}
        manifest |= {"languages": self.vocabulary.languages, "fingerprint": self.fingerprint}
        entries = json.dumps(self.vocabulary.entries, ensure_ascii=False, separators=(",", ":"))
        with replacing(path) as draft:
            draft.mkdir()
            (draft / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
            (draft / "entries.json").write_text(entries, "utf-8")
            np.save(draft / "pairs.npy", self.vocabulary.pairs)
            np.save(draft / "codes.npy", self._codes)
            np.save(draft / "scales.npy", self._scales)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Read texts with the default normaliser, and give their vectors.

        Args:
            texts: The posts' texts.

        Returns:
            A unit row for each text, or zeros if it is blank or in a language that is not covered.
        """
        return self.sums(self.vocabulary.of_posts(Reader().read_many(texts)))

    def sums(self, posts: Ragged) -> Vectors:
        """A unit vector for each list of the vocabulary's entries."""
        return unit_rows(self.totals(self.vocabulary.with_pairs(posts)))

    def totals(self, rows: Ragged) -> Vectors:
        # The plain sum of each list of rows.
        return sum_rows(rows.values, rows.starts, self._codes, self._factors)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process maps the same files, where there are any."""
        if self._folder == resource("vectors").resolve():
            return VectorTable.load, ()
        if self._folder is not None:
            return VectorTable.load, (self._folder,)
        parts = self.vocabulary, self._codes, self._scales, self.teacher
        return VectorTable, parts


def check_replaceable(path: PathLike) -> None:
    """Refuse to put a table in the place of anything but a table."""
    folder = Path(path)
    if not folder.resolve().parent.is_dir():
        raise StorageError(f"Cannot write {folder}: the folder {folder.parent} does not exist.")
    is_free = not folder.exists() or (
        folder.is_dir() and {file.name for file in folder.iterdir()} <= set(TABLE_FILES)
    )
    if not is_free:
        raise StorageError(
            f"{folder} holds something other than a vector table. Choose a new folder."
        )


@cache
def _bundled() -> VectorTable:
    return VectorTable.load(resource("vectors"))
