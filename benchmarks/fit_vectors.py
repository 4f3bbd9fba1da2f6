"""`python -m benchmarks.fit_vectors DATA_DIR`: fit the bundled table again.

The teachers' vectors are cached, so a run that was stopped goes on where it was.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.minilm import Cached
from benchmarks.nltk_wordnet import open_wordnet
from benchmarks.vector_texts import fitting_texts
from spacy_msa import fit_vectors
from spacy_msa.io.storage import resource
from spacy_msa.vectors.minilm import HUB_NAME, REVISION, MiniLM
from spacy_msa.vectors.models import load_encoder

WORD_TEACHER = "sentence-transformers/all-mpnet-base-v2@e8c3b32edf5434bc2275fc9bab85f82640a19130"


def phrases() -> Iterator[str]:
    """The two-word terms in our synonyms, and those that WordNet's corpus has seen."""
    listed = re.findall(r"\b[a-z]+_[a-z]+\b", resource("synonyms.txt").read_text("utf-8"))
    with open_wordnet() as wordnet:
        for line in wordnet.open("cntlist.rev"):
            listed += re.findall(r"^[a-z]+_[a-z]+(?=%)", line)
    return (phrase.replace("_", " ") for phrase in listed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("-o", "--output", type=Path, default=resource("vectors"))
    args = parser.parse_args()
    table = fit_vectors(
        fitting_texts(args.data),
        Cached("all-MiniLM-L6-v2-int8", lambda: MiniLM(file="model_quantized.onnx")),
        word_teacher=Cached("all-mpnet-base-v2", lambda: load_encoder(WORD_TEACHER)),
        phrases=phrases(),
        progress=True,
    )
    table.teacher = f"{HUB_NAME}@{REVISION}, and for single words {WORD_TEACHER}"
    table.save(args.output)


if __name__ == "__main__":
    main()
