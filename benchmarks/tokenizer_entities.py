"""en_core_web_sm's entities in Tweebank dev, raw and through the normalising tokenizer."""

from collections import Counter
from pathlib import Path

import spacy

from benchmarks.harness import table
from benchmarks.names_accuracy import NOT_NAMES, row
from benchmarks.wikinames import labelled

CONFIGS = {
    "Raw tweets": {},
    "Our tokenizer": {"nlp": {"tokenizer": {"@tokenizers": "spacy_msa.NormalizingTokenizer.v1"}}},
}


def report(data: Path) -> str:
    rows = []
    for title, as_written in (("as given", False), ("with marks and links restored", True)):
        posts = labelled.tweebank(data, "dev", as_written)
        for name, config in CONFIGS.items():
            nlp, counts = spacy.load("en_core_web_sm", config=config), Counter()
            for post, doc in zip(posts, nlp.pipe(post.text for post in posts), strict=True):
                ents = [ent for ent in doc.ents if ent.label_ not in NOT_NAMES]
                found = {e._.raw_offsets if config else (e.start_char, e.end_char) for e in ents}
                wanted = {(label.start, label.end) for label in post.labels}
                counts.update(right=len(found & wanted), given=len(found), wanted=len(wanted))
            rows.append(row(f"{name}, {title}", counts))
    return table(["Input", "Labels", "Precision", "Recall", "F1"], rows)
