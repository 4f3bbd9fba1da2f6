"""Read articles from files of any supported format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from spacy_msa.corpora import article_tables
from spacy_msa.corpora.article import Article
from spacy_msa.corpora.mediawiki import Dumps
from spacy_msa.corpora.prose import is_disambiguation
from spacy_msa.io.files import find_files
from spacy_msa.io.json_records import looks_like_json
from spacy_msa.io.parquet import is_parquet
from spacy_msa.io.sources import Source, open_source
from spacy_msa.io.workbooks import is_workbook

_LEADING = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]")  # Spaces, and what marks an encoding.

Item = TypeVar("Item")


def corpus_files(names: Iterable[str]) -> list[str]:
    """Expand patterns and folders, such as the one that WikiExtractor fills."""
    return [file for name in find_files(names) for file in _files_in(Path(name)) or [name]]


def _files_in(folder: Path) -> list[str]:
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [str(p) for p in found if "/." not in f"/{p.relative_to(folder).as_posix()}"]


def read_articles(
    files: Sequence[str],
    scratch: Path,
    *,
    processes: int = 1,
    encoding: str | None = None,
    progress: bool = False,
) -> Iterator[Article]:
    """The articles that are concepts. Those of XML dumps come last."""
    with closing(Dumps(scratch)) as dumps:
        for file in files:
            with open_source(file, encoding) as source:
                start = _LEADING.sub(b"", source.stream.peek(256)[:256])
                if start.startswith(b"<") and not start.startswith(b"<doc"):
                    dumps.add(counted(dumps.pages(source), Path(file).name, progress), processes)
                else:
                    yield from _concepts(counted(_read(source, start), Path(file).name, progress))
        yield from _concepts(counted(dumps.articles(), "indexing", progress))


def counted(items: Iterable[Item], label: str, progress: bool) -> Iterable[Item]:
    """Show progress, if asked to and on a terminal."""
    return tqdm(items, label, unit=" articles", delay=0.5, disable=None if progress else True)


def _read(source: Source, start: bytes) -> Iterator[Article | None]:
    if is_parquet(source):
        return article_tables.from_parquet(source)
    if start.startswith(b"<doc"):
        return article_tables.from_wikiextractor(source)
    if not is_workbook(source) and ("json" in source.ending or looks_like_json(source.first_line)):
        return article_tables.from_json(source)
    return article_tables.from_table(source)


def _concepts(articles: Iterable[Article | None]) -> Iterator[Article]:
    for article in articles:
        if article and not is_disambiguation(article.title):
            targets = tuple(title for title in article.see_also if not is_disambiguation(title))
            yield article._replace(see_also=targets)
