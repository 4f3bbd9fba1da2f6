"""What a word may stand for, judged from the word alone."""

import re
from collections.abc import Container

from spacy_msa.lang.english import spelling
from spacy_msa.lang.english.frequencies import zipf
from spacy_msa.lang.english.rules import UNCHANGED, Rule, rule_table
from spacy_msa.normalization.settings import Settings

_ENDINGS = {"n't": "not", "'re": "are", "'m": "am", "'ll": "will", "'ve": "have"}
_CONTRACTED = re.compile(rf"([a-z]{{1,12}}?)((?:{'|'.join(_ENDINGS)}){{1,2}})")
# What any word that `_patterned` can read has. Most words have none of it.
_UNUSUAL = re.compile(r"[\d'*$!]|(.)\1\1|in$|h[ae]+h|^l+o+l").search
# A capitalised word that is longer or commoner than this is a name, and is never corrected.
LONGEST_CAPITALISED, _RAREST_NAME = 7, 2.1
_ROMAN = re.compile(r"[clx]*v?iii|[clm]*xxx[iv]*")


class WordRules:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._table: dict[str, tuple[Rule, ...]] = {}
        for step in ("slang", "contractions"):
            if getattr(settings, step):
                self._table |= rule_table(step)

    def of(self, word: str, joined: bool) -> tuple[Rule, ...]:
        """The rules to try on a word, in order. Only a certain one holds for a `joined` word."""
        word = word.replace("’", "'")
        lower = word.lower()
        if lower in self._table or word in self._table:
            exact = self._table.get(word, ()) if word != lower else ()
            rules = exact + self._table.get(lower, ())
        elif word.isascii() and (rule := self._regular(word, lower, joined)):
            further = self._table.get(rule.meaning, ())  # "plsss" is "pls", which is "please".
            rules = (*(r._replace(step=rule.step) for r in further if r.meaning != UNCHANGED), rule)
        else:
            return ()
        return tuple(rule for rule in rules if rule.is_certain) if joined else rules

    def _regular(self, word: str, lower: str, joined: bool) -> Rule | None:
        if _UNUSUAL(lower) and (rule := _patterned(word, lower, self._table)):
            return rule if getattr(self._settings, rule.step) else None
        if joined or not (self._settings.spelling and word.isalpha()):
            return None
        is_plain = word == lower or (word.isupper() and len(word) > 3)  # Else it may be a name.
        if not is_plain and (len(word) > LONGEST_CAPITALISED or zipf(lower) >= _RAREST_NAME):
            return None
        if not (found := spelling.corrected(lower)):
            return None
        needs_pair = not (is_plain and found.is_clear)
        return Rule(found.text, "spelling", guarded=is_plain, needs_pair=needs_pair)


def _patterned(word: str, lower: str, slang: Container[str]) -> Rule | None:
    if match := _CONTRACTED.fullmatch(lower):
        endings = [_ENDINGS[ending] for ending in re.findall("|".join(_ENDINGS), match[2])]
        stem = {"ca": "can", "wo": "will", "i": "I"}.get(match[1], match[1])
        return Rule(" ".join([stem, *endings]), "contractions")
    if meaning := spelling.uncensored(lower):
        return Rule(meaning, "censored")
    if meaning := spelling.laughter(lower):
        return Rule(meaning, "elongations" if meaning == "lol" else "laughter")
    if not _ROMAN.fullmatch(lower) and (meaning := spelling.unstretched(lower, slang)):
        may_be_acronym = word.isupper() and len(word) <= 5 and zipf(meaning) < 5
        return Rule(meaning, "elongations", guarded=may_be_acronym)
    if meaning := spelling.with_final_g(lower) or spelling.sounded_out(lower):
        return Rule(meaning, "slang", guarded=zipf(meaning) < 4.5)
    return None


def recased(meaning: str, word: str) -> str:
    """Give a meaning the capitals of the word that it replaces. "OMG" is not shouting."""
    if word.isupper() and len(word) > 1 and len(meaning) <= 2 * len(word):
        return meaning.upper()
    if word[0].isupper() and (len(word) > 1 and not word.isupper()):
        return meaning[0].upper() + meaning[1:]
    return meaning
