"""Version 1 of the space, the settings and a Doc's annotation, and the annotation of today."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_msa import ConceptSpace, load_measure

RELEASED = Path(__file__).parents[1] / "released" / "concepts"
EXPECTED = json.loads((RELEASED / "expected.json").read_text())
TEXTS = EXPECTED["texts"]


def assert_same(concepts, expected):
    assert [[c.title, pytest.approx(c.weight), c.via] for c in concepts] == expected


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("msa_concepts", config=config)
    return nlp


def test_a_released_space_gives_the_same_ranking_and_grounded_concepts():
    sky = ConceptSpace.load(RELEASED / "sky")
    assert_same(sky.concepts(TEXTS[0], raw=True), EXPECTED["sky"])
    assert sky.concepts(TEXTS[0])[0].title == "Solar eclipse"


def test_released_settings_give_the_same_ranking():
    doc = pipeline(settings=str(RELEASED / "settings.json"))(TEXTS[0])
    assert_same(doc._.msa_concepts, EXPECTED["wordnet"])


def test_released_docs_keep_their_concepts_and_score():
    a, b = DocBin().from_disk(RELEASED / "docs.spacy").get_docs(spacy.blank("en").vocab)
    assert_same(a._.msa_concepts, EXPECTED["wordnet"])
    assert a._.similarity_msa(b) == pytest.approx(EXPECTED["similarity"])
    assert a._.msa_vectors["wordnet"].nnz == len(EXPECTED["wordnet"])


def test_a_doc_stores_its_concepts_and_searches_only_when_asked(monkeypatch):
    nlp = pipeline()
    with monkeypatch.context() as patch:
        patch.delattr("spacy_msa.concepts.ranking.TunedSpace.search")
        stored = [doc.to_bytes() for doc in nlp.pipe(TEXTS)]
        patch.delattr("spacy_msa.concepts.finder.choose_senses")
        a, b = (Doc(nlp.vocab).from_bytes(each) for each in stored)
        concepts = a._.msa_concepts
    assert [c for c in concepts if not c.implicit] == ConceptSpace.load("wordnet").concepts(
        TEXTS[0]
    )
    assert a._.similarity_msa(b) == pytest.approx(load_measure("msa").score(*TEXTS))
    raw = pipeline(raw=True)(TEXTS[0])
    assert (a._.msa_vectors["wordnet"] != raw._.msa_vectors["wordnet"]).nnz == 0
