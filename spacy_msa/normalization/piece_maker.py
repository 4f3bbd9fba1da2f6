"""What each word, tag or symbol may become under the settings, and what decides between those."""

from enum import IntEnum
from typing import NamedTuple

from spacy_msa.lang.english.rules import UNCHANGED, Rule, word_classes
from spacy_msa.normalization.hashtags import split_hashtag
from spacy_msa.normalization.pieces import (
    EMOJI,
    EMOTICON,
    HASHTAG,
    MENTION,
    NUMBER,
    PUNCTUATION,
    RETWEET,
    URL,
    WORD,
    Kind,
    Piece,
)
from spacy_msa.normalization.settings import Settings, listed_as
from spacy_msa.normalization.symbols import emoji_name, emoticon_name
from spacy_msa.normalization.word_rules import WordRules, recased

STEPS = {
    HASHTAG: "hashtags",
    MENTION: "mentions",
    URL: "links",
    RETWEET: "retweets",
    EMOJI: "emoji",
    EMOTICON: "emoticons",
}
_MASKS = {MENTION: "@user", URL: "http"}
_WORDLESS = frozenset({PUNCTUATION, URL, RETWEET})


class Test(IntEnum):
    """What the neighbours of an ambiguous token must show. reading/context.py has the tests."""

    NONE = 0
    RULE = 1  # The conditions of a slang rule or a correction.
    BEFORE_MENTION = 2  # "RT @ann"
    OPENS_BEFORE_MENTION = 3  # "Repost @ann"
    WITHIN_RETWEET_MARK = 4  # The "from" of "Repost from @ann"
    OPENS_POST = 5  # "RT roads are shut", but not "RT is banned"
    BEFORE_ELLIPSIS = 6  # "htt…"
    BEFORE_LISTED = 7  # "<3 years"
    IN_NAME = 8  # "Adobe XD"


# The words that may be something else: the test for that, and the class of words that it asks for.
LOOKALIKES = {
    word: (kind, test, listed)
    for words, kind, test, listed in [
        ("rt mt qt", RETWEET, Test.BEFORE_MENTION, "SOURCE"),
        ("repost reposted regram", RETWEET, Test.OPENS_BEFORE_MENTION, "SOURCE"),
        ("from by via", RETWEET, Test.WITHIN_RETWEET_MARK, ""),
        ("ht htt http https", URL, Test.BEFORE_ELLIPSIS, ""),
    ]
    for word in words.split()
}
_AMBIGUOUS_FACES = {"<3": (Test.BEFORE_LISTED, "MEASURE"), "XD": (Test.IN_NAME, "PREPOSITION")}
TESTED_CLASSES = ("SOURCE", "PREDICATE", "MEASURE", "PREPOSITION")

_NO_RULE = Rule("", "")


class Option(NamedTuple):
    """A token becomes the piece of its first option whose test holds. The last has none."""

    piece: Piece
    test: Test = Test.NONE
    rule: Rule = _NO_RULE


