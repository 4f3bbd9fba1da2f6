import json
import pickle
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_msa.errors import SettingError
from spacy_msa.reading import steps

RELEASED = Path(__file__).parents[1] / "released" / "normalizer"


def test_plain_attributes_go_to_json_and_back(pipeline):
    nlp = pipeline(tweet_normalizer={}, msa_concepts={})
    doc = nlp("thx for the #solareclipse")
    names = ["tweet_normalized", "tweet_language", "tweet_changes", "msa_concepts"]
    data = json.loads(json.dumps(doc.to_json(underscore=names)))
    assert data["_"]["tweet_language"] == "en"
    assert data["_"]["tweet_changes"][0] == [0, 3, "slang", "thx", "thanks"]
    assert data["_"]["msa_concepts"] == doc._.msa_concepts != []
    assert pickle.loads(pickle.dumps(doc._.msa_concepts)) == doc._.msa_concepts
    assert Doc(nlp.vocab).from_json(data)._.tweet_normalized == "thanks for the solar eclipse"


def test_components_take_a_language(pipeline):
    doc = pipeline(tweet_normalizer={"language": "nl"})("u r late")
    assert (doc._.tweet_language, doc._.tweet_normalized) == ("nl", "u r late")
    assert pipeline(msa_concepts={"language": "nl"})("a solar eclipse")._.msa_concepts == []
    with pytest.raises(SettingError, match="language"):
        pipeline(stasis={"language": "Dutch"})


def test_the_components_read_each_batch_of_docs_once(pipeline, monkeypatch):
    nlp = pipeline(
        tweet_normalizer={}, msa_concepts={}, post_vector={}, post_tagger={"labels": ["Sea"]}
    )
    nlp("The tagger reads its labels")
    batches, read = [], steps.read

    def counted(settings, posts, codes):
        batches.append(list(posts))
        return read(settings, posts, codes)

    monkeypatch.setattr(steps, "read", counted)
    texts = ["a storm at sea", "a ship in port", "a gale in the bay"]
    assert all(d._.msa_concepts and d._.tweet_language for d in nlp.pipe(texts, batch_size=2))
    assert batches == [texts[:2], texts[2:]]


def test_a_released_pipeline_and_its_docs_open():
    nlp = spacy.load(RELEASED / "pipeline", exclude=["tokenizer", "vocab"])
    (doc,) = DocBin().from_disk(RELEASED / "docs.spacy").get_docs(nlp.vocab)
    assert doc._.tweet_normalized == "@ann: so glad, a eclipse on #BigDay happy"
    assert doc._.tweet_changes[-1].original == ":)"
    assert doc._.tweet_language == "en"
    assert nlp(doc.text)._.tweet_normalized == "@ann: so glad, a eclipse on #BigDay (happy)"
