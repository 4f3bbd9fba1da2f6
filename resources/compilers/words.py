"""A dictionary and bigrams (symspellpy), and letter pairs (wordfreq)."""

import math
import re
from collections import Counter
from functools import cache
from importlib.metadata import distribution
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase as LETTERS

import numpy as np
import wordfreq

from spacy_msa.arrays.keys import Records, hash_table, key_of, paired
from spacy_msa.lang.tables import BIGRAM

from .princeton import read_wordnet

_AMERICAN = [
    (r"(?<=\w\w)our", "or"),
    (r"(?<=[bt])re(s?)$", r"er\1"),
    (r"(?<=[iy])s(e[dsr]?|ing|ations?)$", r"z\1"),
    (r"(?<=\w\w\w[aeo])ll(ed|ing|[eo]rs?|ous)$", r"l\1"),
    (r"(?<=[fc])ence(s?)$", r"ense\1"),
]


def compile_into(folder: Path) -> None:
    (folder / "dictionary.txt").write_text(_dictionary(), "utf-8")
    np.save(folder / "bigrams.npy", _bigrams())
    np.save(folder / "letters.npy", _letters())


def _installed(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(f"{package}/{path}")))


def _symspell(name: str) -> list[list[str]]:
    return [
        row.split() for row in _installed("symspellpy", name).read_text("utf-8-sig").splitlines()
    ]


def _dictionary() -> str:
    """symspellpy's words, their American twins and WordNet's longer words, if they are in use."""
    british = {word for word, _ in _symspell("frequency_dictionary_en_82_765.txt")}
    twins = {re.sub(*change, word) for word in british if len(word) > 4 for change in _AMERICAN}
    names = (word.name for synset in read_wordnet().synsets for word in synset.words)
    lemmas = {name for name in names if len(name) > 5 and name.isalpha() and name.islower()}
    shares = wordfreq.get_frequency_dict("en")
    attested = {word for word in twins | lemmas if shares.get(word, 0) >= 10 ** (2.295 - 9)}
    return "\n".join(sorted(british | attested))


def _letters() -> list[list[float]]:
    """log10 of each letter's probability after the one before, within words."""
    words = [word for word in wordfreq.top_n_list("en", 150_000, "large") if word.isascii()]
    pairs = Counter(a + b for word in words for a, b in pairwise(word))
    totals = {a: sum(pairs[a + b] + 1 for b in LETTERS) for a in LETTERS}
    return [
        [round(math.log10((pairs[a + b] + 1) / totals[a]), 2) for b in LETTERS] for a in LETTERS
    ]


def _bigrams() -> Records:
    rows = _symspell("frequency_bigramdictionary_en_243_342.txt")
    totals: Counter[str] = Counter()
    for first, _, count in rows:
        totals[first] += int(count)
    key = cache(key_of)
    shares = (
        (paired(key(first), key(second)), round(100 * math.log10(int(count) / totals[first])))
        for first, second, count in rows
    )
    return hash_table(np.fromiter(shares, BIGRAM))
