"""Build a concept space from articles, from a Pyserini index or from another space."""

import logging
import os
import sqlite3
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from loky import cpu_count

from spacy_msa.concepts import converting
from spacy_msa.concepts.catalogue import Entry
from spacy_msa.concepts.locations import destination, find
from spacy_msa.concepts.lucene import adopting, java
from spacy_msa.concepts.lucene.indexing import LuceneWriter, list_terms
from spacy_msa.concepts.names import corpus
from spacy_msa.concepts.names.writing import write_names
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.postings import count_terms
from spacy_msa.concepts.rule_files import number_rules, read_rules
from spacy_msa.concepts.space import ConceptSpace, release
from spacy_msa.concepts.writer import ArrayWriter, Draft, drafting
from spacy_msa.corpora import wikimedia
from spacy_msa.corpora.article import Article
from spacy_msa.corpora.article_files import corpus_files, read_articles
from spacy_msa.errors import InputError, SettingError, StorageError
from spacy_msa.io.files import split_endings
from spacy_msa.io.storage import PathLike, replacing
from spacy_msa.parallel import map_in_order
from spacy_msa.posts.writing import open_output

ENGINES = ("arrays", "lucene")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Options:
    engine: str
    prune: int | None
    save_articles: PathLike | None
    processes: int
    encoding: str | None
    mirror: str
    progress: bool

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise SettingError(f"There is no engine {self.engine!r}. Use {' or '.join(ENGINES)}.")
        for name, value in (("prune", self.prune), ("processes", self.processes)):
            if value is not None and not (isinstance(value, int) and value > 0):
                raise SettingError(f"{name} cannot be {value!r}. Use a whole number from 1.")
        if self.prune and self.engine == "lucene":
            raise SettingError("Only arrays can be pruned. Leave out --prune or --engine lucene.")
        if self.save_articles and split_endings(os.fspath(self.save_articles))[0] != ".jsonl":
            raise SettingError("Articles are saved as JSON Lines. End the name in .jsonl(.gz).")
        if self.engine == "lucene":
            java.check_installed()


def build_space(
    *sources: PathLike,
    output: PathLike | None = None,
    name: str | None = None,
    engine: str = "arrays",
    rules: PathLike | None = None,
    prune: int | None = None,
    save_articles: PathLike | None = None,
    licence: str | None = None,
    processes: int | None = None,
    encoding: str | None = None,
    mirror: str = wikimedia.MIRROR,
    progress: bool = False,
    **parameters: Any,
) -> ConceptSpace:
    """Build a space in the folder `output`, or else under `name` in the data folder.

    An older space stays until the new one is complete.

    Args:
        *sources: Files or folders of articles or of names, or a Wikipedia's name such as
            "simplewiki", or one Pyserini index, or one space to convert.
        output: The space's folder.
        name: The space's name, by default that of its folder.
        engine: "arrays", which need no Java, or "lucene".
        rules: A rule table to use instead of mining one.
        prune: Keep only so many of each word's best articles.
        save_articles: Also write the parsed articles to this JSON Lines file.
        licence: The corpus's licence, for the manifest.
        processes: How many to work with, by default one for each core.
        encoding: That of text files other than XML.
        mirror: The site that dumps come from.
        progress: Whether to show progress bars on a terminal.
        **parameters: The space's default `Parameters`.

    Returns:
        The new `ConceptSpace`.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("terms.csv").write_text("title,text\\nRefund,Money is paid back.")
        >>> build_space("terms.csv", output="terms").concepts("my money")[0].title
        'Refund'
    """
    names = _names(sources)
    processes = cpu_count() if processes is None else processes
    options = _Options(engine, prune, save_articles, processes, encoding, mirror, progress)
    Parameters().updated(**parameters)
    if name is None and output is None and len(names) == 1 and _is_remote(names[0]):
        name = names[0]
    name, target = destination(name, output)
    if save_articles and Path(save_articles).resolve().is_relative_to(target):
        raise SettingError(f"{target} is replaced whole. Save the articles outside it.")
    own_rules = read_rules(rules, encoding) if rules else iter(())
    first_rule = list(islice(own_rules, 1))  # A wrong file should fail before the long work.

    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with replacing(target) as folder, drafting(folder) as draft:
            draft.description["corpus"] = ", ".join(Path(source).name for source in names)
            _fill(draft, names, options)
            if rules:
                draft.rules = [number_rules(chain(first_rule, own_rules), draft.catalogue.number)]
                _warn_of_idle_rules(draft, rules)
            draft.parameters = draft.parameters.updated(**parameters)
            draft.finish(name=name, licence=licence or draft.description.get("licence"))
            release(target)
    except sqlite3.OperationalError as error:
        raise StorageError(f"Cannot write beside {target}: {error}. Make room there.") from error
    return ConceptSpace.load(target)


