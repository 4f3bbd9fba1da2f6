import pickle
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_msa import Normalizer, Post, SpacyMsaError, VectorTable, embed
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors.encoder import BATCH, Embedder
from spacy_msa.vectors.models import load_encoder

FINNISH = "Juna Helsinkiin on tänään valitettavasti taas peruttu"
BAGS = ["my bag is lost", "my luggage is missing", "what a lovely birthday cake"]


def cosine(a, b, **options):
    first, second = embed([a, b], **options)
    return first @ second


@pytest.mark.parametrize(
    ("text", "alike", "unlike"),
    [
        BAGS,
        ("passed away", "died", "passed the exam"),
        ("#EarthquakeRelief", "help for quake victims", "cheap flights"),
        ("floodwatersrising", "flood", "guitar"),
        ("😢", "sad", "tax return"),
    ],
)
def test_meaning_counts(text, alike, unlike):
    assert cosine(text, alike) > cosine(text, unlike) + 0.1


def test_layout_and_slang_change_nothing():
    assert cosine("RT @bbc: pls stay safe http://t.co/x1", "Please stay safe!") > 0.9999


@pytest.mark.parametrize("text", ["", " \n", "http://t.co/x @ann", FINNISH, "วันนี้รถไฟหยุดวิ่ง"])
def test_what_the_table_cannot_read_gets_zeros(text):
    assert not embed([text]).any()


def test_the_language_and_the_normalizer_are_heeded():
    assert not embed([Post("myrsky tulee", language="fi")]).any()
    assert embed([FINNISH], language="en").any()
    own = Normalizer(replacements={"zq": "storm"})
    assert cosine("the zq", "the storm", normalizer=own) > 0.9999


@given(st.lists(st.text(max_size=30) | st.sampled_from(["power", "cut", "cut off", "\ud83d"])))
def test_rows_are_units_or_zeros_whatever_the_batch(texts):
    vectors = embed(texts, language="en")
    assert (vectors.shape, vectors.dtype) == ((len(texts), 256), np.float32)
    for text, vector in zip(texts, vectors, strict=True):
        assert round(float(vector @ vector), 4) in (0, 1)
        assert np.array_equal(vector, embed([text], language="en")[0])


def test_many_posts_and_long_ones():
    vectors = embed(iter(["storm"] * BATCH + ["storm " * 16_000, "x" * 100_000]), language="en")
    assert vectors[BATCH] @ vectors[0] > 0.9
    assert np.linalg.norm(vectors[-1]) == pytest.approx(1)


def test_single_terms_have_vectors_in_covered_languages():
    bag, luggage, cake = Embedder().term_vectors(Reader().read("bag luggage cake", "en").terms)
    assert bag @ luggage > bag @ cake + 0.2
    assert not Embedder().term_vectors(Reader().read(FINNISH).terms).any()


def test_the_bundled_table_needs_no_model_library_and_travels_by_name():
    code = "import spacy_msa, sys; spacy_msa.embed(['a storm']); print(sorted(sys.modules))"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True)
    heavy = ("tokenizers", "torch", "onnxruntime", "huggingface_hub", "spacy")
    assert not [name for name in heavy if repr(name) in modules]
    assert pickle.loads(pickle.dumps(VectorTable.load())) is VectorTable.load()


@pytest.mark.parametrize(
    "encode",
    [
        lambda texts: np.ones(8),
        lambda texts: np.ones((len(texts) + 1, 8)),
        lambda texts: np.ones((len(texts), 3, 8)),
        lambda texts: np.ones((len(texts), 0)),
        lambda texts: np.full((len(texts), 8), np.nan),
        lambda texts: [[1.0] * len(text) for text in texts],
        lambda texts: None,
        lambda texts: texts,
    ],
)
def test_an_encoder_with_a_wrong_result_is_named(encode):
    with pytest.raises(SpacyMsaError, match=r"SimpleNamespace returned .* must return"):
        embed(BAGS, encoder=SimpleNamespace(encode=encode))


def test_an_encoder_must_keep_its_width():
    embedder = Embedder(SimpleNamespace(encode=lambda texts: np.ones((len(texts), len(texts)))))
    embedder.embed(BAGS)
    with pytest.raises(SpacyMsaError, match=r"\(2, 2\) instead of \(2, 3\)"):
        embedder.embed(BAGS[:2])


@pytest.mark.parametrize(("encoder", "message"), [(len, "no encode"), ("./gone", "no encoder in")])
def test_what_is_no_encoder_is_refused(encoder, message):
    with pytest.raises(SpacyMsaError, match=message):
        embed(BAGS, encoder=encoder)


def test_a_sentence_transformers_model_covers_every_language(minilm_name):
    model, texts = load_encoder(minilm_name), [*BAGS, FINNISH]
    vectors = embed([*texts, " ", "half an emoji \ud83d"], encoder=model)
    assert vectors[:4] == pytest.approx(model.encode(texts), abs=1e-5)
    assert np.linalg.norm(vectors[4:], axis=1) == pytest.approx([0, 1])
    assert Embedder(model).identity == Embedder(minilm_name).identity != Embedder().identity
    assert embed([], encoder=model).shape == (0, 384)


def test_a_model2vec_folder_is_opened(minilm_name, tmp_path):
    model2vec = pytest.importorskip("model2vec")
    tokenizer = load_encoder(minilm_name).tokenizer.backend_tokenizer
    rows = np.random.default_rng(0).standard_normal((tokenizer.get_vocab_size(), 8), np.float32)
    model = model2vec.StaticModel(rows, tokenizer, normalize=True)
    model.save_pretrained(tmp_path)
    assert embed(BAGS, encoder=tmp_path) == pytest.approx(embed(BAGS, encoder=model), abs=1e-4)
