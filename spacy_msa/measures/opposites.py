"""Which words are opposites: those listed for a language, and those that start differently."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations, product

import numpy as np

from spacy_msa.arrays.keys import key_of
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.io.storage import resource
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.lang.registry import load_language
from spacy_msa.lang.tables import code_of
from spacy_msa.measures.pairs import Pairs
from spacy_msa.reading.lexicon import MEANINGS, STEMS, Lexicon, ListColumn, Places
from spacy_msa.reading.term import Term

SHORTEST_BASE = 4  # "Union" is not the opposite of "ion".


def _meanings(lexicon: Lexicon, rows: Places) -> Iterator[list[int]]:
    facts = rows, STEMS(lexicon, rows), MEANINGS(lexicon, rows), lexicon.words["language"][rows]
    for row, stem, meaning, language in zip(*(each.tolist() for each in facts), strict=True):
        opposites = _opposites_in(code_of(language)).of(lexicon.spellings[row], stem)
        yield [meaning, *[key_of(each) ^ 1 for each in opposites]] if opposites else [meaning]


_MEANINGS = ListColumn(_meanings, np.int64)


def opposite_tokens(
    pairs: Pairs, tokens: Places, meanings: ListColumn = _MEANINGS
) -> tuple[Places, Places]:
    """Each left and right one of `tokens` that are in one pair and mean the opposite.

    `meanings` lists a word's own key, then its opposites' keys with the last bit flipped. That bit
    is flipped again on the right, so that a word meets only those of which it is an opposite.
    """
    starts, keys = meanings(pairs.batch.lexicon, pairs.batch.rows[tokens]).ragged()
    sides = (pairs.batch.owners[tokens] & 1).repeat(np.diff(starts))
    return pairs.sharing(tokens, Ragged(starts, keys ^ sides))


def opposites_of(term: Term) -> Collection[str]:
    """The meanings of a term's opposites."""
    return _opposites_in(term.language).of(term.word, key_of(term.stem))


class _Opposites:
    def __init__(self, code: str) -> None:
        self._language = language = load_language(code or "und")  # A sign has no language.
        # What each start of a word is replaced by: "un" by nothing, and "on" by "off".
        self._swaps = dict.fromkeys(language.words("CONTRARY_PREFIX"), "")
        self._swaps |= dict(entry.split("/") for entry in language.words("CONTRARY_START"))
        self._starts = tuple(self._swaps)
        pairs = list(_across(entry.split("/") for entry in language.words("CONTRARY")))
        if code == "en":
            known, lines = language.zipf, resource("opposites.txt").read_text("utf-8").splitlines()
            pairs += [(a, b) for a, b in load_wordnet().antonym_pairs() if known(a) and known(b)]
            pairs += _across(line.split("/") for line in lines if not line.startswith("#"))
        self._by_stem: dict[int, set[str]] = defaultdict(set)
        for word, opposite in pairs:
            self._by_stem[key_of(language.stem(word))].add(language.meaning(opposite))

    def of(self, word: str, stem: int) -> Collection[str]:
        listed = self._by_stem.get(stem, ())
        if not word.startswith(self._starts):
            return listed
        swapped = (
            other + word.removeprefix(start)
            for start, other in self._swaps.items()
            if word.startswith(start) and len(word) - len(start) >= SHORTEST_BASE
        )
        return (*listed, *map(self._language.meaning, swapped))


_opposites_in = cache(_Opposites)


def _across(entries: Iterable[Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Each word of an entry's side, with each word of its other sides."""
    for sides in entries:
        for ours, theirs in permutations(sides, 2):
            yield from product(ours.split(), theirs.split())
