"""JSON at orjson's speed, with the standard library for the values that orjson would lose.

Those are lone surrogates, which cut-off tweets carry, and whole numbers beyond 64 bits.
"""

import json
import re
from datetime import date, time
from itertools import chain
from typing import Any

import orjson

from spacy_msa.limits import MAX_RECORD_DEPTH

# One pass makes digits zeros and braces brackets, so that both can be searched for quickly.
_OUTLINE = bytes.maketrans(b"-123456789{", b"0" * 10 + b"[")
_LONG_DIGITS = b"0" * 20
# JSON allows these control characters as they are, and a terminal would obey them.
_CONTROL = re.compile(rb"\x7f|\xc2[\x80-\x9f]")


def loads(text: str) -> Any:
    """Raises ValueError for invalid JSON, and RecursionError if it is nested beyond the limit."""
    try:
        data = text.encode()
        outline = data.translate(_OUTLINE)
        is_exact = outline.rfind(_LONG_DIGITS) < 0 or not _has_long_number(outline)
        value = orjson.loads(data) if is_exact else json.loads(text)
    except ValueError:
        value, outline = json.loads(text), text.encode(errors="replace").translate(_OUTLINE)
    if len(text) > 2 * MAX_RECORD_DEPTH:
        brackets = len(outline) - len(outline.replace(b"[", b""))
        if brackets > MAX_RECORD_DEPTH and is_too_deep(value):
            raise RecursionError
    return value


def _has_long_number(outline: bytes) -> bool:
    """Most long runs of digits are inside strings, such as links, where they come to no harm."""
    *befores, _ = outline.split(_LONG_DIGITS)
    return any(before[-1:] in b"[:, \t\r\n" for before in befores)


def dumps(value: Any) -> bytes:
    try:
        data = orjson.dumps(value, default=as_text)
    except TypeError:
        return json.dumps(value, default=as_text, separators=(",", ":")).encode()
    if 0xC2 in data or 0x7F in data:
        return _CONTROL.sub(lambda match: rb"\u%04x" % match[0][-1], data)
    return data


def is_too_deep(value: Any) -> bool:
    try:
        orjson.dumps(value)  # It refuses at a depth of 255, and is quicker than any walk.
    except TypeError:
        level = [value] if isinstance(value, dict | list) else []
        for _ in range(MAX_RECORD_DEPTH):
            members = (each.values() if isinstance(each, dict) else each for each in level)
            level = [each for each in chain(*members) if isinstance(each, dict | list)]
        return bool(level)
    return False


def as_text(value: Any) -> str:
    """How a value that JSON lacks, such as a spreadsheet's date, is written."""
    return value.isoformat() if isinstance(value, date | time) else str(value)
