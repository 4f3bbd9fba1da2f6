"""Which words are opposites: those listed for a language, and those that start differently."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, permutations, product

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.io.storage import resource
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.lang.registry import load_language
from spacy_msa.measures.batch import KEY_BITS, Places
from spacy_msa.measures.words import TermPairs
from spacy_msa.reading.term import Term

SHORTEST_BASE = 4  # "Union" is not the opposite of "ion".


def opposite_tokens(batch: TermPairs, tokens: Places) -> tuple[Places, Places]:
    """Each left and right one of `tokens` that are in one pair and mean the opposite."""
    meanings = [term.meaning for term in batch.terms]
    opposites = list(map(opposites_of, batch.terms))
    return opposed_by(batch, tokens, meanings, opposites)


def opposites_of(term: Term) -> Collection[str]:
    """The meanings of a term's opposites."""
    return _opposites_in(term.language).of(term)


def opposed_by(
    batch: TermPairs, tokens: Places, keys: Sequence[str], opposites: Sequence[Collection[str]]
) -> tuple[Places, Places]:
    """`opposite_tokens`, given each word's key and the keys of its opposites."""
    own = Ragged(np.arange(len(keys) + 1), _hashed(keys))
    counts = np.fromiter(map(len, opposites), np.int32, len(opposites))
    others = Ragged.split(_hashed(chain.from_iterable(opposites)), counts)
    is_concerned = (counts > 0) | np.isin(own.values, others.values)
    tokens = tokens[is_concerned[batch.texts.values[tokens]]]
    a, b = batch.meetings(tokens, others, own)
    c, d = batch.meetings(tokens, own, others)
    return np.append(a, c), np.append(b, d)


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
        self._by_stem: dict[str, set[str]] = defaultdict(set)
        for word, opposite in pairs:
            self._by_stem[language.stem(word)].add(language.meaning(opposite))

    def of(self, term: Term) -> Collection[str]:
        """The meanings of a term's opposites."""
        listed, word = self._by_stem.get(term.stem, ()), term.word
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


def _hashed(keys: Iterable[str]) -> Places:
    """Keys are only compared for equality, so it does not matter that hashes vary by process."""
    return np.fromiter(map(hash, keys), np.int64) % (1 << KEY_BITS)
