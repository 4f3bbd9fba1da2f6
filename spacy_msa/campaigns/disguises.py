"""Seeing through the ways of writing a word so that a filter misses it and a reader does not."""

import html
import unicodedata
from string import ascii_lowercase, digits

from spacy_msa.lang.lookalikes import AS_LATIN

_GREEK_CAPITALS = str.maketrans("ΗΝΥ", "HNY")  # Their small forms look like other letters.
_STROKES = str.maketrans("0134578@$€!|l", "oieastbaseiii")  # A "1" may be an "i" or an "l".
_SIGNS = frozenset("@$€!|")
_PLAIN = frozenset(ascii_lowercase + digits)
_EDGES = "!|.,:;?\"'()[]“”‘’…"


def skeleton(written: str) -> str:
    """What all spellings of a word that look alike share. It is empty for punctuation and emoji."""
    word = written.strip(_EDGES)
    if not (word.isascii() and word.isalnum()):
        word = unicodedata.normalize("NFKD", html.unescape(word)).translate(_GREEK_CAPITALS)
        word = "".join([c for c in word.lower().translate(AS_LATIN) if c.isalnum() or c in _SIGNS])
    if word.islower() or word.lower().islower():
        return word.lower().translate(_STROKES)
    return "".join(filter(str.isalnum, word)) or "and" * (html.unescape(written) == "&")


def is_disguise(written: str, usual: str) -> bool:
    """Of two spellings with one skeleton. People do vary case, accents and punctuation."""
    letters = _letters(written)
    if letters != _letters(usual):
        return skeleton(written) != "and" or "&" not in written + usual
    return len(letters) > 3 and _is_spaced(written) and not _is_spaced(usual)


def oddness(written: str) -> int:
    """Least for the spelling that is likeliest to be no disguise."""
    letters = _letters(written)
    latin = sum(c in _PLAIN for c in letters)
    is_foreign = not latin and letters.isalpha() and unicodedata.is_normalized("NFKD", letters)
    return _is_spaced(written) + sum(c not in ascii_lowercase for c in letters) * (not is_foreign)


def _is_spaced(written: str) -> bool:
    return len(written.strip(_EDGES)) >= 2 * len(_letters(written)) - 1 > 1


def _letters(written: str) -> str:
    """Without case and accents, but with any sign or invisible character between two letters."""
    word = unicodedata.normalize("NFD", html.unescape(written).lower())
    shown = [at for at, c in enumerate(word) if c.isalnum() or c == "$"] or [0]
    inner = word[shown[0] : shown[-1] + 1]
    return "".join(c for c in inner if c.isalnum() or c in _SIGNS or _is_invisible(c))


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf"
