"""Cutting a post into pieces.

A token, which is what lies between spaces, is cut once and remembered. A piece that the rest of
the post has a say in is remembered as a `Doubt`, and settled afresh in each post.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from spacy_msa.normalization import spelling
from spacy_msa.normalization.context import first_fitting, spelt_nearby
from spacy_msa.normalization.hashtags import is_plainly_split, split_hashtag
from spacy_msa.normalization.pieces import Kind, Piece
from spacy_msa.normalization.repair import Repaired
from spacy_msa.normalization.rules import UNCHANGED, Rule
from spacy_msa.normalization.scanner import scan
from spacy_msa.normalization.settings import Settings
from spacy_msa.normalization.symbols import emoji_name, emoticon_name
from spacy_msa.normalization.words import MISSPELT, Readings, recased

_MOST_TOKENS = 100_000
_LONGEST_TOKEN = 60
_KINDS = {kind.value: kind for kind in Kind}
_MASKS = {Kind.MENTION: "@user", Kind.URL: "http"}
_STEPS = {
    Kind.HASHTAG: "hashtags",
    Kind.MENTION: "mentions",
    Kind.URL: "links",
    Kind.EMOJI: "emoji",
    Kind.EMOTICON: "emoticons",
}
_SIMPLE_LINK = re.compile(r"https?://[\w./-]*\w", re.ASCII).fullmatch
_SIMPLE_MENTION = re.compile(r"(@\w+)(:?)", re.ASCII).fullmatch
_JOINED_BEFORE = re.compile(r"(?<=\w[-&./+_*='’])|(?<=[$£€#_(])(?=\d)|(?<=_)").match
_JOINED_AFTER = re.compile(r"[-&./+_*=]\w|[…%_]").match


class Doubt(Piece):
    """A piece as it stands if context says nothing. `settle(pieces, position)` asks the context."""

    settle: Callable[[list[Piece], int], Piece]


class Cutter(dict[str, tuple[Piece, ...]]):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._readings = Readings(settings)
        self._own = dict(settings.replacements) | dict.fromkeys(settings.protect)
        self._drops_links = settings.links == "drop" and not self._own
        self._drops_mentions = settings.mentions == "drop" and not self._own

    def cut(self, text: str) -> list[Piece]:
        pieces = list(chain.from_iterable(map(self.__getitem__, text.split(" "))))
        for position, piece in enumerate(pieces):
            if type(piece) is Doubt:
                pieces[position] = piece.settle(pieces, position)
        return pieces

    def __missing__(self, token: str) -> tuple[Piece, ...]:
        if self._drops_links and _SIMPLE_LINK(token):  # Most links are seen only once.
            return (Piece(Kind.URL, token, "", (), "links"),)
        pieces: tuple[Piece, ...]
        if self._drops_mentions and (match := _SIMPLE_MENTION(token)):
            mention = Piece(Kind.MENTION, match[1], "", (), "mentions")
            pieces = (mention, _DROPPED_COLON) if match[2] else (mention,)
        elif token.isalpha() and token.isascii() and token.lower() != "xd":
            pieces = (self._read(Kind.WORD, token),)
        else:
            pieces = tuple(self._cut_token(token))
        if len(token) <= _LONGEST_TOKEN:
            if len(self) >= _MOST_TOKENS:
                self.clear()
            self[token] = pieces
        return pieces

    def _cut_token(self, token: str) -> Iterator[Piece]:
        if token.isascii() and token.isprintable() and "&" not in token:
            yield from (piece for piece, _, _ in self._scan(token))
            return
        repaired = Repaired(token, self._settings)
        starts, done = repaired.starts if repaired.text else [0], 0
        for piece, start, end in self._scan(repaired.text):
            yield from self._dropped(repaired, token, done, starts[start])
            done = starts[end]
            original = token[starts[start] : done]
            if original != piece.original:
                piece = _from_source(piece, original, repaired.step(starts[start], done))
            yield piece
        yield from self._dropped(repaired, token, done, len(token))

    def _dropped(self, repaired: Repaired, token: str, start: int, end: int) -> Iterator[Piece]:
        """What a repair removed, or turned into white space, between two pieces."""
        if original := token[start:end].strip():
            yield Piece(Kind.PUNCTUATION, original, "", (), repaired.step(start, end) or "unicode")

    def _scan(self, token: str) -> Iterator[tuple[Piece, int, int]]:
        if token.lower() in self._own and len(found := list(scan(token))) > 1:
            yield self._read(_KINDS[found[0][0]], token), 0, len(token)
            return
        after_mention = -1
        for name, start, end in scan(token):
            kind, text = _KINDS[name], token[start:end]
            if start == after_mention and text in (":", "'s", "’s"):
                piece = Piece(kind, text, "", (), "mentions")
            elif kind is Kind.WORD and (_JOINED_BEFORE(token, start) or _JOINED_AFTER(token, end)):
                piece = self._read(kind, text, joined=True)
            elif kind is Kind.WORD and text.isascii() and text.isalpha():
                piece = self[text][0]
            elif text == ":" != token:
                piece = self._piece(kind, text)
            else:
                piece = self._read(kind, text)
            if kind is Kind.MENTION and not piece.text:
                after_mention = end
            yield piece, start, end

    def _read(self, kind: Kind, text: str, *, joined: bool = False) -> Piece:
        """The piece for some scanned text. A `joined` word is part of something, as in "U-turn"."""
        if self._own and (key := text.lower().replace("’", "'")) in self._own:
            meaning = self._own[key]
            if meaning is None:
                return Piece(kind, text, text, _words(kind, text))
            return self._piece(kind, text, meaning, "replacements")
        if kind is Kind.WORD:
            return self._word(text, joined)
        if kind in _STEPS:
            return self._tag_or_symbol(kind, text)
        piece = self._piece(kind, text)
        return _doubt(piece, _settle_colon) if text == ":" else piece

    def _piece(self, kind: Kind, original: str, text: str | None = None, step: str = "") -> Piece:
        if text is None or text == original:
            text, step, words = original, "", _words(kind, original)
        else:
            words = tuple(text.lower().replace("'s", "").split())
        if self._settings.lowercase and text != text.lower() and kind is not Kind.URL:
            text, step = text.lower(), step or "lowercase"
        return Piece(kind, original, text, words, step)

    def _word(self, word: str, joined: bool) -> Piece:
        plain = self._piece(Kind.NUMBER if word[0].isdigit() else Kind.WORD, word)
        rules = self._readings.of(word)
        if joined:
            rules = tuple(rule for rule in rules if rule.is_certain)[:1]
        if rules and rules[0].is_certain:
            return self._apply(rules[0], plain)
        if word.lower() in ("rt", "mt") and not joined:
            marker = self._piece(Kind.RETWEET, word)
            if self._settings.retweets == "drop":
                marker = Piece(Kind.RETWEET, word, "", (), "retweets")
            return _doubt(plain, partial(self._settle_retweet, marker, plain, rules))
        if word in ("ht", "htt", "http", "https"):
            return _doubt(plain, partial(_settle_link, self._read(Kind.URL, word), plain))
        return _doubt(plain, partial(self._settle_word, plain, rules)) if rules else plain

    def _apply(self, rule: Rule | None, plain: Piece) -> Piece:
        if rule is None or rule.meaning == UNCHANGED:
            return plain
        word = plain.original
        meaning = spelling.corrected(word.lower()) if rule is MISSPELT else rule.meaning
        return self._piece(Kind.WORD, word, recased(meaning, word), rule.step) if meaning else plain

    def _settle_word(
        self, plain: Piece, rules: tuple[Rule, ...], pieces: list[Piece], at: int
    ) -> Piece:
        return self._apply(first_fitting(rules, plain.original, pieces, at), plain)

    def _settle_retweet(
        self, marker: Piece, plain: Piece, rules: tuple[Rule, ...], pieces: list[Piece], at: int
    ) -> Piece:
        for piece in pieces[at + 1 : at + 3]:
            if piece.kind is Kind.MENTION:
                return marker
            if piece.kind is not Kind.PUNCTUATION:
                break
        word = self._settle_word(plain, rules, pieces, at)
        opens = plain.original == "RT" and not any(p.words for p in pieces[max(0, at - 9) : at])
        return marker if opens and word is plain else word

    def _tag_or_symbol(self, kind: Kind, text: str) -> Piece:
        step = _STEPS[kind]
        action = getattr(self._settings, step)
        if action == "keep":
            return self._piece(kind, text)
        if action == "drop":
            return Piece(kind, text, "", (), step)
        if action == "mask":
            return Piece(kind, text, _MASKS[kind], (), step if text != _MASKS[kind] else "")
        if action == "words":
            name = emoji_name(text) if kind is Kind.EMOJI else emoticon_name(text)
            return self._piece(kind, text, name, step)
        body = re.split("[@.]", text[1:])[0]
        if body.lower() in self._own:
            return self._spelt_out(kind, text, [body])
        piece = self._spelt_out(kind, text, words := split_hashtag(body))
        if kind is Kind.MENTION or is_plainly_split(words):
            return piece
        return _doubt(piece, partial(self._settle_hashtag, piece))

    def _spelt_out(self, kind: Kind, tag: str, words: list[str]) -> Piece:
        """A tag's words are normalised like any others, so that "#dontcare" keeps its "not"."""
        if kind is Kind.HASHTAG:
            pieces = self.cut(" ".join(words))
            words = [
                p.original if p.step == "spelling" or p.kind is not Kind.WORD else p.text
                for p in pieces
            ]
        return self._piece(kind, tag, " ".join(words), _STEPS[kind])

    def _settle_hashtag(self, piece: Piece, pieces: list[Piece], at: int) -> Piece:
        body = piece.original[1:]
        spelt = spelt_nearby(body.lower(), pieces, at)
        if not spelt:
            return piece
        letters = iter(body)
        words = ["".join(next(letters, "") for _ in word) for word in spelt]
        return self._spelt_out(Kind.HASHTAG, piece.original, words)


