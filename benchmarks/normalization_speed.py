"""The normaliser's speed beside ekphrasis's, and how its time grows on long runs."""

import gc
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import spacy
from emoji import demojize

from benchmarks.harness import rates_in_turns, seconds, table, tweets
from benchmarks.normalization_peers import ekphrasis_processor
from spacy_msa import Normalizer, normalize
from spacy_msa.garbage import collector_paused
from spacy_msa.limits import MAX_POST_CHARACTERS

Process = Callable[[str], object]

WARM_UP = "Sooo thnksfor the tabels :) #wakeupsleepyhead 🙂 cafÃ©"  # Each loads what it needs.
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
    rows = []
    for name, every_step in (("Every step", True), ("No spelling or emoji", False)):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:  # With empty caches.
            rates = fresh.submit(both_rates, every_step, data, count).result()
        rows.append([name, *(f"{each:,.0f}" for each in rates), f"{rates[0] / rates[1]:.1f}"])
    header = [f"Posts a second, on {count:,} real posts", "`normalize`", "ekphrasis", "Ratio"]
    return f"{table(header, rows)}\n\n{growth()}"


def both_rates(every_step: bool, data: Path, count: int) -> list[float]:
    jobs = [partial(each_of, setup(every_step)) for setup in (ours, theirs)]
    posts = tweets(data, count)
    for job in jobs:
        job([WARM_UP])
    gc.freeze()  # Neither pays for collecting what the other imports.
    return rates_in_turns(posts, 5_000, *jobs)


def each_of(process: Process, posts: list[str]) -> None:
    deque(map(process, posts), maxlen=0)


def ours(every_step: bool) -> Process:
    return normalize if every_step else Normalizer(spelling=False, emoji="keep")


def theirs(every_step: bool) -> Process:
    """ekphrasis leaves calling its speller to the user, and has no names for emoji."""
    processor = ekphrasis_processor()
    correct = processor.spell_corrector.correct

    def process(post: str) -> list[str]:
        tokens = processor.pre_process_doc(post if post.isascii() else demojize(post, (" ", " ")))
        return [correct(t, fast=True) if t.isalpha() and t.islower() else t for t in tokens]

    return process if every_step else processor.pre_process_doc


@collector_paused()  # One full collection of all that the process holds would swamp a run.
def growth(size: int = MAX_POST_CHARACTERS) -> str:
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy_msa.TweetTokenizer.v1"}}}
    nlp = spacy.blank("en", config=config)

    def timed(process: Process, text: str) -> str:
        tenth, whole = (
            min(seconds(lambda part=text[:length]: process(part)) for _ in range(3))
            for length in (size // 10, size)
        )
        return f"{whole:.2f} s (×{whole / tenth:.0f})"

    texts = {name: opening + unit * size for name, (opening, unit) in RUNS.items()}
    rows = [[name, timed(normalize, text), timed(nlp, text)] for name, text in texts.items()]
    header = f"A run of {size:,} characters (× the time for a tenth)"
    return table([header, "`normalize`", "Tokenizer"], rows)