class PieceMaker:
    def __init__(self, settings: Settings, language: str) -> None:
        self._settings = settings if language == "en" else settings.without_english()
        self._language = language
        self._rules = WordRules(self._settings)
        self._users = dict(settings.replacements) | dict.fromkeys(settings.protect)

    def is_plain(self, word: str) -> bool:
        """Whether no rule of ours rewrites a word, wherever it stands."""
        return word.lower() not in LOOKALIKES and not self._rules.of(word, False)

    def is_kept(self, piece: Piece) -> bool:
        """Whether a word's piece is the one that `kept` gives."""
        is_users = bool(self._users) and listed_as(piece.original) in self._users
        return piece.kind <= NUMBER and piece.step in ("", "lowercase") and not is_users

    def options(self, kind: Kind, text: str, joined: bool = False) -> list[Option]:
        """A `joined` word is part of something, as in "U-turn"."""
        if self._users and listed_as(text) in self._users:
            return [Option(self._users_piece(kind, text))]
        if kind is WORD or kind is NUMBER:
            return self._word_options(text, joined)
        piece = self.tag_or_symbol(kind, text) if kind in STEPS else self.kept(kind, text)
        if kind is EMOTICON and text in _AMBIGUOUS_FACES:
            return [_tested(self.kept(WORD, text), *_AMBIGUOUS_FACES[text]), Option(piece)]
        return [Option(piece)]

    def kept(self, kind: Kind, text: str) -> Piece:
        if self._settings.lowercase and text != text.lower() and kind is not URL:
            return Piece(kind, text, text.lower(), _words(kind, text), "lowercase")
        return Piece(kind, text, text, _words(kind, text))

    def changed(self, kind: Kind, original: str, text: str, step: str) -> Piece:
        if text == original:
            return self.kept(kind, text)
        lower = text.lower()
        words = tuple(filter(None, [word.removesuffix("'s") for word in lower.split()]))
        return Piece(kind, original, lower if self._settings.lowercase else text, words, step)

    def tag_or_symbol(self, kind: Kind, text: str) -> Piece:
        step = STEPS[kind]
        action = getattr(self._settings, step)
        if action == "drop":
            return Piece(kind, text, "", (), step)
        if action == "keep":
            return self.kept(kind, text)
        if action == "mask":
            return Piece(kind, text, _MASKS[kind], (), step if text != _MASKS[kind] else "")
        if action == "words":
            name = emoji_name(text) if kind is EMOJI else emoticon_name(text)
            return self.changed(kind, text, name, step)
        # The kernel splits every hashtag but one whose body the user has listed.
        body = text.lstrip("#＃@/").removeprefix("u/").replace("@", ".").partition(".")[0]
        if listed_as(body) in self._users:
            body = self._users_piece(WORD, body).text or body if kind is HASHTAG else body
        else:
            body = " ".join(split_hashtag(body, self._language))
        return self.changed(kind, text, body, step)

    def _users_piece(self, kind: Kind, text: str) -> Piece:
        meaning = self._users[listed_as(text)]
        if meaning is None:
            return Piece(kind, text, text, _words(kind, text))
        return self.changed(kind, text, meaning, "replacements")

    def _word_options(self, word: str, joined: bool) -> list[Option]:
        plain = self.kept(NUMBER if word[0].isdigit() else WORD, word)
        options = [self._by_rule(rule, plain) for rule in self._rules.of(word, joined)]
        if word.lower() in LOOKALIKES:
            kind, test, listed = LOOKALIKES[word.lower()]
            if not (joined and kind is RETWEET):
                other = self.tag_or_symbol(kind, word)
                options.insert(0, _tested(other, test, listed))
                options += [_tested(other, Test.OPENS_POST, "PREDICATE")] * (word == "RT")
        # A job may ask for the post without its corrections, so those keep the word as typed.
        if options and options[0].test is Test.NONE and options[0].rule.step != "spelling":
            return options[:1]
        return [*options, Option(plain)]

    def _by_rule(self, rule: Rule, plain: Piece) -> Option:
        word, test = plain.original, Test.NONE if rule.is_certain else Test.RULE
        if rule.meaning == UNCHANGED:
            return Option(plain, test, rule)
        return Option(self.changed(WORD, word, recased(rule.meaning, word), rule.step), test, rule)


def _tested(piece: Piece, test: Test, listed: str) -> Option:
    return Option(piece, test, Rule("", "", after=frozenset(word_classes().get(listed, ()))))


def _words(kind: Kind, text: str) -> tuple[str, ...]:
    """The words of a piece that is left as it is."""
    if kind in _WORDLESS:
        return ()
    word = text if text.islower() else text.lower()
    if word.isalnum() or kind in (NUMBER, EMOJI, EMOTICON):
        return (word,)
    word = word.replace("’", "'").removesuffix("'s").lstrip("#＃@$").strip("@$'")
    return (word.replace(".", "") if word[1:2] == "." else word,) if word else ()
