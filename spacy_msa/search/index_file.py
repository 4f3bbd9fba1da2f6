"""The saved index: one NumPy archive, of a JSON header, the posts as JSON Lines, and arrays.

The file is a NumPy archive without pickle, in version 3 of the format. It holds the posts with
their records, the language and replacements that they were read with, and the name of the encoder,
which must be the same when it is opened. An open index is held in memory.
"""

from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from spacy_msa.errors import StorageError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.json_codec import dumps, loads
from spacy_msa.io.storage import PathLike, check_format, replacing
from spacy_msa.posts.post import Post
from spacy_msa.reading.reader import ANALYSIS_VERSION, Reader
from spacy_msa.search.vector_index import VectorIndex
from spacy_msa.search.word_index import PARTS, WordIndex

FORMAT = "spacy-msa post index"
VERSION = 3

_FIELDS = [field.name for field in fields(Post)]


class Contents(NamedTuple):
    """`languages` has each post's code, and `originals` the place of the post that it repeats."""

    reader: Reader
    encoder: str
    posts: list[Post]
    languages: list[str]
    originals: list[int]
    words: WordIndex
    vectors: VectorIndex

    @classmethod
    def empty(cls, reader: Reader, encoder: str) -> "Contents":
        return cls(reader, encoder, [], [], [], WordIndex(), VectorIndex())


def write_index(path: PathLike, contents: Contents) -> None:
    header = {"format": FORMAT, "version": VERSION, "reader": contents.reader.to_data()}
    header |= {"encoder": contents.encoder, "post_fields": _FIELDS}
    header |= {"analysis": ANALYSIS_VERSION, "languages": contents.languages}
    values_of = attrgetter(*_FIELDS)
    posts = b"\n".join([dumps(values_of(post)) for post in contents.posts])
    words: dict[str, Any] = dict(zip(PARTS, contents.words.arrays(), strict=True))
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(
            file,
            header=np.frombuffer(dumps(header), np.uint8),
            posts=np.frombuffer(posts, np.uint8),
            originals=np.array(contents.originals, np.int32),
            vectors=contents.vectors.rows,
            **words,
        )


@collector_paused()
def read_index(path: PathLike) -> tuple[Contents, bool]:
    """And whether its analysis is today's. If not, it gives only the posts and their vectors."""
    try:
        with Path(path).open("rb") as file, NpzFile(file, allow_pickle=False) as archive:
            header = loads(archive["header"].tobytes().decode())
            check_format(header, FORMAT, VERSION, path)
            return _contents(header, dict(archive))
    except (OSError, BadZipFile, EOFError, LookupError, TypeError, ValueError) as error:
        raise StorageError(
            f"Cannot read the index {path}: {error}. Pass a file that `spacy-msa search --save` "
            "wrote, or index the posts again."
        ) from error


def _contents(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> tuple[Contents, bool]:
    lines = arrays["posts"].tobytes().splitlines()
    names = header["post_fields"]
    posts = [Post(**dict(zip(names, loads(line.decode()), strict=True))) for line in lines]
    contents = Contents.empty(Reader.from_data(header["reader"]), header["encoder"])
    if len(arrays["vectors"]) != len(posts):
        raise ValueError("its parts do not agree")
    contents.posts.extend(posts)
    contents.vectors.add(arrays["vectors"].astype(np.int8, copy=False))
    if header["version"] < VERSION or header["analysis"] != ANALYSIS_VERSION:
        return contents, False

    keys, sizes, uses, lengths, originals = (arrays[name] for name in (*PARTS, "originals"))
    # The compiled loops trust these numbers.
    if not (
        all(len(each) == len(posts) for each in (header["languages"], sizes, lengths, originals))
        and sizes.sum() == len(uses)
        and len(np.unique(keys)) == len(keys)
        and _are_below(sizes, len(uses) + 1)
        and _are_below(uses, len(keys))
        and _are_below(originals, len(posts))
    ):
        raise ValueError("its parts do not agree")
    contents.languages.extend(header["languages"])
    contents.originals.extend(originals.tolist())
    return contents._replace(words=WordIndex(keys, sizes, uses, lengths)), True


def _are_below(numbers: NDArray[np.integer], limit: int) -> bool:
    return bool(np.all((numbers >= 0) & (numbers < limit)))
