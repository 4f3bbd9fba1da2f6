"""Write the inverted index as arrays, sorting on disk so that memory stays small."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spacy_msa.concepts.analyzer import WORD_KEYS
from spacy_msa.concepts.folder import growing
from spacy_msa.corpora.article import Article

POSTING = np.dtype([("term", "<u8"), ("article", "<u4"), ("count", "<u2")])
MAX_COUNT = 2**16 - 1
TITLE_REPEATS = 3
_BREAKS = b'\n!"#$%&()*+-/:;<=>?@[]^`{|}~'
_PLAIN = bytes.maketrans(_BREAKS, b" " * len(_BREAKS)).lower()
_BUCKET_BITS = 10
_BUFFERED_POSTINGS = 2_000_000

Postings = NDArray[np.void]


def indexed_words(article: Article) -> list[str]:
    """The title, the body and the "See also" text, as in the paper. The title counts extra."""
    text = " ".join([*[article.title] * TITLE_REPEATS, article.text, *article.see_also, ""])
    # Without case and most punctuation, far more words are found in the analyzer's cache.
    plain = text.encode().translate(_PLAIN).replace(b", ", b" ").replace(b". ", b" ")
    return plain.decode().split()


def count_terms(article: Article) -> Postings:
    words = Counter(indexed_words(article))
    keys = list(map(WORD_KEYS["english"], words))
    repeats = np.fromiter(words.values(), int).repeat(np.fromiter(map(len, keys), int))
    return as_postings(chain.from_iterable(keys), repeats)


def as_postings(keys: Iterable[int], repeats: ArrayLike) -> Postings:
    """An article's postings, without its number. The repeats of equal keys are added up."""
    terms, places = np.unique(np.fromiter(keys, np.uint64), return_inverse=True)
    postings = np.zeros(len(terms), POSTING)
    postings["term"] = terms
    postings["count"] = np.bincount(places, repeats).clip(max=MAX_COUNT)
    return postings


def as_lucene_stores(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """Round lengths as Lucene's one-byte norms do: past 24, only four significant bits stay."""
    excess = np.maximum(lengths - 24, 0)
    dropped = np.maximum(np.frexp(excess)[1] - 4, 0)
    return lengths - excess + (excess >> dropped << dropped)


class PostingSorter:
    """Deals postings into files by the first bits of their term, to be sorted one at a time."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._buffer: list[bytes] = []
        self._buffered = 0

    def add(self, postings: Postings) -> None:
        self._buffer.append(postings.tobytes())
        self._buffered += len(postings)
        if self._buffered > _BUFFERED_POSTINGS:
            self._spill()

    def blocks(self) -> Iterator[Postings]:
        """Every posting, by term and then by article. No term is split between blocks."""
        self._spill()
        for bucket in sorted(self._scratch.glob("*.postings")):
            postings = np.fromfile(bucket, POSTING)
            bucket.unlink()
            yield postings[np.lexsort((postings["article"], postings["term"]))]

    def _spill(self) -> None:
        postings = np.frombuffer(b"".join(self._buffer), POSTING)
        self._buffer, self._buffered = [], 0
        buckets = (postings["term"] >> (64 - _BUCKET_BITS)).astype(np.uint16)
        postings = postings.take(buckets.argsort(kind="stable"))
        for bucket, part in enumerate(np.split(postings, np.bincount(buckets).cumsum())):
            if len(part):
                with (self._scratch / f"{bucket:04}.postings").open("ab") as file:
                    file.write(part.tobytes())


def write_postings(
    folder: Path, blocks: Iterable[Postings], lengths: NDArray[np.uint32], *, prune: int | None
) -> None:
    """Write sorted postings. With `prune`, each term keeps only that many of its best."""
    with (
        growing(folder, "terms") as terms,
        growing(folder, "term_articles") as frequencies,
        growing(folder, "posting_starts") as starts,
        growing(folder, "posting_articles") as articles,
        growing(folder, "posting_counts") as counts,
    ):
        starts.extend([0])
        for block in blocks:
            keys, firsts, sizes = np.unique(block["term"], return_index=True, return_counts=True)
            terms.extend(keys)
            frequencies.extend(sizes)
            if prune:
                best = np.lexsort((lengths[block["article"]] / block["count"], block["term"]))
                ranks = np.arange(len(block)) - firsts.repeat(sizes)
                block, sizes = block[np.sort(best[ranks < prune])], sizes.clip(max=prune)
            starts.extend(articles.size + sizes.cumsum())
            articles.extend(block["article"])
            counts.extend(block["count"])
