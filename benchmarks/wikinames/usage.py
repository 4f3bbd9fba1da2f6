"""How often a corpus writes words and phrases with capitals, and without."""

import html
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from spacy_msa.concepts.names.spelling import folded, hashes, name_keys

LONGEST_PHRASE = 5
_TOKEN = re.compile(
    r"https?:\S+|[@#]\w+|[^\W_]+(?:(?:['’](?!s\b)|\.(?=\w\b))[^\W_]+)*|['’]s|[^\s-]"
)
_BEFORE_PLACES = {"in", "near", "at", "from", "across"}
_AT_ONCE = 2_000_000


class Corpus:
    """Texts as numbers. Headlines are left out, since their capitals say nothing."""

    def __init__(self, texts: Iterable[str]) -> None:
        numbers, tokens = defaultdict(count().__next__), array("i")
        for text in texts:
            for line in html.unescape(text).split("\n"):
                words = line.split()
                if sum(map(str.islower, words)) > 0.4 * len(words):
                    tokens.extend(map(numbers.__getitem__, _TOKEN.findall(f"| {line}")))
        self.tokens, written = np.array(tokens), list(numbers)
        self.is_word = np.array([w[0].isalnum() and ":" not in w for w in written])
        self.is_capital = np.array([not w.islower() and w.lower() != w for w in written])
        self.is_within = self.is_word | np.array([w in ",(" for w in written])
        self.is_before_place = np.array([w in _BEFORE_PLACES for w in written])
        self.spellings = folded(written)

    def words(self, least: int) -> set[str]:
        counts = np.bincount(self.tokens)
        return {self.spellings[at] for at in np.flatnonzero((counts >= least) & self.is_word)}

    def uses(self, spellings: list[str]) -> np.ndarray:
        """For each folded spelling, its uses within sentences: with a capital at each end, in lower
        case, with no other capital beside it, and after a word such as "in"."""
        keys, places = np.unique(hashes(spellings)[0], return_inverse=True)
        may_be_key = np.zeros(1 << 26, bool)
        may_be_key[name_keys(keys) >> 37] = True
        letters, shifts = hashes(self.spellings)
        found = np.zeros((4, len(keys)), np.int64)
        for start in range(0, len(self.tokens), _AT_ONCE):
            tokens = self.tokens[start : start + _AT_ONCE]
            capital = self.is_capital[tokens]
            firsts = np.flatnonzero(self.is_within[tokens[: -LONGEST_PHRASE - 1]]) + 1
            phrases = np.zeros(len(firsts), np.int64)
            for length in range(LONGEST_PHRASE):
                goes_on = self.is_word[tokens[firsts + length]]
                firsts = firsts[goes_on]
                last = tokens[firsts + length]
                phrases = phrases[goes_on] * shifts[last] + letters[last] & 2**62 - 1
                likely = may_be_key[name_keys(phrases) >> 37]
                at = keys.searchsorted(phrases[likely]).clip(max=len(keys) - 1)
                is_key = keys[at] == phrases[likely]
                at, first = at[is_key], firsts[likely][is_key]
                is_name = capital[first] & capital[first + length]
                is_alone = is_name & ~capital[first - 1] & ~capital[first + length + 1]
                is_lower = ~capital[first] & ~capital[first + length]
                is_place = is_alone & self.is_before_place[tokens[first - 1]]
                for row, chosen in enumerate((is_name, is_lower, is_alone, is_place)):
                    found[row] += np.bincount(at[chosen], minlength=len(keys))
        return found.T[places]
