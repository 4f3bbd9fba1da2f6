"""The typed pieces that a post's normalised text is made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum


class Kind(IntEnum):
    WORD = 0
    NUMBER = 1
    HASHTAG = 2
    CASHTAG = 3
    MENTION = 4
    URL = 5
    RETWEET = 6
    EMOJI = 7
    EMOTICON = 8
    PUNCTUATION = 9


# For hot paths: Python 3.11 takes ten times as long to find `Kind.WORD` as `WORD`.
WORD, NUMBER, HASHTAG, CASHTAG, MENTION, URL, RETWEET, EMOJI, EMOTICON, PUNCTUATION = Kind


@dataclass(slots=True, eq=False)
class Piece:
    """One thing in a post. Posts share their pieces, which have no offsets and must not be changed.

    `original` is how the post spells it and `text` is what stands for it in the normalised text
    ("" if it is dropped). `words` holds the lower-case words of `text`: ("do", "not") for "don't",
    ("happy", "friday") for "#happyfriday", and nothing for punctuation or a dropped mention.
    `step` names the setting that made `text` differ from `original`.
    """

    kind: Kind
    original: str
    text: str
    words: tuple[str, ...]
    step: str = ""


def locate(text: str, pieces: Iterable[Piece]) -> list[tuple[int, int, Piece]]:
    """Each of a text's pieces with its start and end. Only white space lies between them."""
    located = []
    end = 0
    for piece in pieces:
        start = text.index(piece.original, end)
        end = start + len(piece.original)
        located.append((start, end, piece))
    return located
