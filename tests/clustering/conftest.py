from pathlib import Path

import pytest

from spacy_msa import cluster, read_posts


@pytest.fixture(scope="session")
def example_file():
    return Path(__file__).parents[2] / "examples" / "posts.jsonl"


@pytest.fixture(scope="session")
def posts(example_file):
    return list(read_posts(example_file))


@pytest.fixture(scope="session")
def clustering(posts):
    return cluster(posts)


@pytest.fixture(scope="session")
def labels_of(posts):
    """The labels of the example posts that hold a phrase."""

    def find(clustering, phrase):
        pairs = zip(posts, clustering.labels, strict=True)
        return {label for post, label in pairs if phrase.lower() in post.text.lower()}

    return find
