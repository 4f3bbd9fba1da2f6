"""What being installed adds to the start of any spaCy program."""

import statistics
import subprocess
import sys
from pathlib import Path

STARTS = 7

# Entry points are hidden, not uninstalled, so that both runs search the same installed packages.
START = """
import importlib.metadata, sys, time
import spacy
if sys.argv[1] == "hidden":
    load = importlib.metadata.EntryPoint.load
    importlib.metadata.EntryPoint.load = lambda e: None if "spacy_msa" in e.value else load(e)
start = time.perf_counter()
spacy.blank("en")
elapsed = time.perf_counter() - start
assert ("spacy_msa" in sys.modules) == (sys.argv[1] != "hidden")
print(elapsed)
"""


def start_milliseconds(mode: str) -> float:
    return 1000 * float(subprocess.check_output([sys.executable, "-c", START, mode]))


def report(data: Path) -> str:
    runs = [[start_milliseconds(mode) for mode in ("hidden", "found")] for _ in range(STARTS)]
    without, installed = map(statistics.median, zip(*runs, strict=True))
    return (
        f'The first `spacy.blank("en")` of a process takes {installed:.0f} ms, and '
        f"{without:.0f} ms without this package's entry points: it adds "
        f"{installed - without:.0f} ms (medians of {STARTS} fresh processes)."
    )