def _names(sources: Sequence[PathLike]) -> list[str]:
    if not sources or not all(isinstance(source, str | os.PathLike) for source in sources):
        raise SettingError("Pass each source as a path or a name: build_space(*files, output=...).")
    return [os.fspath(source) for source in sources]


def _is_wiki(source: str) -> bool:
    """A space of that name, left by the last build, does not hide the wiki. Articles do."""
    return bool(wikimedia.WIKI.fullmatch(source)) and not _is_articles(source)


def _is_articles(source: str) -> bool:
    path = Path(source)
    return path.exists() and not find(path) and not adopting.is_index(source)


def _is_remote(source: str) -> bool:
    return _is_wiki(source) or bool(adopting.prebuilt(source))


def _fill(draft: Draft, sources: list[str], options: _Options) -> None:
    others = [source for source in sources if not (_is_wiki(source) or _is_articles(source))]
    ready = [source for source in others if adopting.is_index(source) or find(source)]
    if not ready:
        _index_articles(draft, sources, options)
        return
    if len(sources) > 1 or options.save_articles:
        raise SettingError(
            f"{ready[0]} is already indexed, so it cannot be joined to other sources or give its "
            "articles back. Build from it alone; several spaces can be used together."
        )
    (source,) = sources
    if adopting.is_index(source):
        adopting.adopt(source, draft, progress=options.progress)
    else:
        converting.copy_space(ConceptSpace.load(source), draft)
    converting.convert(draft, options.engine, prune=options.prune, progress=options.progress)


def _index_articles(draft: Draft, sources: list[str], options: _Options) -> None:
    files = corpus_files(source for source in sources if not _is_wiki(source))
    for wiki in filter(_is_wiki, sources):
        parts = wikimedia.download_dump(wiki, mirror=options.mirror, progress=options.progress)
        files += map(str, parts)
        source = parts[0].name + (f" and {len(parts) - 1} more" if parts[1:] else "")
        draft.description |= {"corpus": source, "licence": wikimedia.LICENCE}
    index: ArrayWriter | LuceneWriter
    if options.engine == "lucene":
        index = LuceneWriter(draft.folder, threads=options.processes)
    else:
        index = ArrayWriter(draft, prune=options.prune)
    articles = read_articles(
        files,
        draft.scratch,
        processes=options.processes,
        encoding=options.encoding,
        progress=options.progress,
    )
    catalogue, repeated, has_texts = draft.catalogue, 0, False
    with closing(_saving(articles, options.save_articles)) as saved:
        analyse = partial(_analyse, options.engine)
        for entry, terms, name in map_in_order(analyse, saved, options.processes):
            if (number := catalogue.add_article(entry)) is None:
                repeated += not (name and corpus.add_repeated(catalogue, entry.title, name))
                continue
            index.add(number, entry, terms)
            has_texts |= entry.characters > 0
            if name:
                catalogue.add_name(number, name)
    draft.description |= index.finish()
    if catalogue.has_names:
        names = write_names(draft.folder, corpus.finished(catalogue))
        draft.description |= names | {"has_texts": has_texts}
    if not draft.description["indexed_articles"]:
        raise InputError(
            f"There are no articles with words in {', '.join(sources)}. Redirects, disambiguation "
            "pages and pages outside the main namespace do not count. Check the source."
        )
    if repeated:
        logger.warning(f"Left out {repeated:,} articles that repeat an earlier one's title.")


def _analyse(engine: str, article: Article) -> tuple[Entry, Any, corpus.Drafted | None]:
    terms = (list_terms if engine == "lucene" else count_terms)(article)
    return Entry.of(article), terms, corpus.drafted(article)


def _saving(articles: Iterable[Article], path: PathLike | None) -> Generator[Article, None, None]:
    if path is None:
        yield from articles
        return
    with open_output(path) as output:
        for article in articles:
            output.write_row({k: v for k, v in article._asdict().items() if v is not None})
            yield article


def _warn_of_idle_rules(draft: Draft, path: PathLike) -> None:
    (rules,) = draft.rules or ()
    if not (rules["antecedent"] < draft.catalogue.articles).any():
        logger.warning(
            f"No antecedent in {path} is the title of an article, so no rule will ever apply. "
            "Titles must match exactly, in letter case too."
        )
