"""How informative a word is, by its count in the Brown corpus."""

import gzip
import math
from functools import cache

from spacy_msa.io.storage import resource


def information_content(word: str, zipf: float = 0) -> float:
    """I(w) = 1 - log(n + 1) / log(N + 1), so 1 for a word that the corpus lacks.

    A `zipf` value gives n in the corpus's place.
    """
    counts, total = _counts()
    count = total * 10 ** (zipf - 9) if zipf else counts.get(word, 0)
    return 1 - math.log(count + 1) / math.log(total + 1)


@cache
def _counts() -> tuple[dict[str, int], int]:
    cells = gzip.decompress(resource("brown_counts.tsv.gz").read_bytes()).decode().split()
    counts = dict(zip(cells[::2], map(int, cells[1::2]), strict=True))
    return counts, sum(counts.values())
