"""What kernels know of each character, as the scanner and the repairs themselves treat it."""

import unicodedata
from pathlib import Path

import numpy as np
import regex

from spacy_msa.lang import characters as char
from spacy_msa.lang.candidates import scripts
from spacy_msa.normalization.pieces import EMOJI, WORD
from spacy_msa.normalization.repair import UTF8_READ_AS_LATIN, Repaired
from spacy_msa.normalization.scanner import scan
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.scripts import has_unspaced

_KINDS = (
    dict.fromkeys("!\"$%'(),-./:;?[\\]|¡£«»¿–—‘’“”…€", char.MARK)
    | dict.fromkeys("\ufe0e\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff", char.MODIFIER)
    | dict.fromkeys("0123456789", char.DIGIT)
    | {"_": char.UNDERSCORE}
)
_ALPHABETIC = regex.compile(r"[\p{L}\p{M}]").match
_COMBINING = regex.compile(r"\p{M}").match
_PICTURE = regex.compile(r"\p{Extended_Pictographic}").match
_OTHER_SCRIPT = regex.compile(r"[^\p{Latin}\p{Common}\p{Inherited}]").match
# Composition leaves it alone, and does not reorder it: it has no class, or it is a virama.
_STABLE = regex.compile(r"(?=\p{NFC_QC=Y})[\p{ccc=0}\p{ccc=9}]").match
_SETTINGS = Settings()


def compile_into(folder: Path) -> None:
    rows = np.array([_row(chr(code)) for code in range(char.COVERED)], char.CHARACTER)
    np.save(folder / "characters.npy", rows)


def _row(sign: str) -> tuple[int, int, int, int]:
    lower, is_alphabetic, kind = sign.lower(), bool(_ALPHABETIC(sign)), _kind(sign)
    has_one_lower = len(lower) == 1 and lower == sign.casefold() and sign != "Σ"
    is_simple = kind >= char.DIGIT and has_one_lower and _STABLE(sign) and not has_unspaced(sign)
    flags = (
        char.IS_UPPER * sign.isupper()
        + char.IS_LOWER * sign.islower()
        + char.IS_ALPHABETIC * is_alphabetic
        + char.IS_COMBINING * bool(_COMBINING(sign))
        + char.IS_SIMPLE * bool(is_simple)
        + char.ENDS_MOJIBAKE * bool(UTF8_READ_AS_LATIN.match("Ã" + sign))
    )
    script = char.LATIN_OR_COMMON
    if is_alphabetic and _OTHER_SCRIPT(sign):
        script = scripts().get(unicodedata.name(sign, "").partition(" ")[0], char.UNLISTED_SCRIPT)
    return ord("'" if sign == "’" else lower[0]), kind, flags, script


def _kind(sign: str) -> int:
    if sign in _KINDS:
        return _KINDS[sign]
    if (
        "㐀" <= sign <= "䶿" or "一" <= sign <= "鿿" or "가" <= sign <= "힣"
    ):  # Too many to try one by one.
        return char.LETTER
    if not (_ALPHABETIC(sign) or _PICTURE(sign)):
        return char.RARE
    if any(Repaired(text, _SETTINGS).text != text for text in (f"n{sign}t", sign)):
        return char.RARE
    if scan(sign) == [(EMOJI, 0, 1)]:
        return char.RARE if _ALPHABETIC(sign) else char.PICTURE
    return char.LETTER if scan(f"n{sign}t") == [(WORD, 0, 3)] else char.RARE
