"""MediaWiki XML dumps. A link may lead through a redirect that comes later, so there are two
passes, with the parsed articles waiting on disk between them."""

import logging
import math
import re
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

import orjson

from spacy_msa.corpora.article import Article, tidy_title
from spacy_msa.corpora.prose import link_target
from spacy_msa.corpora.wikitext import WikiPage, to_article
from spacy_msa.errors import InputError
from spacy_msa.io.sources import TOO_LARGE, Source
from spacy_msa.limits import MAX_RECORD_BYTES
from spacy_msa.parallel import map_in_order

_MAX_HOPS = 3
_LABELS_AT_ONCE = 500_000
_MOST_ALIASES = 50
_LEAST_LABEL_SHARE = 0.02  # Of the links to an article. A rarer text suits only its own sentence.
_FEWEST_TOP_LINKS = 50  # So that a small wiki's most linked article is not as famous as a country.
_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\]|]*)", re.I)
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -65536;
    CREATE TABLE articles (packed BLOB);
    CREATE TABLE redirects (title TEXT PRIMARY KEY, target TEXT) WITHOUT ROWID;
    CREATE TABLE labels (target TEXT, label TEXT, uses, PRIMARY KEY (target, label)) WITHOUT ROWID;
"""
# Each title's redirects and links' texts, with how many pages use each. "" counts all its links.
_ALIASES = """
    CREATE TABLE aliases AS SELECT target, label, sum(uses) AS uses, max(is_redirect) AS is_redirect
    FROM (
        SELECT coalesce(redirects.target, labels.target) AS target, label, uses, 0 AS is_redirect
        FROM labels LEFT JOIN redirects ON redirects.title = labels.target
        UNION ALL SELECT target, title, 0, 1 FROM redirects WHERE target != ''
    ) GROUP BY target, label;
    CREATE INDEX by_target ON aliases (target);
"""
_COUNT = "INSERT INTO labels VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET uses = uses + excluded.uses"

logger = logging.getLogger(__name__)


class Dumps:
    """The articles of any number of dumps. A disambiguation page is a redirect to nowhere."""

    def __init__(self, scratch: Path) -> None:
        self._database = sqlite3.connect(scratch / "dumps.sqlite")
        self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def pages(self, source: Source) -> Iterator[WikiPage]:
        """The main-namespace pages. Redirects are noted instead."""
        namespaces: frozenset[str] = frozenset()
        for tag, element in _elements(source):
            if tag == "siteinfo":
                names = element.iterfind(".//{*}namespace")
                namespaces = frozenset(name.text.lower() for name in names if name.text)
                continue
            title = tidy_title(element.findtext("{*}title", ""))
            text = element.findtext("{*}revision/{*}text", "")
            if len(text) > MAX_RECORD_BYTES:
                raise InputError(f"{source.name}, page {title!r}: {TOO_LARGE}")
            prefix, colon, _ = title.lower().partition(":")
            if element.findtext("{*}ns", "0") != "0" or (colon and prefix in namespaces):
                continue
            redirect, written = element.find("{*}redirect"), _REDIRECT.match(text)
            if redirect is not None or written:
                named = redirect.get("title") if redirect is not None else None
                self._redirect(title, link_target(named or (written[1] if written else "")))
            elif title:
                yield WikiPage(title, text, namespaces)

    def add(self, pages: Iterable[WikiPage], processes: int) -> None:
        uses: Counter[tuple[str, str]] = Counter()
        for title, packed, labels in map_in_order(_pack, pages, processes):
            if packed:
                self._database.execute("INSERT INTO articles VALUES (?)", [packed])
            else:
                self._redirect(title, "")
            uses.update(labels)
            if len(uses) > _LABELS_AT_ONCE:
                self._count(uses)
        self._count(uses)

    def articles(self) -> Iterator[Article]:
        self._database.executescript(_ALIASES)
        (most,) = self._database.execute("SELECT max(uses) FROM aliases").fetchone()
        scale = math.log1p(max(most or 0, _FEWEST_TOP_LINKS))
        for (packed,) in self._database.execute("SELECT packed FROM articles"):
            title, text, see_also, links = orjson.loads(zlib.decompress(packed))
            aliases, links_in = self._aliases(title)
            fame = round(1 + 5.5 * (math.log1p(links_in) / scale) ** 2, 3)
            yield Article(title, text, self._resolve(see_also), self._resolve(links), aliases, fame)

    def _count(self, uses: Counter[tuple[str, str]]) -> None:
        self._database.executemany(_COUNT, ((*key, uses[key]) for key in sorted(uses)))
        uses.clear()

    def _aliases(self, title: str) -> tuple[tuple[str, ...], int]:
        """An article's aliases, the most used first, and the number of links to it."""
        query = (
            "SELECT label, uses, is_redirect FROM aliases WHERE target = ? ORDER BY -uses, label"
        )
        rows = self._database.execute(query, [title]).fetchall()
        links_in = sum(uses for label, uses, _ in rows if not label)
        least = _LEAST_LABEL_SHARE * links_in
        kept = [label for label, uses, is_redirect in rows if is_redirect or uses >= least]
        return tuple(label for label in kept if label not in ("", title))[:_MOST_ALIASES], links_in

    def _redirect(self, title: str, target: str) -> None:
        self._database.execute("INSERT OR IGNORE INTO redirects VALUES (?, ?)", (title, target))

    def _resolve(self, titles: list[str]) -> tuple[str, ...]:
        return tuple(filter(None, dict.fromkeys(map(self._follow, titles))))

    def _follow(self, title: str) -> str:
        for _ in range(_MAX_HOPS):
            query = "SELECT target FROM redirects WHERE title = ?"
            if (row := self._database.execute(query, [title]).fetchone()) is None:
                break
            title = row[0]
        return title


def _pack(page: WikiPage) -> tuple[str, bytes | None, set[tuple[str, str]]]:
    labels: set[tuple[str, str]] = set()
    if not (article := to_article(page, labels)):
        return page.title, None, labels
    labels.update((target, "") for target in article.links or ())
    return page.title, zlib.compress(orjson.dumps(article[:4]), 1), labels


def _elements(source: Source) -> Iterator[tuple[str, Element]]:
    """The site's description and each page with its last revision, freed once they are read."""
    try:
        events = iterparse(source.stream, ("start", "end"))
        _, root = next(events)
        page = root
        if not root.tag.endswith("mediawiki"):
            raise InputError(
                f"{source.name} is XML, but no MediaWiki dump. Pass a pages-articles file."
            )
        if (language := root.get(_LANGUAGE, "en")) not in ("en", "simple"):
            logger.warning(
                f"{source.name} is in the language {language!r}. Words are stemmed and sections "
                "are recognised as English ones."
            )
        for event, element in events:
            tag = element.tag.rpartition("}")[2]
            if event == "start" and tag == "page":
                page = element
            elif event == "end" and tag == "revision":
                for older in page.findall("{*}revision"):
                    if older is element:
                        break
                    page.remove(older)
            elif event == "end" and tag in ("siteinfo", "page"):
                yield tag, element
                root.clear()
    except ParseError as error:
        raise InputError(
            f"{source.name} is damaged or cut short: its XML is broken ({error}). "
            "Download or copy it again."
        ) from None
