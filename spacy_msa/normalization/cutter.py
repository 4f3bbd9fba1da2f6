"""Cutting a token into pieces, with a bounded memory of the answers."""

import html
import re

from spacy_msa.normalization.frequencies import zipf
from spacy_msa.normalization.hashtags import split_hashtag
from spacy_msa.normalization.pieces import Kind, Piece
from spacy_msa.normalization.scanner import scan
from spacy_msa.normalization.settings import Settings
from spacy_msa.normalization.symbols import emoji_name, emoticons

_STEPS = {
    "url": "links",
    "mention": "mentions",
    "hashtag": "hashtags",
    "emoji": "emoji",
    "emoticon": "emoticons",
}
_ENDINGS = {"n't": " not", "'re": " are", "'m": " am", "'ll": " will", "'ve": " have"}
_WORDS = {"u": "you", "pls": "please", "tmrw": "tomorrow", "can't": "can not", "won't": "will not"}


class Cutter(dict[str, tuple[Piece, ...]]):
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def __missing__(self, token: str) -> tuple[Piece, ...]:
        if len(self) > 200_000:
            self.clear()
        if self.settings.entities and re.fullmatch(r"&\w+;", token):
            return (Piece(Kind.PUNCTUATION, token, html.unescape(token), (), "entities"),)
        pieces = self[token] = tuple(self._piece(n, token[a:b]) for n, a, b in scan(token))
        return pieces

    def _piece(self, name: str, original: str) -> Piece:
        kind, text, step = Kind(name), original, _STEPS.get(name, "slang")
        if original == "RT":
            kind, step = Kind.RETWEET, "retweets"
        elif kind is Kind.WORD and original[0].isdigit():
            kind = Kind.NUMBER
        action = getattr(self.settings, step)
        if action == "drop":
            text = ""
        elif action == "split":
            text = " ".join(split_hashtag(original[1:]))
        elif action == "words":
            text = emoji_name(original) if kind is Kind.EMOJI else emoticons()[original]
        elif action is True and kind is Kind.WORD:
            text = _WORDS.get(original.lower().replace("’", "'"), original.replace("’", "'"))
            text = re.sub("|".join(_ENDINGS), lambda match: _ENDINGS[match[0]], text)
            text = max((re.sub(r"(.)\1\1+", r, text) for r in (r"\1", r"\1\1")), key=zipf)
        words = () if kind is Kind.PUNCTUATION else tuple(text.lower().removesuffix("'s").split())
        return Piece(kind, original, text, words, step if text != original else "")
