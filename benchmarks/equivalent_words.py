"""Which words of a language get English equivalents, and what a dictionary says of them."""

import gzip
from collections import defaultdict
from functools import cache
from pathlib import Path

import langcodes
import regex
import wordfreq
from wordfreq.preprocess import preprocess_text

from resources.compilers.princeton import source
from spacy_msa import ConceptSpace
from spacy_msa.concepts.names.regions import places_called
from spacy_msa.concepts.names.spelling import folded, hashes
from spacy_msa.concepts.names.words import CAPITALS, usage_of
from spacy_msa.lang.registry import load_language
from spacy_msa.vectors.table import VectorTable

COMMONEST = 10_000  # Every form is taken up to here, and after it only forms with a new stem.
MOST_WORDS = 22_000
RAREST_ZIPF = 2.5
ENGLISH_WORDS = 32_000
NAME_ZIPF, NAME_LEAD, NAME_CAPITALS, FAMOUS_PLACE = 3.4, 1.3, 8, 4
LOAN_LEAD = 0.5  # A word that is so much commoner in English is English, and stands for itself.

Dictionary = dict[str, dict[str, float]]

is_word = regex.compile(r"[\p{L}\p{M}\u200c]+").fullmatch
_is_latin = regex.compile(r"\p{Latin}").match
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_DICTIONARY_NAMES = {"ar": "arb", "zh": "cmn"}


@cache
def zipfs(code: str) -> dict[str, float]:
    bands = wordfreq.get_frequency_list(code)[: round(100 * (9 - RAREST_ZIPF)) + 1]
    return {w: 9 - band / 100 for band, words in enumerate(bands) for w in words if is_word(w)}


@cache
def english_words() -> list[str]:
    entries = VectorTable.load().vocabulary.entries[:ENGLISH_WORDS]
    return [word for word in entries if word.isascii() and word.isalpha() and word.islower()]


def foreign_words(code: str, dictionary: Dictionary) -> list[str]:
    """The commonest first."""
    own, english, stem = zipfs(code), zipfs("en"), load_language(code).stem
    uses_latin = _is_latin(next(iter(own)))
    words, stems = [], set()
    for word, zipf in own.items():
        is_loan = english.get(word, 0) >= zipf + LOAN_LEAD and word not in dictionary
        if is_loan or (_is_latin(word) and not uses_latin):
            continue
        if len(words) < COMMONEST or stem(word) not in stems:
            words.append(word)
            stems.add(stem(word))
    return words[:MOST_WORDS]


def is_name(word: str, translation: str, code: str) -> bool:
    """Whether English writes this very word, with a capital. "Rica" is not "rich"."""
    english = zipfs("en").get(word, 0)
    if len(word) < 4 or english < max(NAME_ZIPF, zipfs(code)[word] - NAME_LEAD):
        return False
    space = ConceptSpace.load("wikinames")
    fames = space.names.things["fame"][places_called(translation, space)["column"]]
    capitals = usage_of(hashes(folded([word]))[0])[0, CAPITALS]
    return capitals > NAME_CAPITALS and fames.max(initial=0) < FAMOUS_PLACE and word != translation


def read_dictionary(data: Path, code: str) -> Dictionary:
    """Wiktionary's English words for each word. One for which the sense is rare has less weight."""
    name = _DICTIONARY_NAMES.get(code) or langcodes.Language.get(code).to_alpha3()
    path, found = data / "languages" / "wiktionary" / f"wn-wikt-{name}.tab.gz", defaultdict(dict)
    if not path.exists():
        return {}
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for synset, _, written, *_ in (row.split("\t") for row in lines if ":lemma\t" in row):
            word = preprocess_text(written.strip(), code).replace("\u0301", "")
            for english, weight in _synsets().get(synset.replace("-s", "-a"), ()):
                found[word][english] = found[word].get(english, 0) + weight
    return dict(found)


@cache
def _synsets() -> dict[str, list[tuple[str, float]]]:
    synsets = defaultdict(list)
    for part, name in _FILES.items():
        for line in (source() / f"index.{name}").read_text("utf-8").splitlines():
            if not line.startswith(" "):
                word, _, count, *rest = line.split()
                for rank, offset in enumerate(rest[-int(count) :], 1):
                    synsets[f"{offset}-{part}"].append((word, 1 / rank))
    return synsets
