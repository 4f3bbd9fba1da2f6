import json
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_msa import SpacyMsaError, evaluate, load_measure
from spacy_msa.vectors.minilm import MiniLM, _download

pytest.importorskip("onnxruntime")

RELEASED = Path(__file__).parents[1] / "released"
PAIR = "The flight was called off", "They cancelled our plane"


@pytest.fixture(scope="module")
def folder():
    try:
        return _download()
    except SpacyMsaError as error:
        pytest.skip(str(error))


def test_minilm_finds_a_paraphrase_that_words_miss(folder):
    explanation = load_measure(encoder=folder).explain(*PAIR)
    assert explanation.score > load_measure().score(*PAIR) + 0.02
    assert explanation.reasons[0].label == "MiniLM cosine"
    assert load_measure(encoder="minilm").score(*PAIR) == explanation.score


def test_a_vector_does_not_depend_on_its_batch(folder):
    texts, model = [*PAIR, "", "half an emoji \ud83d", "long " * 1000], MiniLM(folder)
    for text, vector in zip(texts, model.encode(texts), strict=True):
        assert model.encode([text])[0] == pytest.approx(vector, abs=1e-5)


def test_a_folder_without_the_model_is_named(tmp_path):
    (tmp_path / "model.onnx").touch()
    with pytest.raises(SpacyMsaError, match="The folder needs"):
        load_measure(encoder=tmp_path)


def test_it_serves_every_job_without_torch_and_can_go_to_a_worker(folder):
    code = f"""
import pickle, sys, spacy_msa as msa
posts, own = {list(PAIR)}, dict(encoder="minilm")
tagger = pickle.loads(pickle.dumps(msa.Tagger(["Air travel", "Baking"], **own)))
print(msa.embed(posts, **own).shape, tagger.tag(posts[1]).label)
print(len(msa.PostIndex(posts, **own).search("cancelled flight")), "torch" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == "(2, 384) Air travel\n2 False\n"


def test_evaluate_sets_it_beside_the_other_measures(folder):
    (result,) = evaluate("sample", encoder="minilm", measures=["vectors", "minilm"]).results
    assert result.measures["minilm"].r.value != result.measures["vectors"].r.value


def test_what_b0db61b_stored_under_the_key_neural_keeps_its_score(folder):
    config = spacy.util.load_config(RELEASED / "minilm/config.cfg")
    saved = (RELEASED / "minilm/component.json").read_bytes()
    assert json.loads(saved)["config"]["neural"] is True
    nlp = spacy.util.load_model_from_config(config)
    nlp.get_pipe("hybrid_similarity").from_bytes(saved)
    stored = DocBin().from_disk(RELEASED / "minilm/docs.spacy").get_docs(nlp.vocab)
    for a, b in stored, nlp.pipe(PAIR):
        assert a._.similarity_hybrid(b) == pytest.approx(0.5428, abs=0.002)
    config["components"]["hybrid_similarity"]["encoder"] = str(RELEASED / "0.2.0/table")
    a, b = spacy.util.load_model_from_config(config).pipe(PAIR)
    assert a._.similarity_hybrid(b) == pytest.approx(0.4261, abs=0.002)
