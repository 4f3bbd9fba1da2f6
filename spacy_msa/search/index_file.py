"""The saved index: one NumPy archive, of a JSON header, the posts as JSON Lines, and arrays."""

from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.dedup.personal import parted_by_speaker
from spacy_msa.errors import StorageError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.json_codec import dumps, loads
from spacy_msa.io.storage import PathLike, check_format, replacing
from spacy_msa.posts.post import Post
from spacy_msa.reading.reader import Reader
from spacy_msa.search.vector_index import VectorIndex
from spacy_msa.search.word_index import WordIndex

FORMAT = "spacy-msa post index"
VERSION = 2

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


def write_index(path: PathLike, contents: Contents) -> None:
    stems, rows, lengths = contents.words.contents()
    header = {"format": FORMAT, "version": VERSION, "reader": contents.reader.to_data()}
    header |= {"encoder": contents.encoder, "post_fields": _FIELDS}
    header |= {"stems": stems, "languages": contents.languages}
    values_of = attrgetter(*_FIELDS)
    posts = b"\n".join([dumps(values_of(post)) for post in contents.posts])
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(
            file,
            header=np.frombuffer(dumps(header), np.uint8),
            posts=np.frombuffer(posts, np.uint8),
            originals=np.array(contents.originals, np.int32),
            starts=rows.starts,
            keys=rows.values,
            lengths=lengths,
            vectors=contents.vectors.rows,
        )


@collector_paused()
def read_index(path: PathLike) -> Contents:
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


def _contents(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Contents:
    lines = arrays["posts"].tobytes().splitlines()
    names = header["post_fields"]
    posts = [Post(**dict(zip(names, loads(line.decode()), strict=True))) for line in lines]
    rows = Ragged(arrays["starts"], arrays["keys"])
    sizes = np.diff(rows.starts)
    each = (
        header["languages"],
        sizes,
        *map(arrays.__getitem__, ("originals", "lengths", "vectors")),
    )
    # The compiled loops trust these numbers.
    if not (
        all(len(values) == len(posts) for values in each)
        and rows.starts[[0, -1]].tolist() == [0, len(rows.values)]
        and _are_below(sizes, len(rows.values) + 1)
        and _are_below(rows.values, len(header["stems"]))
        and _are_below(arrays["originals"], len(posts))
    ):
        raise ValueError("its parts do not agree")
    reader, originals = Reader.from_data(header["reader"]), arrays["originals"].tolist()
    if header["version"] == 1:  # It found copies without looking at authors.
        originals = parted_by_speaker(posts, originals, reader.normalizer)
    return Contents(
        reader,
        header["encoder"],
        posts,
        header["languages"],
        originals,
        WordIndex(header["stems"], rows, arrays["lengths"].tolist()),
        VectorIndex(arrays["vectors"] if posts else None),
    )


def _are_below(numbers: NDArray[np.integer], limit: int) -> bool:
    return bool(np.all((numbers >= 0) & (numbers < limit)))
