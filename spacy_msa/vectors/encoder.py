"""What every job holds to turn readings into vectors, whichever encoder the user chose.

A model gets each post's text in any language, and is adapted in two ways:

- Prompts. It gets those in its `prompts`, and an E5 model gets `query: ` and `passage: `. `search`
  uses the query's and the document's. Other jobs use the default or `STS` prompt, or else the
  query's if both sides have one.
- Scale. Default thresholds were chosen for the bundled table, where unrelated posts are near 0. So
  a model of 32 dimensions or more first encodes 64 fixed, unrelated texts. If their mean cosine is
  above 0.15, their mean and their four main directions are taken out of every vector, in `embed`
  too.

A stored file knows its encoder by its output for one fixed text, so a name, a folder and an object
serve alike. A file from 0.2.0 goes on using its model without prompts or scaling.
"""

import zlib
from collections.abc import Iterable, Sized
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from os import PathLike as OsPath
from typing import Any

import numpy as np

from spacy_msa.arrays.batching import batched
from spacy_msa.errors import SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.reading.batch import Batch, Reading
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.term import Term
from spacy_msa.vectors.centring import FEWEST_DIMENSIONS, PROBE, Centre, centre_of
from spacy_msa.vectors.coverage import Coverage
from spacy_msa.vectors.models import Encoder as Encoder
from spacy_msa.vectors.models import encode_checked, load_encoder
from spacy_msa.vectors.packing import Vectors
from spacy_msa.vectors.prompts import TEXT, prompt_for
from spacy_msa.vectors.table import VectorTable
from spacy_msa.vectors.vocabulary import entry_of

BATCH = 2048

# The first word of a model's identity. Any other was stored before models had prompts and centres.
_ADAPTED = "model"


@dataclass(frozen=True)
class _Unadapted:
    """A model that gets no prompt and is not centred, to match the vectors in an older file."""

    model: Encoder

    def encode(self, texts: list[str], /) -> Any:
        return self.model.encode(texts)


