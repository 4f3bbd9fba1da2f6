"""A tokenizer for posts: spaCy's own, but with tags, mentions, links and emoji kept whole."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from spacy import registry
from spacy.attrs import IDX, LENGTH, NORM
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from spacy_msa.normalization.pieces import Kind, locate
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader

_WHOLE = frozenset(Kind) - {Kind.WORD, Kind.NUMBER, Kind.PUNCTUATION, Kind.RETWEET}
_LONGEST_RUN = 80
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_LONGEST_RUN + 1},}}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_cutter = Reader(Normalizer.verbatim())


@registry.tokenizers("spacy_msa.TweetTokenizer.v1")
def make_tweet_tokenizer() -> Callable[[Language], Tokenizer]:
    return TweetTokenizer.for_language


class TweetTokenizer(Tokenizer):
    """Blanks out what must stay whole, lets spaCy cut the rest, and puts the two together.

    Special cases and affix patterns are set, saved and loaded as on any `Tokenizer`.
    """

    @classmethod
    def for_language(cls, nlp: Language) -> "TweetTokenizer":
        stock = registry.tokenizers.get("spacy.Tokenizer.v1")()(nlp)
        return cls(
            nlp.vocab,
            stock.rules,
            stock.prefix_search,
            stock.suffix_search,
            stock.infix_finditer,
            stock.token_match,
            stock.url_match,
        )

    def __call__(self, text: str) -> Doc:
        spans = list(_whole_spans(text))
        text = _SURROGATE.sub("\ufffd", text)  # A Doc cannot hold half an emoji.
        if not spans:
            return super().__call__(text)
        rest = _blanked(text, spans)
        norms = {}
        for start, length, norm in super().__call__(rest).to_array([IDX, LENGTH, NORM]).tolist():
            if not rest[start].isspace():
                spans.append((start, start + length))
                norms[start] = norm
        words, spaces = zip(*_with_white_space(text, sorted(spans)), strict=True)
        doc = Doc(self.vocab, words=list(words), spaces=list(spaces))
        tokens = doc.to_array([IDX, NORM]).tolist()
        column: Any = np.array([norms.get(start, norm) for start, norm in tokens], np.uint64)
        return doc.from_array(NORM, column)


def _whole_spans(text: str) -> Iterator[tuple[int, int]]:
    """Also the pieces of a long run without spaces, on which spaCy takes quadratic time."""
    in_long_run = {at for run in _LONG_RUN.finditer(text) for at in range(*run.span())}
    for start, end, piece in locate(text, _cutter.read(text, "en").pieces):
        if piece.kind in _WHOLE or start in in_long_run:
            yield start, end


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _with_white_space(text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """spaCy's tokens: each owns one following space, and other white space is a token."""
    done = 0
    for start, end in spans:
        if start > done:
            yield text[done:start], False
        has_space = text.startswith(" ", end)
        yield text[start:end], has_space
        done = end + has_space
    if done < len(text):
        yield text[done:], False
