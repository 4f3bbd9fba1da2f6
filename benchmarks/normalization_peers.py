"""ekphrasis, set up to run offline and to do as many of the normaliser's steps as it can."""

import runpy
import tempfile
from contextlib import chdir
from importlib.metadata import distribution
from typing import Any
from unittest.mock import patch
from warnings import catch_warnings

import wordfreq
import wordsegment


def ekphrasis_table(path: str, name: str) -> dict[str, str]:
    """Its slang module writes a file into the current folder, so it runs in another."""
    source = str(distribution("ekphrasis").locate_file(f"ekphrasis/dicts/{path}"))
    with tempfile.TemporaryDirectory() as folder, chdir(folder), catch_warnings(action="ignore"):
        return dict(runpy.run_path(source)[name])


def ekphrasis_processor() -> Any:
    """Its own statistics are a download, so it gets wordfreq's words and wordsegment's pairs."""
    from ekphrasis.classes.preprocessor import TextPreProcessor
    from ekphrasis.classes.tokenizer import SocialTokenizer

    wordsegment.load()
    shares = wordfreq.get_frequency_dict("en", "large")
    counts = {
        1: {word: int(share * wordsegment.Segmenter.TOTAL) for word, share in shares.items()},
        2: {pair.replace(" ", "_"): count for pair, count in wordsegment.BIGRAMS.items()},
    }

    def read_stats(corpus: str, size: int) -> dict[str, int]:
        return counts[size]

    with (
        patch("ekphrasis.classes.segmenter.read_stats", read_stats),
        patch("ekphrasis.classes.spellcorrect.read_stats", read_stats),
        catch_warnings(action="ignore"),
    ):
        return TextPreProcessor(
            normalize=["url", "user"],
            omit=["url", "user"],
            annotate={"elongated", "censored"},
            fix_bad_unicode=True,
            unpack_hashtags=True,
            unpack_contractions=True,
            tokenizer=SocialTokenizer().tokenize,
            dicts=[
                ekphrasis_table("emoticons.py", "emoticons"),
                ekphrasis_table("noslang/slangdict.py", "slangdict"),
            ],
        )
