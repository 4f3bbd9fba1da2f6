"""How much a post adds to its story, and with which words.

A post is compared with the earlier post that is closest to it. Its new words must outweigh a bar,
which rises with the words that it repeats, and with how near its meaning is to that post's and to
condolences. A development, such as a new number, clears the bar alone.
"""

from math import exp
from typing import Any

from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.statement import layout_of
from spacy_msa.tracking.features import Features
from spacy_msa.tracking.records import (
    ADDED,
    AT_EDGE,
    CHANGED,
    DENIAL,
    DEVELOPMENT,
    EXCHANGED,
    IN_STORY,
    PLAIN,
    SEEN_PAIR,
)
from spacy_msa.tracking.word_facts import small_words

NEW = 0.5
"""The novelty from which a post counts as saying something new."""

OTHER_SPEAKER = 0.99
"""That of a personal post that only other people have written. 1 is kept for first posts."""

LEAST_BAR = 0.4
REPEATED_COST = 0.15
SEEN_PAIR_WORTH = 0.5
"""Of a word that has stood beside the same neighbour before. Any other new word is worth 1."""

USUAL_STALENESS = 0.65
STALENESS_COST = 5
"""The bar is multiplied by e for each 1/5 of staleness above the usual, and divided below it."""

Words = list[tuple[str, int, int]]
"""The text, role and flags of each word that differs."""


def novelty(
    post: Features, earlier: str, found: list[list[int]], facts: list[Any]
) -> tuple[float, tuple[str, ...]]:
    """A score from 0 to 1 and the words to which it is owed, from what `compare` has found."""
    repeated, is_version, is_whole, staleness, contraries = facts
    text, spellings = post.batch.texts[post.place], post.batch.lexicon.spellings
    words = [
        (spellings[row] if row else text[a:b], role, flags) for a, b, row, role, flags in found
    ]
    if is_version and words:
        words = _checked(words, post.batch[post.place], earlier.lower())
    if contraries:
        small = enumerate(small_words(post.batch.languages[post.place]))
        words += [(word, PLAIN, CHANGED) for bit, word in small if contraries >> bit & 1]
    worth, is_development, shown = 0.0, False, []
    for word, _, flags in words:
        if flags & ADDED:
            worth += SEEN_PAIR_WORTH if flags & SEEN_PAIR else 1
        if flags & (DEVELOPMENT | CHANGED):
            is_development = True
            shown.append(word)
        elif not flags & IN_STORY:
            shown.append(word)
    bar = LEAST_BAR + REPEATED_COST * repeated
    if is_development:
        worth += bar
    elif not is_whole:  # What is added to a post that is repeated whole is no paraphrase.
        bar *= exp(STALENESS_COST * (staleness - USUAL_STALENESS))
    return round(worth / (worth + bar), 3), tuple(dict.fromkeys(shown or [w for w, _, _ in words]))


def _checked(words: Words, post: Reading, earlier: str) -> Words:
    """A version's words after the rules that need text: on decoration, cuts and known names."""
    checked, layout = [], None
    for word, role, flags in words:
        lower = word.lower()
        is_truncated = lower.isalpha() and (f" {lower}" in earlier or f"#{lower}" in earlier)
        if flags & ADDED and role != DENIAL and (flags & AT_EDGE or is_truncated):
            layout = layout or layout_of(post)
            statement, text = layout.statement.lower(), post.text.lower()
            is_cut_off = is_truncated and layout.cut and statement.rpartition(" ")[2] == lower
            is_decoration = lower in text and lower not in statement
            if is_decoration and role == PLAIN and f"#{lower}" in text:
                is_decoration = not load_wordnet().is_name(lower)
            flags &= ~(ADDED | DEVELOPMENT) if is_cut_off or is_decoration else -1
        if flags & EXCHANGED and not is_truncated:
            flags |= CHANGED
        if flags & (ADDED | CHANGED):
            checked.append((word, role, flags))
    if not any(flags & (DEVELOPMENT | CHANGED) for _, _, flags in checked):
        for at, (word, role, flags) in enumerate(checked):
            if not flags & IN_STORY and load_wordnet().is_name(word.lower()):
                checked[at] = word, role, flags | DEVELOPMENT
    return checked
