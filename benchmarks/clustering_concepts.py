"""What concepts add to clustering: names, and posts joined without a shared term."""

from collections import Counter
from pathlib import Path
from unittest.mock import patch

from benchmarks.clustering_accuracy import SETS, labelled
from benchmarks.harness import table
from spacy_msa import cluster
from spacy_msa.clustering.cuts import cut
from spacy_msa.clustering.terms import keys_of


def report(data: Path) -> str:
    rows = []
    for title, name in SETS.items():
        texts, topics = labelled(data, name)
        found = cluster(texts)
        with patch("spacy_msa.clustering.describing.story_concepts", return_value=[]):
            plain = cluster(texts).clusters
        renamed = sum(a.name != b.name for a, b in zip(found.clusters, plain, strict=True))

        posts = list(zip(found.labels, topics, texts, strict=True))
        uses = Counter((label, key) for label, _, text in posts for key in set(keys_of(cut(text))))
        votes = Counter((label, topic) for label, topic, _ in posts)
        main_topics = dict(pair for pair, _ in reversed(votes.most_common()))
        joined = [
            topic == main_topics[label]
            for label, topic, text in posts
            if label >= 0 and all(uses[label, key] == 1 for key in keys_of(cut(text)))
        ]
        rows.append([title, f"{renamed} of {len(plain)}", len(joined), sum(joined)])
    return table(["Set", "Names changed", "Joined with no shared term", "Of those, rightly"], rows)
