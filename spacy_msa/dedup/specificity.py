"""How much a statement says by itself, without its link, tags and mentions."""

from functools import cache
from itertools import pairwise

from spacy_msa.lang.registry import load_language
from spacy_msa.reading.decoration import is_picture, listed
from spacy_msa.reading.statement import Layout
from spacy_msa.reading.term import MENTION, NUMBER, SYMBOL

CAPTION_WORDS = 3
POINTING_CAPTION_WORDS = 5
"""A post with no more specific words than these leans on its link, tag or mention."""

SHORT_REPLY_WORDS = 7
"""A reply with no more specific words than this is about whom it answers."""

ENOUGH_WORDS = 8
"""No rule asks for more specific words than this."""

LONGEST_CAPTION = 10  # Words of any kind.


def specific_words(layout: Layout) -> int:
    """How many words, up to enough, tie a statement to one event. Tags alone tie it to none."""
    if layout.statement[:1] in "#@" and not any(t.text[:1].isalnum() for t in layout.tokens):
        return 0
    halves = 0
    for term in layout.terms:
        if (halves := halves + specificity(term.kind, term.word, term.meaning)) >= 2 * ENOUGH_WORDS:
            break
    return halves // 2


def specificity(kind: int, word: str, meaning: str) -> int:
    """What a term counts for, in halves of a word: two characters of Chinese make one."""
    if kind == SYMBOL:
        return 0 if is_silent_symbol(meaning) else 2
    if (kind > NUMBER and kind != MENTION) or word in _generic() or meaning in grammar():
        return 0
    return 1 if "\u2e7f" < word[:1] < "\ua000" else 2


def is_silent_symbol(symbol: str) -> bool:
    return symbol in "|™®©" or is_picture(symbol)


def is_slight(layout: Layout, specific: int) -> bool:
    """Whether it could stand under any picture, or is short and points: "look at this mess"."""
    return specific <= CAPTION_WORDS or (specific <= POINTING_CAPTION_WORDS and points(layout))


def points(layout: Layout) -> bool:
    """Whether it is short and has a word such as "this", other than in "this year"."""
    if len(words := [token.bare for token in layout.tokens]) > LONGEST_CAPTION:
        return False
    pointers, times = listed("POINTER"), listed("PERIOD", "DATE")
    return any(word in pointers and then not in times for word, then in pairwise([*words, ""]))


@cache
def grammar() -> frozenset[str]:
    """The meanings of English function words, and of the minor words of every language."""
    english = load_language("en")
    words = listed("MINOR", "FILLER") | english.words("FUNCTION") | english.words("NEGATION")
    return frozenset(map(english.meaning, words)) | english.words("ACRONYM")


@cache
def _generic() -> frozenset[str]:
    return listed("GENERIC", "POINTER", "LABEL", "REMARK")
