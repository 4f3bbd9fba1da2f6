"""The typed pieces that a post's normalised text is made of."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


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


class PlacedPieces(NamedTuple):
    """A post's pieces with their offsets. Only white space lies between them.

    So as to need no object of its own, a plain word, or a dropped mention or link, has a piece
    that stands for its whole kind. Such a piece has no `original`, and its `text` means nothing.
    """

    post: str
    pieces: list[Piece]
    starts: list[int]
    ends: list[int]

    def written(self, at: int) -> str:
        return self.post[self.starts[at] : self.ends[at]]

    def text(self, at: int) -> str:
        return self.pieces[at].text if self.pieces[at].step else self.written(at)
