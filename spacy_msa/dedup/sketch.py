"""A rough sketch of a post: all that the index needs, and all that most posts ever get.

Most posts repeat nothing, so the sketch is built for speed. It only finds the posts that are worth
comparing, and no post is dropped on its word. It is plain data, which any process can make.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import cached_property, lru_cache
from itertools import islice
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple, TypeVar
from zlib import crc32

from spacy_msa.dedup.layout import OLD_TWEET_LENGTHS, RETWEETS, with_plain_marks
from spacy_msa.dedup.lexicon import Lexicon
from spacy_msa.dedup.tokens import listed
from spacy_msa.limits import MAX_POST_CHARACTERS
from spacy_msa.memo import memoised
from spacy_msa.posts.post import Post
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.scripts import has_unspaced

SHORT_POST_WORDS = 6
"""So many posts say "thanks" that a short one's mentions and links are part of its wording."""

SHORT_REPLY_TOKENS = 3
BATCH_POSTS = 1024

Item = TypeVar("Item")

# A meaning is hashed to one character, whose range says what kind of word it is.
_CONTENT, _GRAMMAR = range(0x10000, 0xE0000), range(0xE0000, 0xF0000)
_NUMBERS = range(0xF0000, 0x110000)

_LINKS = re.compile(rb"http[!-~]*").sub
_NOISE = re.compile(rb"[RM]T @\w+|&(?:amp;)?#\d+;s?").sub  # Inner retweet marks, and entities.
_SPACED = b'!"&()+-:;<=>?[\\]^`{|}~'
_PLAIN = bytes.maketrans(
    ascii_uppercase.encode() + _SPACED, ascii_lowercase.encode() + b" " * len(_SPACED)
)
# An ellipsis that only tags, mentions and marks follow.
_DOTS = re.compile(r"(?:\.\.|…|\(cont)(?:[#@]\w++|\W|via|http\S*+)*+$")
_ENDING_CHARACTERS = 140
# Besides apostrophes, a word may hold invisible or garbled letters, which the normaliser repairs.
_PARTS = re.compile(r"[^\W_]+(?:['\u200b-\u200d\u2060\xad€™‰©]+[^\W_]+)*").findall
_NOT_WORDS = frozenset({"amp", "lt", "gt", "quot", "ht", "htt", "cont", "percent"})
# "2 million", "2m" and "2,000,000" are all sketched as "2".
_SCALES = frozenset({"hundred", "thousand", "million", "billion", "k", "m", "bn"})


class Sketch(NamedTuple):
    """Posts with the same `wording` are nearly always copies.

    `words` stands for the words that cannot be decoration, without the tags at the edges. It has
    one character for each, a hash of its meaning, because a short string is far quicker to build,
    slice and compare than a list. `core` is the same stretch of text without spaces, and `cut`
    says that the post may have lost its ending.
    """

    wording: bytes
    words: str
    core: bytes
    cut: bool


