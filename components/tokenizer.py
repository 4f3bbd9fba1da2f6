"""A tokenizer for posts: spaCy's own, but with tags, mentions, links and emoji kept whole."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from spacy import registry
from spacy.attrs import IDX, LENGTH, NORM
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from spacy_msa.arrays.batching import batched
from spacy_msa.limits import check_text
from spacy_msa.normalization.pieces import Kind
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.steps import tokens_of

Spans = list[tuple[int, int]]

_VERBATIM = Settings.from_options(Settings.all_off())
_WHOLE = frozenset(Kind) - {Kind.WORD, Kind.NUMBER, Kind.PUNCTUATION, Kind.RETWEET}
_LONGEST_RUN = 80
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_LONGEST_RUN + 1},}}")
_SURROGATE = re.compile("[\ud800-\udfff]")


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
        return self._make_doc(text, *_whole_spans([text]))

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        for some in batched(texts, batch_size):
            yield from map(self._make_doc, some, _whole_spans(some))

    def _make_doc(self, text: str, spans: Spans) -> Doc:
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


def _whole_spans(texts: list[str]) -> Iterator[Spans]:
    """Also the pieces of a long run without spaces, on which spaCy takes quadratic time."""
    for text in texts:
        check_text(text)
    starts, tokens = tokens_of(_VERBATIM, texts)
    found = list(zip(*[tokens[name].tolist() for name in ("start", "end", "kind")], strict=True))
    for text, (first, last) in zip(texts, pairwise(starts.tolist()), strict=True):
        in_long_run = {at for run in _LONG_RUN.finditer(text) for at in range(*run.span())}
        yield [(a, b) for a, b, kind in found[first:last] if kind in _WHOLE or a in in_long_run]


def _blanked(text: str, spans: Spans) -> str:
    parts, done = [], 0
    for start, end in spans:
        parts.append(text[done:start].ljust(end - done))
        done = end
    return "".join(parts) + text[done:]


def _with_white_space(text: str, spans: Spans) -> Iterator[tuple[str, bool]]:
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
