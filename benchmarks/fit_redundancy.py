"""`python -m benchmarks.fit_redundancy DATA` fits resources/redundancy.json.

The model first learns which of a tweet's nearest posts is in its cluster, and then, from the
likeliest of them, whether the tweet adds anything. MultiPIT's pairs join in both times.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.recfunctions import repack_fields
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from benchmarks.timelines import Timeline, multipit, timelines
from spacy_msa.dedup.claim_index import ClaimIndex
from spacy_msa.dedup.claims import claims_of
from spacy_msa.dedup.comparing import MOST_UNTOLD
from spacy_msa.dedup.redundancy import FEATURES, weights
from spacy_msa.io.storage import resource
from spacy_msa.reading.reader import Reader

PRECISION = 0.955
"""The intercept is moved so that a chance of one half gives this on the timelines."""

PAIR_WEIGHT = 0.5

_KEPT = ["post", "contrasts", "features", "is_translated", "is_contained", "is_equal"]


class Examples(NamedTuple):
    """Pairs without a contrast. `owners` has the place of each one's later post among `labels`."""

    pairs: NDArray
    owners: NDArray[np.intp]
    is_same: NDArray[np.bool_]
    labels: NDArray[np.bool_]


def compared(texts: Sequence[str], *, in_pairs: bool = False) -> Iterator[NDArray]:
    """Each post's pairs with the nearest earlier ones, or only with the post before it."""
    claims, index = claims_of(Reader().without_spelling().batch(texts)), ClaimIndex()
    for at in range(len(texts)):
        index.compare(claims, at, (0, 0, 0), weights())
        pairs = repack_fields(index.pairs[: index.compared][_KEPT]).copy()
        is_modest = pairs["features"][:, FEATURES.index("untold weight")] <= MOST_UNTOLD
        yield pairs[(pairs["contrasts"] == 0) & is_modest]
        if in_pairs and at % 2:
            index.remove_oldest()
        else:
            index.add(claims, at, at, 0, 0)


def of_timeline(timeline: Timeline) -> Examples:
    found, clusters = list(compared(timeline.texts)), np.array(timeline.clusters)
    pairs, owners = np.concatenate(found), np.arange(len(found)).repeat([*map(len, found)])
    return Examples(
        pairs, owners, clusters[pairs["post"]] == clusters[owners], timeline.is_redundant
    )


def of_pairs(left: Sequence[str], right: Sequence[str], labels: NDArray[np.bool_]) -> Examples:
    texts = [text for pair in zip(left, right, strict=True) for text in pair]
    found = list(compared(texts, in_pairs=True))[1::2]
    owners = np.flatnonzero([*map(len, found)])
    return Examples(np.concatenate(found), owners, labels[owners], labels)


def joined(parts: Sequence[Examples]) -> Examples:
    starts = np.cumsum([0, *(len(part.labels) for part in parts)])
    moved = [
        part._replace(owners=part.owners + at) for part, at in zip(parts, starts, strict=False)
    ]
    return Examples(*map(np.concatenate, zip(*moved, strict=True)))


def regression(features: NDArray, labels: NDArray, counts: NDArray | None = None) -> NDArray:
    model = LogisticRegression(max_iter=1000).fit(features[:, 1:], labels, counts)
    return np.append(model.intercept_, model.coef_)


def fitted(topics: Sequence[Examples], pairs: Examples) -> NDArray:
    found, owners, is_same, labels = joined(topics)

    def fit(chosen: NDArray, targets: NDArray) -> NDArray:
        chosen = chosen & ~found["is_translated"]
        features = np.concatenate([found["features"][chosen], pairs.pairs["features"]])
        counts = np.repeat([1, PAIR_WEIGHT], [chosen.sum(), len(pairs.pairs)])
        return regression(features, np.append(targets[chosen], pairs.is_same), counts)

    def best_odds(odds: NDArray) -> NDArray:
        best = np.full(len(labels), -np.inf)
        np.maximum.at(best, owners, odds)
        return best

    odds = found["features"] @ fit(is_same | ~labels[owners], is_same)
    row = fit(odds == best_odds(odds)[owners], labels[owners])
    is_sure = found["is_equal"] | found["is_contained"]
    best = best_odds(np.where(is_sure, np.inf, found["features"] @ row))
    order = np.argsort(-best, kind="stable")
    precisions = labels[order].cumsum() / np.arange(1, len(order) + 1)
    row[0] -= best[order[np.flatnonzero(precisions >= PRECISION)[-1]]]
    return row


def main(data: Path) -> None:
    row = fitted([*map(of_timeline, timelines(data))], of_pairs(*multipit(data, "train")))
    text = json.dumps(dict(zip(FEATURES, row.round(3).tolist(), strict=True)), indent=2)
    resource("redundancy.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
