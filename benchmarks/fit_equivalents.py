"""`python -m benchmarks.fit_equivalents DATA_DIR CODE...`: write those languages' equivalents.

A language needs only wordfreq's counts. Wiktionary's rows and translated sentences are used where
the folder has them. The teachers' vectors are cached, so a run that was stopped goes on.
"""

import argparse
import gzip
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_array, diags_array

from benchmarks.equivalent_candidates import AT_ONCE, Candidates, candidates, english_rows
from benchmarks.equivalent_ranker import Ranker, Sentences, fit_ranker, stem_numbers
from benchmarks.equivalent_words import english_words, is_name
from benchmarks.parallel_texts import fitting_pairs
from spacy_msa.io.storage import resource
from spacy_msa.lang.equivalents import LEVELS, MOST_ENTRIES, UNIT_LEVEL
from spacy_msa.lang.registry import load_language
from spacy_msa.vectors import regression
from spacy_msa.vectors.packing import Vectors, lengths, unit_rows

PRIOR_SENTENCES = 4  # What the ranker's opinion of a translation is worth.
LEAST_CHANCE = 0.3
LEAST_GAIN = 0.004  # Of an entry: the squared error that it removes. A word's row has about 1.
SEARCHED_USES = 3  # A word in so many sentences may have moved away from all its candidates.
MORE_CANDIDATES = 8
SURE_LEVEL = 18  # An entry with this much weight is a translation, if the ranker's has much less.

Line = tuple[str, str, list[tuple[str, int]]]


def lines_of(found: Candidates, sentences: Sentences | None, ranker: Ranker) -> list[Line]:
    with torch.inference_mode():
        parts = zip(*map(ranker, torch.from_numpy(found.features).split(AT_ONCE)), strict=True)
        weights, odds = map(torch.cat, parts)
    english, chances, weights = found.english, odds.sigmoid().numpy(), weights.numpy()
    starts = np.arange(0, english.size + 1, english.shape[1])
    shape = len(english), len(english_rows())
    vectors = csr_array((weights.ravel(), english.ravel(), starts), shape) @ english_rows()
    more = english[:, :MORE_CANDIDATES].copy()
    if sentences:
        vectors, uses = _corrected(vectors, sentences), sentences.uses.sign().sum(axis=0)[:, None]
        moved = np.flatnonzero(uses >= SEARCHED_USES)
        scores = torch.from_numpy(vectors[moved] @ unit_rows(english_rows().copy()).T)
        more[moved] = scores.topk(MORE_CANDIDATES).indices
        by_chance = sentences.stems.mean(axis=0)[stem_numbers()[1][english]]
        hits = sentences.hits(english) - uses * by_chance
        chances = (PRIOR_SENTENCES * chances + hits) / (PRIOR_SENTENCES + uses)
    best = english[np.arange(len(english)), (chances + 0.1 * weights).argmax(axis=1)]
    names = np.array(english_words(), object)
    translations = np.where(chances.max(axis=1) >= LEAST_CHANCE, names[best], "")
    choices, sums = np.hstack([english, more]), []
    for start in range(0, len(english), AT_ONCE):
        some = slice(start, start + AT_ONCE)
        for places, levels in zip(*_pursued(vectors[some], choices[some]), strict=True):
            pairs = sorted(zip(levels.tolist(), names[places], strict=True), reverse=True)
            sums.append([(name, level) for level, name in pairs if level])
    return list(zip(found.words, translations, sums, strict=True))


def _corrected(prior: Vectors, sentences: Sentences) -> Vectors:
    """The words' vectors, moved so that each sentence's sum is nearer to its original's."""
    sizes = np.maximum(lengths(sentences.uses @ prior + sentences.rest), 1)
    uses = csr_array(diags_array(1 / sizes) @ sentences.uses)
    targets = unit_rows(sentences.targets.copy()) - sentences.rest / sizes[:, None]
    return regression.solve(uses, targets, prior, prior, 12)


def _pursued(vectors: Vectors, choices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Matching pursuit: a few of each word's choices, and weights by which they sum to it."""
    rows, each = english_rows()[choices], np.arange(len(vectors))[:, None]
    products, fits = rows @ rows.swapaxes(1, 2), (rows @ vectors[:, :, None])[..., 0]
    squares, weights = products.diagonal(axis1=1, axis2=2), np.zeros(choices.shape, np.float32)
    chosen, is_used = np.empty((len(vectors), 0), int), np.empty((len(vectors), 0), bool)
    for count in range(1, MOST_ENTRIES + 1):
        gains = (fits - (products @ weights[:, :, None])[..., 0]).clip(0) ** 2 / squares
        gains[each, chosen] = -1
        chosen = np.column_stack([chosen, gains.argmax(axis=1)])
        is_used = np.column_stack([is_used, gains.max(axis=1) >= LEAST_GAIN])
        gram = products[each[:, :, None], chosen[:, :, None], chosen[:, None]]
        gram = gram * (is_used[:, :, None] & is_used[:, None]) + 1e-3 * np.eye(count)
        solved = np.linalg.solve(gram, (fits[each, chosen] * is_used)[:, :, None])[..., 0]
        weights[each, chosen] = solved.clip(0)
    levels = np.rint(weights[each, chosen] * UNIT_LEVEL).clip(max=LEVELS - 1).astype(int)
    return choices[each, chosen], levels


def write(code: str, lines: list[Line]) -> None:
    """A name gets no translation, so it carries across as it is."""
    rows, stem = [], load_language("en").stem
    for word, english, entries in lines:
        weight = sum(level for name, level in entries if stem(name) == stem(english))
        if entries and entries[0][1] >= max(SURE_LEVEL, 1.25 * weight):
            english = entries[0][0]
        listed = " ".join(f"{name} {level}" for name, level in entries)
        rows.append(f"{word}\t{'' if is_name(word, english, code) else english}\t{listed}\n")
    packed = gzip.compress("".join(rows).encode(), mtime=0)
    resource("equivalents", f"{code}.tsv.gz").write_bytes(packed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("codes", nargs="+")
    parser.add_argument("--ranker", action="store_true", help="first fit the ranker to these")
    args, languages = parser.parse_args(), {}
    for code in args.codes:
        found, pairs = candidates(args.data, code), fitting_pairs(args.data, code)
        languages[code] = found, Sentences.of(pairs, code, found.words) if pairs else None
    if args.ranker:
        fit_ranker([each for each in languages.values() if each[1]]).save()
    for code, each in languages.items():
        write(code, lines_of(*each, Ranker.load()))


if __name__ == "__main__":
    main()
