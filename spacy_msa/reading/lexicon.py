"""The Lexicon: a row for each word, link, mention and tag that this process has met.

What is known of some 600,000 words is built at install and memory-mapped. A word's facts are
copied from there when it is first met, or else worked out once. Rows mean nothing outside their
Lexicon, so whatever is stored, or outlives a Batch, holds text or keys.
"""

import threading
from codecs import utf_32_le_decode
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import DTypeLike, NDArray

from spacy_msa.arrays.kernels import kernel
from spacy_msa.arrays.keys import Index, Keys, Records, key_of, keys_of, slot_of
from spacy_msa.arrays.ragged import Ragged, with_room
from spacy_msa.arrays.scratch import Scratch
from spacy_msa.lang.characters import Chars
from spacy_msa.lang.english.rules import shapes_of
from spacy_msa.lang.tables import code_of, number_of, table, word_key
from spacy_msa.reading import records
from spacy_msa.reading.analysis import Analysis, analysis_of
from spacy_msa.reading.lookup import Listed, look_up
from spacy_msa.reading.term import LINK, MENTION, Term, TermKind

Places = NDArray[np.integer]

_ROW_BYTES, _TERM_BYTES, _OBJECT_BYTES = 130, 280, 120  # About what each takes to remember.
_LETTERS = Scratch(np.int32)
_TERM_KINDS = tuple(TermKind)


class Lexicon:
    """`words` has a WORD_ROW for each of `spellings`. `size` is about how many bytes all takes.

    Whoever changes it holds `lock`.
    """

    def __init__(self) -> None:
        self.spellings = [""]
        self.size = 0
        self.lock = threading.RLock()
        self.columns: WeakKeyDictionary[Column, list[Any]] = WeakKeyDictionary()
        self._index = Index(records.WORD_ROW)
        self._terms: dict[int, Term] = {}

    @property
    def words(self) -> Records:
        return self._index.records

    def term(self, row: int) -> Term:
        """A row's word as a Term that is written nowhere."""
        if (found := self._terms.get(row)) is None:
            word, record = self.spellings[row], self.words[row]
            if not (language := int(record["language"])):
                return Term(_TERM_KINDS[record["kind"]], "", word, word, word)
            found = self._terms[row] = analysis_of(code_of(language)).term_of(word)
            self.size += _TERM_BYTES
        return found

    def row_of(self, term: Term) -> int:
        """A term's row, which is added if it is new."""
        # Several emoji share a name, and "US" is not "us".
        is_word = (term.language and not term.stem.isupper()) or term.kind in (MENTION, LINK)
        language, word = number_of(term.language), key_of(term.word)
        key = word_key(word if is_word else key_of(f"{term.word} {term.stem}"), language)
        with self.lock:
            index = self._index
            index.reserve(1)
            slot = slot_of(key, index.records, index.slots)
            if not (row := int(index.slots[slot])):
                row = index.slots[slot] = index.count
                facts = term.kind, _shapes(term.word, term.zipf), 0
                index.records[row] = key, word, term.zipf, records.UNLISTED, language, *facts
                index.count += 1
                self.spellings.append(term.word)
                self._terms[row] = Term(
                    term.kind, "", term.word, term.stem, term.meaning, term.zipf, term.language
                )
                self.size += _ROW_BYTES + _TERM_BYTES + 4 * len(term.word)
        return row

    def look_up(self, tokens: Ragged, chars: Chars, languages: NDArray[np.int32]) -> None:
        """Give the tokens their rows, and add those that are new."""
        index, letters = self._index, _LETTERS(4 * len(chars))
        index.reserve(len(tokens.values))
        arrays = index.records, index.slots, index.count, letters
        count, spelt = look_up(tokens.values, tokens.starts, chars, languages, _listed(), *arrays)
        if spelt:
            self.size += _ROW_BYTES * (count - index.count) + spelt
            lines, _ = utf_32_le_decode(letters[: spelt - 1].tobytes(), "surrogatepass")
            self.spellings += lines.split("\n")
            index.count = count

    def describe(self, row: int, analysis: Analysis) -> None:
        """Complete a word that a look-up has added."""
        spelling, word = self.spellings[row], self.words[row]
        kind, zipf = analysis.kind_and_zipf(spelling)
        word["kind"], word["zipf"], word["shapes"] = kind, zipf, _shapes(spelling, zipf)


def _shapes(word: str, zipf: float) -> int:
    """The ending of a word that nobody knows is no evidence."""
    return shapes_of(word) if zipf else 0


@cache
def _listed() -> Listed:
    names = "characters/characters", "lexicon/words", "lexicon/near", "lexicon/languages"
    return Listed._make(map(table, names))


