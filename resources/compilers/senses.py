"""What choosing among a word's senses needs to know of each synset."""

import re
from typing import NamedTuple

from wordfreq import get_frequency_dict

from spacy_msa.concepts.inventory import CAPITAL, LOWER_CASE, UPPER_CASE
from spacy_msa.lang.english.wordnet import PARTS_OF_SPEECH, WordNet
from spacy_msa.lang.language import Language

from .princeton import Princeton, Synset, Word
from .usual_titles import usual_titles

# WordNet sorts its synsets into numbered files, which its lexnames(5) manual page lists.
GENERAL, ANIMAL, ATTRIBUTE, PLACE, PERSON, PLANT = 3, 5, 7, 15, 18, 20
QUANTITY, RELATION, TIME = 23, 24, 28
HAPPENINGS = frozenset({4, 10, 11, 12, 19, 22, 26})  # Acts, messages, events, feelings, states...

# How much a kind of sense says about a post's subject.
PART_SALIENCE = {"n": 1.0, "v": 0.5, "a": 0.4, "r": 0.0}
FILE_SALIENCE = {GENERAL: 0.7, ATTRIBUTE: 0.8, QUANTITY: 0.5, RELATION: 0.6, TIME: 0.5}
HAPPENING_SALIENCE = 0.75
# "Prepare for" is hard to recognise in "steel oneself against". A noun's synonyms are less so.
OTHER_TITLE_SALIENCE = {False: 0.6, True: 0.9}
PLACE_ODDS = 4.0  # Iowa is more often the state than the people or their language.
OWN_TITLE_ODDS = 3.0  # In favour of a sense that is named after the word.
SPECIFIC_FREQUENCY = 1e-5
COMMONNESS_POWER = 0.06  # A word that is ten times as common as that says 13% less.
LEAST_NOUN_FREQUENCY = 1e-6
MOST_RELATED = 8

_ENDS_IN_DATES = re.compile(r"\([^(]*\d[^(]*\)$").search
_LETTERS = re.compile("[a-z]{2,}").findall


class Sense(NamedTuple):
    """One word of a synset. The fields are those of SENSE, but `name` is not yet a number."""

    odds: float
    salience: float
    concept: int
    name: str
    part: int
    spelling: int
    is_attested: bool


class Synsets:
    def __init__(self, wordnet: Princeton, taxonomy: WordNet) -> None:
        self.senses = wordnet.senses
        self.frequencies = get_frequency_dict("en")
        self.titles = usual_titles(wordnet, taxonomy, self.frequencies)
        self.function_words = Language("en").words("FUNCTION")
        people = filter(_is_someone, wordnet.synsets)
        self.surnames = {word.name for synset in people for word in synset.words}

    def senses_of(self, synset: Synset) -> dict[str, Sense]:
        """By lower-case lemma."""
        return {
            word.name.lower(): self._sense(synset, place)
            for place, word in enumerate(synset.words)
            if self._may_mean(word, synset)
        }

    def is_in_use(self, lemma: str) -> bool:
        """Leaving out what is too rare to be met saves time and room."""
        return all(map(self.frequencies.__contains__, _LETTERS(lemma)))

    def _may_mean(self, word: Word, synset: Synset) -> bool:
        """Most Smiths are not Adam Smith, Clinton is seldom a town, and Vanessa not a genus."""
        if not self.is_in_use(word.name.lower()):
            return False
        if word.name.islower() or "_" in word.name:
            return True
        is_doubtful = word.name in self.surnames or synset.lexicographer_file in (ANIMAL, PLANT)
        return not _is_someone(synset) and (word.uses > 0 or not is_doubtful)

    def _sense(self, synset: Synset, place: int) -> Sense:
        """A sense that is in common use has tagged uses, comes early and has many relations."""
        (name, uses), part = synset.words[place], synset.part.replace("s", "a")
        earlier = self.senses[name.lower()]
        rank = 1 + sum(other.part == synset.part for other in earlier[: earlier.index(synset)])
        odds = (uses + 1 / rank) ** 0.75 * (1 + len(synset.pointers)) ** 0.4
        is_own_title = self.titles[synset].startswith(name.replace("_", " "))
        odds *= OWN_TITLE_ODDS if is_own_title else 1
        if synset.lexicographer_file == PLACE and not name.islower():
            odds *= PLACE_ODDS if is_own_title else 1 / OWN_TITLE_ODDS
        noun = self._noun_of(synset, place) if part == "v" else None
        salience = PART_SALIENCE[part] * FILE_SALIENCE.get(synset.lexicographer_file, 1)
        salience *= 1 if is_own_title else OTHER_TITLE_SALIENCE[part == "n"]
        spelling = UPPER_CASE if name.isupper() else LOWER_CASE if name.islower() else CAPITAL
        concept, salience = (noun, HAPPENING_SALIENCE) if noun else (synset, salience)
        commonness = self.frequencies.get(name.lower(), 0) / SPECIFIC_FREQUENCY
        salience /= max(commonness, 1) ** COMMONNESS_POWER
        title = self.titles[concept].partition(" (")[0].lower()
        form = PARTS_OF_SPEECH.index(part), spelling, uses > 0
        return Sense(round(odds, 2), round(salience, 2), concept.number, title, *form)

    def _noun_of(self, verb: Synset, place: int) -> Synset | None:
        """The synset that names what a verb does, as "evacuation" does for "evacuate"."""
        root = verb.words[place].name[:4]
        nouns = [
            noun
            for symbol, noun, source, target in verb.pointers
            if (symbol, source, target) == ("+", place + 1, 1)
            and noun.lexicographer_file in HAPPENINGS
            and self.titles[noun].startswith(root)
            and self.frequencies.get(noun.words[0].name, 0) >= LEAST_NOUN_FREQUENCY
        ]
        return max(nouns, key=lambda noun: noun.words[0].uses, default=None)

    def gloss(self, synset: Synset) -> str:
        """The content words of the definition, some examples and the related synsets' names."""
        related = [pointer.synset.words[0].name for pointer in synset.pointers[:MOST_RELATED]]
        text = " ".join([synset.definition, *synset.examples[:2], *related]).lower()
        return " ".join([w for w in dict.fromkeys(_LETTERS(text)) if w not in self.function_words])


def _is_someone(synset: Synset) -> bool:
    """Whether it is one particular person."""
    is_person = synset.lexicographer_file == PERSON
    return is_person and bool(synset.related("@i") or _ENDS_IN_DATES(synset.definition))
