"""The ways in which two texts with much the same words can say different things."""

import numpy as np

from spacy_msa.measures.alignment import Alignment, Link
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.pairs import Pairs
from spacy_msa.reading.batch import Mask
from spacy_msa.reading.lexicon import Column, Lexicon, Places
from spacy_msa.reading.term import CONTENT, MARK, NEGATION, NUMBER

FIRM_STRENGTH = 0.5
SYNONYM_STRENGTH = 0.7
QUESTION_MARKS = frozenset("?？؟")


def negation_tokens(pairs: Pairs, alignment: Alignment) -> Mask:
    """The words that deny something. "Refused" does, unless the other text has a word like it."""
    is_plain = pairs.of_kind(NEGATION) & ~pairs.in_class("FALSE_NEGATION")
    is_implied = pairs.in_class("IMPLIED_NEGATION") & pairs.of_kind(CONTENT)
    is_answered = (alignment.strengths >= SYNONYM_STRENGTH) | (
        alignment.links == int(Link.OPPOSITE)
    )
    return is_plain | (is_implied & ~is_answered)


def denies(pairs: Pairs, alignment: Alignment, is_negation: Mask) -> Mask:
    """Whether one text has more negations, and one falls on something that the other affirms.

    "Not open" is no denial of "closed".
    """
    negated = pairs.batch.reached_by(is_negation)
    is_affirmed = (alignment.strengths >= FIRM_STRENGTH) & ~negated[alignment.partners]
    is_denied = negated & np.where(is_negation, pairs.of_kind(NEGATION), is_affirmed)
    is_reversed = negated & (alignment.links == int(Link.NEGATED_OPPOSITE))
    denial, reversal = (pairs.holds(m).any(axis=0) for m in (is_denied, is_reversed))
    left, right = pairs.totals(is_negation)
    return (left != right) & denial & ~reversal


def numbers_differ(pairs: Pairs, alignment: Alignment) -> Scores:
    return in_shared_context(pairs, alignment, pairs.of_kind(NUMBER) & ~alignment.same)


def swaps_counts(pairs: Pairs, alignment: Alignment) -> Mask:
    """Whether shared numbers count other things, as in "2 dead, 9 hurt" and "9 dead, 2 hurt"."""
    counts = pairs.shifted((pairs.of_kind(NUMBER) & alignment.same) * pairs.batch.stems, 1)
    theirs = counts[alignment.partners] * (alignment.same & pairs.of_kind(CONTENT))
    return pairs.totals((counts > 0) & (theirs > 0) & (counts != theirs)).min(axis=0) > 1


def in_shared_context(pairs: Pairs, alignment: Alignment, marked: Mask) -> Scores:
    """How far both texts have a marked word next to a matched one."""
    before, after = (pairs.shifted(alignment.strengths, step) for step in (1, -1))
    return np.minimum(pairs.totals(marked * np.maximum(before, after)).min(axis=0), 1)


def one_asks(pairs: Pairs) -> Mask:
    """Whether just one text opens with a question word, or closes with a question mark.

    Elsewhere "who" mostly starts a clause, and "?" is often a garbled apostrophe.
    """
    whole = pairs.whole
    is_mark = (whole.kinds == int(MARK)) & whole.column(_QUESTION_MARK)
    is_word = (whole.kinds <= int(NUMBER)) & (whole.tags == 0)
    places = np.arange(1, len(is_mark) + 1)
    mark, word = (np.maximum.reduceat(places * m, whole.starts[:-1]) for m in (is_mark, is_word))
    asks = _opens_with_question(pairs) | (mark > word)
    return asks[::2] ^ asks[1::2]


def one_opens_with_question(pairs: Pairs) -> Mask:
    opens = _opens_with_question(pairs)
    return opens[::2] ^ opens[1::2]


def _opens_with_question(pairs: Pairs) -> Mask:
    return pairs.batch.in_class("QUESTION")[pairs.batch.starts[:-1]]


def _has_question_mark(lexicon: Lexicon, rows: Places) -> list[bool]:
    return [not QUESTION_MARKS.isdisjoint(lexicon.spellings[row]) for row in rows.tolist()]


_QUESTION_MARK = Column(_has_question_mark, bool)


def swaps_roles(pairs: Pairs, alignment: Alignment, is_by: Mask) -> Mask:
    """Whether three shared content words in a row are reversed, and not by a passive's "by"."""
    tokens = np.flatnonzero(alignment.same & pairs.of_kind(CONTENT) & pairs.first_uses)
    texts, falls = pairs.batch.owners[tokens], np.diff(alignment.partners[tokens]) < 0
    found = np.zeros(len(pairs.batch.kinds), bool)
    found[tokens[2:]] = (texts[2:] == texts[:-2]) & falls[1:] & falls[:-1]
    return pairs.holds(found).any(axis=0) & ~on_one_side(pairs, is_by)


def on_one_side(pairs: Pairs, marked: Mask) -> Mask:
    left, right = pairs.holds(marked)
    return left ^ right
