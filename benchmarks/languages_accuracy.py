"""Finding translations and tagging in other languages, beside multilingual MiniLM."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from benchmarks.harness import table
from benchmarks.minilm import Cached
from benchmarks.parallel_texts import HELD_OUT, Pairs, ntrex, rocs, tico
from benchmarks.tagging_sets import crisis_needs
from benchmarks.word_teachers import MINILM
from spacy_msa import Post, PostIndex, Tagger, embed
from spacy_msa.lang.equivalents import bridged_codes
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors.models import load_encoder
from spacy_msa.vectors.packing import Vectors, unit_rows

ROCS_LINES = 500
CRISIS_SAMPLE = 1500  # Of the English posts, and of the others.

_peer = Cached(
    MINILM.name, lambda: load_encoder(f"sentence-transformers/{MINILM.name}@{MINILM.revision}")
)


def minilm(texts: list[str]) -> Vectors:
    return unit_rows(_peer.encode(texts))


def found_first(pairs: Pairs) -> list[float]:
    """How often an English line's best hit is its translation. Languages are detected."""
    english, others = map(list, zip(*pairs, strict=True))
    hits = PostIndex(others).search_many(map(Post, english), 1, threshold=0, fold_copies=False)
    best = [[found[0].post.text if found else "" for found in hits]]
    for encode in embed, minilm:
        best.append([others[at] for at in (encode(english) @ encode(others).T).argmax(axis=1)])
    return [np.mean(np.array(each) == others) for each in best]


def translations(data: Path) -> Iterator[list]:
    codes = sorted(bridged_codes())
    found = {c: found_first(pairs[:ROCS_LINES]) for c in codes if (pairs := rocs(data, c))}
    yield from ([f"RoCS-MT, {code}", *row] for code, row in found.items())
    yield ["RoCS-MT, mean", *np.mean(list(found.values()), axis=0)]
    for code in codes:
        name, pairs = ("NTREX", p) if (p := ntrex(data, code)) else ("TICO-19", tico(data, code))
        if pairs:
            yield [f"{name}, {code}", *found_first(pairs[-HELD_OUT:])]


def given_labels(labels: dict[str, list[str]], texts: list[str]) -> list[list[str]]:
    """By `Tagger`, and by the nearest name and description under each kind of vector."""
    names, described = list(labels), [": ".join([name, *own]) for name, own in labels.items()]
    given = [[tag.label or "" for tag in Tagger(labels, threshold=0).tag_many(texts)]]
    for encode in embed, minilm:
        given.append([names[at] for at in (encode(texts) @ encode(described).T).argmax(axis=1)])
    return given


def topics(data: Path) -> Iterator[list]:
    """A tweet may have several topics, and any of them is right."""
    for name, code in ("en", "en"), ("es", "es"), ("gr", "el"), ("ja", "ja"):
        paths = sorted((data / "languages" / "x-topic").glob(f"{name}_*.jsonl"))
        rows = [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
        keys = [key for key, value in rows[0].items() if value in (0, 1)]
        labels = {key.replace("_", " "): key for key in keys}
        given = given_labels({name: [] for name in labels}, [row["text"] for row in rows])
        right = [
            [row.get(labels.get(label), 0) for row, label in zip(rows, each, strict=True)]
            for each in given
        ]
        yield [f"X-Topic, {code}", *np.mean(right, axis=1)]


def needs(data: Path) -> Iterator[list]:
    posts = crisis_needs(data, tuning=False)
    is_english = np.array(Reader().read_many(posts.texts).languages) == "en"
    for name, chosen in ("English", is_english), ("not English", ~is_english):
        rows = np.random.default_rng(0).permutation(np.flatnonzero(chosen))[:CRISIS_SAMPLE]
        some = posts.part(rows.tolist())
        given = given_labels(some.labels, some.texts)
        scores = (f1_score(some.truth, g, labels=[*some.labels], average="macro") for g in given)
        yield [f"Crisis needs, {name}, macro F1", *scores]


def report(data: Path) -> str:
    rows = [*translations(data), *topics(data), *needs(data)]
    shown = [[title, *(f"{value:.2f}" for value in values)] for title, *values in rows]
    return table(["", "`PostIndex` or `Tagger`", "`embed` alone", "Multilingual MiniLM"], shown)
