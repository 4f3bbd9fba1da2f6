import json

import pytest
import spacy

from spacy_msa.cli.main import main

ARTICLES = [
    {"title": "Eclipse", "text": "The moon hides the sun in an eclipse.", "see_also": ["Orbit"]},
    {"title": "Sun", "text": "The sun is the star that gives solar light."},
    {"title": "Football", "text": "A team kicks a ball at a goal."},
]


@pytest.fixture(scope="session")
def articles(tmp_path_factory):
    path = tmp_path_factory.mktemp("articles") / "articles.jsonl"
    path.write_text("\n".join(map(json.dumps, ARTICLES)))
    return path


@pytest.fixture(scope="session")
def space(articles):
    """The folder of a small built space, named "sky"."""
    assert main(["build", str(articles), "-o", str(articles.with_name("sky"))]) == 0
    return articles.with_name("sky")


@pytest.fixture(scope="session")
def pipeline():
    """Make a pipeline on the stock tokenizer. Keywords are components and their configs."""
    tokenizer = spacy.blank("en").tokenizer  # Making one takes longer than most tests.

    def make(**components):
        nlp = spacy.lang.en.English(tokenizer.vocab, create_tokenizer=lambda _: tokenizer)
        for name, config in components.items():
            nlp.add_pipe(name, config=config)
        return nlp

    return make


@pytest.fixture(scope="session")
def nlp(pipeline):
    return pipeline(tweet_normalizer={}, msa_concepts={}, stasis={}, hybrid_similarity={})
