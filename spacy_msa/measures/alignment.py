"""Each word's counterpart in the other text: the same word, or else a word that is like it."""

from enum import IntEnum
from operator import attrgetter

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.measures.batch import Mask, Places, numbered
from spacy_msa.measures.letters import letter_runs
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.nearest import nearest
from spacy_msa.measures.word_vectors import WordVectors
from spacy_msa.measures.words import TermPairs
from spacy_msa.reading.term import CONTENT, NUMBER

LEAST_SPELLING = 0.5
# Vectors put Leeds near York and 3 near 4, but such words cannot stand for each other.
NAME_STRENGTH = 0.4
# Likeness is judged pair by pair, so it is kept to this many of a text's unshared words, of up to
# this many letters. That is far more than a post has, and keeps long texts linear.
MAX_LOOSE_WORDS = 128
MAX_LETTERS = 40


class Link(IntEnum):
    NONE = 0
    SAME = 1
    COMPOUND = 2
    SYNONYM = 3
    SPELLING = 4
    OPPOSITE = 5
    RELATED = 6
    NEGATED_OPPOSITE = 7  # "not open" and "closed"


class Alignment:
    """For each token: how it is linked, to which token, and how well, from 0 to 1.

    It starts with the tokens that have the `same` stem in both texts. The `link_` methods add
    looser links among the `loose` tokens, which are the first of the others.
    """

    def __init__(self, batch: TermPairs) -> None:
        self._batch = batch
        # Of several tokens with its stem, a token takes one that also follows the same stem.
        in_phrase = batch.first_matches(batch.phrases(2))
        self.partners = np.where(in_phrase >= 0, in_phrase, batch.first_matches(batch.stems))
        self.same: Mask = self.partners >= 0
        self.links, self.strengths = self.same.astype(np.int8), self.same.astype(np.float64)
        self._sizes = np.fromiter(map(len, batch.vocabulary), np.int32)[batch.texts.values]
        self.loose = batch.select(~self.same & (self._sizes <= MAX_LETTERS), MAX_LOOSE_WORDS)
        self.loose_content = self.loose.values[batch.kinds[self.loose.values] == CONTENT]

    def link(self, link: Link, a: Places, b: Places, strengths: Scores | float) -> None:
        """Link tokens both ways. A token keeps its strongest link, and the first of equals."""
        if not len(a):
            return
        tokens, partners = np.append(a, b), np.append(b, a)
        both = np.tile(np.broadcast_to(strengths, len(a)), 2)
        order = np.lexsort([partners, -both])
        best = order[np.unique(tokens[order], return_index=True)[1]]
        self._offer(link, tokens[best], partners[best], both[best])

    def link_opposites(self, a: Places, b: Places) -> None:
        """Opposites do not match, however alike their letters or their vectors are."""
        for tokens, partners in (a, b), (b, a):
            self.links[tokens], self.partners[tokens] = Link.OPPOSITE, partners
            self.strengths[tokens] = 0

    def link_synonyms(self) -> None:
        batch = self._batch
        meanings = numbered(map(attrgetter("meaning"), batch.terms))[0][batch.texts.values]
        partners = batch.first_matches(meanings)
        tokens = np.flatnonzero((partners >= 0) & ~self.same)
        self._offer(Link.SYNONYM, tokens, partners[tokens], np.ones(len(tokens)))

    def link_by_letters(self) -> None:
        """Link compounds, and words that share most of their letter trigrams."""
        batch, sizes = self._batch, self._sizes
        trigrams = letter_runs(batch.vocabulary, 3)
        a, b = batch.meetings(self.loose_content, trigrams, trigrams)
        cells, shared = np.unique(a << 32 | b, return_counts=True)
        a, b = cells >> 32, cells & 0xFFFFFFFF
        self._link_compounds(np.append(a, b), np.append(b, a))
        # Dice's coefficient. A word has as many trigrams as letters.
        spelling = 2 * np.minimum(shared, np.minimum(sizes[a], sizes[b])) / (sizes[a] + sizes[b])
        alike = spelling >= LEAST_SPELLING
        self.link(Link.SPELLING, a[alike], b[alike], spelling[alike])

    def link_by_vectors(self, vectors: WordVectors) -> None:
        batch, (starts, tokens) = self._batch, self.loose
        places, cosines = nearest(Ragged(starts, batch.texts.values[tokens]), vectors.rows)
        is_exact = (batch.is_name | (batch.kinds == NUMBER))[tokens]
        cosines[is_exact] *= NAME_STRENGTH
        self._offer(Link.RELATED, tokens, tokens[places], cosines)

    def _link_compounds(self, wholes: Places, firsts: Places) -> None:
        """Where a word is two of the other text's written together, as "ceasefire" is."""
        batch, sizes = self._batch, self._sizes
        following = batch.shifted(sizes * ~self.same, -1)[firsts]
        fits = (following > 0) & (sizes[wholes] == sizes[firsts] + following)
        tokens = np.column_stack([wholes[fits], firsts[fits], firsts[fits] + 1])
        words = batch.vocabulary
        joins = [words[x] == words[y] + words[z] for x, y, z in batch.texts.values[tokens].tolist()]
        found = tokens[np.array(joins, bool)]
        self.link(Link.COMPOUND, found[:, 0].repeat(2), found[:, 1:].ravel(), 1.0)

    def _offer(self, link: Link, tokens: Places, partners: Places, strengths: Scores) -> None:
        better = strengths > self.strengths[tokens]
        tokens = tokens[better]
        self.links[tokens], self.partners[tokens] = link, partners[better]
        self.strengths[tokens] = strengths[better]
