"""`python -m benchmarks.fit_hashtags DIR`: fit resources/hashtag_weights.json on STAN's train set.

The fit maximises the probability of the right splits among their rivals: the splits one cut
away, and those that the splitter itself prefers after each round.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from benchmarks.hashtag_features import Features, best_split_of, features_of
from spacy_msa.evaluation.normalization import DATASETS, HashtagCase, read_hashtags
from spacy_msa.normalization.hashtag_model import TagModel

Cuts = frozenset[int]

ROUNDS = 4
PENALTY = 0.3


def fit(cases: Sequence[HashtagCase]) -> Features:
    tags = [(tag, right) for _, tag, answers in cases if (right := _right_cuts(tag, answers))]
    pools = [{near for cuts in right for near in _nearby(tag, cuts)} for tag, right in tags]
    for _ in range(ROUNDS):
        weights = _fit_pools(tags, pools)
        model = TagModel.of(weights)
        for (tag, _), pool in zip(tags, pools, strict=True):
            pool.add(_cuts(best_split_of(tag, model)[1]))
    return weights


def _cuts(words: list[str]) -> Cuts:
    return frozenset(accumulate(map(len, words[:-1])))


def _right_cuts(tag: str, answers: list[str]) -> set[Cuts]:
    if not (tag.isascii() and tag.isalnum()):
        return set()
    splits = (answer.lower().replace("'", "").split() for answer in answers)
    return {_cuts(words) for words in splits if "".join(words) == tag.lower()}


def _nearby(tag: str, cuts: Cuts) -> Iterator[Cuts]:
    yield from (cuts, frozenset())
    for place in range(1, len(tag)):
        if not tag[place - 1 : place + 1].isdigit():
            yield cuts ^ {place}
            yield cuts - {place - 1, place + 1} | {place}


def _fit_pools(tags: list[tuple[str, set[Cuts]]], pools: list[set[Cuts]]) -> Features:
    rows, owners, is_right = [], [], []
    for owner, ((tag, right), pool) in enumerate(zip(tags, pools, strict=True)):
        for cuts in sorted(pool, key=sorted):
            rows.append(features_of([tag[a:b] for a, b in pairwise([0, *sorted(cuts), len(tag)])]))
            owners.append(owner)
            is_right.append(cuts in right)
    vectorizer = DictVectorizer()
    matrix, owner_of, right_mask = (
        vectorizer.fit_transform(rows),
        np.array(owners),
        np.array(is_right),
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(matrix @ weights, -300, 300))
        every, right = np.bincount(owner_of, odds), np.bincount(owner_of, odds * right_mask)
        shares = odds / every[owner_of] - odds * right_mask / right[owner_of]
        value = np.log(every / right).sum() + PENALTY * weights @ weights / 2
        return value, matrix.T @ shares + PENALTY * weights

    best = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(vectorizer.feature_names_, best.round(2).tolist(), strict=True))


if __name__ == "__main__":
    fitted = fit(read_hashtags(Path(sys.argv[1], DATASETS["stan-train"])))
    target = Path(__file__).parent.parent / "resources" / "hashtag_weights.json"
    target.write_text(json.dumps(fitted, indent=1) + "\n", "utf-8")
