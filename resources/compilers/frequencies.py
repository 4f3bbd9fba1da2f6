"""Word frequencies from wordfreq, for each language that has a table."""

from pathlib import Path

import numpy as np
import wordfreq

from spacy_msa.arrays.keys import keys_of

# The hashtag splitter needs every English word. Elsewhere a rarer word weighs as an unknown one.
RAREST_ZIPF = 2.5

CREDIT = """\
These arrays hold word frequencies from wordfreq, by Robyn Speer (https://github.com/rspeer/wordfreq),
under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). The package's NOTICE credits
wordfreq's own sources. Keep both with any copy.
"""


def compile_into(folder: Path) -> None:
    """The words as lines of UTF-8, and their Zipf values in hundredths: wordfreq's own bands.

    For look-ups, the words' keys are sorted, with those values again in that order.
    """
    for table in (Path(__file__).parents[1] / "languages").glob("??.tsv"):
        code = table.stem
        bands = wordfreq.get_frequency_list(code)
        bands = bands if code == "en" else bands[: round(100 * (9 - RAREST_ZIPF)) + 1]
        words = [word for band in bands for word in band]
        zipfs = np.repeat(900 - np.arange(len(bands), dtype=np.int16), list(map(len, bands)))
        np.save(folder / f"{code}.words.npy", np.frombuffer("\n".join(words).encode(), np.uint8))
        np.save(folder / f"{code}.zipfs.npy", zipfs)
        keys, places = np.unique(keys_of(words), return_index=True)
        np.save(folder / f"{code}.keys.npy", keys)
        np.save(folder / f"{code}.key_zipfs.npy", zipfs[places])
    (folder / "CREDIT.txt").write_text(CREDIT, "utf-8")
