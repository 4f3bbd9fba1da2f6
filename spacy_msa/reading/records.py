"""The records that the reader's kernels pass on. Row 0 and option 0 stand for none."""

import numpy as np

from spacy_msa.normalization.pieces import Kind

# The kinds of token as plain integers, which NumPy compares ten times as fast as an enum's members.
WORD, NUMBER, HASHTAG, CASHTAG, MENTION, URL, RETWEET, EMOJI, EMOTICON, PUNCTUATION = map(int, Kind)


def _record(**fields: str) -> np.dtype:
    return np.dtype(list(fields.items()), align=True)


TOKEN = _record(
    text="i8",  # The key of its repaired text.
    word="i8",  # The same in lower case, without a possessive ending.
    start="i4",  # Its place in its post.
    end="i4",
    first="i4",  # The place of its repaired text in the characters that are being read.
    last="i4",
    row="i4",  # In the Lexicon: the word, link, mention or whole tag as it is spelt.
    form="i4",  # Its row among the forms, unless it is plain.
    option="i4",  # What the rules make of it, if there are any.
    flags="u2",
    kind="u1",  # A piece's Kind.
    repair="u1",  # A place in REPAIRS.
)
"""A piece of a post. A hashtag that is split is followed by a token for each of its words."""

TERM = _record(
    row="i4",
    tag="i4",  # The row of the hashtag or cashtag that it is part of.
    start="i4",  # The place in its post of what was written for it: all of "#BigStorm".
    end="i4",
    kind="u1",  # A TermKind.
    flags="u1",
)

# Flags of both. They describe a term's own letters, also within a hashtag.
CAPITALISED = 1
SHOUTED = 2  # All capitals, and more than one character.
# Flags of terms.
FIRST = 4  # The first term of what was written: "do" of "don't".
CORRECTED = 8  # The speller has changed it.
# Flags of tokens.
UPPER, LOWER = 4, 8  # As `str.isupper` and `str.islower` say.
JOINED = 16  # It is part of something, as in "U-turn".
IN_TAG = 32
SIMPLE = 64  # A word or a number that needs no analysis but a look-up.
POSSESSIVE = 128
UNCUT = 256  # A whole rare token, which is yet to be scanned.

WORD_ROW = _record(
    key="i8",
    word="i8",  # The key of its spelling, in any language.
    zipf="f8",
    source="i4",  # Its place among the listed words, or UNLISTED or VERBATIM.
    language="i4",
    kind="u1",
    shapes="u1",
    plain="u1",
)
"""A row of the Lexicon."""

UNLISTED = -1
VERBATIM = -2  # A link, mention or whole tag, which is its own stem and meaning.

# The bits of `plain`: no rule rewrites it in lower case, in capitals, otherwise, or with "'s".
PLAIN_LOWER, PLAIN_UPPER, PLAIN_MIXED, PLAIN_POSSESSIVE = 1, 2, 4, 8
PLAIN = 15

FORM = _record(
    key="i8",
    place="i4",  # Of its first token, in the batch that it was first met in.
    language="i4",
    first="i4",  # Its first and last options, or 0 if no rule applies after all.
    last="i4",
)
"""All that the rules see of a token: its text, kind and language, and whether it is joined."""

OPTION = _record(
    before="i8",  # The numbers of the sets of words that its test asks for.
    after="i8",
    start="i4",  # Its terms, among those of all options.
    end="i4",
    opening="i4",  # The rows of its first and last words, or BREAK, or 0 if it is dropped.
    closing="i4",
    before_shapes="u1",
    after_shapes="u1",
    kind="u1",
    test="u1",
    is_guarded="?",
    needs_pair="?",
    is_correction="?",
)

BREAK = -1
