"""The typed pieces that a post is cut into, and that the rest of the engine works on."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    WORD = "word"
    NUMBER = "number"
    HASHTAG = "hashtag"
    CASHTAG = "cashtag"
    MENTION = "mention"
    URL = "url"
    RETWEET = "retweet"
    EMOJI = "emoji"
    EMOTICON = "emoticon"
    PUNCTUATION = "punctuation"


class Piece(NamedTuple):
    """One thing in a post. It has no offsets, so equal pieces are shared and can key a cache.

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


def words_of(pieces: Iterable[Piece]) -> list[str]:
    return [word for piece in pieces for word in piece.words]


def locate(text: str, pieces: Iterable[Piece]) -> list[tuple[int, int, Piece]]:
    """Each of a text's pieces with its start and end. Only white space lies between them."""
    located = []
    end = 0
    for piece in pieces:
        start = text.index(piece.original, end)
        end = start + len(piece.original)
        located.append((start, end, piece))
    return located
