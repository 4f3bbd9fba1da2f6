"""The records that the tracker's kernels pass on."""

import numpy as np

DIMENSIONS = 256  # Of the bundled table.
GLOSS_WORDS = 3


def _record(**fields: str) -> np.dtype:
    return np.dtype(list(fields.items()), align=True)


WORD = _record(
    key="i8",  # 0 if it is no keyword.
    meaning="i8",  # For a whole tag, the key of its letters.
    weight="f8",
    small_word="i8",
    entries=f"{GLOSS_WORDS}i4",  # In the table of vectors: its own, or those of its English gloss.
    role="u1",
    flags="u1",
)

KEYWORD = _record(
    key="i8",  # Stories are matched by it.
    meaning="i8",  # Shared with synonyms.
    row="i4",  # In the Lexicon, while its post is being placed. A whole tag has none.
    start="i4",  # Its place in the post.
    end="i4",
    total="i4",  # Its key's sum of weights in the story before the post joined.
    run="i4",  # Shared by words that only function words part, and -1 in a tag.
    flags="i2",
    weight="i1",
    role="u1",
)

# What a word may add to a story. The roles before IDLE state something.
PLAIN, NAME, NUMBER = 0, 1, 2
DENIAL = 3  # "not", "hoax"
IDLE = 4  # "today", "photo", and the words of "#BigStorm"
SYMPATHY = 5  # "praying", "awful"

# Flags of a keyword by itself. Flag 2 is the reader's SHOUTED.
WRITTEN = 1  # It is best shown as the post has it.
SHORT = 4  # A number so short that it may well count something else than it did before.
DENIED = 8  # It follows a negation.
UNKNOWN = 16  # The table of vectors lacks it.
# Flags against earlier posts.
SEEN_PAIR = 32  # It has stood beside the same neighbour before.
IN_STORY = 64
ADDED = 128  # The closest post lacks it, and it is not common in the story.
DEVELOPMENT = 256  # An added number, name or denial.
CHANGED = 512  # The closest post counts, denies or orders it otherwise.
EXCHANGED = 1024  # It is the one word that takes another's place.
AT_EDGE = 2048  # It may be decoration, as it is not among plain words in lower case.

POST = _record(
    story="i8",
    time="i8",
    given="i8",
    start="i8",  # Its keywords, among those of the window.
    end="i8",
    before="i8",  # Its neighbours in the list of its story's posts.
    after="i8",
    wording="i8",  # The key of its terms without retweet marks, links and mentions.
    opening="i8",  # The key of the first few of them.
    small_words="i8",  # A bit for each that it has of `word_facts.small_words`.
    unknown="i8",  # How many of its keywords the table of vectors lacks.
    length="f8",  # Of the sum of its keywords' vectors.
    sympathy="f8",  # Its cosine with condolences.
    step="f8",
    vector=f"{DIMENSIONS}i1",  # That sum over its length, as so many steps.
)

STORY = _record(
    number="i8",  # Negative until a post has been given to it.
    size="i8",
    square="i8",  # The squared length of the sum of its posts' weights.
    last="i8",  # The end of the list of its posts.
)
