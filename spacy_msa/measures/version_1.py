"""The features that weights of format version 1 were fitted to, so that they keep their scores.

They read every text as English words, and use WordNet's synonyms and letter pairs where later
weights use vectors.
"""

from functools import cached_property
from itertools import groupby, islice, pairwise

import numpy as np

from spacy_msa.arrays.keys import key_of
from spacy_msa.concepts.analyzer import stem
from spacy_msa.lang.english.frequencies import zipf
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.lang.registry import load_language
from spacy_msa.measures import contrasts
from spacy_msa.measures.alignment import Link
from spacy_msa.measures.features import MINOR_WEIGHT, Features
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.opposites import opposite_tokens
from spacy_msa.measures.pairs import Pairs
from spacy_msa.normalization.pieces import Kind
from spacy_msa.reading.batch import Mask
from spacy_msa.reading.lexicon import Column, ListColumn, Places
from spacy_msa.reading.records import TERM
from spacy_msa.reading.term import CONTENT, FUNCTION, NEGATION, NUMBER, Term

SYNONYM_STRENGTH = 0.7
SENSES_PER_PART_OF_SPEECH = 3
LETTERS = "letter overlap"

_FACES = frozenset({Kind.EMOJI, Kind.EMOTICON})
_UNTAGGED = _FACES | {Kind.WORD, Kind.NUMBER}
_QUESTIONS = frozenset({"what", "why", "how", "who", "when", "if"})
_LARGEST_SPELT_NUMBER = 12
_OWN = "version 1: "


class FeaturesVersion1(Features):
    names = Features.names | {LETTERS}

    @staticmethod
    def prepared(pairs: Pairs) -> Pairs:
        """A term for each word of the normalised text, so an emoji counts as those of its name."""
        posts = [
            [(word, piece.kind not in _UNTAGGED) for piece in each.pieces for word in piece.words]
            for each in pairs.readings
        ]
        terms = {word: _term(word) for word in {word for post in posts for word, _ in post}}
        rows = {word: pairs.readings[0].batch.lexicon.row_of(term) for word, term in terms.items()}
        records = ([(rows[w], tag, 0, 0, terms[w].kind, 0) for w, tag in post] for post in posts)
        return Pairs.with_terms(pairs.readings, [np.array(post, TERM) for post in records])

    def values(self) -> dict[str, Scores]:
        """Also the share of its letter pairs that the better covered text has in common."""
        posts = [
            {
                pair
                for piece in each.pieces
                for word in piece.words
                for pair in pairwise(f" {word} ")
            }
            for each in self.pairs.readings
        ]
        sides = zip(posts[::2], posts[1::2], strict=True)
        overlaps = [len(a & b) / min(len(a), len(b)) for a, b in sides]
        return super().values() | {LETTERS: np.array(overlaps)}

    @cached_property
    def _name_lengths(self) -> Places:
        """For a word of an emoji's name, how many words that has. Other tokens get 0."""
        pieces = (piece for text in self.pairs.readings for piece in text.pieces)
        return np.array([len(p.words) * (p.kind in _FACES) for p in pieces for _ in p.words])

    @cached_property
    def _is_symbol(self) -> Mask:
        return self._name_lengths > 0

    @cached_property
    def _one_asks(self) -> Mask:
        pairs = self.pairs
        marked = [any("?" in p.text for p in text.pieces if not p.words) for text in pairs.readings]
        left, right = pairs.holds(pairs.batch.column(_ASKS)) | np.reshape(marked, (-1, 2)).T
        return left ^ right

    def _discount(self) -> None:
        self.weights[self._is_symbol] *= MINOR_WEIGHT / self._name_lengths[self._is_symbol]

    def _align(self) -> None:
        pairs, alignment, tokens = self.pairs, self.alignment, self.alignment.loose_content
        senses = _SENSES(pairs.batch.lexicon, pairs.batch.rows[tokens]).ragged()
        alignment.link(Link.SYNONYM, *pairs.sharing(tokens, senses), SYNONYM_STRENGTH)
        alignment.link_by_letters()
        a, b = opposite_tokens(pairs, tokens, _ANTONYMS)
        # A word that is linked to a third word keeps that link.
        free = (alignment.partners[a] == b) | (alignment.strengths[a] + alignment.strengths[b] == 0)
        alignment.link_opposites(a[free], b[free])

    def _contrasts(self) -> list[Scores]:
        pairs, alignment, likeness = self.pairs, self.alignment, self.likeness
        opposed = alignment.links == int(Link.OPPOSITE)
        is_negation = pairs.of_kind(NEGATION)
        denied = np.maximum(alignment.strengths, is_negation) * pairs.batch.reached_by(
            is_negation, 1
        )
        denial = np.minimum(pairs.totals(denied).max(axis=0), 1)
        swaps = contrasts.swaps_roles(pairs, alignment, pairs.batch.words["word"] == key_of("by"))
        return [
            likeness * contrasts.numbers_differ(pairs, alignment),
            likeness * contrasts.in_shared_context(pairs, alignment, opposed),
            likeness**4 * denial * contrasts.on_one_side(pairs, is_negation),
            likeness * self._one_asks,
            self._if_all_else_matches(swaps),
        ]


def _term(word: str) -> Term:
    """It has no language and a stem of its own, and so a row of its own in the Lexicon."""
    english = load_language("en")
    digits = english.numbers.get(word, "")
    if digits.isdecimal() and int(digits) <= _LARGEST_SPELT_NUMBER:
        kind, root = NUMBER, _OWN + digits
    elif word[0].isdigit():
        kind, root = NUMBER, _OWN + word.replace(",", "")
    else:
        kinds = (kind for kind in (NEGATION, FUNCTION) if word in english.words(kind.name))
        kind, root = next(kinds, CONTENT), _root(word)
    return Term(kind, word, word, root, root, zipf(word))


def _root(word: str) -> str:
    return _OWN + stem(load_wordnet().regular(word))


def _antonyms(term: Term) -> list[int]:
    return [key_of(term.stem), *(key_of(_root(w)) ^ 1 for w in load_wordnet().antonyms(term.word))]


def _senses(term: Term) -> list[int]:
    wordnet = load_wordnet()
    parts = groupby(wordnet.senses(term.word), wordnet.part_of_speech)
    return [sense for _, part in parts for sense in islice(part, SENSES_PER_PART_OF_SPEECH)]


_ASKS = Column.of_terms(lambda term: term.word in _QUESTIONS, bool)
_ANTONYMS, _SENSES = (ListColumn.of_terms(each, np.int64) for each in (_antonyms, _senses))
