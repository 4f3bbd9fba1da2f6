"""A cluster as a row of a table."""

from typing import Any

from spacy_msa.clustering.story import Cluster


def summary_row(story: Cluster) -> dict[str, Any]:
    first = story.first
    return {
        "cluster": story.id,
        "cluster_name": story.name,
        "size": story.size,
        "distinct": story.distinct,
        "coherence": story.coherence,
        "concepts": "; ".join(concept.title for concept in story.concepts),
        "words": ", ".join(story.words),
        "hashtags": " ".join(story.hashtags),
        "representative": story.representative.text,
        "representative_id": story.representative.id,
        "parent": story.parent,
        "authors": story.authors or None,
        "first_time": first and first.time,
        "first_author": first and first.author,
        "first_id": first and first.id,
        "first_text": first and first.text,
        "peak": story.peak,
        "english_name": story.english_name,
        "took_off": story.took_off,
        "threads": "; ".join(f"{thread.name} ({thread.size})" for thread in story.threads),
        "is_new": story.is_new,
    }
