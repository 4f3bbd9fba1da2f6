"""What we know about a language: its frequencies, stemmer, classes of words and numbers.

A language is one table in resources/languages, whose format general.tsv describes. A language
with no table gets the general one, and a stemmer if Snowball has one.
"""

import re
import threading
import unicodedata
from collections import defaultdict
from functools import cache, cached_property, partial

from Stemmer import Stemmer

from spacy_msa.io.storage import resource
from spacy_msa.lang.frequencies import counted_zipf, simplified

DOTLESS_I = ("tr", "az")
"""The languages in which "I" is the capital of "ı"."""

UNSPACED = ("ja", "zh")
"""The languages whose words are found by their counts."""

_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_LIGATURES = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae"})
_STROKES = str.maketrans("ıłøđħ", "ilodh")
_PERSIAN = str.maketrans("يك", "یک", "\u200c")  # Arabic keyboards give the first two.
# The vowel points of Hebrew and Arabic, which most writers leave out, and Arabic's stretching line.
_POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u0652\u0670]").sub


class Language:
    """Every word that is passed in is lower case, unless it is `written`."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.has_table = resource("languages", f"{code}.tsv").is_file()
        self.is_unspaced = code in UNSPACED
        self._classes = load_classes(code if self.has_table else "general")
        self._stemmer = _ThreadStemmer(code)

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    def words(self, name: str) -> frozenset[str]:
        """The words of one class, such as "NEGATION", with and without their accents."""
        return self._classes.get(name, frozenset())

    def lower(self, written: str) -> str:
        """Python would give the Turkish "İ" a second dot, and its "I" a first."""
        if self.code in DOTLESS_I:
            written = written.replace("I", "ı")
        return written.replace("İ", "i").lower()

    def zipf(self, word: str) -> float:
        """log10 of a word's uses per billion words: "the" has 7.7, an unknown word 0.

        Without counts, a word is taken to be the rarer the longer it is.
        """
        if not self.has_table:
            return max(3.0, 6.5 - 0.4 * len(word))
        word = self.as_counted(word)
        zipf = counted_zipf(self.code, word)
        if not zipf and is_hangul(word):  # The counts list a Korean word without its endings.
            starts = (word[:end] for end in range(min(len(word) - 1, 8), 1, -1))
            return next(filter(None, map(partial(counted_zipf, self.code), starts)), 0.0)
        return zipf

    def as_counted(self, word: str) -> str:
        """As the counts and the English equivalents spell it."""
        if word.isascii():
            return word.lower()
        if self.code == "zh":
            return word.translate(simplified())
        return _POINTS("", word.translate(_PERSIAN) if self.code == "fa" else word).casefold()

    def stem(self, word: str) -> str:
        """What the forms of one word share, whether or not the writer typed its accents."""
        if is_hangul(word):
            return self._without_particle(word)
        return self.snowball_stem(as_typed(word))

    def snowball_stem(self, word: str) -> str:
        return self._stemmer.stem(word)

    def meaning(self, word: str) -> str:
        """What the words that say the same thing share. Only English knows synonyms."""
        return self.stem(word)

    @cached_property
    def phrases(self) -> dict[tuple[str, ...], str]:
        """The one meaning of two meanings in a row, as "call off" means "cancel"."""
        return {}

    @cached_property
    def numbers(self) -> dict[str, str]:
        """Each number word in digits: "twenty" is "20", and "second" is "2th"."""
        return dict(entry.split("=") for entry in self.words("NUMBER"))

    def _without_particle(self, word: str) -> str:
        """Many Korean nouns of two syllables end as a particle does, so those stay whole."""
        particles = load_classes("general")["PARTICLE"]
        cuts = (at for at in range(max(1, len(word) - 4), len(word)) if word[at:] in particles)
        return word[: next(cuts, None)] if len(word) > 2 else word


class _ThreadStemmer(threading.local):
    """A stemmer has state, so each thread gets its own."""

    def __init__(self, code: str) -> None:
        try:
            self.stem = Stemmer(code, 0).stemWord
        except KeyError:
            self.stem = str


@cache
def listed_codes() -> tuple[str, ...]:
    """Of the languages that have a table."""
    return tuple(sorted(path.stem for path in resource("languages").glob("??.tsv")))


def is_hangul(word: str) -> bool:
    return "가" <= word[-1:] <= "힣"


def without_accents(word: str) -> str:
    """Only for Latin letters: in other scripts a mark often makes another word."""
    if word.isascii():
        return word
    bare = unicodedata.normalize("NFKD", word).translate(_ACCENTS).translate(_LIGATURES)
    # The stemmer refuses a lone surrogate, which is what is left of an emoji that was cut in half.
    return bare if bare and bare.isascii() else word.encode(errors="replace").decode()


def as_typed(word: str) -> str:
    """As a writer in a hurry spells it: without accents, strokes or vowel points."""
    return (
        word if word.isascii() else without_accents(_POINTS("", word.translate(_STROKES)) or word)
    )


@cache
def load_classes(name: str) -> dict[str, frozenset[str]]:
    classes: dict[str, set[str]] = defaultdict(set)
    for line in resource("languages", f"{name}.tsv").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            label, words = line.split("\t")
            classes[label].update(words.split(), map(without_accents, words.split()))
    return {label: frozenset(words) for label, words in classes.items()}
