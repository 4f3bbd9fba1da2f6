"""Draw posts that `--new-only` writes and holds back, to be judged blind.

`python -m benchmarks.tracking_novelty DATA SEED KEY.json` prints the posts in a random order, each
with the earlier posts that are most like it, and saves in KEY.json which of them were written.
"""

import json
import random
import re
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.tracking_accuracy import TUNING_EVENTS
from spacy_msa import StoryTracker, read_posts
from spacy_msa.dedup.novelty import NEW

SAMPLE = 100
SHOWN = 3


def reported_events(data: Path) -> list[str]:
    """The posts of crisis-needs, in time order, without the events that may be tuned on."""
    posts = list(read_posts(data / "themes" / "crisis-needs.csv.gz"))
    events = sorted({post.record["event"] for post in posts})[TUNING_EVENTS:]
    return [post.text for post in posts if post.record["event"] in events]


def main(data: str, seed: str, key: str) -> None:
    texts, chance = reported_events(Path(data)), random.Random(int(seed))
    scores = np.array([placed.novelty for placed in StoryTracker().add_many(texts)])
    sides = np.flatnonzero(scores >= NEW).tolist(), np.flatnonzero(scores < NEW).tolist()
    drawn = [at for side in sides for at in chance.sample(side, SAMPLE)]
    chance.shuffle(drawn)
    Path(key).write_text(json.dumps([scores[at] for at in drawn]))
    print(f"{len(sides[0]):,} of {len(texts):,} posts are written.")
    plain = [" ".join(re.sub(r"^(RT @\w+:? )+|https?:\S*", "", text).split()) for text in texts]
    # The earlier posts are found by another method than the tracker's, which cannot flatter it.
    rows = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4)).fit_transform(plain)
    for number, at in enumerate(drawn):
        print(f"{number}. {plain[at]}")
        likeness = (rows[: at + 1] @ rows[at].T).toarray().ravel()[:at]
        earlier = dict.fromkeys(plain[row] for row in np.argsort(-likeness)[:50])
        for text in [plain[at]] if plain[at] in earlier else list(earlier)[:SHOWN]:
            print("    <", "the same" if text == plain[at] else text)


if __name__ == "__main__":
    main(*sys.argv[1:])
