"""A batch of posts as one array of terms. Each distinct piece of a post is looked up once."""

from collections.abc import Sequence
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.concepts.inventory import NO_ENTRY, Inventory
from spacy_msa.concepts.lexicon import load_lexicon, stem_key
from spacy_msa.concepts.priors import Slot
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import CONTENT, MARK, SYMBOL, Term

SHORTEST_WORD = 3
LONGEST_WORD = 40
LONGEST_ACRONYM = 4

# `word` numbers the term's spelling, `stem` is its `stem_key`, and `entry` is in the inventory.
# `slot` is the one that it gives the next word.
_FLAGS = ("is_content", "is_capitalised", "is_shouted", "in_hashtag", "is_short", "ends_sentence")
TERM = np.dtype(
    [("word", "i4"), ("stem", "u4"), ("entry", "i4"), ("slot", "u1"), ("is_word", "?")]
    + [(flag, "?") for flag in _FLAGS]
)
_packed = Struct(f"=iIiB?{len(_FLAGS)}?").pack
_BREAK = _packed(0, 0, NO_ENTRY, Slot.OPEN, *[False] * len(_FLAGS), True)


class TermRows:
    """Each piece's terms, as rows of TERM. Bytes are the quickest to join."""

    def __init__(self, inventory: Inventory) -> None:
        english = load_language("en")
        self._inventory, self._lexicon = inventory, load_lexicon()
        self._slots = {word: s for s in Slot for word in english.words(f"BEFORE_{s.name}")}
        self._words = [""]
        self._numbers = {"": 0}
        self._entries: dict[str, int] = {}
        self._phrases: dict[bytes, tuple[int, int]] = {}

    @property
    def size(self) -> int:
        """How many things are remembered."""
        return len(self._words) + len(self._phrases)

    def of(self, readings: Sequence[Reading]) -> tuple[NDArray[np.void], NDArray[np.int64]]:
        """The terms, with a break before and after each post, and the places of those breaks.

        WordNet is English, so a post in another language has no terms.
        """
        row = self._row
        posts = [b"".join(map(row, r.all_terms)) if r.language == "en" else b"" for r in readings]
        terms = np.frombuffer(bytearray(_BREAK).join([b"", *posts, b""]), TERM)
        self._join_phrases(terms)
        return terms, np.cumsum([0, *[len(post) // TERM.itemsize + 1 for post in posts]])

    def _row(self, term: Term) -> bytes:
        if term.word == "-":
            return b""
        if term.kind > MARK:
            return _BREAK
        word = term.word if len(term.word) <= LONGEST_WORD else ""
        if (number := self._numbers.setdefault(word, len(self._words))) == len(self._words):
            self._words.append(word)
        is_word, is_content = term.kind < SYMBOL, term.kind is CONTENT
        return _packed(
            number,
            stem_key(term.stem),
            self._entry(word, word) if is_content and len(word) >= SHORTEST_WORD else NO_ENTRY,
            self._slots.get(word, 0),
            is_word,
            is_content,
            term.is_capitalised,
            term.is_shouted,
            term.hashtag,
            len(term.word) <= LONGEST_ACRONYM,
            not is_word and word != ",",
        )

    def _entry(self, words: str, listed_as: str) -> int:
        if (entry := self._entries.get(words)) is None:
            entry = self._entries[words] = self._inventory.add(words, listed_as)
        return entry

    def _join_phrases(self, terms: NDArray[np.void]) -> None:
        """A phrase's first term takes its entry, and the others lose theirs."""
        entries, words, done = terms["entry"], terms["word"].tobytes(), 0
        for start, end in possible_phrases(terms, self._lexicon.phrases).tolist():
            if start >= done:
                key = words[4 * start : 4 * end]
                length, entry = self._phrases.get(key) or self._longest_phrase(key)
                if length:
                    done = start + length
                    entries[start:done] = NO_ENTRY
                    entries[start] = entry

    def _longest_phrase(self, numbers: bytes) -> tuple[int, int]:
        """The length and entry of the longest phrase that these words start with, if any."""
        words = [self._words[number] for number in memoryview(numbers).cast("i")]
        found = 0, NO_ENTRY
        for length in range(len(words), 1, -1):
            if listed_as := self._lexicon.phrase(words[:length]):
                is_idiom = self._slots.get(words[0]) is Slot.NOUN  # "At home" is not a party.
                spelt = " ".join(words[:length])
                found = length, NO_ENTRY if is_idiom else self._entry(spelt, listed_as)
                break
        self._phrases[numbers] = found
        return found


@kernel(allocates=True)
def possible_phrases(terms: NDArray, phrases: NDArray) -> NDArray:
    """The start and end of each run of stems that begins one of the lexicon's `phrases`."""
    runs, count = np.empty((len(terms), 2), np.int64), 0
    for start in range(len(terms)):
        if not terms[start]["is_word"]:
            continue
        key, end = np.int64(terms[start]["stem"]), start + 1
        while terms[end]["word"]:  # A break has none.
            key += (end - start + 1) * np.int64(terms[end]["stem"])
            if not _holds(phrases, key):
                break
            end += 1
        if end > start + 1:
            runs[count, 0], runs[count, 1] = start, end
            count += 1
    return runs[:count]


@helper
def _holds(ordered: NDArray, key: np.int64) -> bool:
    """A binary search, which Numba compiles far sooner than NumPy's."""
    low, size = 0, len(ordered)
    while size > 1:
        half = size // 2
        low += half * (ordered[low + half] <= key)
        size -= half
    return ordered[low] == key
