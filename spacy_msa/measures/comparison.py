"""The hybrid's features: align a pair's words, then measure what is shared and what is left."""

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from spacy_msa.concepts.scoring import pair_cosines
from spacy_msa.concepts.settings import TunedSpace
from spacy_msa.measures.alignment import Link, align
from spacy_msa.measures.batch import PairBatch
from spacy_msa.measures.letters import shared_bigrams
from spacy_msa.measures.measure import Scores, Text
from spacy_msa.measures.vocabulary import CONTENT, NEGATION, NUMBER, QUESTION, Vocabulary
from spacy_msa.normalization.pieces import Kind

# A post says its main thing first, so the tenth word weighs about three quarters of the first.
POSITION_DECAY = 0.03
# The weight of a closing hashtag that the other text lacks: mostly a label, not a statement.
CLOSING_TAG_WEIGHT = 0.3
SYMBOL_WEIGHT = 0.5  # of an emoji or emoticon, shared among the words of its name

FAMILIES = {
    "alignment": (
        "lesser coverage",
        "greater coverage",
        "nearly the same words",
        "rare words shared",
        "separate matches",
    ),
    "letters": ("lesser letter overlap", "greater letter overlap"),
    "concepts": ("related concepts",),
    "numbers": ("different numbers",),
    "negation": ("negation on one side",),
    "questions": ("question on one side",),
    "antonyms": ("opposite words",),
}

_PLAIN = (Kind.WORD, Kind.NUMBER)
_SYMBOLS = (Kind.EMOJI, Kind.EMOTICON)


class Comparison:
    """A batch of aligned pairs. Every text must have a word."""

    def __init__(self, left: Sequence[Text], right: Sequence[Text]) -> None:
        self.batch = batch = PairBatch(left, right)
        self.words = Vocabulary.of(batch.vocabulary)
        self.links, self.partners, self.strengths = align(batch.texts, self.words)
        self.classes = self.words.classes[batch.texts.values]
        self.weights = self.words.weights[batch.texts.values] * batch.first_uses
        self.weights /= 1 + POSITION_DECAY * batch.positions
        self._marked_questions = np.zeros(2 * len(left), bool)
        self._read_markup(list(chain.from_iterable(zip(left, right, strict=True))))

    def features(self, spaces: Sequence[TunedSpace]) -> dict[str, Scores]:
        totals, matched = self.batch.totals, self.weights * self.strengths
        coverage = totals(matched) / totals(self.weights)
        likeness = coverage.mean(axis=0)
        letters = shared_bigrams(self.batch.texts, self.words.letters).reshape(-1, 2).T
        unshared = self.links != Link.SAME
        numbers = totals(unshared & (self.classes == NUMBER)) > 0
        negated = totals(self.classes == NEGATION) > 0
        asks = totals(self.classes == QUESTION) + self._marked_questions.reshape(-1, 2).T > 0
        return {
            "lesser coverage": coverage.min(axis=0),
            "greater coverage": coverage.max(axis=0),
            "nearly the same words": likeness**8,
            "rare words shared": np.log1p(totals(self.weights * matched).mean(axis=0)),
            "separate matches": np.log1p(totals(self._phrase_weights()).mean(axis=0)),
            "lesser letter overlap": letters.min(axis=0),
            "greater letter overlap": letters.max(axis=0),
            "related concepts": (1 - likeness) * self._concept_scores(spaces),
            "different numbers": likeness * (numbers[0] & numbers[1]),
            "negation on one side": likeness**2 * (negated[0] ^ negated[1]),
            "question on one side": likeness * (asks[0] ^ asks[1]),
            "opposite words": likeness * totals(self.links == Link.OPPOSITE).any(axis=0),
        }

    def unshared_words(self) -> list[list[str]]:
        """Each text's content words that the other lacks. Concepts are asked only about these."""
        tokens = np.flatnonzero((self.links != Link.SAME) & (self.classes == CONTENT))
        words = [self.batch.vocabulary[word] for word in self.batch.texts.values[tokens].tolist()]
        return [
            words[a:b] for a, b in pairwise(tokens.searchsorted(self.batch.texts.starts).tolist())
        ]

    def _concept_scores(self, spaces: Sequence[TunedSpace]) -> Scores:
        texts = self.unshared_words()
        pairs = np.arange(len(texts)).reshape(-1, 2)
        cosines = [pair_cosines(s._map(texts, p), pairs, len(s)) for s, p in spaces]
        return np.sqrt(cosines).mean(axis=0)

    def _phrase_weights(self) -> NDArray[np.float64]:
        """A shared phrase, such as a name, is one piece of evidence: its best word, at most 1."""
        same = self.links == Link.SAME
        continues = same & np.roll(same, 1) & (self.partners == np.roll(self.partners, 1) + 1)
        starts = np.flatnonzero(~continues | (self.batch.positions == 0))
        weights = np.zeros(len(same))
        evidence = np.minimum(self.weights, 1) ** 2 * self.strengths
        weights[starts] = np.maximum.reduceat(evidence, starts)
        return weights

    def _read_markup(self, texts: Sequence[Text]) -> None:
        """Discount emoji and closing tags, and note question marks."""
        for number, token in enumerate(self.batch.texts.starts[1:].tolist()):
            closing = True
            for piece in reversed(texts[number].pieces):
                token -= len(piece.words)
                if piece.kind in _PLAIN:
                    closing = False
                elif piece.words:
                    span = slice(token, token + len(piece.words))
                    if piece.kind in _SYMBOLS:
                        self.weights[span] *= SYMBOL_WEIGHT / len(piece.words)
                    elif closing:
                        self.weights[span] *= np.maximum(self.strengths[span], CLOSING_TAG_WEIGHT)
                elif "?" in piece.text:
                    self._marked_questions[number] = True