class Embedder:
    """`encoder` is an Encoder, a name or folder for `load_encoder`, or None for the bundled table.

    `reader` serves `embed` alone: the other methods take what the job has already read. A model
    gets its prompt for the `role`, and its vectors are centred if they need it. `coverage` counts
    the posts that a table gave no vector.
    """

    def __init__(
        self,
        encoder: Encoder | PathLike | None = None,
        reader: Reader | None = None,
        role: str = TEXT,
    ) -> None:
        if isinstance(encoder, str | OsPath):
            encoder = load_encoder(encoder)
        if encoder is not None and not isinstance(encoder, Encoder):
            raise SettingError(
                f"encoder is a {type(encoder).__name__}, which has no encode(texts) method. "
                "Pass a model such as SentenceTransformer(...), or its name or folder."
            )
        self._encoder = encoder
        self._prompt = prompt_for(encoder, role)
        self._width: int | None = None
        self.reader, self.coverage = reader or Reader(), Coverage()

    @property
    def encoder(self) -> Encoder:
        """The bundled table is opened when it is first needed."""
        return VectorTable.load() if self._encoder is None else self._encoder

    @property
    def is_table(self) -> bool:
        """Whether vectors are look-ups, and so cheap enough to get for every word."""
        return self._encoder is None or isinstance(self._encoder, VectorTable)

    @property
    def dimensions(self) -> int:
        if isinstance(table := self.encoder, VectorTable):
            return table.dimensions
        return self._width or self._encode([PROBE]).shape[1]

    @cached_property
    def identity(self) -> str:
        """A name to store and compare. It is the same wherever the same encoder is opened."""
        if isinstance(table := self.encoder, VectorTable):
            return f"vector table {table.fingerprint}"
        # Which numbers are largest tells models apart, and does not change with rounding errors.
        largest = np.sort(np.argsort(-self._encode([PROBE])[0], kind="stable")[:8])
        mark = zlib.crc32(str(largest.tolist()).encode())
        kind = "unadapted" if isinstance(self.encoder, _Unadapted) else _ADAPTED
        return f"{kind} {mark:08x} of {self.dimensions} dimensions"

    def as_stored(self, identity: object) -> "Embedder":
        """This encoder as it was used for a stored file. Its `matches` says if it is the one."""
        if self.is_table or not isinstance(identity, str) or identity.startswith(f"{_ADAPTED} "):
            return self
        return Embedder(_Unadapted(self.encoder), self.reader)

    def matches(self, identity: object) -> bool:
        """Older files begin a model's identity with the name of its class, which may vary."""
        if isinstance(self._encoder, _Unadapted):
            return str(identity).split()[1:] == self.identity.split()[1:]
        return identity == self.identity

    def covers(self, language: str) -> bool:
        """Whether posts in a language get vectors. Only a table leaves any out."""
        table = self.encoder
        return not isinstance(table, VectorTable) or language in table.languages

    def vectors(self, posts: Batch | Iterable[Reading]) -> Vectors:
        """A unit row for each post, or zeros if it is blank or its language is not covered."""
        if isinstance(posts, Batch):
            return self._of_batch(posts)
        runs = groupby(posts, attrgetter("batch"))
        return self._stacked(self._of_batch(Batch.of(list(run))) for _, run in runs)

    def texts(self, texts: list[str]) -> Vectors:
        """A unit row for each text, from an encoder that is not a table."""
        return self._stacked(map(self._of_texts, batched(texts, BATCH)))

    def term_vectors(self, terms: Iterable[Term]) -> Vectors:
        """A unit row for each term on its own, or zeros if its language is not covered."""
        return self._stacked(map(self._of_terms, batched(terms, BATCH)))

    def phrases(self, texts: list[str]) -> Vectors:
        """A unit row for each text of lower-case words between spaces, which needs no reading."""
        if isinstance(table := self.encoder, VectorTable):
            return table.sums(table.vocabulary.of_words(texts))
        return self._of_texts(texts)

    def embed(self, posts: Iterable[Any]) -> Vectors:
        """The vectors of strings, Docs or Posts."""
        found = map(self._of_batch, self.reader.batches(posts))
        if not (self.is_table and isinstance(posts, Sized)):
            return self._stacked(found)
        vectors, done = np.empty((len(posts), self.dimensions), np.float32), 0
        for rows in found:  # Joining them would take twice the memory.
            vectors[done : done + len(rows)] = rows
            done += len(rows)
        return vectors

    def _of_batch(self, batch: Batch) -> Vectors:
        if not isinstance(table := self.encoder, VectorTable):
            return self.texts(list(batch.texts))
        is_covered = table.vocabulary.covers(batch)
        self.coverage.add(batch, is_covered)
        return table.sums(table.vocabulary.of_posts(batch, is_covered))

    def _of_terms(self, terms: list[Term]) -> Vectors:
        if not isinstance(table := self.encoder, VectorTable):
            return self._of_texts(list(map(entry_of, terms)))
        return table.sums(table.vocabulary.of_terms(terms))

    def _of_texts(self, texts: list[str]) -> Vectors:
        distinct = list(dict.fromkeys(filter(str.strip, texts)))
        rows = self._encode(distinct) if distinct else np.empty((0, self.dimensions), np.float32)
        places = {text: place for place, text in enumerate(distinct, 1)}
        return np.pad(rows, ((1, 0), (0, 0)))[[places.get(text, 0) for text in texts]]

    def _encode(self, texts: list[str]) -> Vectors:
        rows = self._uncentred(texts)
        return self._centre.removed_from(rows) if self._centre else rows

    def _uncentred(self, texts: list[str]) -> Vectors:
        rows = encode_checked(self.encoder, texts, self._width, self._prompt)
        self._width = rows.shape[1]
        return rows

    @cached_property
    def _centre(self) -> Centre | None:
        if isinstance(self._encoder, _Unadapted) or self.dimensions < FEWEST_DIMENSIONS:
            return None
        return centre_of(self._uncentred)

    def _stacked(self, batches: Iterable[Vectors]) -> Vectors:
        found = list(batches) or [np.empty((0, self.dimensions), np.float32)]
        return found[0] if len(found) == 1 else np.concatenate(found)


def embed(
    texts: Iterable[Any],
    *,
    encoder: Encoder | PathLike | None = None,
    normalizer: Normalizer | None = None,
    language: str | None = None,
) -> Vectors:
    """Give each post a vector, so that the dot product of two says how alike they are in meaning.

    Args:
        texts: Strings, Docs, Posts, a frame or its column.
        encoder: Any object with `encode(list[str]) -> array`, or the name or folder of a model or
            a fitted table. The default is the bundled table.
        normalizer: How a table reads the posts. Another encoder gets their text as it is.
        language: The code of every post's language. By default, each post's own.

    Returns:
        A float32 array with a unit row for each post. The row is all zeros for a blank post. With
        a table, so it is for a post without words, or in a language that the table does not cover.

    Example:
        >>> from spacy_msa import embed
        >>> bag, luggage, cake = embed(["my bag is lost", "my luggage is missing", "I love cake"])
        >>> bool(bag @ luggage > 0.5 > bag @ cake)
        True
    """
    embedder = Embedder(encoder, Reader(normalizer, language))
    with collector_paused():
        vectors = embedder.embed(texts)
    embedder.coverage.warn("get zeros")
    return vectors
