"""`python -m benchmarks.fit_glosses`: write resources/glosses again.

Each common word of a language is given the English words that a multilingual model finds nearest
to it. No posts and no labels are used.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from benchmarks.minilm import Cached
from spacy_msa.concepts.inventory import LOWER_CASE, load_inventory
from spacy_msa.io.storage import resource
from spacy_msa.lang.frequencies import read_frequencies
from spacy_msa.lang.registry import load_language
from spacy_msa.vectors.models import load_encoder
from spacy_msa.vectors.packing import Vectors, unit_rows

TEACHER = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    "@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
LANGUAGES = "es", "it", "pt", "fr", "de", "nl"
WORDS = 10_000  # Of each language.
MOST_GLOSSES = 3
NEAR_BEST = 0.08
LEAST_COSINE = 0.5
HUB_NEIGHBOURS = 10


class Teacher:
    def __init__(self) -> None:
        self._model = load_encoder(TEACHER).bfloat16()

    def encode(self, texts: list[str]) -> Vectors:
        return self._model.encode(texts, batch_size=128)


def common_words(code: str) -> list[str]:
    function_words = load_language(code).words("FUNCTION")
    words = (w for w in read_frequencies(code) if w.isalpha() and len(w) > 2)
    return list(islice((word for word in words if word not in function_words), WORDS))


def vectors_of(words: list[str]) -> Vectors:
    """The model reads a lone word better with a full stop."""
    rows = Cached("multilingual-MiniLM-L12-v2", Teacher).encode([f"{word}." for word in words])
    return unit_rows(rows - rows.mean(axis=0))


def glosses(code: str, english: list[str], english_vectors: Vectors) -> Iterator[str]:
    """A word that the model does not know lands among names, and so gets no gloss."""
    senses = load_inventory().senses_of(english)
    is_usual = (senses.values["spelling"] == LOWER_CASE) & senses.values["is_attested"]
    is_ordinary = np.diff(senses.select(is_usual).starts) > 0
    words = common_words(code)
    cosines = vectors_of(words) @ english_vectors.T
    # An English word that is near many words is marked down.
    hubness = np.partition(cosines, -HUB_NEIGHBOURS, axis=0)[-HUB_NEIGHBOURS:].mean(axis=0)
    for word, row in zip(words, cosines, strict=True):
        scores = row - hubness / 2
        near = sorted(np.flatnonzero(scores > scores.max() - NEAR_BEST), key=lambda n: -scores[n])
        kept = [english[n] for n in near[:MOST_GLOSSES] if is_ordinary[n]]
        if row[near[0]] >= LEAST_COSINE and 2 * len(kept) >= len(near[:MOST_GLOSSES]):
            yield f"{word}\t{' '.join(kept)}\n"


def main() -> None:
    english = common_words("en")
    vectors = vectors_of(english)
    for code in LANGUAGES:
        lines = "".join(glosses(code, english, vectors))
        resource("glosses", f"{code}.tsv").write_text(lines, "utf-8")


if __name__ == "__main__":
    main()
