"""The one place where a user's bytes become text."""

import codecs
import io
import re
from collections.abc import Callable
from typing import Any

from spacy_msa.errors import SettingError
from spacy_msa.limits import MAX_RECORD_BYTES

# One accent fits many encodings, so the one that Excel and Notepad write counts this many times.
_WESTERN, _WESTERN_PRIOR = "Windows-1252", 3
_NOT_PLAIN = re.compile(rb"[\0\x80-\xff]")
_CHUNK = 1 << 16


def is_utf_8(encoding: str | None) -> bool:
    return codecs.lookup(encoding or "utf-8").name.startswith("utf-8")


def is_usual(encoding: str) -> bool:
    """Whether it is Unicode or Windows-1252. One line is too little to tell the others apart."""
    return encoding.lower().startswith("utf-") or encoding == _WESTERN


class Recoded(io.RawIOBase):
    """A stream's bytes as UTF-8, each as soon as it is there.

    Without an `encoding`, chardet names one by the first line that is not plain ASCII: until then
    all would read the same. `on_guess` gets that name. Bytes that do not fit the encoding become
    U+FFFD, and `on_damage` gets the first line that has any.
    """

    closed = False  # It owns nothing. A text stream asks at each line, and a property is slower.

    def __init__(
        self,
        stream: Any,
        encoding: str | None,
        on_guess: Callable[[str], None],
        on_damage: Callable[[int], None],
    ) -> None:
        self.encoding = encoding
        self._stream = stream
        self._on_guess, self._on_damage = on_guess, on_damage
        self._decoder = _decoder_of(encoding) if encoding else None
        self._ready = io.BytesIO()
        self._lines = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._ready.readinto(buffer)):
            data = self._stream.read1(_CHUNK)
            if not (self._decoder or (data.isascii() and b"\0" not in data)):
                data = self._guess(data)
            recoded = self._recode(data)
            if not (data or recoded):
                break
            self._lines += recoded.count(b"\n")
            self._ready = io.BytesIO(recoded)
        return size

    def _guess(self, data: bytes) -> bytes:
        """Choose the decoder, and give `data` with the rest of the line that decided."""
        import chardet

        place = _NOT_PLAIN.search(data).start()  # type: ignore[union-attr]
        if b"\n" not in data[place:]:
            data += self._stream.readline(MAX_RECORD_BYTES)
        line = data[max(data.rfind(b"\n", 0, place) + 1, place - _CHUNK) :].partition(b"\n")[0]
        guesses = chardet.detect_all(
            line + b"\n",
            ignore_threshold=True,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
        )
        self.encoding = max(guesses, key=_likelihood)["encoding"] or "utf-8"
        self._decoder = _decoder_of(self.encoding)
        self._on_guess(self.encoding)
        return data

    def _recode(self, data: bytes) -> bytes:
        if not self._decoder:
            return data
        try:
            return self._decoder.decode(data, final=not data).encode(errors="replace")
        except UnicodeDecodeError as error:
            self._on_damage(self._lines + error.object.count(b"\n", 0, error.start) + 1)
            self._decoder.errors = "replace"
            return self._recode(data)


def _likelihood(guess: Any) -> float:
    return float(guess["confidence"]) * (_WESTERN_PRIOR if guess["encoding"] == _WESTERN else 1)


def _decoder_of(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # Refuses codecs that are not for text, such as "hex".
    except LookupError:
        raise SettingError(f"{encoding!r} is no encoding. Name one such as cp1251.") from None
    return codecs.getincrementaldecoder(encoding)()
