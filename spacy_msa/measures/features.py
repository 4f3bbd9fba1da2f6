"""The hybrid's features: align a pair's words, then measure what is shared and what is left."""

from functools import cached_property

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.measures import contrasts
from spacy_msa.measures.alignment import Alignment, Link
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.opposites import opposite_tokens
from spacy_msa.measures.pairs import Pairs
from spacy_msa.measures.relatedness import Relatedness
from spacy_msa.measures.sources import CONCEPTS, ENCODER, REST, TABLE, Sources
from spacy_msa.measures.word_vectors import WordVectors, pair_cosines
from spacy_msa.reading.batch import Mask
from spacy_msa.reading.term import COMMONEST_ZIPF, CONTENT, FILLER, NUMBER, SYMBOL

# A post says its main thing first, so the tenth word weighs about four fifths of the first.
POSITION_DECAY = 0.03
# The weight of a closing hashtag that the other text lacks: mostly a label, not a statement.
CLOSING_TAG_WEIGHT = 0.3
MINOR_WEIGHT = 0.5  # of an emoji, a sign, or a word such as "lol"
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


class Features:
    """A batch of aligned pairs, each of whose texts has a term. It uses all of `sources`."""

    names = frozenset({*ALIGNMENT, *CONTRASTS, TABLE, REST, ENCODER, CONCEPTS})

    def __init__(self, pairs: Pairs, sources: Sources) -> None:
        self.pairs, self.sources = pairs, sources
        self._rarities = (COMMONEST_ZIPF - np.maximum(pairs.batch.words["zipf"], 1)) / 3.5
        self.alignment = Alignment(pairs)
        self._vectors = WordVectors(pairs.batch, sources.table) if sources.table else None
        self._align()
        strengths = self.alignment.strengths
        self.weights = self._rarities * pairs.first_uses / (1 + POSITION_DECAY * pairs.positions)
        self._discount()
        closing = self._closing_tags()
        self.weights[closing] *= np.maximum(strengths[closing], CLOSING_TAG_WEIGHT)
        self.matched = self.weights * strengths
        self.coverage = pairs.totals(self.matched) / pairs.totals(self.weights)
        self.likeness = self.coverage.mean(axis=0)

    @staticmethod
    def prepared(pairs: Pairs) -> Pairs:
        """The pairs with the terms that these features are of."""
        return pairs

    def values(self) -> dict[str, Scores]:
        """docs/figures.md describes each."""
        totals, sources = self.pairs.totals, self.sources
        rare, separate = totals(self.weights * self.matched), totals(self._phrase_weights())
        sizes = np.log1p(np.minimum([rare.mean(axis=0), separate.mean(axis=0)], MAX_WEIGHT))
        found = dict(zip(ALIGNMENT, [*np.sort(self.coverage, axis=0), *sizes], strict=True))
        found |= zip(CONTRASTS, self._post_share * self._contrasts(), strict=True)
        if self._vectors and (table := sources.table):
            found[TABLE] = pair_cosines(table.sums(table.vocabulary.of_posts(self.pairs.batch)))
            unshared = self._vectors.weighted_cosines(self.weights * ~self.alignment.same)
            found[REST] = (1 - self.likeness) * unshared
        if sources.embedder:
            found[ENCODER] = pair_cosines(sources.encoded(self.pairs.readings))
        if sources.spaces:
            found[CONCEPTS] = (1 - self.likeness) * self.relatedness().scores()
        return found

    def relatedness(self) -> Relatedness:
        """That of the content words which the other text lacks."""
        batch = self.pairs.batch
        chosen = ~self.alignment.same & (batch.kinds == int(CONTENT)) & self.pairs.first_uses
        bags = Ragged(batch.starts, batch.rows).select(chosen)
        return Relatedness(bags, batch.lexicon.spellings, self.sources.spaces)

    def have_same_words(self) -> Mask:
        """Whether two texts have the same words in the same order. "Twenty" is "20"."""
        pairs, batch = self.pairs, self.pairs.batch
        words = np.where(batch.kinds == int(NUMBER), batch.stems, batch.words["key"])
        across = batch.starts[batch.owners ^ 1] + pairs.positions
        differs = pairs.holds(words != words.take(across, mode="clip")).any(axis=0)
        return ~differs & (pairs.lengths[0] == pairs.lengths[1]) & ~self._one_asks

    def trust(self) -> Scores:
        """What the score is multiplied by: 1 for posts, and less for longer texts.

        Any two long texts share many words, and have much the same vector. So the longer they are,
        the more their likeness has to be borne out by shared runs of three words.
        """
        pairs, trust = self.pairs, np.sqrt(self._post_share)
        if (trust == 1).all():
            return trust
        in_run = pairs.first_matches(pairs.ngrams(3)) >= 0
        shared = (pairs.totals(in_run * self._rarities) / pairs.totals(self._rarities)).max(axis=0)
        return trust + (1 - trust) * shared

    @cached_property
    def _post_share(self) -> Scores:
        """How much of a pair's longer text would fit in a post."""
        return np.minimum(LONGEST_POST_TERMS / self.pairs.lengths.max(axis=0), 1)

    def _discount(self) -> None:
        pairs, content = self.pairs, self.pairs.of_kind(CONTENT)
        self.weights[self._is_symbol | pairs.of_kind(FILLER)] *= MINOR_WEIGHT
        self.weights[self._in_phrase & content & pairs.shifted(content, 1)] *= PHRASE_WEIGHT

    def _align(self) -> None:
        alignment = self.alignment
        alignment.link_synonyms()
        alignment.link_translations()
        alignment.link_by_letters()
        if self._vectors:
            alignment.link_by_vectors(self._vectors)
        a, b = opposite_tokens(self.pairs, alignment.loose.values)
        alignment.link_opposites(a, b)
        negated = self.pairs.batch.negated
        agree = negated[a] != negated[b]
        alignment.link(Link.NEGATED_OPPOSITE, a[agree], b[agree], 1.0)

    def _contrasts(self) -> list[Scores]:
        """In the order of CONTRASTS. Each counts most in a pair that is otherwise alike."""
        pairs, alignment, totals = self.pairs, self.alignment, self.pairs.totals
        opposed = alignment.links == int(Link.OPPOSITE)
        is_negation = contrasts.negation_tokens(pairs, alignment)
        at_issue = opposed | is_negation | pairs.of_kind(NUMBER)
        others = totals(np.where(at_issue, self.weights, self.matched)) / totals(self.weights)
        otherwise_alike = others.mean(axis=0) ** 4
        opens = contrasts.one_opens_with_question(pairs) & self._one_asks
        swaps = contrasts.swaps_roles(pairs, alignment, pairs.in_class("PASSIVE_BY"))
        return [
            otherwise_alike**0.5 * contrasts.numbers_differ(pairs, alignment),
            otherwise_alike * pairs.holds(opposed).any(axis=0),
            otherwise_alike * contrasts.denies(pairs, alignment, is_negation),
            np.maximum(self.likeness * opens, otherwise_alike * self._one_asks),
            self._if_all_else_matches(swaps | contrasts.swaps_counts(pairs, alignment)),
        ]

    def _if_all_else_matches(self, found: Mask) -> Scores:
        leftover = self.pairs.totals((self.weights - self.matched) * self.pairs.of_kind(CONTENT))
        return found * self.likeness**2 * np.exp(-2 * leftover.max(axis=0))

    @cached_property
    def _in_phrase(self) -> Mask:
        """The tokens that follow the same word in both texts."""
        pairs, same, partners = self.pairs, self.alignment.same, self.alignment.partners
        return same & pairs.shifted(same, 1) & (partners == pairs.shifted(partners, 1) + 1)

    @cached_property
    def _is_symbol(self) -> Mask:
        return self.pairs.of_kind(SYMBOL)

    @cached_property
    def _one_asks(self) -> Mask:
        return contrasts.one_asks(self.pairs)

    def _closing_tags(self) -> Mask:
        """The words of the hashtags that no plain word follows."""
        batch = self.pairs.batch
        plain_so_far = np.cumsum((batch.tags == 0) & ~self._is_symbol)
        plain_in_all = plain_so_far[batch.starts[1:] - 1]
        return (batch.tags != 0) & (plain_so_far == plain_in_all[batch.owners])

    def _phrase_weights(self) -> Scores:
        """A shared phrase, such as a name, is one piece of evidence: its best word, at most 1."""
        starts = np.flatnonzero(~self._in_phrase)
        weights = np.zeros(len(self.weights))
        evidence = np.minimum(self.weights, 1) ** 2 * self.alignment.strengths
        weights[starts] = np.maximum.reduceat(evidence, starts)
        return weights
