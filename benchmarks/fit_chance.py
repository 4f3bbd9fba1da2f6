"""`python -m benchmarks.fit_chance DATA` fits resources/match_weights.json.

CheckThat 2020's training tweets look for their fact-checks in indexes of several sizes, and so do
tweets that have none. Tweets of the TREC timelines look for others that say the same.
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import search_sets as sets
from benchmarks.timelines import timelines
from spacy_msa import Post, PostIndex
from spacy_msa.io.storage import resource
from spacy_msa.search import chance

SIZES = 100, 1000, 10_375, 100_000
UNRELATED = 1500
JUDGED_HITS = 3
FALSE_HITS = 0.012
"""The share of everyday tweets that may get a fact-check. It sets the intercept."""


def examples(task: sets.Task, others: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """A fact-check is often listed twice, so a wrong first hit of a true match is left out."""
    index, rows, labels, pairs = PostIndex(task.posts), [], [], []
    queries, answers = [*task.queries, *others], [*task.answers, *[set()] * len(others)]
    found = index.search_many(map(Post, queries), chance.RIVALS.stop, threshold=0)
    for query, right, hits in zip(queries, answers, found, strict=True):
        standings = chance.standing(np.array([hit.score for hit in hits]), len(index))
        for hit, row in zip(hits[:JUDGED_HITS], standings, strict=False):
            is_right = int(hit.post.id) in right
            if hit.score >= chance.LEAST_SCORE and (is_right or hit is not hits[0] or not right):
                rows.append(row)
                labels.append(is_right)
                pairs.append((query, hit.post.text))
    sides = (index._contents.reader.batch(side) for side in zip(*pairs, strict=True))
    return np.hstack([rows, chance.overlap(*sides)]), np.array(labels)


def of_timelines(data: Path) -> sets.Task:
    """Every third tweet is a query, and the rest are the index."""
    tweets = [
        (text, (n, c)) for n, t in enumerate(timelines(data)) for text, c in zip(*t, strict=True)
    ]
    held = [each for at, each in enumerate(tweets) if at % 3]
    answers = [{at for at, (_, c) in enumerate(held) if c == own} for _, own in tweets[::3]]
    return sets.Task([text for text, _ in held], [text for text, _ in tweets[::3]], answers)


def main(data: Path) -> None:
    task, filling = sets.checkthat_2020(data, "train"), sets.sentences(data, max(SIZES))
    others = sets.everyday(data, "fit", UNRELATED) + sets.topical(data, "fit", UNRELATED // 3)
    parts = []
    for size in SIZES:
        tasks = sets.resized(task, size, filling)
        parts += [examples(t, others[at :: len(tasks)]) for at, t in enumerate(tasks)]
    parts.append(examples(of_timelines(data), others[::3]))
    features, labels = map(np.concatenate, zip(*parts, strict=True))
    model = LogisticRegression(max_iter=2000).fit(features[:, 1:], labels)
    everyday = sets.everyday(data, "fit", 2 * UNRELATED)
    unrelated, _ = examples(task._replace(queries=[], answers=[]), everyday)
    firsts = unrelated[unrelated[:, chance.FEATURES.index("gap to the best")] == 0]
    odds = np.sort(firsts[:, 1:] @ model.coef_[0])[-round(FALSE_HITS * len(everyday))]
    row = np.append(-odds, model.coef_).round(3).tolist()
    text = json.dumps(dict(zip(chance.FEATURES, row, strict=True)), indent=2)
    resource("match_weights.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
