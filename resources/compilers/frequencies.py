"""Word frequencies from wordfreq, for each language that has a table."""

import gzip
import logging
from importlib.resources import files
from pathlib import Path

import msgpack
import numpy as np
import wordfreq

from spacy_msa.arrays.keys import keys_of
from spacy_msa.lang.frequencies import WordKeys
from spacy_msa.lang.language import listed_codes

from .detection import romanised_hindi

# The hashtag splitter needs every English word. Elsewhere a rarer word weighs as an unknown one.
RAREST_ZIPF = 2.5

CREDIT = """\
These arrays hold word frequencies from wordfreq, by Robyn Speer (https://github.com/rspeer/wordfreq),
under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). The package's NOTICE credits
wordfreq's own sources. Keep both with any copy.
"""


def compile_into(folder: Path) -> None:
    """The words as lines of UTF-8, and their Zipf values in hundredths: wordfreq's own bands."""
    logging.getLogger("wordfreq").setLevel(logging.ERROR)  # It warns that "tl" means its "fil".
    for code in listed_codes():
        bands = _bands(code)
        words = [word for band in bands for word in band]
        zipfs = np.repeat(900 - np.arange(len(bands), dtype=np.int16), list(map(len, bands)))
        arrays: dict[str, np.ndarray] = {
            "words": np.frombuffer("\n".join(words).encode(), np.uint8),
            "zipfs": zipfs,
        }
        if code != "en":
            arrays |= WordKeys.arrays(keys_of(words), range(len(words)))
        for name, array in arrays.items():
            np.save(folder / f"{code}.{name}.npy", array)
    packed = (files("wordfreq") / "data" / "_chinese_mapping.msgpack.gz").read_bytes()
    pairs = msgpack.unpackb(gzip.decompress(packed), strict_map_key=False).items()
    np.save(folder / "simplified.npy", np.array([(old, ord(new)) for old, new in pairs], np.int32))
    (folder / "CREDIT.txt").write_text(CREDIT, "utf-8")


def _bands(code: str) -> list[list[str]]:
    bands = wordfreq.get_frequency_list(code)
    if code == "en":
        return bands
    bands = bands[: round(100 * (9 - RAREST_ZIPF)) + 1]
    if code == "hi":
        romanised = romanised_hindi()
        bands = [[word for word in band if word not in romanised] for band in bands]
        for word, zipf in romanised.items():
            bands[round(100 * (9 - zipf))].append(word)
    return bands
