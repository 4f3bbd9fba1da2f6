"""What a spaCy user expects of any component."""

import warnings

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

import spacy_msa


def test_tokens_have_a_kind_a_stem_and_negation():
    doc = spacy_msa.load()("@ann buses don't run 2day #RoadWorks  3")
    assert [token._.tweet_kind for token in doc] == [
        *(
            "mention",
            "content",
            "function",
            "negation",
            "content",
            "content",
            "content",
            "",
            "number",
        )
    ]
    assert [token._.tweet_stem for token in doc[4:7]] == ["run", "today", "road work"]
    assert [token.text for token in doc if token._.tweet_negated] == ["run", "2day"]


def test_hooks_make_the_vector_and_the_similarity_ours():
    (nlp := spacy.blank("en")).add_pipe("post_vector", config={"hooks": True})
    a, b = nlp.pipe(texts := ["lost my luggage", "suitcase missing"])
    first, second = spacy_msa.embed(texts)
    assert a.has_vector and np.allclose(a.vector, first)
    assert a.similarity(b) == pytest.approx(first @ second, abs=1e-5)
    assert a[2:].similarity(b[:1]) > a[2:].similarity(b[1:])


def test_a_doc_carries_little_and_docs_can_be_joined():
    nlp = spacy_msa.load()
    docs = list(nlp.pipe(["thx for the lift", "ppl in Leeds"]))
    assert len(docs[0].to_bytes()) - len(nlp.make_doc(docs[0].text).to_bytes()) < 1200
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        joined = Doc.from_docs(docs)
    assert joined._.tweet_normalized == "thanks for the lift people in Leeds"
    assert "Leeds" in [concept.title for concept in joined._.msa_concepts]


def test_measures_take_docs_and_spans():
    a, b = spacy.blank("en").pipe(["lost my luggage", "suitcase missing"])
    assert spacy_msa.similarity(a, b[:]) == spacy_msa.similarity(a.text, b.text)


def examples(nlp, labelled):
    labels = "Flood", "Fire"
    return [
        Example.from_dict(nlp.make_doc(text), {"cats": {name: name == label for name in labels}})
        for text, label in labelled.items()
    ]


def test_the_tagger_is_initialised_from_examples_and_scored_on_its_decisions(tmp_path):
    (nlp := spacy.blank("en")).add_pipe("post_tagger")
    with pytest.raises(spacy_msa.SettingError, match="initialize"):
        nlp("river rising")
    nlp.initialize(
        lambda: examples(nlp, {"river water rising": "Flood", "flames and smoke": "Fire"})
    )
    nlp.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert nlp.get_pipe("post_tagger").labels == ("Flood", "Fire")
    assert nlp.config["training"]["score_weights"]["cats_score"] == 1

    held_out = {"the river is high": "Flood", "smoke everywhere": "Fire", "I love cake": None}
    assert nlp.evaluate(examples(nlp, held_out))["cats_score"] == 1
    # Its best label is below the threshold, so the post gets none.
    scores = nlp.evaluate(examples(nlp, {"I love cake": "Flood", "I love pie": "Fire"}))
    assert scores["cats_micro_r"] == 0
    assert nlp.get_pipe("post_tagger").add_label("Storm") == 1
    assert nlp("a big storm")._.post_tag.label == "Storm"
