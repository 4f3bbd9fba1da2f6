"""The words of pairs of texts, as arrays."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import Ragged, spans
from spacy_msa.normalization.pieces import words_of
from spacy_msa.reading.batch import Reading

Places = NDArray[np.integer]
Mask = NDArray[np.bool_]

KEY_BITS = 36  # Of a key that stands for a stem, a sense or some letters. A pair's number follows.


class PairBatch:
    """Texts 2i and 2i + 1 are pair i. A token is one place in `texts.values`.

    `vocabulary` lists the distinct words, so that each is looked up once, and `texts` holds their
    numbers.
    """

    def __init__(self, vocabulary: list[str], texts: Ragged) -> None:
        self.vocabulary, self.texts = vocabulary, texts
        self.lengths = np.diff(texts.starts)
        self.text_of_token = np.repeat(np.arange(len(self.lengths)), self.lengths)
        self.positions = np.arange(len(texts.values)) - texts.starts[self.text_of_token]

    @classmethod
    def of_words(cls, left: Sequence[Reading], right: Sequence[Reading]) -> Self:
        """The normalised words as they stand, which is what the published measures take."""
        texts = [words_of(text.pieces) for text in in_turn(left, right)]
        tokens, vocabulary = numbered(chain.from_iterable(texts))
        return cls(vocabulary, Ragged.split(tokens, np.fromiter(map(len, texts), np.int32)))

    def label(self, token: int, partner: int) -> str:
        """Two aligned tokens, the left text's first: "kids ~ children", or one word if equal."""
        words = self.texts.values[sorted([token, partner])]
        return " ~ ".join(dict.fromkeys(self.vocabulary[word] for word in words))

    @cached_property
    def first_uses(self) -> Mask:
        """Whether each token is the first use of its word in its text."""
        cells = self.text_of_token << KEY_BITS | self.texts.values
        first = np.zeros(len(cells), bool)
        first[np.unique(cells, return_index=True)[1]] = True
        return first

    def totals(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """Sum a value per token over each text: a row for the left texts and one for the right."""
        sums = np.bincount(self.text_of_token, values, len(self.lengths))
        return sums.astype(np.float64).reshape(-1, 2).T

    def shifted(self, values: NDArray[Any], step: int) -> NDArray[Any]:
        """Each token's value `step` places earlier in its text, or zero. `step` is 1 or -1."""
        moved = np.roll(values, step)
        moved[self.texts.starts[:-1] if step > 0 else self.texts.starts[1:] - 1] = 0
        return moved

    def select(self, chosen: Mask, limit: int) -> Ragged:
        """Each text's first `limit` tokens of those that are chosen."""
        tokens = np.flatnonzero(chosen)
        starts = tokens.searchsorted(self.texts.starts)
        tokens = tokens[np.arange(len(tokens)) - starts[self.text_of_token[tokens]] < limit]
        return Ragged(tokens.searchsorted(self.texts.starts), tokens)

    def first_matches(self, keys: Places) -> Places:
        """For each token, the first token of the other text that has the same key, or -1."""
        cells = (self.text_of_token >> 1 << KEY_BITS | keys) << 1 | self.text_of_token & 1
        distinct, firsts, places = np.unique(cells, return_index=True, return_inverse=True)
        # The two sides' cells for one key differ only in the last bit, so they are neighbours.
        lefts = np.flatnonzero(distinct[1:] == distinct[:-1] ^ 1)
        matches = np.full(len(distinct), -1)
        matches[lefts], matches[lefts + 1] = firsts[lefts + 1], firsts[lefts]
        return matches[places]

    def meetings(self, tokens: Places, left: Ragged, right: Ragged) -> tuple[Places, Places]:
        """A left and a right one of `tokens`, once for each key that their words have in common.

        `left` and `right` hold each word's keys, for when it stands on that side.
        """
        on_right = self.text_of_token[tokens] & 1 == 1
        ours, wanted = self._cells(tokens[~on_right], left)
        theirs, offered = self._cells(tokens[on_right], right)
        order = offered.argsort()
        offered = offered[order]
        # Few keys are shared, so the end of a run of equal keys is only sought for those.
        firsts = offered.searchsorted(wanted)
        found = np.flatnonzero(np.append(offered, -1)[firsts] == wanted)
        counts = offered.searchsorted(wanted[found], "right") - firsts[found]
        return ours[found].repeat(counts), theirs[order[spans(firsts[found], counts)]]

    def _cells(self, tokens: Places, keys: Ragged) -> tuple[Places, Places]:
        """Each token once for each of its word's keys, and that key marked with the pair."""
        words = self.texts.values[tokens]
        counts = keys.starts[words + 1] - keys.starts[words]
        pairs = (self.text_of_token[tokens] >> 1 << KEY_BITS).repeat(counts)
        return tokens.repeat(counts), pairs | keys.values[spans(keys.starts[words], counts)]


def in_turn(left: Sequence[Reading], right: Sequence[Reading]) -> list[Reading]:
    """The texts in a batch's order."""
    return list(chain.from_iterable(zip(left, right, strict=True)))


def numbered(items: Iterable[Hashable]) -> tuple[NDArray[np.int32], list[Any]]:
    """Each item's place among the distinct ones, and those."""
    places, numbers = numbering(items)
    return places, list(numbers)


def numbering(items: Iterable[Hashable]) -> tuple[NDArray[np.int32], dict[Any, int]]:
    """Each item's place among the distinct ones, and the place of each of those."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, items), np.int32), numbers
