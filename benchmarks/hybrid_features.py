"""What each part adds to the hybrid, on pairs that the fit did not see."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from benchmarks.harness import table
from benchmarks.minilm import cached_minilm
from spacy_msa.cli.fit import TRAINING_SETS, sample_of
from spacy_msa.evaluation.datasets import load_pairs
from spacy_msa.measures.features import ALIGNMENT, CONTRASTS
from spacy_msa.measures.fitting import Sample
from spacy_msa.measures.hybrid import Hybrid
from spacy_msa.measures.regression import Rows, fit_model
from spacy_msa.measures.sources import CONCEPTS, ENCODER, REST, TABLE

FOLDS = 5
WORDS = (*ALIGNMENT, *CONTRASTS)
DEFAULT = (*WORDS, TABLE, REST)


def without(*names: str) -> list[str]:
    return [name for name in DEFAULT if name not in names]


# Each row's features, and whether words are aligned by their vectors.
VARIANTS = {
    "without any vectors": (WORDS, False),
    "without vectors in the alignment": (DEFAULT, False),
    "without the alignment": (without(*ALIGNMENT), True),
    **{f'without "{name}"': (without(name), True) for name in (TABLE, REST, *CONTRASTS)},
    "with WordNet's concepts (`spaces`)": ((*DEFAULT, CONCEPTS), True),
    "with MiniLM (`encoder`)": ((*DEFAULT, ENCODER), True),
}


def part(rows: Rows, chosen: np.ndarray) -> Rows:
    features = {name: values[chosen] for name, values in rows.features.items()}
    return Rows(features, rows.targets[chosen], rows.graded)


def validate(
    samples: Sequence[Sample], topics: Sequence[str], names: Sequence[str], by_vectors: bool = True
) -> list[float]:
    found = [s.features if by_vectors else s.features | s.plain_features for s in samples]
    stsb, pit, posts, dev = (
        Rows({name: features[name] for name in names}, sample.targets, sample.graded)
        for features, sample in zip(found, samples, strict=True)
    )
    pit_scores, post_scores = np.empty(len(pit.targets)), np.empty(len(posts.targets))
    # Neighbouring model-labelled pairs are about one story, so they are held out together.
    post_folds = GroupKFold(FOLDS).split(post_scores, groups=np.arange(len(post_scores)) // 8)
    for (pit_in, pit_out), (posts_in, posts_out) in zip(
        GroupKFold(FOLDS).split(pit_scores, groups=topics), post_folds, strict=True
    ):
        model = fit_model([stsb, part(pit, pit_in), part(posts, posts_in)])
        pit_scores[pit_out] = model.scores(part(pit, pit_out).features)
        post_scores[posts_out] = model.scores(part(posts, posts_out).features)
    dev_scores = fit_model([stsb, pit, posts]).scores(dev.features)
    results = [(pit_scores, pit), (dev_scores, dev), (post_scores, posts)]
    return [np.corrcoef(scores, rows.targets)[0, 1] for scores, rows in results]


def report(data: Path) -> str:
    hybrid = Hybrid(encoder=cached_minilm(), spaces=["wordnet"], language="en")
    sets = [load_pairs(name, data_dir=data) for name in [*TRAINING_SETS, "stsb-dev"]]
    samples, topics = [sample_of(hybrid, pairs) for pairs in sets], sets[1].groups
    whole = validate(samples, topics, DEFAULT)
    rows = [["**The hybrid**", *(f"**{r:.3f}**" for r in whole)]]
    for label, variant in VARIANTS.items():
        found = validate(samples, topics, *variant)
        rows.append([label, *(f"{r - base:+.3f}" for r, base in zip(found, whole, strict=True))])
    for label, name in ("the table's cosine alone", TABLE), ("MiniLM's cosine alone", ENCODER):
        held_out = (samples[1], samples[3], samples[2])
        found = [np.corrcoef(s.features[name], s.targets)[0, 1] for s in held_out]
        rows.append([label, *(f"{r - base:+.3f}" for r, base in zip(found, whole, strict=True))])
    return table(["r, and its change", "PIT dev", "STS-B dev", "Model-labelled posts"], rows)