class Column:
    """One more fact about words. It is worked out once for each row that is asked about.

    It is the only way in which a job remembers words: the values live and die with the Lexicon,
    and count towards its budget. `compute` gives the values of some distinct rows.
    """

    def __init__(self, compute: Callable[[Lexicon, Places], Any], dtype: DTypeLike) -> None:
        self._compute, self._dtype = compute, np.dtype(dtype)

    @classmethod
    def of_terms(cls, value_of: Callable[[Term], Any], dtype: DTypeLike) -> "Column":
        """From a plain function of one word."""

        def compute(lexicon: Lexicon, rows: Places) -> NDArray[Any]:
            return np.fromiter(map(value_of, map(lexicon.term, rows.tolist())), dtype, len(rows))

        return cls(compute, dtype)

    def __call__(self, lexicon: Lexicon, rows: Places) -> NDArray[Any]:
        """The value of each of these rows."""
        with lexicon.lock:
            return self._filled(lexicon, rows)[0].take(rows, axis=0)

    def _filled(self, lexicon: Lexicon, rows: Places) -> list[Any]:
        """The values of all rows, and which of them are known."""
        if (stored := lexicon.columns.get(self)) is None:
            stored = lexicon.columns[self] = self._empty()
        if (more := len(lexicon.spellings) - len(stored[1])) > 0:
            stored[:2] = (with_room(each, len(lexicon.spellings)) for each in stored[:2])
            lexicon.size += max(more, len(stored[1]) // 2) * (self._dtype.itemsize + 1)
        if len(unknown := rows[~stored[1].take(rows)]):
            missing = np.array(sorted(set(unknown.tolist())))
            stored[0][missing] = self._computed(lexicon, missing, stored)
            stored[1][missing] = True
            lexicon.size += _OBJECT_BYTES * len(missing) * self._dtype.hasobject
        return stored

    def _empty(self) -> list[Any]:
        return [np.zeros(0, self._dtype), np.zeros(0, bool)]

    def _computed(self, lexicon: Lexicon, rows: Places, stored: list[Any]) -> Any:
        return self._compute(lexicon, rows)


class Lists(NamedTuple):
    """List `i` is `values[spans[i, 0]:spans[i, 1]]`."""

    spans: NDArray[np.int32]
    values: NDArray[Any]

    def ragged(self) -> Ragged:
        return self.joined(np.arange(len(self.spans) + 1, dtype=np.int32))

    def joined(self, starts: Places) -> Ragged:
        """One row for each run of lists, such as those of a post's terms."""
        return Ragged(*_joined(self.spans, self.values, starts))


@kernel(allocates=True)
def _joined(spans: NDArray, values: NDArray, starts: NDArray) -> tuple[NDArray, NDArray]:
    count = 0
    for at in range(len(spans)):
        count += spans[at, 1] - spans[at, 0]
    joined, ends, count = np.empty(count, values.dtype), np.zeros(len(starts), np.int32), 0
    for row in range(1, len(starts)):
        for at in range(starts[row - 1], starts[row]):
            for place in range(spans[at, 0], spans[at, 1]):
                joined[count] = values[place]
                count += 1
        ends[row] = count
    return ends, joined


class ListColumn(Column):
    """A column in which each word has a list of values, such as the vectors of its parts."""

    def __init__(
        self,
        compute: Callable[[Lexicon, Places], Ragged | Iterable[Sequence[Any]]],
        dtype: DTypeLike,
    ) -> None:
        super().__init__(compute, (np.int32, 2))
        self._item = np.dtype(dtype)

    @classmethod
    def of_terms(cls, value_of: Callable[[Term], Any], dtype: DTypeLike) -> "ListColumn":
        return cls(lambda lexicon, rows: map(value_of, map(lexicon.term, rows.tolist())), dtype)

    def __call__(self, lexicon: Lexicon, rows: Places) -> Lists:  # type: ignore[override]
        with lexicon.lock:
            stored = self._filled(lexicon, rows)
            return Lists(stored[0].take(rows, axis=0), stored[2])

    def _empty(self) -> list[Any]:
        return [*super()._empty(), np.zeros(0, self._item), 0]

    def _computed(self, lexicon: Lexicon, rows: Places, stored: list[Any]) -> Any:
        if isinstance(found := self._compute(lexicon, rows), Ragged):
            lengths, values = np.diff(found.starts), found.values
        else:
            lists = list(found)
            lengths = np.fromiter(map(len, lists), np.int32, len(lists))
            values = np.fromiter(chain.from_iterable(lists), self._item)
        start = stored[3]
        stored[2:] = with_room(stored[2], start + len(values)), start + len(values)
        stored[2][start : stored[3]] = values
        lexicon.size += 2 * values.nbytes
        ends = start + lengths.cumsum()
        return np.stack([ends - lengths, ends], axis=1)


def _listed_keys(name: str) -> Column:
    """The keys of stems or meanings, most of which were built at install."""

    def compute(lexicon: Lexicon, rows: Places) -> Keys:
        words = lexicon.words.take(rows)
        source = words["source"]
        keys = np.where(
            source == records.VERBATIM, words["word"], table(f"lexicon/{name}s")[source]
        )
        unknown = (keys == 0).nonzero()[0]
        keys[unknown] = keys_of(getattr(lexicon.term(row), name) for row in rows[unknown].tolist())
        return keys

    return Column(compute, np.int64)


STEMS, MEANINGS = _listed_keys("stem"), _listed_keys("meaning")
