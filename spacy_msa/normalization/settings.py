"""The normaliser's settings: one for each step."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from spacy_msa.errors import SettingError
from spacy_msa.lang.registry import chosen_code


def _choice(help: str, *choices: str) -> Any:
    return field(default=choices[0], metadata={"help": help, "choices": choices})


def _option(help: str, default: object = True) -> Any:
    return field(default=default, metadata={"help": help})


@dataclass(frozen=True, kw_only=True)
class Settings:
    hashtags: str = _choice("what to do with hashtags", "split", "keep", "drop")
    mentions: str = _choice("what to do with mentions", "drop", "keep", "mask", "split")
    links: str = _choice("what to do with links", "drop", "keep", "mask")
    retweets: str = _choice("what to do with retweet markers", "drop", "keep")
    emoji: str = _choice("what to do with emoji", "words", "keep", "drop")
    emoticons: str = _choice("what to do with emoticons", "words", "keep", "drop")
    emails: str = _choice("what to do with e-mail addresses", "keep", "mask", "drop")
    phones: str = _choice("what to do with phone numbers", "keep", "mask", "drop")
    money: str = _choice("what to do with sums of money", "keep", "mask", "drop")
    dates: str = _choice("what to do with dates", "keep", "mask", "drop")
    times: str = _choice("what to do with times of day", "keep", "mask", "drop")
    entities: bool = _option("decode HTML entities")
    mojibake: bool = _option("repair text that was decoded in the wrong encoding")
    unicode: bool = _option("make styled letters plain and remove invisible characters")
    contractions: bool = _option("expand contractions, with or without their apostrophe")
    slang: bool = _option("expand slang and shortened words")
    elongations: bool = _option("shorten stretched words")
    laughter: bool = _option("spell all laughter as haha")
    censored: bool = _option("restore words censored with asterisks")
    spelling: bool = _option("correct clear misspellings")
    whitespace: bool = _option("trim white space and collapse it to single spaces")
    lowercase: bool = _option("put the text in lower case", False)
    protect: tuple[str, ...] = _option("words, tags or mentions to leave as they are", ())
    replacements: tuple[tuple[str, str], ...] = _option("your own words and what they mean", ())
    language: str | None = _option("the language of every post, such as en or de", None)

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> "Settings":
        """Check a user's options, and put the word lists in a form that can be hashed."""
        known = {setting.name: setting for setting in fields(cls)}
        for name, value in options.items():
            if name not in known:
                raise SettingError(
                    f"The normaliser has no setting {name!r}. Choose from: {', '.join(known)}."
                )
            choices = known[name].metadata.get("choices")
            if choices and value not in choices:
                raise SettingError(f"{name} is {value!r}. Choose from: {', '.join(choices)}.")
            if isinstance(known[name].default, bool) and not isinstance(value, bool):
                raise SettingError(f"{name} is {value!r}. Pass True or False.")
        lists: dict[str, Any] = {
            "protect": _protected(options.get("protect") or ()),
            "replacements": _replacements(options.get("replacements") or ()),
            "language": chosen_code(options.get("language")),
        }
        return cls(**{**options, **lists})

    def changed(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}

    @cached_property
    def rewrites_expressions(self) -> bool:
        return {self.emails, self.phones, self.money, self.dates, self.times} != {"keep"}

    def without_english(self) -> "Settings":
        """These settings for a post in another language: no step puts English words in it."""
        steps = ("contractions", "slang", "elongations", "laughter", "censored", "spelling")
        named = (name for name in ("emoji", "emoticons") if getattr(self, name) == "words")
        changes: dict[str, Any] = dict.fromkeys(steps, False) | dict.fromkeys(named, "keep")
        return replace(self, **changes)

    @classmethod
    def all_off(cls) -> dict[str, Any]:
        return {
            setting.name: "keep" if "choices" in setting.metadata else False
            for setting in fields(cls)
            if isinstance(setting.default, str | bool)
        }


def _protected(words: Any) -> tuple[str, ...]:
    if not isinstance(words, list | tuple | set | frozenset):
        raise SettingError(f"protect is {words!r}. Pass a list of words, such as ['bae'].")
    return tuple(sorted({_key(word, "protect") for word in words}))


def _replacements(table: Any) -> tuple[tuple[str, str], ...]:
    remedy = "Pass a dict of words and their texts, such as {'gm': 'good morning'}."
    is_pairs = isinstance(table, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in table
    )
    if not (is_pairs or isinstance(table, Mapping)):
        raise SettingError(f"replacements is {table!r}. {remedy}")
    pairs = {
        _key(word, "replacements"): text for word, text in (table if is_pairs else table.items())
    }
    for word, text in pairs.items():
        if not isinstance(text, str):
            raise SettingError(f"replacements gives {text!r} for {word!r}. {remedy}")
    return tuple(sorted(pairs.items()))


def _key(word: Any, setting: str) -> str:
    if not isinstance(word, str) or len(word.split()) != 1:
        raise SettingError(f"{setting} holds {word!r}. Give single words, without spaces.")
    return listed_as(word.strip())


def listed_as(word: str) -> str:
    """The spelling under which a word is protected or replaced."""
    return word.lower().replace("’", "'")
