"""A term: one word, number or sign of a post, with what every job asks about it."""

from dataclasses import dataclass
from enum import IntEnum


class TermKind(IntEnum):
    """The kinds before MARK say something. MARK and those after it are a post's layout."""

    CONTENT = 0
    FUNCTION = 1
    NEGATION = 2
    NUMBER = 3
    FILLER = 4  # "lol", "wow"
    SYMBOL = 5  # An emoji, or a sign such as "%", "$" or "▼"
    MARK = 6  # Punctuation
    MENTION = 7
    LINK = 8
    RETWEET = 9


# For hot paths: Python 3.11 takes ten times as long to find `TermKind.MARK` as `MARK`.
CONTENT, FUNCTION, NEGATION, NUMBER, FILLER, SYMBOL, MARK, MENTION, LINK, RETWEET = TermKind

COMMONEST_ZIPF = 8.0


@dataclass(slots=True, eq=False)
class Term:
    """One term as an object, for rules and reasons. A Batch holds the same facts as arrays.

    Each of the four spellings is looser than the one before. For "Kiiids":

        written  "Kiiids"  as the post has it; "" for the later terms of "don't" or "#BigStorm"
        word     "kids"    normalised and lower case; an emoji's name, which may be several words
        stem     "kid"     without inflection or accents; a number in digits
        meaning  "child"   shared with synonyms; only for comparing, as it may be a sense number

    `zipf` is log10 of the word's uses per billion words of its `language`. `is_capitalised` and
    `is_shouted` describe the term's own letters, also within a hashtag. `hashtag` is the whole tag
    in lower case, such as "#bigstorm", on each of its terms. `start` and `end` are the place in the
    post of what was written for it, which is all of "don't" for both "do" and "not".
    """

    kind: TermKind
    written: str
    word: str
    stem: str
    meaning: str
    zipf: float = COMMONEST_ZIPF
    language: str = ""
    is_capitalised: bool = False
    is_shouted: bool = False
    hashtag: str = ""
    start: int = 0
    end: int = 0

    def within(self, written: str, hashtag: str = "") -> "Term":
        """This term as part of other written text. It is much quicker than `replace`."""
        spellings = written, self.word, self.stem, self.meaning
        cases = self.is_capitalised, self.is_shouted
        return Term(self.kind, *spellings, self.zipf, self.language, *cases, hashtag)

    @property
    def weight(self) -> float:
        """0.1 for "the", 1 for a middling word such as "storm", and 2 for an unknown one."""
        return (COMMONEST_ZIPF - max(self.zipf, 1)) / 3.5

    @property
    def in_hashtag(self) -> bool:
        return bool(self.hashtag)

    @property
    def is_name(self) -> bool:
        """Whether a content word has a capital. The start of a sentence may also explain that."""
        return self.is_capitalised and self.kind is CONTENT
