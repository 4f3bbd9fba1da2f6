"""A quick test of whether word_rules.py could rewrite an English word that no table lists.

Most unknown words are names, and need not wait for those rules. A "no" is certain.
"""

from collections.abc import Iterable, Iterator

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, find
from spacy_msa.lang.characters import Chars

_A, _E, _H, _I, _L, _N, _O, _U, _HYPHEN = b"aehilnou-"
_NO_VOWELS = str.maketrans("", "", "aeiou")
# The spellings by ear that are more than one letter away from their words.
_BY_EAR = {"ing": ("n", "en"), "er": ("a", "ah"), "ight": ("ite", "yt", "yte")}


def near_spellings(words: Iterable[str], pairs: Iterable[str]) -> Iterator[str]:
    """What `may_be_misspelt` looks for, given the speller's corrections and the pairs of words."""
    yield from pairs
    for word in words:
        yield from (word, "-" + word.translate(_NO_VOWELS))
        yield from (word[:at] + word[at + 1 :] for at in range(len(word)))
        for ending, heard in _BY_EAR.items():
            if word.endswith(ending):
                yield from (word.removesuffix(ending) + each for each in heard)


@helper
def has_pattern(word: Chars) -> bool:
    """Whether an ASCII word has a digit or a stretched letter, ends in "in", or may be a laugh."""
    breaths, last = 0, len(word) - 1
    for at in range(len(word)):
        letter = word[at] | 32
        if letter < _A or (at > 1 and letter == word[at - 1] | 32 == word[at - 2] | 32):
            return True
        breaths += letter == _H
    is_lol = word[0] | 32 == _L == word[last] | 32
    return breaths > 1 or is_lol or (word[last] | 32 == _N and word[last - 1] | 32 == _I)


@helper
def may_be_misspelt(word: Chars, near: Records) -> bool:
    """As in SymSpell, two words are a slip apart if each is the same with at most a letter less."""
    skeleton = extended(NO_TEXT, _HYPHEN)
    for left_out in range(len(word) + 1):
        key = NO_TEXT
        for at in range(len(word)):
            key = key if at == left_out else extended(key, word[at] | 32)
        if find(near, key) >= 0:
            return True
        if left_out < len(word) and word[left_out] | 32 not in (_A, _E, _I, _O, _U):
            skeleton = extended(skeleton, word[left_out] | 32)
    return find(near, skeleton) >= 0
