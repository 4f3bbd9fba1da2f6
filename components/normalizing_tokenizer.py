"""A tokenizer whose Docs hold the normalised text, so that every later component sees that."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any, Self

import srsly
from spacy import registry
from spacy.language import Language
from spacy.tokens import Doc

from spacy_msa.arrays.batching import batched
from spacy_msa.io.storage import PathLike, check_format
from spacy_msa.normalization.changes import edited, edits_of
from spacy_msa.reading.reader import Reader

from . import raw_offsets
from .tokenizer import tweet_tokenizer
from .tweet_normalizer import TweetNormalizer, settings_from

FORMAT = "spacy-msa tokenizer"
VERSION = 1
BETWEEN_TAGS = ", "

_Edit = tuple[int, int, str, str]


def make_normalizing_tokenizer(**config: Any) -> Callable[[Language], "NormalizingTokenizer"]:
    """It takes the normaliser's settings, and `base` as the tweet tokenizer does."""
    base = config.pop("base", None)
    return lambda nlp: NormalizingTokenizer(tweet_tokenizer(nlp, base), config)


# spaCy checks a config against the signature, and knows nothing of **config.
make_normalizing_tokenizer.__signature__ = Signature(  # type: ignore[attr-defined]
    [
        Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Any)
        for name, default in {**TweetNormalizer.defaults, "base": None}.items()
    ]
)
registry.tokenizers.register("spacy_msa.NormalizingTokenizer.v1", func=make_normalizing_tokenizer)
raw_offsets.register()


class NormalizingTokenizer:
    """`tokenizer` cuts the normalised text, and has the special cases and affix patterns."""

    def __init__(self, tokenizer: Any, config: Mapping[str, Any]) -> None:
        self.tokenizer, self.vocab = tokenizer, tokenizer.vocab
        self._config = dict(config)
        self._reader: Reader | None = None
        # A saved pipeline has its own copy of a file of replacements, which comes later.
        if not isinstance(config.get("replacements"), str):
            self._read()

    def __call__(self, text: str) -> Doc:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        for posts in batched(texts, batch_size):
            batch = self._read().read_many(posts)
            pairs = zip(batch.placed_pieces(), batch.languages, strict=True)
            changes = [
                list(_by_word(p.post, edits_of(p, batch.rules.settings, code))) for p, code in pairs
            ]
            normalized = list(map(edited, posts, changes))
            docs = self.tokenizer.pipe(normalized)
            for doc, post, text, edits in zip(docs, posts, normalized, changes, strict=True):
                raw_offsets.store_post(doc, post, len(text), list(_placed(edits)))
                yield doc

    def to_bytes(self, **options: Any) -> bytes:
        return bytes(srsly.msgpack_dumps(self._state() | {"base": self.tokenizer.to_bytes()}))

    def from_bytes(self, data: bytes, **options: Any) -> Self:
        """It also takes a stock tokenizer's, so that it can stand in for that in any pipeline."""
        state = srsly.msgpack_loads(data)
        if state.get("format") == FORMAT:
            data = self._restore(state, "The tokenizer")["base"]
        self.tokenizer.from_bytes(data, **options)
        return self

    def to_disk(self, path: PathLike, **options: Any) -> None:
        self.tokenizer.to_disk(path, **options)
        Path(path).with_suffix(".json").write_text(json.dumps(self._state()), "utf-8")

    def from_disk(self, path: PathLike, **options: Any) -> Self:
        self.tokenizer.from_disk(path, **options)
        if (file := Path(path).with_suffix(".json")).exists():
            self._restore(json.loads(file.read_bytes()), file)
        return self

    @property
    def initialize(self) -> Any:
        """Only if the inner one has it, since spaCy checks the config against its signature."""
        return self.tokenizer.initialize

    def _read(self) -> Reader:
        self._reader = self._reader or Reader.from_data(settings_from(self._config).changed())
        return self._reader

    def _state(self) -> dict[str, Any]:
        """The word lists, which a config file cannot hold. It has the other settings."""
        settings = self._read().to_data()
        lists = {name: settings[name] for name in TweetNormalizer.word_lists}
        return {"format": FORMAT, "version": VERSION} | lists

    def _restore(self, state: dict[str, Any], source: PathLike) -> dict[str, Any]:
        check_format(state, FORMAT, VERSION, source)
        self._config |= {name: state[name] for name in TweetNormalizer.word_lists if state[name]}
        self._reader = None
        return state


def _by_word(post: str, edits: list[_Edit]) -> Iterator[_Edit]:
    """With an edit for each word of a hashtag, and a comma between two tags.

    Without that, "#London #Paris" would read as one name.
    """
    waiting: list[_Edit] = []  # Since the last tag, while nothing but white space has followed it.
    tag_end, done = -1, 0
    for edit in edits:
        start, end, step, text = edit
        is_tag = step == "hashtags" and bool(text)
        if post[done:start].strip() or (text.strip() and not is_tag):
            tag_end = -1
        done = end
        if is_tag and tag_end >= 0:
            waiting = [(tag_end, start, "whitespace", BETWEEN_TAGS)]
        if is_tag or tag_end < 0:
            yield from waiting
            yield from _words_of(post, edit) if is_tag else [edit]
            waiting, tag_end = [], end if is_tag else -1
        else:
            waiting.append(edit)
    yield from waiting


def _words_of(post: str, edit: _Edit) -> Iterator[_Edit]:
    """The whole tag is one edit if its words are not spelt as it is."""
    start, end, step, text = edit
    words, body = text.split(" "), post[start:end].lstrip("#＃")
    if "".join(words).lower() != body.lower() or len(body) != len("".join(words)):
        yield edit
        return
    done = end - len(body)
    for number, word in enumerate(words):
        if number:
            yield done, done, step, " "
        yield done if number else start, (done := done + len(word)), step, word


def _placed(edits: list[_Edit]) -> Iterator[raw_offsets.Edit]:
    shift = 0
    for start, end, _, text in edits:
        yield start + shift, start + shift + len(text), start, end
        shift += len(text) - (end - start)