_DROPPED_COLON = Piece(Kind.PUNCTUATION, ":", "", (), "mentions")


def _doubt(piece: Piece, settle: Callable[[list[Piece], int], Piece]) -> Doubt:
    doubt = Doubt(*piece)
    doubt.settle = settle
    return doubt


def _settle_colon(pieces: list[Piece], at: int) -> Piece:
    previous = pieces[at - 1]
    if at and not previous.text and previous.kind in (Kind.MENTION, Kind.RETWEET):
        return _DROPPED_COLON._replace(step=previous.step)
    return Piece(*pieces[at])


def _settle_link(link: Piece, plain: Piece, pieces: list[Piece], at: int) -> Piece:
    is_cut_off = at + 2 == len(pieces) and pieces[-1].original in ("…", "...")
    return link if is_cut_off else plain


def _from_source(piece: Piece, original: str, step: str) -> Piece:
    """A piece of repaired text, as a piece of the text before repair."""
    restored = Piece(piece.kind, original, piece.text, piece.words, piece.step or step or "unicode")
    if isinstance(piece, Doubt):
        return _doubt(restored, lambda *at: _from_source(piece.settle(*at), original, step))
    return restored


def _words(kind: Kind, text: str) -> tuple[str, ...]:
    """The words of a piece that is left as it is."""
    if kind in (Kind.PUNCTUATION, Kind.URL, Kind.RETWEET):
        return ()
    word = text.lower()
    if word.isalnum() or kind in (Kind.NUMBER, Kind.EMOJI, Kind.EMOTICON):
        return (word,)
    word = word.replace("’", "'").removesuffix("'s").strip("#@$'")
    return (word.replace(".", "") if word[1:2] == "." else word,) if word else ()
