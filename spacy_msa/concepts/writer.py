"""A space while it is being written."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from spacy_msa.concepts.catalogue import Catalogue, Entry
from spacy_msa.concepts.folder import write_array, write_manifest
from spacy_msa.concepts.mining import Rules, mine, write_rules
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.postings import Postings, PostingSorter, as_lucene_stores, write_postings


@dataclass
class Draft:
    """`description` goes into the manifest. Unless `rules` are given, they are mined."""

    folder: Path
    scratch: Path
    catalogue: Catalogue
    description: dict[str, Any] = field(default_factory=dict)
    parameters: Parameters = field(default_factory=Parameters)
    rules: Iterable[Rules] | None = None

    def finish(self, **description: Any) -> None:
        """Write all but the index."""
        catalogue = self.catalogue
        rules = self.rules or mine(catalogue.see_also(), catalogue.concepts)
        counts = {
            "articles": catalogue.articles,
            "concepts": catalogue.concepts,
            "rules": write_rules(self.folder, rules, catalogue.concepts),
            "fingerprint": catalogue.write(self.folder),
            "parameters": asdict(self.parameters),
        }
        write_manifest(self.folder, self.description | description | counts)


@contextmanager
def drafting(folder: Path) -> Iterator[Draft]:
    """The scratch folder is on the space's disk, since the system's may be held in memory."""
    folder.mkdir(exist_ok=True)
    with (
        TemporaryDirectory(dir=folder, prefix="scratch-") as scratch,
        closing(Catalogue(Path(scratch))) as catalogue,
    ):
        yield Draft(folder, Path(scratch), catalogue)


class ArrayWriter:
    """Indexes articles as arrays. `padding` is added to the length of each."""

    def __init__(self, draft: Draft, *, prune: int | None = None, padding: int = 0) -> None:
        self._folder, self._prune, self._padding = draft.folder, prune, padding
        self._sorter = PostingSorter(draft.scratch)
        self._lengths = array("q")

    def add(self, number: int, entry: Entry, terms: Postings) -> None:
        terms["article"] = number
        self._sorter.add(terms)
        self._lengths.append(int(terms["count"].sum()) + self._padding)

    def finish(self) -> dict[str, Any]:
        """Complete the index, and return what the manifest says of it."""
        lengths = np.array(self._lengths)
        stored = as_lucene_stores(lengths).astype(np.uint32)
        write_array(self._folder, "article_terms", stored)
        write_postings(self._folder, self._sorter.blocks(), stored, prune=self._prune)
        return {
            "engine": "arrays",
            "analyzer": "english",
            "indexed_articles": int(np.count_nonzero(lengths)),
            "indexed_terms": int(lengths.sum()),
            "prune": self._prune,
        }
