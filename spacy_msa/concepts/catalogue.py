"""The titles and "See also" lists of a space being built, kept on disk in SQLite."""

import sqlite3
from collections.abc import Iterator
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import orjson
from numpy.typing import NDArray

from spacy_msa.concepts.folder import UNKNOWN, growing, write_array
from spacy_msa.corpora.article import Article

MAX_SEE_ALSO = 40  # A list of n targets makes n² rules, and the longest lists say the least.
_ROWS_AT_ONCE = 50_000

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -65536;
    CREATE TABLE concepts (number INTEGER PRIMARY KEY, title TEXT UNIQUE, characters, links);
    CREATE TABLE see_also (article INTEGER, target TEXT);
    CREATE TABLE names (number INTEGER, packed BLOB);
    CREATE INDEX by_number ON names (number);
"""


class Entry(NamedTuple):
    """What a space keeps of an article, besides its terms."""

    title: str
    characters: int = UNKNOWN
    links: int = UNKNOWN
    see_also: tuple[str, ...] = ()

    @classmethod
    def of(cls, article: Article) -> Self:
        links = UNKNOWN if article.links is None else len(article.links)
        see_also = tuple(dict.fromkeys(article.see_also))[:MAX_SEE_ALSO]
        return cls(article.title, len(article.text), links, see_also)


class Catalogue:
    """Numbers the concepts: first the articles, then the titles that only rules mention."""

    def __init__(self, scratch: Path) -> None:
        self._database = sqlite3.connect(scratch / "catalogue.sqlite")
        self._database.executescript(_SCHEMA)
        self.articles = 0
        self.concepts = 0
        self.has_names = False

    def close(self) -> None:
        self._database.close()

    def add_article(self, entry: Entry) -> int | None:
        """The article's number, or None if its title is taken."""
        number = self.articles
        row = (number, entry.title, entry.characters, entry.links)
        insert = "INSERT OR IGNORE INTO concepts VALUES (?, ?, ?, ?)"
        if not self._database.execute(insert, row).rowcount:
            return None
        targets = [(number, target) for target in entry.see_also]
        self._database.executemany("INSERT INTO see_also VALUES (?, ?)", targets)
        self.concepts = self.articles = number + 1
        return number

    def add_name(self, number: int, draft: Any) -> None:
        """Keep what is known of a concept as a name, which must be plain data."""
        packed = orjson.dumps(draft, default=list)
        self._database.execute("INSERT INTO names VALUES (?, ?)", (number, packed))
        self.has_names = True

    def names(self, number: int) -> list[Any]:
        query = "SELECT packed FROM names WHERE number = ? ORDER BY rowid"
        return [orjson.loads(packed) for (packed,) in self._database.execute(query, [number])]

    def find(self, title: str) -> int | None:
        query = "SELECT number FROM concepts WHERE title = ?"
        row = self._database.execute(query, [title]).fetchone()
        return row[0] if row else None

    def number(self, title: str) -> int:
        """The concept with this title, added if it is new. Add every article first."""
        if (found := self.find(title)) is not None:
            return found
        insert = "INSERT INTO concepts (number, title) VALUES (?, ?)"
        self._database.execute(insert, (self.concepts, title))
        self.concepts += 1
        return self.concepts - 1

    def see_also(self) -> NDArray[np.int32]:
        """A row of (article, target) for each "See also" link."""
        links = self._database.execute("SELECT article, target FROM see_also")
        pairs = ((article, self.number(target)) for article, target in links)
        return np.fromiter(chain.from_iterable(pairs), np.int32).reshape(-1, 2)

    def write(self, folder: Path) -> str:
        """Write the titles and the articles' figures, and return the titles' fingerprint."""
        for figure in ("characters", "links"):
            rows = self._column(figure, self.articles)
            write_array(
                folder, f"article_{figure}", np.fromiter(chain.from_iterable(rows), np.uint32)
            )
        fingerprint = sha256()
        with (
            growing(folder, "title_starts") as starts,
            growing(folder, "title_bytes") as letters,
            growing(folder, "title_words") as words,
        ):
            starts.extend([0])
            for titles in self._column("title", self.concepts):
                encoded = [title.encode() for title in titles]
                fingerprint.update(b"\n".join([*encoded, b""]))
                starts.extend(letters.size + np.cumsum([len(title) for title in encoded]))
                letters.extend(np.frombuffer(b"".join(encoded), np.uint8))
                words.extend([min(len(title.split()), 255) for title in titles])
        return fingerprint.hexdigest()[:16]

    def _column(self, name: str, count: int) -> Iterator[list]:
        query = f"SELECT {name} FROM concepts WHERE number < ? ORDER BY number"
        cursor = self._database.execute(query, [count])
        while rows := cursor.fetchmany(_ROWS_AT_ONCE):
            yield [value for (value,) in rows]
