"""What a word may stand for, judged from the word alone."""

import re

from spacy_msa.normalization import spelling
from spacy_msa.normalization.frequencies import zipf
from spacy_msa.normalization.rules import UNCHANGED, Rule, rule_table
from spacy_msa.normalization.settings import Settings

MISSPELT = Rule("", "spelling", guarded=True)  # Its meaning is sought only once the guard passes.

_ENDINGS = {"n't": "not", "'re": "are", "'m": "am", "'ll": "will", "'ve": "have"}
_CONTRACTED = re.compile(rf"([a-z]{{1,12}}?)((?:{'|'.join(_ENDINGS)}){{1,2}})")
_ROMAN = re.compile(r"[clx]*v?iii|[clm]*xxx[iv]*")


class Readings:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._table: dict[str, tuple[Rule, ...]] = {}
        for step in ("slang", "contractions"):
            if getattr(settings, step):
                self._table |= rule_table(step)

    def of(self, word: str) -> tuple[Rule, ...]:
        """The rules to try on a word, in order. With none, it stays as it is."""
        word = word.replace("’", "'")
        if not word.isascii():
            return ()
        lower = word.lower()
        if lower in self._table or word in self._table:
            exact = self._table.get(word, ()) if word != lower else ()
            return exact + self._table.get(lower, ())
        if lower.isdigit() or (lower.isalpha() and zipf(lower) >= 4.5):
            return ()
        rule = self._regular(word, lower)
        if not rule:
            return ()
        # "plsss" is "pls", which is "please".
        further = self._table.get(rule.meaning, ())
        return (*(r._replace(step=rule.step) for r in further if r.meaning != UNCHANGED), rule)

    def _regular(self, word: str, lower: str) -> Rule | None:
        settings = self._settings
        if settings.contractions and "'" in lower and (match := _CONTRACTED.fullmatch(lower)):
            endings = [_ENDINGS[ending] for ending in re.findall("|".join(_ENDINGS), match[2])]
            stem = {"ca": "can", "wo": "will", "i": "I"}.get(match[1], match[1])
            return Rule(" ".join([stem, *endings]), "contractions")
        if re.search(r"[*$!]", lower):
            meaning = settings.censored and spelling.uncensored(lower)
            return Rule(meaning, "censored") if meaning else None
        if meaning := spelling.laughter(lower):
            if meaning == "lol":
                return Rule(meaning, "elongations") if settings.elongations else None
            return Rule(meaning, "laughter") if settings.laughter else None
        if not _ROMAN.fullmatch(lower) and (meaning := spelling.unstretched(lower, self._table)):
            is_acronym = word.isupper() and len(word) <= 5 and zipf(meaning) < 5
            return Rule(meaning, "elongations", is_acronym) if settings.elongations else None
        if meaning := spelling.with_final_g(lower) or spelling.sounded_out(lower):
            return Rule(meaning, "slang", zipf(meaning) < 4.5) if settings.slang else None
        is_suspect = word.isalpha() and spelling.may_be_misspelt(lower)
        is_plain = word == lower or (word.isupper() and len(word) > 3)
        return MISSPELT if settings.spelling and is_plain and is_suspect else None


def recased(meaning: str, word: str) -> str:
    """Give a meaning the capitals of the word that it replaces. "OMG" is not shouting."""
    if word.isupper() and len(word) > 1 and len(meaning) <= 2 * len(word):
        return meaning.upper()
    if word[0].isupper() and (len(word) > 1 and not word.isupper()):
        return meaning[0].upper() + meaning[1:]
    return meaning
