"""From a language's code, as users and platforms write it, to its `Language`."""

import re
from functools import lru_cache

from spacy_msa.errors import SettingError
from spacy_msa.lang.english.language import English
from spacy_msa.lang.language import Language

_CODE = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*").fullmatch
# Platforms write these for a post of only tags, links or pictures, or one that they cannot place.
_UNPLACED = frozenset({"und", "zxx", "mul", "art", "qam", "qct", "qht", "qme", "qst"})
# Tables write these for a missing value. A few are also the codes of rare languages.
_MISSING = frozenset({"na", "nan", "nil", "un", "unk", "xx", "xxx"})
# X still uses the first three. The others are the names that our tables go by.
_ALIASES = {"in": "id", "iw": "he", "ji": "yi", "fil": "tl", "nb": "no"}


@lru_cache(maxsize=256)
def load_language(code: str) -> Language:
    return English() if code == "en" else Language(code)


@lru_cache(maxsize=256)
def declared_code(declared: str | None) -> str | None:
    """The code that a record's value stands for, if any: "en" for "en-GB" or "eng"."""
    match = _CODE(declared.strip().lower()) if declared else None
    if match is None or (code := match[1]) in _UNPLACED or code in _MISSING:
        return None
    if len(code) == 3:
        import langcodes

        code = langcodes.Language.get(code).prefer_macrolanguage().language or code
    return _ALIASES.get(code, code)


def chosen_code(language: object) -> str | None:
    """Check a `language=` option. None and "auto" leave the choice to each post."""
    if language is None or language == "auto":
        return None
    if isinstance(language, str):
        chosen = language.strip().lower()  # Typed here, spaCy's "xx" is a choice and not a gap.
        if code := chosen if chosen in _MISSING else declared_code(language):
            return code
    raise SettingError(f"language is {language!r}. Pass a code such as 'en' or 'de', or 'auto'.")
