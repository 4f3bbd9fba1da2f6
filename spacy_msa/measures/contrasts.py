"""The ways in which two texts with much the same words can say different things."""

import numpy as np

from spacy_msa.measures.alignment import Alignment, Link
from spacy_msa.measures.batch import Mask
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.words import TermPairs
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.term import CONTENT, MARK, NEGATION, NUMBER

# A negation reaches this many content words, so that "no longer open" denies "open".
NEGATION_REACH = 2
FIRM_STRENGTH = 0.5
SYNONYM_STRENGTH = 0.7
QUESTION_MARKS = frozenset("?？؟")


def negation_tokens(batch: TermPairs, alignment: Alignment) -> Mask:
    """The words that deny something. "Refused" does, unless the other text has a word like it."""
    is_plain = (batch.kinds == NEGATION) & ~batch.in_class("FALSE_NEGATION")
    is_implied = batch.in_class("IMPLIED_NEGATION") & (batch.kinds == CONTENT)
    is_answered = (alignment.strengths >= SYNONYM_STRENGTH) | (alignment.links == Link.OPPOSITE)
    return is_plain | (is_implied & ~is_answered)


def negated_tokens(batch: TermPairs, is_negation: Mask, reach: int = NEGATION_REACH) -> Mask:
    """The content words that a negation reaches, and the negations that have none after them."""
    negations, texts = np.flatnonzero(is_negation), batch.text_of_token
    content = np.flatnonzero((batch.kinds == CONTENT) & ~is_negation)
    following = content.searchsorted(negations)[:, None] + np.arange(reach)
    reached = np.append(content, -1).take(following, mode="clip")
    in_text = (reached >= 0) & (texts[reached] == texts[negations, None])
    negated = np.zeros(len(texts), bool)
    negated[reached[in_text]] = negated[negations[~in_text[:, 0]]] = True
    return negated


def denies(batch: TermPairs, alignment: Alignment, is_negation: Mask) -> Mask:
    """Whether one text has more negations, and one falls on something that the other affirms.

    "Not open" is no denial of "closed".
    """
    negated = negated_tokens(batch, is_negation)
    is_affirmed = (alignment.strengths >= FIRM_STRENGTH) & ~negated[alignment.partners]
    is_denied = negated & np.where(is_negation, batch.kinds == NEGATION, is_affirmed)
    is_reversed = negated & (alignment.links == Link.NEGATED_OPPOSITE)
    denial, reversal = (batch.totals(m).any(axis=0) for m in (is_denied, is_reversed))
    left, right = batch.totals(is_negation)
    return (left != right) & denial & ~reversal


def numbers_differ(batch: TermPairs, alignment: Alignment) -> Scores:
    return in_shared_context(batch, alignment, (batch.kinds == NUMBER) & ~alignment.same)


def swaps_counts(batch: TermPairs, alignment: Alignment) -> Mask:
    """Whether shared numbers count other things, as in "2 dead, 9 hurt" and "9 dead, 2 hurt"."""
    counts = batch.shifted(((batch.kinds == NUMBER) & alignment.same) * (batch.stems + 1), 1)
    theirs = counts[alignment.partners] * (alignment.same & (batch.kinds == CONTENT))
    return batch.totals((counts > 0) & (theirs > 0) & (counts != theirs)).min(axis=0) > 1


def in_shared_context(batch: TermPairs, alignment: Alignment, marked: Mask) -> Scores:
    """How far both texts have a marked word next to a matched one."""
    before, after = (batch.shifted(alignment.strengths, step) for step in (1, -1))
    return np.minimum(batch.totals(marked * np.maximum(before, after)).min(axis=0), 1)


def one_asks(batch: TermPairs) -> Mask:
    """Whether just one text opens with a question word, or closes with a question mark.

    Elsewhere "who" mostly starts a clause, and "?" is often a garbled apostrophe.
    """
    closes = np.fromiter(map(_closes_with_question, batch.readings), bool)
    asks = _opens_with_question(batch) | closes
    return asks[::2] ^ asks[1::2]


def one_opens_with_question(batch: TermPairs) -> Mask:
    opens = _opens_with_question(batch)
    return opens[::2] ^ opens[1::2]


def _opens_with_question(batch: TermPairs) -> Mask:
    return batch.in_class("QUESTION")[batch.texts.starts[:-1]]


def _closes_with_question(reading: Reading) -> bool:
    for term in reversed(reading.all_terms):
        if term.kind is MARK and not QUESTION_MARKS.isdisjoint(term.word):
            return True
        if term.kind <= NUMBER and not term.hashtag:
            break
    return False


def swaps_roles(batch: TermPairs, alignment: Alignment) -> Mask:
    """Whether three shared content words in a row are reversed, and not by a passive."""
    tokens = np.flatnonzero(alignment.same & (batch.kinds == CONTENT) & batch.first_uses)
    texts, falls = batch.text_of_token[tokens], np.diff(alignment.partners[tokens]) < 0
    found = np.zeros(len(batch.kinds), bool)
    found[tokens[2:]] = (texts[2:] == texts[:-2]) & falls[1:] & falls[:-1]
    return batch.totals(found).any(axis=0) & ~on_one_side(batch, batch.in_class("PASSIVE_BY"))


def on_one_side(batch: TermPairs, marked: Mask) -> Mask:
    left, right = batch.totals(marked) > 0
    return left ^ right
