"""Turn a stream of analysed articles into the folder of a space."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import numpy as np

from spacy_msa.concepts.catalogue import Catalogue, Entry
from spacy_msa.concepts.folder import read_array, write_array, write_manifest
from spacy_msa.concepts.mining import Rules, mine, write_rules
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.postings import Postings, PostingSorter, as_lucene_stores, write_postings


class IndexWriter(Protocol):
    def add(self, number: int, entry: Entry, terms: Any) -> None: ...

    def finish(self) -> dict[str, Any]:
        """Complete the index, and return what the manifest says of it."""


class ArrayWriter:
    def __init__(
        self, folder: Path, scratch: Path, *, prune: int | None = None, padding: int = 0
    ) -> None:
        self._folder, self._prune, self._padding = folder, prune, padding
        self._sorter = PostingSorter(scratch)
        self._lengths = array("q")

    def add(self, number: int, entry: Entry, terms: Postings) -> None:
        terms["article"] = number
        self._sorter.add(terms)
        self._lengths.append(int(terms["count"].sum()) + self._padding)

    def finish(self) -> dict[str, Any]:
        lengths = np.array(self._lengths)
        write_array(self._folder, "article_terms", as_lucene_stores(lengths))
        stored = read_array(self._folder, "article_terms")
        write_postings(self._folder, self._sorter.blocks(), stored, prune=self._prune)
        return {
            "engine": "arrays",
            "analyzer": "english",
            "indexed_articles": int(np.count_nonzero(lengths)),
            "indexed_terms": int(lengths.sum()),
            "prune": self._prune,
        }


@contextmanager
def workspace(folder: Path) -> Iterator[tuple[Catalogue, Path]]:
    """A catalogue and a scratch folder, on the disk where the space will be."""
    with (
        TemporaryDirectory(dir=folder, prefix="scratch-") as scratch,
        closing(Catalogue(Path(scratch))) as catalogue,
    ):
        yield catalogue, Path(scratch)


def finish_space(
    folder: Path,
    catalogue: Catalogue,
    *,
    parameters: Parameters,
    rules: Iterable[Rules] | None = None,
    **description: Any,
) -> None:
    """Write all but the index. Unless rules are given, they are mined."""
    if rules is None:
        rules = mine(catalogue.see_also(), catalogue.concepts)
    write_manifest(
        folder,
        **description,
        articles=catalogue.articles,
        concepts=catalogue.concepts,
        rules=write_rules(folder, rules, catalogue.concepts),
        fingerprint=catalogue.write(folder),
        parameters=asdict(parameters),
    )
