"""A Batch taken two posts at a time, and the ways to find one post's terms in the other."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import kernel
from spacy_msa.arrays.keys import Keys, Records, key_of, pair_keys
from spacy_msa.arrays.ragged import Ragged, spans
from spacy_msa.lang.registry import load_language
from spacy_msa.lang.tables import number_of, word_key
from spacy_msa.reading.batch import Batch, Mask, Reading
from spacy_msa.reading.lexicon import Lexicon, Places
from spacy_msa.reading.term import TermKind


class Pairs:
    """Posts 2i and 2i + 1 are pair i. A token is the place of a term in `batch`.

    `batch` has what the posts say, and `whole` their punctuation too. Only the `readings` are sure
    to have the posts' pieces and their hashtags' rows.
    """

    def __init__(self, whole: Batch, readings: Sequence[Reading] | None = None) -> None:
        self.whole, self.readings = whole, readings or whole

    @classmethod
    def of(cls, readings: Sequence[Reading]) -> "Pairs":
        """From posts that were read apart, perhaps with different settings."""
        return cls.with_terms(readings, [_terms_in(readings[0].batch.lexicon, r) for r in readings])

    @classmethod
    def with_terms(cls, readings: Sequence[Reading], terms: Sequence[Records]) -> "Pairs":
        """Each post has the given TERM records, of the first post's Lexicon."""
        first, texts = readings[0].batch, [each.text for each in readings]
        languages = np.array([number_of(each.language) for each in readings], np.int32)
        records = np.concatenate([each.view(np.uint8) for each in terms]).view(first.terms.dtype)
        joined = Ragged.split(records, np.fromiter(map(len, terms), np.int32))
        no_tokens = Ragged(np.zeros_like(joined.starts), first.tokens.values)
        return cls(Batch(first.rules, texts, languages, no_tokens, joined), readings)

    def __len__(self) -> int:
        return len(self.whole) // 2

    def take(self, pairs: Places, swapped: Mask | bool = False) -> "Pairs":
        """Some of the pairs, with the posts of the `swapped` ones in the other order."""
        firsts = 2 * pairs + swapped
        posts = np.column_stack([firsts, firsts ^ 1]).ravel()
        if np.array_equal(posts, np.arange(len(self.whole))):
            return self
        own = None if self.readings is self.whole else [self.readings[at] for at in posts.tolist()]
        return Pairs(self.whole.take(posts), own)

    @property
    def batch(self) -> Batch:
        return self.whole.said

    @cached_property
    def lengths(self) -> Places:
        """A row for the left posts and one for the right."""
        return np.diff(self.batch.starts).reshape(-1, 2).T

    @cached_property
    def positions(self) -> Places:
        """Each token's place in its post."""
        return np.arange(len(self.batch.terms)) - self.batch.starts[self.batch.owners]

    @cached_property
    def same_word(self) -> tuple[Places, Places]:
        """For each token, the first use of its word in its post, and in the other post or -1."""
        return _firsts(Ragged(self.batch.starts, self.batch.words["word"]), self.batch.owners & 1)[
            1:
        ]

    @cached_property
    def first_uses(self) -> Mask:
        return self.same_word[0] == np.arange(len(self.batch.terms))

    def label(self, token: int, partner: int) -> str:
        """Two aligned tokens, the left post's first: "kids ~ children", or one word if equal."""
        rows = self.batch.rows[sorted([token, partner])]
        return " ~ ".join(dict.fromkeys(self.batch.lexicon.spellings[row] for row in rows))

    def totals(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """Sum a value per token over each post: a row for the left posts and one for the right."""
        sums = np.bincount(self.batch.owners, values, len(self.whole))
        return sums.astype(np.float64, copy=False).reshape(-1, 2).T

    def holds(self, marked: Mask) -> Mask:
        """Whether each post has a marked token, in the same two rows."""
        return np.logical_or.reduceat(marked, self.batch.starts[:-1]).reshape(-1, 2).T

    def shifted(self, values: NDArray[Any], step: int) -> NDArray[Any]:
        """Each token's value `step` places earlier in its post, or zero. `step` is 1 or -1."""
        moved = np.concatenate([values[-step:], values[:-step]])
        moved[self.batch.starts[:-1] if step > 0 else self.batch.starts[1:] - 1] = 0
        return moved

    def ngrams(self, size: int) -> Keys:
        """For each token, a key for its stem together with the `size - 1` stems before it."""
        stems = self.batch.stems
        return stems if size == 1 else pair_keys(self.shifted(self.ngrams(size - 1), 1), stems)

    def of_kind(self, kind: TermKind) -> Mask:
        return self.batch.kinds == int(kind)

    def in_class(self, name: str) -> Mask:
        """As a Batch's, but with entries such as "no_wonder", whose words must stand in a row."""
        batch = self.batch
        found, words = batch.in_class(name), batch.words["key"].copy()
        for phrase in chain.from_iterable(_phrases(code, name) for code in set(batch.languages)):
            if len(starts := (words == phrase[0]).nonzero()[0]):
                fits = starts + len(phrase) <= batch.starts[batch.owners[starts] + 1]
                runs = starts[fits, None] + np.arange(len(phrase))
                found[runs[(words[runs] == phrase).all(axis=1)]] = True
        return found

    def first_matches(self, keys: Keys) -> Places:
        """For each token, the first token of the other post that has the same key, or -1."""
        return _firsts(Ragged(self.batch.starts, keys), self.batch.owners & 1)[2]

    def sharing(self, tokens: Places, keys: Ragged) -> tuple[Places, Places]:
        """A left and a right one of the sorted `tokens`, once for each of `keys` that both have."""
        by_post = Ragged(keys.starts[tokens.searchsorted(self.batch.starts)], keys.values)
        counts = np.diff(keys.starts)
        sides = (self.batch.owners[tokens] & 1).repeat(counts)
        groups, _, others = _firsts(by_post, sides)
        shared = (others >= 0).nonzero()[0]
        ours, theirs = shared[sides[shared] == 0], shared[sides[shared] == 1]
        theirs = theirs[groups[theirs].argsort(kind="stable")]
        firsts, ends = (groups[theirs].searchsorted(groups[ours], end) for end in ("left", "right"))
        owners = tokens.repeat(counts)
        return owners[ours].repeat(ends - firsts), owners[theirs[spans(firsts, ends - firsts)]]


def _terms_in(lexicon: Lexicon, post: Reading) -> Records:
    """A post's terms, with the rows that its words have in this Lexicon."""
    batch, own = post.batch, post.batch.lexicon
    terms = batch.terms[batch.starts[post.place] : batch.starts[post.place + 1]]
    if own is not lexicon:
        terms = terms.copy()
        terms["row"] = [lexicon.row_of(own.term(row)) for row in terms["row"].tolist()]
    return terms


@cache
def _phrases(code: str, name: str) -> list[list[int]]:
    entries = (entry.split("_") for entry in load_language(code).words(name) if "_" in entry)
    return [[word_key(key_of(word), number_of(code)) for word in entry] for entry in entries]


def _firsts(keys: Ragged, sides: Places) -> tuple[Places, Places, Places]:
    """The first place of each key in its pair, in its own post, and in the other post or -1."""
    bounds, count = keys.starts[::2].astype(np.int64), len(keys.values)
    slots = np.empty(4 * np.diff(bounds).max() + 1, np.int32)
    groups, firsts = np.empty(count, np.int32), np.full(2 * count, -1, np.int32)
    _group(np.ascontiguousarray(keys.values), bounds, sides, slots, groups, firsts)
    cells = 2 * groups + sides
    return groups, firsts.take(cells), firsts.take(cells ^ 1)


@kernel(small=200_000)
def _group(
    keys: NDArray, bounds: NDArray, sides: NDArray, slots: NDArray, groups: NDArray, firsts: NDArray
) -> None:
    """`slots` is room for one pair's hash table. `firsts` has a left and a right cell a group."""
    for pair in range(len(bounds) - 1):
        size = 1
        while size < 2 * (bounds[pair + 1] - bounds[pair]):
            size *= 2
        slots[:size] = -1
        for at in range(bounds[pair], bounds[pair + 1]):
            key = int(keys[at])
            slot = (key ^ key >> 19 ^ key >> 38) & (size - 1)
            while slots[slot] >= 0 and keys[slots[slot]] != key:
                slot = (slot + 1) & (size - 1)
            if slots[slot] < 0:
                slots[slot] = at
            groups[at] = slots[slot]
            cell = 2 * groups[at] + sides[at]
            if firsts[cell] < 0:
                firsts[cell] = at
