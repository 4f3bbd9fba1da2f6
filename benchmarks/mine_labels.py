"""`python -m benchmarks.mine_labels DATA`: list what people add at the edge of a text they share.

A phrase is listed if, set off by a mark or a link, it is all that tells two posts apart, and that
for several texts from different parts of the stream. Those that state nothing go in LABEL_PHRASE.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import tweets
from benchmarks.vector_texts import is_unseen
from spacy_msa.reading.decoration import Token
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.segments import LONGEST_LABEL, is_border, spelling
from spacy_msa.reading.statement import layout_of

FEWEST_WORDS, FEWEST_TEXTS, FEWEST_PARTS, PART = 5, 3, 2, 2000

Words = tuple[str, ...]


def splits(tokens: list[Token]) -> Iterator[tuple[Words, Words]]:
    """Each way to part a statement into a phrase at its edge and the rest."""
    for at in range(1, len(tokens)):
        if is_border(tokens[at - 1], tokens[at]):
            head, tail = spelling(tokens[:at]), spelling(tokens[at:])
            yield from ((a, b) for a, b in ((head, tail), (tail, head)) if len(a) <= LONGEST_LABEL)


def main(data: Path) -> None:
    texts = list(filter(is_unseen(data), dict.fromkeys(tweets(data))))
    batches = Reader().without_spelling().batches(texts)
    statements = [layout_of(post).tokens for batch in batches for post in batch]
    whole, found = set(map(spelling, statements)), defaultdict(dict)
    for at, tokens in enumerate(statements):
        for phrase, rest in splits(tokens):
            if phrase and len(rest) >= FEWEST_WORDS and rest in whole:
                found[phrase][rest] = at // PART
    for phrase, uses in sorted(found.items(), key=lambda item: -len(item[1])):
        if len(uses) >= FEWEST_TEXTS and len(set(uses.values())) >= FEWEST_PARTS:
            print(len(uses), "_".join(phrase))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
