"""Pairs of word lists as arrays."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.lexicon.ragged import Ragged


class PairBatch:
    """Texts 2i and 2i + 1 are pair i. A token is one place in `texts.values`.

    `vocabulary` lists the distinct words, so that each is looked up once, and `texts` holds their
    numbers.
    """

    def __init__(self, left: Sequence[Sequence[str]], right: Sequence[Sequence[str]]) -> None:
        texts = list(chain.from_iterable(zip(left, right, strict=True)))
        tokens = list(chain.from_iterable(texts))
        self.vocabulary = list(dict.fromkeys(tokens))
        numbers = {word: number for number, word in enumerate(self.vocabulary)}
        lengths = np.fromiter(map(len, texts), np.int32, len(texts))
        starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
        self.texts = Ragged(starts, np.fromiter(map(numbers.__getitem__, tokens), np.int32))
        self.text_of_token = np.repeat(np.arange(len(texts)), lengths)
        self.positions = np.arange(len(tokens)) - starts[self.text_of_token]

    def word(self, token: int) -> str:
        return self.vocabulary[self.texts.values[token]]

    @cached_property
    def first_uses(self) -> NDArray[np.bool_]:
        """Whether each token is the first use of its word in its text."""
        keys = self.text_of_token * len(self.vocabulary) + self.texts.values
        first = np.zeros(len(keys), bool)
        first[np.unique(keys, return_index=True)[1]] = True
        return first

    def totals(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """Sum a value per token over each text: a row for the left texts and one for the right."""
        sums = np.bincount(self.text_of_token, values, len(self.texts.starts) - 1)
        return sums.astype(np.float64).reshape(-1, 2).T
