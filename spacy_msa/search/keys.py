"""The keys under which a post is indexed, and by which a query looks for it.

A key is that of a stem, with its post's language in the last bits. So in sorted order one
range holds a stem in all languages, and a single key holds it in one.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Keys, key_of, pair_keys
from spacy_msa.lang.language import UNSPACED
from spacy_msa.lang.registry import load_language
from spacy_msa.lang.tables import number_of
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.lexicon import STEMS, Lexicon, ListColumn, Places
from spacy_msa.reading.records import FIRST
from spacy_msa.reading.scripts import unspaced_units
from spacy_msa.reading.term import CONTENT, FUNCTION, LINK, MARK, MENTION, NEGATION, NUMBER, RETWEET
from spacy_msa.reading.translation import ENGLISH_STEMS, foreign_terms

LANGUAGE_BITS = 0xFFFF
PAIR = int(MARK)  # The kind of a pair of function words. Marks themselves have no keys.
COMMONEST_IN_HANDLE = 6.5  # The Zipf value from which a word of a handle is left out.

_UNSPACED = frozenset(map(number_of, UNSPACED))
_HUMPS = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])").findall


class Entries(NamedTuple):
    """Each use of a key, by post. It comes from one of the Batch's `terms`, and `rows` spell it."""

    posts: Places
    keys: Keys
    kinds: NDArray[np.uint8]
    terms: Places
    rows: Places

    @property
    def is_content(self) -> Mask:
        kinds = self.kinds
        return (kinds == int(CONTENT)) | (kinds == int(NUMBER)) | (kinds == int(MENTION))

    @property
    def is_word(self) -> Mask:
        """Links and pairs are no part of a query's whole, and only add to a post's share of it."""
        return (self.kinds != int(LINK)) & (self.kinds != PAIR)

    def take(self, places: Places) -> "Entries":
        return Entries._make([each[places] for each in self])


def entries_of(batch: Batch) -> Entries:
    """A hashtag or a handle counts whole and by its words, so "@AnnLee" is found by "Ann Lee".

    Two function words in a row also count as a pair, which is how "The Who" is found.
    """
    kinds, stems, owners = batch.kinds, batch.stems, batch.owners
    terms = ((kinds != int(MARK)) & (kinds != int(RETWEET))).nonzero()[0]
    tags = (batch.has(FIRST) & (batch.tags > 0)).nonzero()[0]
    is_function = (kinds == int(FUNCTION)) | (kinds == int(NEGATION))
    pairs = (is_function[:-1] & is_function[1:] & (owners[:-1] == owners[1:])).nonzero()[0] + 1
    handles, handle_stems = _handle_words(batch)
    rows, tag_rows = batch.rows, batch.tags[tags]
    parts: tuple[tuple[Any, ...], ...] = (
        (stems[terms], kinds[terms], terms, rows[terms]),
        (STEMS(batch.lexicon, tag_rows), _all(CONTENT, tags), tags, tag_rows),
        (handle_stems, _all(CONTENT, handles), handles, rows[handles]),
        (pair_keys(stems[pairs - 1], stems[pairs]), _all(PAIR, pairs), pairs, 0 * rows[pairs]),
    )
    stems, kinds, terms, rows = map(np.concatenate, zip(*parts, strict=True))
    if not _UNSPACED.isdisjoint(batch.language_numbers.tolist()):
        units = _UNITS(batch.lexicon, rows).ragged()
        whole, cut = (np.diff(units.starts) == 0).nonzero()[0], units.owners()
        stems, sources = np.append(stems[whole], units.values), np.append(whole, cut)
        kinds, terms, rows = kinds[sources], terms[sources], rows[sources]
    posts = owners[terms]
    keys = in_language(stems, batch.language_numbers[posts])
    return Entries(posts, keys, kinds, terms, rows).take(posts.argsort(kind="stable"))


def indexed_entries(batch: Batch) -> Entries:
    """A foreign word is also found by its English. That adds nothing to its post's length."""
    own, terms = entries_of(batch), foreign_terms(batch)
    if not len(terms):
        return own
    english = ENGLISH_STEMS(batch.lexicon, batch.rows[terms])
    is_new = (english != 0) & (english != batch.stems[terms])
    terms, posts = terms[is_new], batch.owners[terms[is_new]]
    keys = in_language(english[is_new], batch.language_numbers[posts])
    more = posts, keys, _all(FUNCTION, terms), terms, batch.rows[terms]
    both = Entries._make(map(np.append, own, more))
    return both.take(both.posts.argsort(kind="stable"))


def in_language(stems: Any, languages: Any) -> Any:
    """The keys for stems' keys and languages' numbers, or for one of each."""
    return stems & ~LANGUAGE_BITS | languages % LANGUAGE_BITS


def _units(lexicon: Lexicon, rows: Places) -> Iterator[list[int]]:
    """Chinese and Japanese are found by characters, as a query may be cut otherwise than a post."""
    for row, language in zip(rows.tolist(), lexicon.words["language"][rows].tolist(), strict=True):
        units = unspaced_units(lexicon.spellings[row]) if language in _UNSPACED else []
        yield [key_of(unit) for unit, _ in units if len(units) > 1]


_UNITS = ListColumn(_units, np.int64)


def _all(kind: int, places: Places) -> NDArray[np.uint8]:
    return np.full(len(places), int(kind), np.uint8)


def _handle_words(batch: Batch) -> tuple[Places, Keys]:
    """For each word that capitals, digits or signs set off in a handle: its term, and its stem."""
    mentions = (batch.kinds == int(MENTION)).nonzero()[0]
    where = mentions, batch.owners[mentions], *(batch.terms[n][mentions] for n in ("start", "end"))

    @cache
    def stem_of(word: str, code: str) -> int:
        language = load_language(code)
        return key_of(language.stem(word)) if language.zipf(word) < COMMONEST_IN_HANDLE else 0

    found = [
        (term, stem)
        for term, post, start, end in zip(*(each.tolist() for each in where), strict=True)
        for word in _HUMPS(batch.texts[post], start, end)
        if (stem := stem_of(word.lower(), batch.languages[post]))
    ]
    terms, stems = np.array(found, np.int64).reshape(-1, 2).T
    return terms, stems
