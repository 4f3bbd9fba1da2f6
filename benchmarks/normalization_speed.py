"""The normaliser's speed beside ekphrasis's, and how its time grows on long runs."""

import gc
from collections import deque
from collections.abc import Callable
from pathlib import Path

import spacy

from benchmarks.harness import seconds, table, tweets
from benchmarks.normalization_peers import ekphrasis_processor
from spacy_msa import normalize
from spacy_msa.limits import MAX_POST_CHARACTERS

RUNS = {
    "One letter": ("", "a"),
    "Digits": ("", "1"),
    "Punctuation": ("word", "!?"),
    "Emoji": ("", "🔥"),
    "Hashtags": ("", "#rain"),
    "One hashtag": ("#", "rainagain"),
    "Mentions": ("", "@ann"),
    "Ambiguous words": ("", "u r 2 "),
}


def report(data: Path, count: int = 100_000) -> str:
    return f"{rates(tweets(data, count))}\n\n{growth()}"


def rates(posts: list[str]) -> str:
    def rate(process: Callable[[str], object]) -> float:
        gc.freeze()  # Neither pays for collecting what the other has imported.
        return len(posts) / seconds(lambda: deque(map(process, posts), maxlen=0))

    ours = rate(normalize)  # With empty caches, and loading its tables as it goes.
    theirs = rate(ekphrasis_processor().pre_process_doc)
    rows = [
        ["`normalize`", f"{ours:,.0f}", f"{ours / theirs:.1f}"],
        ["ekphrasis", f"{theirs:,.0f}", "1.0"],
    ]
    return table([f"{len(posts):,} real posts", "Posts a second", "Ratio"], rows)


def growth(size: int = MAX_POST_CHARACTERS) -> str:
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy_msa.TweetTokenizer.v1"}}}
    nlp = spacy.blank("en", config=config)

    def timed(process: Callable[[str], object], text: str) -> str:
        tenth, whole = (
            min(seconds(lambda part=text[:length]: process(part)) for _ in range(3))
            for length in (size // 10, size)
        )
        return f"{whole:.2f} s (×{whole / tenth:.0f})"

    texts = {name: opening + unit * size for name, (opening, unit) in RUNS.items()}
    rows = [[name, timed(normalize, text), timed(nlp, text)] for name, text in texts.items()]
    header = f"A run of {size:,} characters (× the time for a tenth)"
    return table([header, "`normalize`", "Tokenizer"], rows)
