"""Whether off-topic posts stay unclustered, and whether the order of the posts matters."""

from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.harness import table
from spacy_msa import cluster, read_posts


def report(data: Path) -> str:
    posts = list(read_posts(data / "streams" / "2013_Boston_Bombings-ontopic_offtopic.csv"))
    is_on_topic = np.array([post.record["label"] == "on-topic" for post in posts])
    labels = np.array(cluster(posts).labels)
    order = np.random.default_rng(0).permutation(len(posts))
    shuffled = cluster([posts[place] for place in order]).labels
    figures = {
        "Posts": f"{len(posts):,}",
        "Off-topic posts unclustered": f"{np.mean(labels[~is_on_topic] < 0):.1%}",
        "On-topic posts clustered": f"{np.mean(labels[is_on_topic] >= 0):.1%}",
        "ARI after shuffling": f"{adjusted_rand_score(labels[order], shuffled):.3f}",
    }
    return table(list(figures), [list(figures.values())])
