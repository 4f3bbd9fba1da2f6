"""Make a space of a Pyserini index that was built elsewhere.

A built index holds analysed terms, and each article's `title`, `length` and `links`. An adopted one
is hard-linked or copied:

- A title is the stored `wikipedia_title` or `title`, else the first line, else the id. A repeated
  one gets its id added.
- Without stored `see_also` lists or `--rules`, MSA is plain search.
- It must use Pyserini's default analyzer, or no stemming; one that stores no text is taken to have
  the default. Queries go through a Python version of it, which also drops function words.
"""

import os
import re
import shutil
import tarfile
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from spacy_msa.concepts.analyzer import ANALYZERS
from spacy_msa.concepts.catalogue import Catalogue, Entry
from spacy_msa.concepts.folder import LUCENE, UNKNOWN, write_array
from spacy_msa.concepts.locations import find
from spacy_msa.concepts.lucene import java
from spacy_msa.concepts.lucene.indexing import statistics
from spacy_msa.concepts.lucene.searching import FIELD
from spacy_msa.concepts.writer import Draft
from spacy_msa.corpora.article import tidy_title, tidy_titles
from spacy_msa.corpora.article_files import counted
from spacy_msa.errors import InputError
from spacy_msa.io.data_folder import data_folder
from spacy_msa.io.download import download
from spacy_msa.io.json_codec import loads

_PREBUILT = re.compile(r"\w+(-[\w.]+)+")
_SAMPLED_DOCUMENTS = 50
_SAMPLED_TERMS = 2000
_MIN_AGREEMENT = 0.9


class Stored(NamedTuple):
    """What an index stores of a document."""

    id: str
    text: str
    fields: dict[str, Any]


def is_index(source: str) -> bool:
    return any(Path(source).glob("segments_*")) or bool(prebuilt(source))


def prebuilt(name: str) -> dict[str, Any] | None:
    """Pyserini's description of the index that it offers under this name."""
    if not _PREBUILT.fullmatch(name) or Path(name).exists():
        return None
    is_meant = name.startswith("wikipedia-") and not Path(name).suffix
    if not is_meant and (find(name) or not java.is_installed()):
        return None
    offered = java.pyserini("prebuilt_index_info").TF_INDEX_INFO
    if name in offered or find(name):
        return offered.get(name)
    if close := get_close_matches(name, offered, cutoff=0.5 if is_meant else 0.8):
        raise InputError(
            f"{name} does not exist as a file, nor as one of Pyserini's indexes. "
            f"Check the path, or use one of: {', '.join(close)}."
        )
    return None


def _download(info: dict[str, Any], scratch: Path, progress: bool) -> Path:
    target = data_folder("dumps", info["filename"])
    download(info["urls"][0], target, checksum=f"md5:{info['md5']}", progress=progress)
    with tarfile.open(target) as archive:
        archive.extractall(scratch / "download", filter="data")
    return next((scratch / "download").rglob("segments_*")).parent


def _link_or_copy(source: Path, target: Path) -> None:
    """Lucene never changes a file once it is written, so two indexes can share it."""
    target.mkdir()
    for file in source.iterdir():
        if file.is_file() and file.name != "write.lock":
            try:
                os.link(file, target / file.name)
            except OSError:
                shutil.copyfile(file, target / file.name)


def adopt(source: str, draft: Draft, *, progress: bool) -> None:
    """Put an index, given by its folder or by Pyserini's name for it, into the draft."""
    info = prebuilt(source)
    index = _download(info, draft.scratch, progress) if info else Path(source)
    reader = java.open_reader(index)
    try:
        if reader.getDocCount(FIELD) <= 0:
            raise InputError(
                f'The index {index} has no text in the field "{FIELD}". '
                "Pass one of Pyserini's inverted indexes."
            )
        draft.description |= {"analyzer": _find_analyzer(reader, index), **statistics(reader)}
        numbers = [
            -1 if document is None else _register(document, draft.catalogue)
            for document in counted(_documents(reader), "adopting", progress)
        ]
    except java.java_error() as error:
        raise java.unreadable(index, error) from None
    finally:
        reader.close()
    write_array(draft.folder, "lucene_articles", numbers)
    _link_or_copy(index, draft.folder / LUCENE)


def _documents(reader: Any) -> Iterator[Stored | None]:
    """Each document in Lucene's order, or None where one was deleted."""
    stored, live = reader.storedFields(), java.lucene("index.MultiBits").getLiveDocs(reader)
    for place in range(reader.maxDoc()):
        if live is not None and not live.get(place):
            yield None
            continue
        document = stored.document(place)
        raw = document.get("raw") or ""
        try:
            fields = dict(loads(raw))
        except (ValueError, TypeError):
            fields = {"title": document.get("title"), FIELD: document.get(FIELD) or raw}
        yield Stored(document.get("id") or str(place), str(fields.get(FIELD) or ""), fields)


def _register(document: Stored, catalogue: Catalogue) -> int:
    id, text, fields = document
    # Pyserini's Wikipedia collections put the title on the first line, sometimes in quotes.
    first_line, newline, _ = text[:200].partition("\n")
    names = (fields.get("wikipedia_title"), fields.get("title"), newline and first_line.strip('"'))
    title = next((tidy_title(n) for n in names if isinstance(n, str) and n.strip()), id)
    links = fields.get("links", fields.get("anchors"))
    see_also = fields.get("see_also")
    length = fields.get("length")
    entry = Entry(
        title,
        length if type(length) is int and length >= 0 else len(text) or UNKNOWN,
        len(links) if isinstance(links, list) else links if type(links) is int else UNKNOWN,
        tidy_titles(map(str, see_also)) if isinstance(see_also, list) else (),
    )
    while (number := catalogue.add_article(entry)) is None:
        entry = entry._replace(title=f"{entry.title} ({id})")
    return number


def _find_analyzer(reader: Any, index: Path) -> str:
    """An index does not record its analyzer, so try each on the text that it stores."""
    documents = zip(range(_SAMPLED_DOCUMENTS), filter(None, _documents(reader)), strict=False)
    sample = " ".join(document.text[:2000] for _, document in documents)
    term = java.lucene("index.Term")
    agreement = {}
    for name in ("porter", "unstemmed", "english"):
        terms = list(dict.fromkeys(ANALYZERS[name](sample)))[:_SAMPLED_TERMS]
        if not terms:
            return name  # Nothing is stored, and this one is Pyserini's default.
        agreement[name] = sum(reader.docFreq(term(FIELD, t)) > 0 for t in terms) / len(terms)
    best = max(agreement, key=agreement.__getitem__)
    if agreement[best] < _MIN_AGREEMENT:
        raise InputError(
            f"The index {index} was made with an analyzer that is not supported: only "
            f"{agreement[best]:.0%} of its words can be found. Index the articles with "
            "Pyserini's default, or with `--stemmer none`, or pass them to `spacy-msa build`."
        )
    return best