class Sketcher:
    def __init__(self, reader: Reader) -> None:
        self.lexicon = Lexicon(reader)
        self._words_of = memoised(150_000)(self._read)
        self._introducers = frozenset(map(str.encode, listed("INTRODUCER")))
        self._ignored = (
            listed("LABEL", "REMARK", "CREDIT", "OUTLET", "GLUE", "MINOR", "FILLER") | _NOT_WORDS
        )
        self._ignored |= set(map(self.lexicon.english.meaning, self._ignored))

    def __reduce__(self) -> tuple[object, ...]:
        return sketcher_for, (self.lexicon.reader,)

    def sketch(self, text: str) -> Sketch:
        retweets = RETWEETS(text)
        body = text[retweets.end() :] if retweets else text
        if not (is_ascii := body.isascii()):
            body = with_plain_marks(body)
        plain = data = body.encode("utf-8", "replace")  # Bytes are much quicker to translate.
        if "http" in body:
            plain = _LINKS(b"", plain)
        if has_edges := "#" in body or "@" in body:
            plain = _NOISE(b" ", plain) if "T @" in body or "&#" in body else plain
        plain = plain.translate(_PLAIN, b".,")
        tokens = self._without_edges(plain.split()) if has_edges else plain.split()
        words = "".join(map(self._words_of, tokens))
        is_cut = False
        if ".." in body or not is_ascii or "(cont" in body:
            is_cut = _DOTS.search(body, len(body) - _ENDING_CHARACTERS) is not None
        if retweets and len(text) in OLD_TWEET_LENGTHS:
            is_cut = is_cut or text[-1].isalnum()
        if len(words) > SHORT_POST_WORDS:
            wording = plain.translate(None, b" ")
        else:
            wording = data.strip() or text.strip().encode("utf-8", "replace")
        return Sketch(wording, words, b"".join(tokens).replace(b"#", b""), is_cut)

    def sketch_many(self, posts: Iterable[Post]) -> list[Sketch]:
        return [self.sketch(post.text) for post in posts]

    def in_batches(self, posts: Iterable[Item]) -> Iterator[tuple[Item, Sketch]]:
        """Each post or text with its sketch. Many in a row keep the tables in the CPU's cache."""
        posts = iter(posts)
        while batch := list(islice(posts, BATCH_POSTS)):
            yield from zip(batch, [self.sketch(_text_of(post)) for post in batch], strict=True)

    def may_cancel_out(self, lone: Set[str]) -> bool:
        """Whether a context can make these words the same, as in "call off" and "cancel"."""
        exchanges = self._exchanges
        return lone <= exchanges.keys() and all(
            any(map(lone.__ge__, exchanges[word])) for word in lone
        )

    @cached_property
    def loose(self) -> frozenset[str]:
        """The words that a context can change."""
        return frozenset(word for word in self._exchanges if not is_number(word))

    @cached_property
    def _exchanges(self) -> dict[str, set[frozenset[str]]]:
        """For a word, each set of words that two spellings of one thing leave without partners."""
        found = defaultdict(set)
        for one, other in set().union(*self.lexicon.exchanges.values()):
            lone = frozenset(self._coded(one)).symmetric_difference(self._coded(other))
            for word in lone:
                found[word].add(lone)
        return dict(found)

    def _without_edges(self, tokens: list[bytes]) -> list[bytes]:
        start, end = 0, len(tokens)
        while end and (tokens[end - 1][0] in b"#@" or not self._words_of(tokens[end - 1])):
            end -= 1
        if end + 1 < len(tokens) and tokens[end] in self._introducers:
            end += 2
        while start < end and tokens[start][0] in b"#@":
            start += 1
        if start and end - start <= SHORT_REPLY_TOKENS and tokens[0][0] in b"@":
            return [tokens[0], *tokens[start:end]]  # Whom it answers is most of what it says.
        return tokens[start:end] or tokens

    def _read(self, data: bytes) -> str:
        """Splitting a tag takes long, so here it is one word."""
        token = data.decode()
        if not data.isalpha():
            if token[0] == "@":
                return self._coded([token])
            parts = _PARTS(token.lower().removesuffix("'s"))
            if parts != [token] and not (len(parts) > 1 and self.lexicon.has_rule(token)):
                return "".join([self._words_of(part.encode()) for part in parts])
            if not token.isascii() and has_unspaced(token):
                return token  # Each character of Chinese or Thai stands for itself.
        is_ignored = token in self._ignored or token in _SCALES
        return "" if is_ignored else self._coded(self.lexicon.meanings(token))

    def _coded(self, meanings: Iterable[str]) -> str:
        coded = ""
        for meaning in meanings:
            if meaning.isdecimal():
                coded += _code(meaning.rstrip("0") if meaning.endswith("00") else meaning, _NUMBERS)
            elif meaning not in self._ignored and meaning not in _SCALES:
                coded += _code(meaning, _GRAMMAR if meaning in self.lexicon.grammar else _CONTENT)
        return coded


def _text_of(item: object) -> str:
    """What is no post is sketched as blank, and refused in its turn."""
    text = getattr(item, "text", item)
    return text if isinstance(text, str) and len(text) <= MAX_POST_CHARACTERS else ""


def _code(meaning: str, codes: range) -> str:
    return chr(codes[crc32(meaning.encode()) % len(codes)])


def is_number(word: str) -> bool:
    """Whether a character of `Sketch.words` stands for a number."""
    return ord(word) >= _NUMBERS.start


def without_grammar(words: str) -> set[str]:
    return {word for word in words if ord(word) not in _GRAMMAR}


@lru_cache(maxsize=4)
def sketcher_for(reader: Reader) -> Sketcher:
    """Deduplicators with the same settings share what is known about each token."""
    return Sketcher(reader)
