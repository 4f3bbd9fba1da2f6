"""A tokenizer for posts: spaCy's own, but with tags, mentions, links and emoji kept whole."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy import registry
from spacy.attrs import IDX, LEMMA, LENGTH, NORM, POS, TAG
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from spacy_msa.arrays.batching import batched
from spacy_msa.io.storage import PathLike
from spacy_msa.limits import check_text
from spacy_msa.normalization.changes import blanked
from spacy_msa.normalization.pieces import Kind
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.steps import tokens_of

Spans = list[tuple[int, int]]
Cut = Callable[[str], Doc]

_VERBATIM = Settings.from_options(Settings.all_off())
_WHOLE = frozenset(Kind) - {Kind.WORD, Kind.NUMBER, Kind.PUNCTUATION, Kind.RETWEET}
_LONGEST_RUN = 80
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_LONGEST_RUN + 1},}}")
_SURROGATE = re.compile("[\ud800-\udfff]")


@registry.tokenizers("spacy_msa.TweetTokenizer.v1")
def make_tweet_tokenizer(
    base: Callable[[Language], Any] | None = None,
) -> Callable[[Language], Any]:
    """`base` is the tokenizer that cuts the words. The default is the language's own."""
    return lambda nlp: tweet_tokenizer(nlp, base)


def tweet_tokenizer(nlp: Language, base: Callable[[Language], Any] | None) -> Any:
    if base is not None:
        own = base(nlp)
    else:
        try:
            own = registry.resolve({"own": nlp.default_config["nlp"]["tokenizer"]})["own"](nlp)
        except ImportError:  # Japanese, Korean and Thai need a package of their own.
            own = _stock(nlp)
    return TweetTokenizer.like(own) if isinstance(own, Tokenizer) else SegmentingTokenizer(own, nlp)


class TweetTokenizer(Tokenizer):
    """Blanks out what must stay whole, lets spaCy cut the rest, and puts the two together.

    Special cases and affix patterns are set, saved and loaded as on any `Tokenizer`.
    """

    @classmethod
    def like(cls, stock: Any) -> "TweetTokenizer":
        affixes = stock.prefix_search, stock.suffix_search, stock.infix_finditer
        return cls(stock.vocab, stock.rules, *affixes, stock.token_match, stock.url_match)

    def __call__(self, text: str) -> Doc:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return _docs(super().__call__, [NORM], texts, batch_size)


class SegmentingTokenizer:
    """The same around a tokenizer that segments, as Chinese has. That one has all the state."""

    def __init__(self, base: Any, nlp: Language) -> None:
        self.base, self.vocab, self._stock = base, nlp.vocab, _stock(nlp)

    def __call__(self, text: str) -> Doc:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return _docs(self.base, [NORM, TAG, POS, LEMMA], texts, batch_size)

    @property
    def initialize(self) -> Any:
        """Only if the inner one has it, since spaCy checks the config against its signature."""
        return self.base.initialize

    def to_bytes(self, **options: Any) -> bytes:
        return bytes(self.base.to_bytes(**options))

    def from_bytes(self, data: bytes, **options: Any) -> Self:
        self.base.from_bytes(data, **options)
        return self

    def to_disk(self, path: PathLike, **options: Any) -> None:
        self.base.to_disk(path, **options)

    def from_disk(self, path: PathLike, **options: Any) -> Self:
        if Path(path).is_file():  # Only the rule-based tokenizer is saved as one file.
            self.base = self._stock
        self.base.from_disk(path, **options)
        return self


def _stock(nlp: Language) -> Any:
    return registry.tokenizers.get("spacy.Tokenizer.v1")()(nlp)


def _docs(cut: Cut, kept: list[int], texts: Iterable[str], batch_size: int) -> Iterator[Doc]:
    for some in batched(texts, batch_size):
        for text, spans in zip(some, _whole_spans(some), strict=True):
            yield _make_doc(cut, kept, text, spans)


def _make_doc(cut: Cut, kept: list[int], text: str, spans: Spans) -> Doc:
    """`kept` are the attributes that `cut` sets on its tokens."""
    text = _SURROGATE.sub("\ufffd", text)  # A Doc cannot hold half an emoji.
    if not spans:
        return cut(text)
    rest = cut(plain := blanked(text, spans, " "))
    known = {}
    for start, length, *values in rest.to_array([IDX, LENGTH, *kept]).tolist():
        if not plain[start].isspace():
            spans.append((start, start + length))
            known[start] = values
    words, spaces = zip(*_with_white_space(text, sorted(spans)), strict=True)
    doc = Doc(rest.vocab, words=list(words), spaces=list(spaces))
    rows = [known.get(start, values) for start, *values in doc.to_array([IDX, *kept]).tolist()]
    array: Any = np.array(rows, np.uint64)
    return doc.from_array(kept, array)  # type: ignore[arg-type]


def _whole_spans(texts: list[str]) -> Iterator[Spans]:
    """Also the pieces of a long run without spaces, on which spaCy takes quadratic time."""
    for text in texts:
        check_text(text)
    starts, tokens = tokens_of(_VERBATIM, texts)
    found = list(zip(*[tokens[name].tolist() for name in ("start", "end", "kind")], strict=True))
    for text, (first, last) in zip(texts, pairwise(starts.tolist()), strict=True):
        in_long_run = {at for run in _LONG_RUN.finditer(text) for at in range(*run.span())}
        yield [(a, b) for a, b, kind in found[first:last] if kind in _WHOLE or a in in_long_run]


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
