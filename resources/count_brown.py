"""Remake brown_counts.tsv.gz: `python resources/count_brown.py`, with NLTK's `brown` installed."""

import gzip
from collections import Counter
from pathlib import Path

from nltk.corpus import brown

if __name__ == "__main__":
    counts = Counter(word.lower() for word in brown.words())
    table = "".join(f"{word}\t{count}\n" for word, count in sorted(counts.items()))
    target = Path(__file__).with_name("brown_counts.tsv.gz")
    target.write_bytes(gzip.compress(table.encode(), mtime=0))
