"""The hybrid's features: align a pair's words, then measure what is shared and what is left."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.measures import contrasts
from spacy_msa.measures.alignment import Alignment, Link
from spacy_msa.measures.batch import Mask, in_turn
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.opposites import opposite_tokens
from spacy_msa.measures.relatedness import Relatedness
from spacy_msa.measures.sources import CONCEPTS, ENCODER, REST, TABLE, Sources
from spacy_msa.measures.word_vectors import WordVectors, pair_cosines
from spacy_msa.measures.words import TermPairs
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import CONTENT, FILLER, NEGATION, NUMBER, SYMBOL, Term

# A post says its main thing first, so the tenth word weighs about four fifths of the first.
POSITION_DECAY = 0.03
# The weight of a closing hashtag that the other text lacks: mostly a label, not a statement.
CLOSING_TAG_WEIGHT = 0.3
ASIDE_WEIGHT = 0.5  # of an emoji, a sign, or a word such as "lol"
# A shared phrase is mostly a name or a topic, so its later content words add less than others.
PHRASE_WEIGHT = 0.7
# Sizes count up to that of a long post, since the model has seen nothing longer.
MAX_WEIGHT = 30
LONGEST_POST_TERMS = 150

ALIGNMENT = ("lesser coverage", "greater coverage", "rare words shared", "separate matches")
OPPOSITES = "opposite words"
CONTRASTS = (
    "different numbers",
    OPPOSITES,
    "negation on one side",
    "question on one side",
    "swapped roles",
)


class Comparison:
    """A batch of aligned pairs, each of whose texts has a term. It uses all of `sources`."""

    feature_names = frozenset({*ALIGNMENT, *CONTRASTS, TABLE, REST, ENCODER, CONCEPTS})

    def __init__(self, left: Sequence[Reading], right: Sequence[Reading], sources: Sources) -> None:
        readings = in_turn(left, right)
        self.batch = batch = TermPairs(readings, map(self.terms_of, readings))
        self.sources = sources
        self.alignment = Alignment(batch)
        self._vectors = WordVectors(batch, sources.table) if sources.table else None
        self._align()
        strengths = self.alignment.strengths
        self.weights = batch.rarities * batch.first_uses / (1 + POSITION_DECAY * batch.positions)
        self._discount()
        closing = self._closing_tags()
        self.weights[closing] *= np.maximum(strengths[closing], CLOSING_TAG_WEIGHT)
        self.matched = self.weights * strengths
        self.coverage = batch.totals(self.matched) / batch.totals(self.weights)
        self.likeness = self.coverage.mean(axis=0)

    @staticmethod
    def terms_of(reading: Reading) -> Sequence[Term]:
        return reading.terms

    def features(self) -> dict[str, Scores]:
        """docs/figures.md describes each."""
        totals, sources = self.batch.totals, self.sources
        rare, separate = totals(self.weights * self.matched), totals(self._phrase_weights())
        sizes = np.log1p(np.minimum([rare.mean(axis=0), separate.mean(axis=0)], MAX_WEIGHT))
        found = dict(zip(ALIGNMENT, [*np.sort(self.coverage, axis=0), *sizes], strict=True))
        found |= zip(CONTRASTS, self._post_share * self._contrasts(), strict=True)
        if self._vectors:
            found[TABLE] = self._vectors.text_cosines()
            unshared = self._vectors.weighted_cosines(self.weights * ~self.alignment.same)
            found[REST] = (1 - self.likeness) * unshared
        if sources.encoder:
            found[ENCODER] = pair_cosines([sources.encoded(self.batch.readings)])
        if sources.spaces:
            found[CONCEPTS] = (1 - self.likeness) * self.relatedness().scores()
        return found

    def relatedness(self) -> Relatedness:
        """That of the content words which the other text lacks."""
        batch = self.batch
        tokens = np.flatnonzero(~self.alignment.same & (batch.kinds == CONTENT) & batch.first_uses)
        bags = Ragged(tokens.searchsorted(batch.texts.starts), batch.texts.values[tokens])
        return Relatedness(bags, batch.vocabulary, self.sources.spaces)

    def have_same_words(self) -> Mask:
        """Whether two texts have the same words in the same order. "Twenty" is "20"."""
        batch = self.batch
        spellings = np.where(batch.kinds == NUMBER, ~batch.stems, batch.texts.values)
        across = batch.texts.starts[batch.text_of_token ^ 1] + batch.positions
        differs = batch.totals(spellings != spellings.take(across, mode="clip")).any(axis=0)
        return ~differs & (batch.lengths[::2] == batch.lengths[1::2]) & ~self._one_asks

    def trust(self) -> Scores:
        """What the score is multiplied by: 1 for posts, and less for longer texts.

        Any two long texts share many words, and have much the same vector. So the longer they are,
        the more their likeness has to be borne out by shared runs of three words.
        """
        batch, trust = self.batch, np.sqrt(self._post_share)
        if (trust == 1).all():
            return trust
        in_run = batch.first_matches(batch.phrases(3)) >= 0
        shared = (batch.totals(in_run * batch.rarities) / batch.totals(batch.rarities)).max(axis=0)
        return trust + (1 - trust) * shared

    @cached_property
    def _post_share(self) -> Scores:
        """How much of a pair's longer text would fit in a post."""
        longer = np.maximum(self.batch.lengths[::2], self.batch.lengths[1::2])
        return np.minimum(LONGEST_POST_TERMS / longer, 1)

    def _discount(self) -> None:
        batch, content = self.batch, self.batch.kinds == CONTENT
        self.weights[self._is_symbol | (batch.kinds == FILLER)] *= ASIDE_WEIGHT
        self.weights[self._in_phrase & content & batch.shifted(content, 1)] *= PHRASE_WEIGHT

    def _align(self) -> None:
        alignment = self.alignment
        alignment.link_synonyms()
        alignment.link_by_letters()
        if self._vectors:
            alignment.link_by_vectors(self._vectors)
        a, b = opposite_tokens(self.batch, alignment.loose.values)
        alignment.link_opposites(a, b)
        negated = contrasts.negated_tokens(self.batch, self.batch.kinds == NEGATION)
        agree = negated[a] != negated[b]
        alignment.link(Link.NEGATED_OPPOSITE, a[agree], b[agree], 1.0)

    def _contrasts(self) -> list[Scores]:
        """In the order of CONTRASTS. Each counts most in a pair that is otherwise alike."""
        batch, alignment, totals = self.batch, self.alignment, self.batch.totals
        opposed = alignment.links == Link.OPPOSITE
        is_negation = contrasts.negation_tokens(batch, alignment)
        at_issue = opposed | is_negation | (batch.kinds == NUMBER)
        others = totals(np.where(at_issue, self.weights, self.matched)) / totals(self.weights)
        otherwise_alike = others.mean(axis=0) ** 4
        opens = contrasts.one_opens_with_question(batch) & self._one_asks
        return [
            otherwise_alike**0.5 * contrasts.numbers_differ(batch, alignment),
            otherwise_alike * totals(opposed).any(axis=0),
            otherwise_alike * contrasts.denies(batch, alignment, is_negation),
            np.maximum(self.likeness * opens, otherwise_alike * self._one_asks),
            self._if_all_else_matches(
                contrasts.swaps_roles(batch, alignment) | contrasts.swaps_counts(batch, alignment)
            ),
        ]

    def _if_all_else_matches(self, found: Mask) -> Scores:
        leftover = self.batch.totals((self.weights - self.matched) * (self.batch.kinds == CONTENT))
        return found * self.likeness**2 * np.exp(-2 * leftover.max(axis=0))

    @cached_property
    def _in_phrase(self) -> Mask:
        """The tokens that follow the same word in both texts."""
        batch, same, partners = self.batch, self.alignment.same, self.alignment.partners
        return same & batch.shifted(same, 1) & (partners == batch.shifted(partners, 1) + 1)

    @cached_property
    def _is_symbol(self) -> Mask:
        return self.batch.kinds == SYMBOL

    @cached_property
    def _one_asks(self) -> Mask:
        return contrasts.one_asks(self.batch)

    def _closing_tags(self) -> Mask:
        """The words of the hashtags that no plain word follows."""
        batch = self.batch
        plain_so_far = np.cumsum(~batch.in_hashtag & ~self._is_symbol)
        plain_in_all = plain_so_far[batch.texts.starts[1:] - 1]
        return batch.in_hashtag & (plain_so_far == plain_in_all[batch.text_of_token])

    def _phrase_weights(self) -> Scores:
        """A shared phrase, such as a name, is one piece of evidence: its best word, at most 1."""
        starts = np.flatnonzero(~self._in_phrase)
        weights = np.zeros(len(self.weights))
        evidence = np.minimum(self.weights, 1) ** 2 * self.alignment.strengths
        weights[starts] = np.maximum.reduceat(evidence, starts)
        return weights
