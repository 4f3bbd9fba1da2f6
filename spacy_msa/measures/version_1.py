"""The features that weights of format version 1 were fitted to, so that they keep their scores.

They read every text as English words, and use WordNet's synonyms and letter pairs where later
weights use vectors.
"""

from functools import cached_property
from itertools import groupby, islice

import numpy as np
from scipy.sparse import csr_array

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.concepts.analyzer import stem
from spacy_msa.lang.english.frequencies import zipf
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.lang.registry import load_language
from spacy_msa.measures import contrasts
from spacy_msa.measures.alignment import Link
from spacy_msa.measures.batch import Mask, PairBatch, Places
from spacy_msa.measures.comparison import ASIDE_WEIGHT, Comparison
from spacy_msa.measures.letters import letter_runs
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.opposites import opposed_by
from spacy_msa.memo import memoised
from spacy_msa.normalization.pieces import Kind
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import CONTENT, FUNCTION, NEGATION, NUMBER, Term

SYNONYM_STRENGTH = 0.7
SENSES_PER_PART_OF_SPEECH = 3
LETTERS = "letter overlap"

_FACES = frozenset({Kind.EMOJI, Kind.EMOTICON})
_UNTAGGED = _FACES | {Kind.WORD, Kind.NUMBER}
_QUESTIONS = frozenset({"what", "why", "how", "who", "when", "if"})
_LARGEST_SPELT_NUMBER = 12


class ComparisonVersion1(Comparison):
    feature_names = Comparison.feature_names | {LETTERS}

    @staticmethod
    def terms_of(reading: Reading) -> list[Term]:
        """An emoji counts as the words of its name."""
        return [
            _term(word).within("", piece.original) if piece.kind not in _UNTAGGED else _term(word)
            for piece in reading.pieces
            for word in piece.words
        ]

    def features(self) -> dict[str, Scores]:
        return super().features() | {LETTERS: letter_overlap(self.batch)}

    @cached_property
    def _name_lengths(self) -> Places:
        """For a word of an emoji's name, how many words that has. Other tokens get 0."""
        pieces = (piece for text in self.batch.readings for piece in text.pieces)
        return np.array([len(p.words) * (p.kind in _FACES) for p in pieces for _ in p.words])

    @cached_property
    def _is_symbol(self) -> Mask:
        return self._name_lengths > 0

    @cached_property
    def _one_asks(self) -> Mask:
        batch = self.batch
        marked = [any("?" in p.text for p in text.pieces if not p.words) for text in batch.readings]
        opens = np.array([word in _QUESTIONS for word in batch.vocabulary])[batch.texts.values]
        left, right = (batch.totals(opens) > 0) | np.reshape(marked, (-1, 2)).T
        return left ^ right

    def _discount(self) -> None:
        self.weights[self._is_symbol] *= ASIDE_WEIGHT / self._name_lengths[self._is_symbol]

    def _align(self) -> None:
        batch, alignment = self.batch, self.alignment
        senses = Ragged.of(list(map(_senses, batch.vocabulary)))
        synonyms = batch.meetings(alignment.loose_content, senses, senses)
        alignment.link(Link.SYNONYM, *synonyms, SYNONYM_STRENGTH)
        alignment.link_by_letters()
        stems, antonyms = [term.stem for term in batch.terms], map(_antonyms, batch.vocabulary)
        a, b = opposed_by(batch, alignment.loose_content, stems, list(antonyms))
        # A word that is linked to a third word keeps that link.
        free = (alignment.partners[a] == b) | (alignment.strengths[a] + alignment.strengths[b] == 0)
        alignment.link_opposites(a[free], b[free])

    def _contrasts(self) -> list[Scores]:
        batch, alignment, likeness = self.batch, self.alignment, self.likeness
        opposed = alignment.links == Link.OPPOSITE
        is_negation = batch.kinds == NEGATION
        negated = contrasts.negated_tokens(batch, is_negation, 1)
        denied = np.maximum(alignment.strengths, is_negation) * negated
        denial = np.minimum(batch.totals(denied).max(axis=0), 1)
        return [
            likeness * contrasts.numbers_differ(batch, alignment),
            likeness * contrasts.in_shared_context(batch, alignment, opposed),
            likeness**4 * denial * contrasts.on_one_side(batch, is_negation),
            likeness * self._one_asks,
            self._if_all_else_matches(contrasts.swaps_roles(batch, alignment)),
        ]


def letter_overlap(batch: PairBatch) -> Scores:
    """The share of its distinct letter pairs that the better covered text has in common."""
    starts, keys = letter_runs(batch.vocabulary, 2)
    distinct, columns = np.unique(keys, return_inverse=True)
    of_words = _incidence(Ragged(starts, columns), len(distinct))
    of_texts = _incidence(batch.texts, len(batch.vocabulary)) @ of_words
    shared = (of_texts[::2] * of_texts[1::2]).sum(axis=1)
    return shared / of_texts.sum(axis=1).reshape(-1, 2).min(axis=1)


def _incidence(rows: Ragged, width: int) -> csr_array:
    marks = np.ones(len(rows.values), bool)
    return csr_array((marks, rows.values, rows.starts), (len(rows.starts) - 1, width))


@memoised(60_000)
def _term(word: str) -> Term:
    english = load_language("en")
    digits = english.numbers.get(word, "")
    if digits.isdecimal() and int(digits) <= _LARGEST_SPELT_NUMBER:
        kind, root = NUMBER, digits
    elif word[0].isdigit():
        kind, root = NUMBER, word.replace(",", "")
    else:
        kinds = (kind for kind in (NEGATION, FUNCTION) if word in english.words(kind.name))
        kind, root = next(kinds, CONTENT), _root(word)
    return Term(kind, word, word, root, root, zipf(word), "en")


def _root(word: str) -> str:
    return stem(load_wordnet().regular(word))


@memoised(60_000)
def _antonyms(word: str) -> list[str]:
    return list(map(_root, load_wordnet().antonyms(word)))


@memoised(60_000)
def _senses(word: str) -> list[int]:
    wordnet = load_wordnet()
    parts = groupby(wordnet.senses(word), wordnet.part_of_speech)
    return [sense for _, part in parts for sense in islice(part, SENSES_PER_PART_OF_SPEECH)]
