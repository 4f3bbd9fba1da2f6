"""Letters that pass for Latin ones, and so get a word past a filter."""

import regex

_LOOKALIKES = {
    "a": "аαɑᴀ",
    "b": "вьβʙ",
    "c": "сϲᴄ",
    "d": "ԁᴅđ",
    "e": "еεєᴇ",
    "f": "ꜰ",
    "g": "ɡɢ",
    "h": "һнʜ",
    "i": "іιıɪ",
    "j": "јϳᴊ",
    "k": "кκᴋ",
    "l": "ӏʟł",
    "m": "мμᴍ",
    "n": "ηոɴ",
    "o": "оοօᴏø",
    "p": "рρᴘ",
    "q": "ԛ",
    "r": "ʀ",
    "s": "ѕꜱ",
    "t": "тτᴛ",
    "u": "υսᴜ",
    "v": "νѵᴠ",
    "w": "ԝωᴡ",
    "x": "хχ",
    "y": "уγʏ",
    "z": "ζᴢ",
}
AS_LATIN = str.maketrans({each: letter for letter, alike in _LOOKALIKES.items() for each in alike})
_STRETCH = "\u0640"  # Arabic's line that only draws a word out.
_is_latin = regex.compile(r"[a-z]").search


def undisguised(word: str) -> str:
    """A lower-case word with some Latin letters, if its others are only their doubles."""
    if word.isascii():
        return word
    if _is_latin(word) and (plain := word.translate(AS_LATIN)).isascii():
        return plain if any(letter > "\u036f" for letter in word) else word
    return word.replace(_STRETCH, "") or word
