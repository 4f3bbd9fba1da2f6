"""The name that each crisis event gets."""

from collections import Counter
from pathlib import Path

from benchmarks.clustering_accuracy import labelled
from benchmarks.harness import table
from spacy_msa import cluster


def report(data: Path) -> str:
    texts, events = labelled(data, "crisis-events.tsv")
    clustering = cluster(texts)
    rows = []
    for event in sorted(set(events)):
        labels = [label for label, of in zip(clustering.labels, events, strict=True) if of == event]
        label, count = Counter(label for label in labels if label >= 0).most_common(1)[0]
        story = clustering.clusters[label]
        concepts = "; ".join(concept.title for concept in story.concepts[:2])
        rows.append([event.replace("_", " "), f"{count / len(labels):.0%}", story.name, concepts])
    return table(["Event", "Posts in its main story", "That story's name", "First concepts"], rows)
