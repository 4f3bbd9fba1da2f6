"""Each word's counterpart in the other text: the same word, or else a word that is like it."""

from enum import IntEnum

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.measures.letters import SIZES, TRIGRAMS
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.pairs import Pairs
from spacy_msa.measures.word_vectors import WordVectors
from spacy_msa.reading.batch import Mask
from spacy_msa.reading.lexicon import Places
from spacy_msa.reading.records import CAPITALISED
from spacy_msa.reading.term import CONTENT, NUMBER
from spacy_msa.reading.translation import ENGLISH_MEANINGS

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
    TRANSLATION = 8


class Alignment:
    """For each token: how it is linked, to which token, and how well, from 0 to 1.

    It starts with the tokens that have the `same` stem in both texts. The `link_` methods add
    looser links among the `loose` tokens, which are the first of the others.
    """

    def __init__(self, pairs: Pairs) -> None:
        self._pairs, batch = pairs, pairs.batch
        # Of several tokens with its stem, a token takes one that also follows the same stem.
        in_phrase = pairs.first_matches(pairs.ngrams(2))
        self.partners = np.where(in_phrase >= 0, in_phrase, pairs.first_matches(batch.stems))
        self.same: Mask = self.partners >= 0
        self.links, self.strengths = self.same.astype(np.int8), self.same.astype(np.float64)
        self._sizes = batch.column(SIZES)
        tokens = Ragged(batch.starts, np.arange(len(self.same)))
        loose = tokens.select(~self.same & (self._sizes <= MAX_LETTERS))
        places = np.arange(len(loose.values)) - loose.starts[batch.owners[loose.values]]
        self.loose = loose = loose.select(places < MAX_LOOSE_WORDS)
        self.loose_content = loose.values[batch.kinds[loose.values] == int(CONTENT)]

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
        partners = self._pairs.first_matches(self._pairs.batch.meanings)
        tokens = np.flatnonzero((partners >= 0) & ~self.same)
        self._offer(Link.SYNONYM, tokens, partners[tokens], np.ones(len(tokens)))

    def link_translations(self) -> None:
        """Between texts in different languages, link the words that have the same English."""
        batch = self._pairs.batch
        differ = batch.language_numbers != batch.language_numbers[np.arange(len(batch)) ^ 1]
        if differ.any():
            english = ENGLISH_MEANINGS(batch.lexicon, batch.rows * differ[batch.owners])
            partners = self._pairs.first_matches(np.where(english, english, batch.meanings))
            tokens = np.flatnonzero((partners >= 0) & ~self.same)
            self._offer(Link.TRANSLATION, tokens, partners[tokens], np.ones(len(tokens)))

    def link_by_letters(self) -> None:
        """Link compounds, and words that share most of their letter trigrams."""
        batch, sizes, tokens = self._pairs.batch, self._sizes, self.loose_content
        a, b = self._pairs.sharing(tokens, TRIGRAMS(batch.lexicon, batch.rows[tokens]).ragged())
        if not len(a):
            return
        cells, shared = np.unique(a << 32 | b, return_counts=True)
        a, b = cells >> 32, cells & 0xFFFFFFFF
        self._link_compounds(np.append(a, b), np.append(b, a))
        # Dice's coefficient. A word has as many trigrams as letters.
        spelling = 2 * np.minimum(shared, np.minimum(sizes[a], sizes[b])) / (sizes[a] + sizes[b])
        alike = spelling >= LEAST_SPELLING
        self.link(Link.SPELLING, a[alike], b[alike], spelling[alike])

    def link_by_vectors(self, vectors: WordVectors) -> None:
        batch, tokens = self._pairs.batch, self.loose.values
        partners, cosines = vectors.nearest(self.loose)
        # A post's first word has a capital anyway.
        is_name = (
            batch.has(CAPITALISED) & (batch.kinds == int(CONTENT)) & (self._pairs.positions > 0)
        )
        cosines[(is_name | (batch.kinds == int(NUMBER)))[tokens]] *= NAME_STRENGTH
        self._offer(Link.RELATED, tokens, partners, cosines)

    def _link_compounds(self, wholes: Places, firsts: Places) -> None:
        """Where a word is two of the other text's written together, as "ceasefire" is."""
        batch, sizes = self._pairs.batch, self._sizes
        following = self._pairs.shifted(sizes * ~self.same, -1)[firsts]
        fits = (following > 0) & (sizes[wholes] == sizes[firsts] + following)
        tokens = np.column_stack([wholes[fits], firsts[fits], firsts[fits] + 1])
        words = batch.lexicon.spellings
        joins = [words[x] == words[y] + words[z] for x, y, z in batch.rows[tokens].tolist()]
        found = tokens[np.array(joins, bool)]
        self.link(Link.COMPOUND, found[:, 0].repeat(2), found[:, 1:].ravel(), 1.0)

    def _offer(self, link: Link, tokens: Places, partners: Places, strengths: Scores) -> None:
        better = strengths > self.strengths[tokens]
        tokens = tokens[better]
        self.links[tokens], self.partners[tokens] = link, partners[better]
        self.strengths[tokens] = strengths[better]
