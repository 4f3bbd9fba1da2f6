"""A concept space: an index of articles and a table of rules."""

import gc
import re
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from spacy_msa.concepts.concept import TOPIC_FACTS, Concept
from spacy_msa.concepts.folder import MANIFEST, damaged, read_array, read_manifest
from spacy_msa.concepts.index import ArrayIndex
from spacy_msa.concepts.locations import BUNDLED, check_replaceable, locate
from spacy_msa.concepts.lucene.searching import LuceneIndex
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.rules import RuleTable
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike, is_same_place, replacing

if TYPE_CHECKING:
    from spacy_msa.concepts.names.table import NameTable
    from spacy_msa.reading.normalizer import Normalizer
    from spacy_msa.vectors.encoder import Encoder

_INDEXES: dict[str, type[ArrayIndex | LuceneIndex]] = {"arrays": ArrayIndex, "lucene": LuceneIndex}

_NUMBERED = re.compile(r" \([^()]* \d+\)$")


class ConceptSpace:
    """Maps texts to weighted concepts. Get one from `ConceptSpace.load` or `build_space`.

    Attributes:
        name: What its concepts give as their `space`.
        path: Its folder.
        parameters: Its defaults for MSA.
        manifest: Where it came from and what it holds, as `spacy-msa info` shows.
        fingerprint: A checksum of its titles, which a copy shares.

    Example:
        >>> from spacy_msa import ConceptSpace
        >>> space = ConceptSpace.load("wordnet")
        >>> [concept.title for concept in space.concepts("An earthquake near Tokyo")]
        ['earthquake (geological phenomenon)', 'Tokyo']
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.manifest = manifest = read_manifest(path)
        try:
            self.name = str(manifest["name"])
            self.fingerprint = str(manifest["fingerprint"])
            self.parameters = Parameters().updated(**manifest["parameters"])
            self._index = _INDEXES[manifest["engine"]](path, manifest)
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(path, f"{MANIFEST} has a missing or wrong entry ({error})") from error
        self._rules = RuleTable(path)
        self._title_starts = read_array(path, "title_starts")
        self._title_bytes = read_array(path, "title_bytes").data
        self.has_names = "names" in manifest
        self.is_bundled = path in BUNDLED.values()

    @classmethod
    def load(cls, space: PathLike) -> "ConceptSpace":
        """Open a space, whose arrays stay memory-mapped.

        Args:
            space: "wordnet", "wikinames", the name of one in the data folder, or a folder.

        Returns:
            The space.
        """
        path = locate(space)
        status = (path / MANIFEST).stat()
        version = path, status.st_ino, status.st_mtime_ns  # It changes when the space is rebuilt.
        if (found := _in_use.get(version)) is None:
            _latest.append(found := _in_use.setdefault(version, ConceptSpace(path)))
        return found

    def concepts(
        self,
        text: Any,
        *,
        limit: int | None = None,
        raw: bool | None = None,
        normalize: bool = True,
        normalizer: "Normalizer | None" = None,
        language: str | None = None,
        encoder: "Encoder | PathLike | None" = None,
        region: str | Sequence[str] | None = None,
        **parameters: Any,
    ) -> list[Concept]:
        """Say what a text is about.

        Args:
            text: A string, Doc or Post.
            limit: The most concepts to give. By default, all.
            raw: Whether to give MSA's own ranking, of hundreds of related concepts, in place of
                the few that the text's words ground. By default, only if `parameters` adjust it.
            normalize: False takes the words as they are.
            normalizer: How the text is normalised.
            language: The text's language, such as "en". By default it is detected.
            encoder: What gives the vectors that choose among senses, as for `embed`.
            region: A place that the text is about, or several, to settle towns that share a name.
            **parameters: MSA's parameters, such as `max_explicit`.

        Returns:
            The concepts, strongest first. Only `wordnet` reads other languages than its own.
        """
        options: dict[str, Any] = {"raw": raw, "normalize": normalize, "normalizer": normalizer}
        options |= {"language": language, "encoder": encoder, "limit": limit, **parameters}
        return self.concepts_many([text], region=region, **options)[0]

    def concepts_many(
        self,
        posts: Iterable[Any],
        *,
        limit: int | None = None,
        normalize: bool = True,
        normalizer: "Normalizer | None" = None,
        language: str | None = None,
        encoder: "Encoder | PathLike | None" = None,
        region: str | Sequence[str] | None = None,
        raw: bool | None = None,
        **parameters: Any,
    ) -> list[list[Concept]]:
        """Say what each post is about, several times as fast as one by one.

        Args:
            posts: Strings, Docs, Posts, a frame or its column.
            limit, raw, normalize, normalizer, language, encoder, region, **parameters: As for
                `concepts`.

        Returns:
            A list of concepts for each post.
        """
        from spacy_msa.concepts.finder import ConceptFinder, check_limit
        from spacy_msa.reading.reader import reader_for
        from spacy_msa.vectors.encoder import Embedder

        reader = reader_for(normalize, normalizer, language)
        embedder = Embedder(encoder)
        finder = ConceptFinder.open([self], embedder=embedder, raw=raw, region=region, **parameters)
        check_limit(limit)
        with collector_paused():
            return [each for batch in reader.batches(posts) for each in finder.find(batch, limit)]

    def save(self, path: PathLike) -> None:
        """Copy the space.

        Args:
            path: A new or empty folder, or one that holds a space to replace.
        """
        check_replaceable(Path(path))
        if not is_same_place(self.path, path):
            with replacing(path) as draft:
                shutil.copytree(self.path, draft, copy_function=shutil.copyfile)
                release(Path(path))

    def export_rules(self, path: PathLike) -> None:
        """Write the rule table as TSV, which `build_space(rules=...)` reads.

        Args:
            path: The file to write.
        """
        from spacy_msa.concepts.rule_files import export_rules

        export_rules(path, self._rules.arrays, lru_cache(2**17)(self.title))

    def __len__(self) -> int:
        return len(self._title_starts) - 1

    def __repr__(self) -> str:
        return f"<ConceptSpace {self.name!r} of {len(self):,} concepts>"

    def __reduce__(self) -> tuple[Callable[..., "ConceptSpace"], tuple[str]]:
        return ConceptSpace.load, (self.location,)

    @property
    def location(self) -> str:
        """What to store, and give to `load`, to open this space again."""
        return self.name if self.is_bundled else str(self.path)

    @cached_property
    def is_wordnet(self) -> bool:
        """Whether this is the bundled dictionary or a copy of it."""
        return self._is("wordnet")

    @cached_property
    def is_wikinames(self) -> bool:
        """Whether this is the bundled space of names or a copy of it."""
        return self.has_names and self._is("wikinames")

    @cached_property
    def names(self) -> "NameTable":
        # The things and their aliases, in a space that `has_names`.
        from spacy_msa.concepts.names.table import NameTable

        return NameTable(self.path, self.manifest["names"])

    def facts(self, column: int) -> dict[str, Any]:
        """Say what kind of thing a concept is, and where.

        Args:
            column: A concept's `id`.

        Returns:
            Its `kind`, `latitude`, `longitude` and `country`, as a `Concept` has them.
        """
        return self.names.facts(column) if self.has_names else dict(TOPIC_FACTS)

    def _is(self, name: str) -> bool:
        if self.is_bundled:
            return self.name == name
        return self.fingerprint == ConceptSpace.load(name).fingerprint

    def title(self, column: int) -> str:
        """Name a column of the space's vectors.

        Args:
            column: A concept's `id`.

        Returns:
            That concept's title.
        """
        start, end = self._title_starts[column : column + 2].tolist()
        return str(self._title_bytes[start:end], "utf-8", "replace")

    def label(self, column: int) -> str:
        # For readers. WordNet's "set (collection 2)" only keeps two titles apart.
        return _NUMBERED.sub("", self.title(column)) if self.is_wordnet else self.title(column)


_in_use: WeakValueDictionary[tuple[Path, int, int], ConceptSpace] = WeakValueDictionary()
_latest: deque[ConceptSpace] = deque(maxlen=32)  # These stay open though nobody holds them.


def release(folder: Path) -> None:
    """Before `folder` is replaced, close the spaces that nobody holds.

    Windows cannot replace a file that is mapped.
    """
    if folder.exists():
        _latest.clear()
        gc.collect()
