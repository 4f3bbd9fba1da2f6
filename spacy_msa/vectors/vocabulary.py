"""Which rows of a table a post uses: its words, its common pairs, and parts of other words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import kernel
from spacy_msa.arrays.keys import Records, find, hash_table, pair_keys, paired
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.equivalents import equivalents_of
from spacy_msa.lang.language import without_accents
from spacy_msa.lang.tables import code_of, number_of
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.lexicon import Lexicon, ListColumn, Places
from spacy_msa.reading.records import UNLISTED
from spacy_msa.reading.term import MARK, NUMBER, Term
from spacy_msa.reading.translation import mixed_rows
from spacy_msa.vectors.bridge import are_english, listed_rows, weighted_rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

START, INSIDE = "\x02", "\x03"  # What the entry for a part of a word begins with.
LONGEST_PART = 12
SHORTEST_INNER_WORD = 5
MOST_LETTERS = 30  # Of an unknown word. The rest would only outweigh the other words.


def entry_of(term: Term) -> str:
    """How a table spells a term. Only an acronym has capitals, which tell "US" from "us"."""
    if term.kind is NUMBER:
        return term.word.lstrip("+-")
    return term.stem if term.stem.isupper() else term.word


class Vocabulary:
    """The `entries` (words and parts) have the first rows, and the `pairs` those after them.

    `pairs` is sorted, and holds `first * len(entries) + second` for the rows of two entries.
    `column` has each word's rows. Punctuation, mentions and links have none. A word in one of the
    `bridged` languages has the weighted rows of its English equivalents, which form no pairs.
    """

    def __init__(
        self,
        languages: Iterable[str],
        entries: Sequence[str],
        pairs: NDArray[np.int64] | None = None,
    ) -> None:
        self.languages, self.entries = tuple(languages), entries
        self.pairs = np.empty(0, np.int64) if pairs is None else pairs
        self._rows = dict(zip(entries, range(len(entries)), strict=True))
        self.bridge(())
        found = np.empty(len(self.pairs), [("key", "i8"), ("row", "i8")])
        found["key"] = pair_keys(*np.divmod(self.pairs, max(len(entries), 1)))
        found["row"] = len(entries) + np.arange(len(self.pairs))
        self._pair_rows = hash_table(found)
        self.column = ListColumn(self._of_rows, np.int32)

    def __len__(self) -> int:
        return len(self.entries) + len(self.pairs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Vocabulary, (self.languages, self.entries, self.pairs)

    def bridge(self, codes: Iterable[str]) -> None:
        """Cover more languages. Only the table that their equivalents were fitted to can."""
        self.bridged = frozenset(codes)
        self._covered = frozenset(map(number_of, {*self.languages, *self.bridged}))

    def covers(self, batch: Batch) -> Mask:
        """Whether each post is in a covered language, whatever a platform has declared it to be."""
        numbers = batch.language_numbers
        is_covered = np.ones(len(numbers), bool)
        if others := set(numbers.tolist()) - self._covered:
            places = np.isin(numbers, list(others)).nonzero()[0]
            is_covered[places] = bool(self.bridged) and are_english(batch.take(places))
        return is_covered

    def of_posts(self, batch: Batch, is_covered: Mask | None = None) -> Ragged:
        """The rows of each post's entries, in order. A post that is not covered has none."""
        is_covered = self.covers(batch) if is_covered is None else is_covered
        is_said = batch.kinds < int(MARK)
        rows = mixed_rows(batch) if self.bridged else batch.rows
        rows = rows * (is_said if is_covered.all() else is_said & is_covered[batch.owners])
        return self.column(batch.lexicon, rows).joined(batch.starts)

    def of_words(self, words: Iterable[str]) -> Ragged:
        return Ragged.of([self.rows(word) for word in words])

    def of_terms(self, terms: Iterable[Term]) -> Ragged:
        """The rows of each term on its own. One in a language that is not covered has none."""
        own = {"", *self.languages}  # An emoji or a sign has no language.
        return Ragged.of(
            [
                self.rows(entry_of(term))
                if term.language in own
                else self._foreign_rows(term.word, term.language)
                if term.language in self.bridged
                else ()
                for term in terms
            ]
        )

    def uses(self, posts: Ragged) -> "csr_array":
        """For each post, a 1 for every use of an entry or a pair. Repeats are not added up."""
        from scipy.sparse import csr_array

        starts, columns = self.with_pairs(posts)
        ones = np.ones(len(columns), np.float32)
        return csr_array((ones, columns, starts), (len(starts) - 1, len(self)))

    def with_pairs(self, posts: Ragged) -> Ragged:
        """Each entry, followed by the pair that it starts if there is one."""
        rows, starts = (
            np.empty(2 * len(posts.values), np.int32),
            np.zeros(len(posts.starts), np.int32),
        )
        entries = (
            posts.values.astype(np.int32, copy=False),
            posts.starts.astype(np.int32, copy=False),
        )
        _add_pairs(*entries, self._pair_rows, rows, starts)
        return Ragged(starts, rows[: starts[-1]])

    def neighbours(self, posts: Ragged) -> NDArray[np.int64]:
        """The pair that each entry makes with the next, or -1 at the end of a post."""
        found = posts.values.astype(np.int64) * len(self.entries)
        found[:-1] += posts.values[1:]
        found[posts.starts[posts.starts > 0] - 1] = -1
        return found

    def whole_row(self, word: str) -> int | None:
        return self._rows.get(word)

    def rows(self, word: str) -> list[int]:
        """A word's own row, or else those of its words or its parts."""
        if word in self._rows:
            return [self._rows[word]]
        if len(words := word.replace("-", " ").replace("_", " ").split()) > 1:
            return list(chain.from_iterable(map(self.rows, words)))
        plain = without_accents(word.lower())
        return [self._rows[plain]] if plain in self._rows else self._parts(plain[:MOST_LETTERS])

    def _of_rows(self, lexicon: Lexicon, rows: Places) -> Ragged:
        words = lexicon.words.take(rows)
        is_left, parts, places = np.ones(len(rows), bool), [], []
        for number in set(words["language"].tolist()):
            if code_of(number) in self.bridged:
                own = (words["language"] == number).nonzero()[0]
                listed, is_listed = listed_rows(words["word"][own], code_of(number))
                is_left[own[is_listed]] = False
                parts.append(listed)
                places.append(own[is_listed])
        left = Ragged.of(list(self._one_by_one(lexicon, rows[is_left], words[is_left])))
        if not parts:
            return left
        order = np.concatenate([*places, is_left.nonzero()[0]]).argsort()
        return Ragged.concatenate([*parts, left]).take(order)

    def _one_by_one(
        self, lexicon: Lexicon, rows: Places, words: Records
    ) -> Iterator[Sequence[int]]:
        known, bridged = self._rows.get, {number_of(code): code for code in self.bridged}
        # Only a word that was not looked up as written can be an acronym or have a sign.
        is_odd = (words["plain"] == 0) & (words["source"] == UNLISTED)
        columns = rows, words["kind"], words["language"], is_odd
        for row, kind, language, odd in zip(*(each.tolist() for each in columns), strict=True):
            word = lexicon.spellings[row]
            if odd and row and (word[0] in "+-" or word.upper() in self._rows):
                word = entry_of(lexicon.term(row))
            if kind >= MARK:
                yield ()
            elif language in bridged:
                yield self._foreign_rows(word, bridged[language])
            else:
                yield self.rows(word) if (found := known(word)) is None else (found,)

    def _foreign_rows(self, word: str, code: str) -> list[int]:
        """Names, numbers and English words carry across as they are."""
        if records := equivalents_of(word, code):
            return [row for record in records for row in weighted_rows(record)]
        return self.rows(word) if without_accents(word).isascii() else []

    def _parts(self, word: str) -> list[int]:
        """Cut from the left, always taking the longest part or known word that fits."""
        rows, at, known = [], 0, self._rows.get
        while at < len(word):
            mark, opens_word = INSIDE if at else START, word[at : at + SHORTEST_INNER_WORD]
            most = LONGEST_PART if opens_word in self._openings else SHORTEST_INNER_WORD - 1
            for end in range(min(len(word), at + most), at, -1):
                row = known(
                    word[at:end] if end - at >= SHORTEST_INNER_WORD else mark + word[at:end]
                )
                if row is not None:
                    rows.append(row)
                    break
            at = end
        return rows

    @cached_property
    def _openings(self) -> set[str]:
        return {entry[:SHORTEST_INNER_WORD] for entry in self.entries}


@kernel
def _add_pairs(
    entries: NDArray, starts: NDArray, pairs: Records, rows: NDArray, ends: NDArray
) -> None:
    count = 0
    for post in range(1, len(starts)):
        for at in range(starts[post - 1], starts[post]):
            rows[count] = entries[at]
            count += 1
            if at + 1 < starts[post]:
                found = find(pairs, paired(entries[at], entries[at + 1]))
                rows[count] = pairs[found]["row"]
                count += found >= 0
        ends[post] = count
