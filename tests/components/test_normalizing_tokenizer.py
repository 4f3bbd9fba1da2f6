import pickle
import subprocess
import sys
import warnings

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin

import spacy_msa

NAME = "spacy_msa.NormalizingTokenizer.v1"
POST = "RT @ann: pls hlp!! ppl stuck in #NewYork &amp; #Boston 2nite http://t.co/x"
PARTS = [
    "ppl",
    "u",
    "don't",
    "#NewYork",
    "#pls",
    "#a",
    "@ann",
    "RT",
    ":",
    "http://t.co/x",
    "&amp;",
    ":)",
    "😂",
    "sooo",
    "Ã©",
    "洪水",
    "İ",
    "�",
    "(",
    "via",
]
posts = st.lists(
    st.sampled_from([*PARTS, " ", " ", "\n", "\u200b"]) | st.text(max_size=4), max_size=12
).map("".join)


def blank(language="en", name=NAME, **settings):
    return spacy.blank(language, config={"nlp": {"tokenizer": {"@tokenizers": name, **settings}}})


@pytest.fixture(scope="module")
def nlp():
    return blank()


def sources(doc):
    return [(token.text, doc._.raw_text[slice(*token._.raw_offsets)]) for token in doc]


def test_later_components_see_the_normalised_text(nlp):
    doc = nlp(POST)
    assert (doc.text, doc._.raw_text) == (spacy_msa.normalize(POST).text, POST)
    assert {("people", "ppl"), ("New", "#New"), ("York", "York"), ("&", "&amp;")} <= set(
        sources(doc)
    )
    assert POST[slice(*doc[-6:-3]._.raw_offsets)] == doc[-6:-3]._.raw_text == "in #NewYork"


@pytest.mark.parametrize("post", ["plz help", "#PleaseHelp us", "pleeease heeelp", "PLS HELP"])
def test_matcher_finds_a_phrase_however_it_was_spelt(nlp, post):
    (matcher := Matcher(nlp.vocab)).add("PLEA", [[{"LOWER": "please"}, {"LOWER": "help"}]])
    (span,) = matcher(nlp(post), as_spans=True)
    assert span._.raw_text == post.removesuffix(" us")


@pytest.mark.parametrize("post", ["#London #NewYork", "#London#NewYork", "#London @ann\n#NewYork"])
def test_neighbouring_hashtags_stay_apart(nlp, post):
    assert nlp(post).text == "London, New York"


@given(posts)
def test_the_offsets_are_right_for_any_text(nlp, post):
    doc, changes = nlp(post), spacy_msa.normalize(post).changes
    places = [token._.raw_offsets for token in doc]
    assert doc._.raw_text == post
    assert all(0 <= start <= end <= len(post) for start, end in places)
    assert all(list(side) == sorted(side) for side in zip(*places, strict=True))
    for token, (start, end) in zip(doc, places, strict=True):
        touching = [c for c in changes if c.start <= end and start <= c.end]
        if not touching:
            assert post[start:end].replace("\ud83d", "\ufffd") == token.text
        elif token.text.isalpha() and token.text not in post[start:end]:
            assert any(set(token.text) & set(change.replacement) for change in touching)
    if len(doc):
        assert doc[:]._.raw_offsets == (places[0][0], places[-1][1])


def test_it_survives_saving_pickling_processes_and_docbin(tmp_path):
    nlp = blank(mentions="mask", protect=["#NewYork"], replacements={"hlp": "help"})
    nlp.to_disk(tmp_path / "nlp")
    expected, half = sources(nlp(POST)), "half \ud83d an emoji"
    assert {("#NewYork", "#NewYork"), ("help", "hlp")} <= set(expected)
    copies = spacy.load(tmp_path / "nlp"), pickle.loads(pickle.dumps(nlp))
    for other in (*copies, blank(mentions="mask").from_bytes(nlp.to_bytes())):
        assert sources(other(POST)) == expected
    docs = list(nlp.pipe([POST, half, ""], n_process=2))
    assert docs[1]._.raw_text == half
    stored = DocBin(store_user_data=True).from_bytes(
        DocBin(store_user_data=True, docs=docs).to_bytes()
    )
    first, second, _ = stored.get_docs(nlp.vocab)
    assert sources(first) == expected and second[-1]._.raw_offsets == (10, 15)


def test_joined_and_cut_docs_keep_their_offsets(nlp):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        joined = Doc.from_docs([nlp("thx ppl"), nlp("c u 2moro")])
    assert joined._.raw_text == "thx ppl c u 2moro" and joined[-1]._.raw_text == "2moro"
    assert sources(nlp("thx ppl 2day")[1:].as_doc(copy_user_data=True)) == [
        ("people", "ppl"),
        ("today", "2day"),
    ]


def test_jobs_read_the_post_behind_a_doc(nlp):
    docs = nlp.pipe(["@ann thank you", "@bob thank you"])
    assert [each.duplicate_of for each in spacy_msa.Deduplicator().add_many(docs)] == [None, None]


def test_it_stands_in_for_a_trained_pipelines_tokenizer():
    pytest.importorskip("en_core_web_sm")
    nlp = spacy.load("en_core_web_sm", config={"nlp": {"tokenizer": {"@tokenizers": NAME}}})
    doc = nlp("ppl r stuck in #NewYork #London")
    assert [ent._.raw_text for ent in doc.ents] == ["#NewYork", "#London"]
    assert doc[0].lemma_ == "people"


@pytest.mark.parametrize("name", [NAME, "spacy_msa.TweetTokenizer.v1"])
def test_chinese_keeps_its_word_segmentation(name, tmp_path):
    base = {"@tokenizers": "spacy.zh.ChineseTokenizer", "segmenter": "jieba"}
    blank("zh", name, base=base).to_disk(tmp_path)
    words = [token.text for token in spacy.load(tmp_path)("北京发生洪水 😂")]
    assert words == ["北京", "发生", "洪水", "😂"]
    assert [token.text for token in blank("zh", name)("洪水 😂")] == ["洪", "水", "😂"]


def test_training_with_annotations_of_raw_posts(nlp, tmp_path):
    raw = spacy.blank("en")
    docs = []
    for town in ("Leeds", "York", "Derby", "Bath"):
        doc = raw(text := f"RT @ann: ppl r stuck in {town} 2nite")
        doc.ents = [doc.char_span(text.index(town), text.index(town) + len(town), "TOWN")]
        docs.append(doc)
    example = spacy_msa.make_example(
        nlp, "#PrayForBoston @ann", {"entities": [(8, 14, "A"), (15, 19, "B")]}
    )
    assert [(ent.text, ent.label_) for ent in example.reference.ents] == [("Boston", "A")]

    DocBin(docs=docs).to_disk(tmp_path / "posts.spacy")
    (trainee := blank()).add_pipe("ner")
    for part in ("train", "dev"):
        trainee.config["corpora"][part] = {
            "@readers": "spacy_msa.RawCorpus.v1",
            "path": str(tmp_path / "posts.spacy"),
        }
    trainee.config.to_disk(tmp_path / "config.cfg")
    command = [sys.executable, "-m", "spacy", "train", "config.cfg", "-o", "out"]
    command += ["--training.max_steps", "40", "--training.eval_frequency", "20"]
    subprocess.run(command, cwd=tmp_path, check=True)
    (ent,) = spacy.load(tmp_path / "out/model-last")("ppl r stuck in #Leeds 2nite").ents
    assert (ent._.raw_text, ent.label_) == ("#Leeds", "TOWN")
