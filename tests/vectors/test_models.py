"""Models from other libraries: their prompts, their scale, their identity and their errors."""

import sys
import zlib
from pathlib import Path

import numpy as np
import pytest

from spacy_msa import (
    Clustering,
    PostIndex,
    SpacyMsaError,
    Tagger,
    embed,
    load_measure,
    similarity,
)
from spacy_msa.vectors.encoder import Embedder
from spacy_msa.vectors.minilm import _download
from spacy_msa.vectors.models import load_encoder

RELEASED = Path(__file__).parents[1] / "released" / "encoder"
LABELS = ["Floods", "Fires"]
POSTS = ["I baked a lemon cake", "The forest is burning", "The river flooded our street"]


class Crowded:
    """Counts words, and gives all texts a large part in common, as E5 does."""

    def encode(self, texts):
        rows = np.zeros((len(texts), 128))
        for row, text in zip(rows, texts, strict=True):
            for word in text.lower().split():
                row += np.random.RandomState(zlib.crc32(word[:4].encode())).randn(128)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True) + 0.16


class Prompted(Crowded):
    def __init__(self, **prompts):
        self.prompts, self.seen = prompts, {}

    def encode(self, texts, prompt=""):
        self.seen |= dict.fromkeys(texts, prompt)
        return super().encode(texts)


@pytest.fixture(scope="module")
def e5():
    pytest.importorskip("sentence_transformers")
    try:
        return load_encoder("intfloat/e5-small-v2")
    except SpacyMsaError as error:
        pytest.skip(str(error))


@pytest.fixture
def static_folder(tmp_path):
    """A model2vec model with weights for its tokens."""
    model2vec, tokenizers = map(pytest.importorskip, ("model2vec", "tokenizers"))
    words = {word: at for at, word in enumerate(["[UNK]", "lemon", "cake", "river"])}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel(words, "[UNK]"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    weights = np.array([1, 3, 4, 1], np.float32)
    model2vec.StaticModel(np.eye(4, dtype="f"), tokenizer, weights=weights).save_pretrained(
        tmp_path
    )
    return tmp_path


def test_e5_tags_and_finds_only_what_fits(e5):
    tags = Tagger(LABELS, encoder=e5).tag_many(POSTS)
    assert [tag.label for tag in tags] == [None, "Fires", "Floods"]
    assert [hit.post.text for hit in PostIndex(POSTS, encoder=e5).search("wildfire")] == [POSTS[1]]
    assert similarity(*POSTS[:2], encoder=e5) < 0.2


def test_e5_gets_its_prompt_under_any_folders_name(e5, tmp_path):
    e5.save(str(tmp_path / "encoder"))
    prefixed = type("Prefixed", (), {"encode": lambda _, t: e5.encode(t, prompt="query: ")})()
    for encoder in e5, tmp_path / "encoder":
        assert embed(POSTS, encoder=encoder) == pytest.approx(
            embed(POSTS, encoder=prefixed), abs=1e-4
        )


def test_unrelated_texts_have_a_cosine_near_0_whatever_the_batch():
    vectors = embed([*POSTS, ""], encoder=Crowded())
    assert abs(vectors[0] @ vectors[1]) < 0.2
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 1, 0])
    assert np.array_equal(vectors[:1], embed(POSTS[:1], encoder=Crowded()))


@pytest.mark.parametrize(
    ("prompts", "expected"),
    [
        ({"query": "q: ", "passage": "p: "}, ["q: ", "p: ", "q: "]),
        ({"query": "Find: ", "document": ""}, ["", "", "Find: "]),
        ({"query": "q: ", "document": "d: ", "STS": "s: "}, ["s: ", "d: ", "q: "]),
    ],
)
def test_texts_posts_and_queries_get_their_prompts(prompts, expected):
    model = Prompted(**prompts)
    embed(["compared"], encoder=model)
    PostIndex(["indexed"], encoder=model).search("sought")
    assert [model.seen[text] for text in ("compared", "indexed", "sought")] == expected


def test_an_encoder_is_known_by_its_output():
    wrapped = type("Wrapped", (Crowded,), {})()
    other = type("Crowded", (), {"encode": lambda _, texts: -wrapped.encode(texts)})()
    assert Embedder(wrapped).identity == Embedder(Crowded()).identity != Embedder(other).identity


def results_from(folder, encoder):
    hits = PostIndex.load(folder / "index", encoder=encoder).search("forest fire", threshold=0)
    tags = Tagger.load(folder / "tagger.json", encoder=encoder).tag_many(POSTS)
    themes = Clustering.load(folder / "themes.json", encoder=encoder).assign(POSTS)
    hybrid = load_measure(weights=folder / "weights.json", encoder=encoder).score(*POSTS[1:])
    return [*(each.score for each in (*hits, *tags)), *themes, hybrid]


def test_files_that_b0db61b_made_with_a_model_keep_their_results(tmp_path):
    expected = pytest.approx(np.loadtxt(RELEASED / "results.txt").tolist(), abs=1e-3)
    model = Prompted(query="q: ", passage="p: ")
    assert results_from(RELEASED, model) == expected
    for kind, name in (PostIndex, "index"), (Tagger, "tagger.json"), (Clustering, "themes.json"):
        kind.load(RELEASED / name, encoder=model).save(tmp_path / name)
    load_measure(weights=RELEASED / "weights.json", encoder=model).save(tmp_path / "weights.json")
    assert results_from(tmp_path, model) == expected
    assert {model.seen[text] for text in POSTS} == {""}


def test_a_model2vec_model_is_opened_by_model2vec(static_folder):
    assert type(load_encoder(static_folder)).__name__ == "StaticModel"
    assert embed(["lemon cake"], encoder=static_folder)[0] == pytest.approx([0, 0.6, 0.8, 0])


def test_the_library_to_install_is_named(static_folder, monkeypatch):
    (static_folder / "bert").mkdir()
    (static_folder / "bert" / "config.json").write_text('{"model_type": "bert"}')
    for folder, library in ("", "model2vec"), ("bert", "sentence-transformers"):
        with monkeypatch.context() as patch:
            patch.setitem(sys.modules, library.replace("-", "_"), None)
            with pytest.raises(SpacyMsaError, match=f"pip install {library}$"):
                load_encoder(static_folder / folder)


def test_a_broken_download_is_reported(monkeypatch):
    class ProxyError(Exception):
        """As httpx's errors are, it is no OSError."""

    def fail(*_, **__):
        raise ProxyError("the proxy hung up")

    monkeypatch.setattr(pytest.importorskip("huggingface_hub"), "hf_hub_download", fail)
    with pytest.raises(SpacyMsaError, match="the proxy hung up"):
        load_encoder("some/model")
    with pytest.raises(SpacyMsaError, match=r"Cannot download .*the proxy hung up"):
        _download()
