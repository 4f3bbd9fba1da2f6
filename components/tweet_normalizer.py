"""`tweet_normalizer`: a post's normalised text, its changes, and spans for its tags and links."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, Token

from spacy_msa.errors import StorageError
from spacy_msa.normalization.changes import Change, edited, edits_of
from spacy_msa.normalization.pieces import Kind, PlacedPieces
from spacy_msa.normalization.settings import Settings

from .component import Component, Extension
from .doc_text import batches_of, reading_of, text_of
from .token_facts import kind_of, terms_of
from .user_data import Setup, store, stored_result, stored_setup

SPANS_KEY = "tweet"
LABELS = {kind: kind.name for kind in set(Kind) - {Kind.WORD, Kind.NUMBER, Kind.PUNCTUATION}}

_Result = tuple[str, Sequence[Sequence[Any]]]  # The text and its changes, as plain data.


class TweetNormalizer(Component):
    factory = "tweet_normalizer"
    defaults = asdict(Settings()) | {"protect": [], "replacements": {}}
    also_assigns = ("doc.spans",)
    word_lists = ("protect", "replacements")
    reading_options = ()

    def _open(self, config: dict[str, Any]) -> Any:
        return settings_from(config).changed()

    def _annotate(self, docs: Sequence[Doc]) -> None:
        posts = self._normalize(docs, Setup(self._options))
        for doc, post in zip(docs, posts, strict=True):  # One job at a time runs faster.
            _mark(doc, post)

    @classmethod
    def _extensions(cls) -> Iterable[Extension]:
        yield Doc, "tweet_normalized", {"getter": cls.text}
        yield Doc, "tweet_language", {"getter": cls.language}
        yield Doc, "tweet_changes", {"getter": cls.changes}
        yield Token, "tweet_normalized", {"getter": cls.token_text}
        yield Token, "tweet_kind", {"getter": cls.token_kind}
        yield Token, "tweet_stem", {"getter": cls.token_stem}
        yield Token, "tweet_negated", {"getter": cls.is_negated}

    @classmethod
    def text(cls, doc: Doc) -> str:
        return cls._result(doc)[0]

    @classmethod
    def language(cls, doc: Doc) -> str:
        return text_of(doc).language or reading_of(doc, normalizer_settings(doc)).language

    @classmethod
    def changes(cls, doc: Doc) -> tuple[Change, ...]:
        return tuple(map(Change._make, cls._result(doc)[1]))

    @classmethod
    def token_text(cls, token: Token) -> str:
        """The token with the changes that start in it. It goes by offsets, so merging is safe."""
        post, changes = text_of(token.doc).text, cls._result(token.doc)[1]
        done, stop = token.idx, token.idx + len(token)
        parts: list[str] = []
        for place in range(bisect_right(changes, done, key=lambda c: c[1]), len(changes)):
            start, end, _, _, replacement = changes[place]
            if start >= stop:
                break
            if start >= token.idx:
                parts += post[done:start], replacement
            done = end
        return "".join(parts) + post[done:stop]

    @classmethod
    def token_kind(cls, token: Token) -> str:
        return kind_of(terms_of(token, normalizer_settings(token.doc)))

    @classmethod
    def token_stem(cls, token: Token) -> str:
        return " ".join(term.stem for term, _ in terms_of(token, normalizer_settings(token.doc)))

    @classmethod
    def is_negated(cls, token: Token) -> bool:
        return any(negated for _, negated in terms_of(token, normalizer_settings(token.doc)))

    @classmethod
    def _result(cls, doc: Doc) -> _Result:
        if not (stored := stored_result(doc, cls.factory)):
            cls._normalize([doc], Setup(normalizer_settings(doc)))
        return stored or stored_result(doc, cls.factory)

    @classmethod
    def _normalize(cls, docs: Sequence[Doc], setup: Setup) -> list[PlacedPieces]:
        ((_, _, batch),) = batches_of(docs, lambda _: setup.normalizer)
        posts = list(batch.placed_pieces())
        for doc, post, language in zip(docs, posts, batch.languages, strict=True):
            text, edits = post.post, edits_of(post, batch.rules.settings, language)
            changes = [(start, end, kind, text[start:end], new) for start, end, kind, new in edits]
            store(doc, cls.factory, setup, (edited(text, edits), tuple(changes)))
            text_of(doc).language = language
        return posts


def settings_from(config: Mapping[str, Any]) -> Settings:
    """In a config, `replacements` may name a file."""
    if isinstance(table := config.get("replacements"), str):
        from spacy_msa.posts.replacements import read_replacements

        if not Path(table).is_file():
            raise StorageError(f"There is no file {table}. Check the path in `replacements`.")
        config = {**config, "replacements": read_replacements(table)}
    return Settings.from_options(config)


def normalizer_settings(doc: Doc, normalize: bool = True, language: str | None = None) -> str:
    """As JSON: those of the `tweet_normalizer` that saw the Doc, or else the defaults."""
    setup = stored_setup(doc, TweetNormalizer.factory)
    return _adjusted(setup.normalizer if setup else "{}", normalize, language)


@lru_cache(64)
def _adjusted(settings: str, normalize: bool, language: str | None) -> str:
    options = json.loads(settings)
    chosen = {"language": language or options.get("language")}
    steps = options if normalize else Settings.all_off()
    return json.dumps(Settings.from_options(steps | chosen).changed())


def _mark(doc: Doc, post: PlacedPieces) -> None:
    spans = {}
    for at, piece in enumerate(post.pieces):
        if piece.kind in LABELS:
            label = LABELS[piece.kind]
            span = doc.char_span(post.starts[at], post.ends[at], label, alignment_mode="expand")
            if span is not None:  # Pieces that share a token get one span between them.
                spans[span.start, span.end, label] = span
    doc.spans[SPANS_KEY] = list(spans.values())


make_tweet_normalizer = TweetNormalizer.register()
