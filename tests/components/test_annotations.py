import gc
import json
import subprocess
import sys
from dataclasses import asdict
from itertools import count, islice
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy import displacy
from spacy.util import ignore_error

import spacy_msa
from spacy_msa import ConceptSpace, load_measure, normalize
from spacy_msa.errors import InputError, SettingError
from spacy_msa.reading.batch import Batch

POST = "RT @ann: sooo #happyfriday, don't miss the $SUN eclipse 😍 :) https://t.co/x"
OTHER = "A solar eclipse on Friday"
MEASURES = {"msa_concepts": "msa", "stasis": "stasis", "hybrid_similarity": "hybrid"}
SPANS = Path(__file__).with_name("spans.jsonl").read_text("utf-8").splitlines()

fragments = ["RT ", "@ann", "#NewYear", "don't", "sooo", "&amp;", "😍", ":)", "sun", "!", " ", "\n"]
posts = st.lists(st.sampled_from(fragments) | st.text(max_size=2), max_size=8).map("".join)


def similarity(a, b, measure):
    return getattr(a._, f"similarity_{measure}")(b)


def test_the_normaliser_agrees_with_the_engine_and_leaves_the_doc_alone(nlp):
    doc, bare, expected = nlp(POST), nlp.make_doc(POST), normalize(POST)
    assert (doc._.tweet_normalized, doc._.tweet_changes) == (expected.text, expected.changes)
    assert [(t.text_with_ws, t.norm_) for t in doc] == [(t.text_with_ws, t.norm_) for t in bare]


def test_a_change_over_several_tokens_goes_on_the_first(nlp):
    doc = nlp("sooo #NewYear don't")
    assert [t._.tweet_normalized for t in doc] == ["so", "New Year", "", "do not", ""]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert [t._.tweet_normalized for t in doc] == ["so New Year", "do not", ""]


@given(posts)
def test_the_tokens_add_up_to_the_normalised_text(nlp, post):
    doc = nlp(post)
    joined = "".join(token._.tweet_normalized for token in doc)
    assert "".join(joined.split()) == "".join(doc._.tweet_normalized.split())


@pytest.mark.parametrize("tokenizer", ["stock", "tweet"])
def test_spans_and_displacy(nlp, tokenizer):
    doc = (nlp if tokenizer == "stock" else spacy_msa.load())(POST)
    expected = {"RT": "RETWEET", "@ann": "MENTION", "#happyfriday": "HASHTAG", "$SUN": "CASHTAG"}
    expected |= {"😍": "EMOJI", ":)": "EMOTICON", "https://t.co/x": "URL"}
    assert {span.text: span.label_ for span in doc.spans["tweet"]} == expected
    page = displacy.render(doc, style="span", options={"spans_key": "tweet"})
    assert all(label in page for label in expected.values())


@pytest.fixture(scope="module")
def ready():
    return spacy_msa.load()


@pytest.mark.parametrize("case", list(map(json.loads, SPANS)), ids=lambda case: case["kind"])
def test_spans_in_any_script_and_on_any_platform(nlp, ready, case):
    doc = ready(case["text"])
    assert [[span.label_, span.text] for span in doc.spans["tweet"]] == case["spans"]
    doc = nlp(case["text"])
    for span, (label, text) in zip(doc.spans["tweet"], case["spans"], strict=True):
        start = doc.text.index(text)
        tokens = [t.i for t in doc if start - len(t) < t.idx < start + len(text)]
        assert (span.label_, span.start, span.end) == (label, tokens[0], tokens[-1] + 1)


@given(st.lists(posts, max_size=4))
def test_a_doc_gets_the_same_in_a_batch_as_alone(ready, texts):
    def seen(doc):
        spans = [(span.start, span.end, span.label_) for span in doc.spans["tweet"]]
        return spans, doc._.tweet_changes, doc._.tweet_language, doc._.msa_concepts

    assert list(map(seen, ready.pipe(texts))) == list(map(seen, map(ready, texts)))
    assert [d._.tweet_changes for d in ready.pipe(texts)] == [normalize(t).changes for t in texts]


def test_docs_keep_no_batch_alive(nlp):
    docs = list(nlp.pipe((f"unheld post {number}" for number in range(400)), batch_size=20))
    gc.collect()
    batches = [each for each in gc.get_objects() if type(each) is Batch]
    assert sum("unheld" in text for batch in batches for text in batch.texts) <= len(docs) / 5


def test_load_has_all_four_and_takes_their_config():
    nlp = spacy_msa.load(config={"tweet_normalizer": {"mentions": "keep"}})
    assert nlp.pipe_names == ["tweet_normalizer", *MEASURES]
    assert [t._.tweet_normalized for t in nlp("@ann #NewYear")] == ["@ann", "New Year"]
    assert not any(nlp.analyze_pipes()["problems"].values())
    with pytest.raises(SettingError, match="no component 'msa'"):
        spacy_msa.load(config={"msa": {}})


def test_concepts_and_vectors_of_two_spaces(pipeline, space):
    doc = pipeline(msa_concepts={"spaces": ["wordnet", str(space)], "max_explicit": 5})(OTHER)
    weights = [concept.weight for concept in doc._.msa_concepts]
    assert weights == sorted(weights, reverse=True)
    for name, place in (("wordnet", "wordnet"), ("sky", space)):
        concepts = [concept for concept in doc._.msa_concepts if concept.space == name]
        assert concepts == ConceptSpace.load(place).concepts(OTHER, max_explicit=5)
        row = doc._.msa_vectors[name]
        assert dict(zip(row.indices, row.data, strict=True)) == {c.id: c.weight for c in concepts}
    assert ("Orbit", "Eclipse") in [(c.title, c.via) for c in doc._.msa_concepts if c.implicit]


@pytest.mark.parametrize(("component", "measure"), MEASURES.items())
def test_each_component_alone_agrees_with_its_measure_on_docs_and_spans(
    pipeline, component, measure
):
    a, b = pipeline(**{component: {}}).pipe([POST, OTHER])
    engine = load_measure(measure)
    for left, right in ((a, b), (a[5:12], b), (a, b[1:3]), (a[5:12], b[1:3])):
        expected = engine.explain(left.text, right.text)
        assert similarity(left, right, measure) == pytest.approx(expected.score)
        assert getattr(left._, f"explain_{measure}")(right).reasons == expected.reasons


@given(posts, posts, st.sampled_from(list(MEASURES.values())))
def test_scores_keep_the_measures_promises(nlp, left, right, measure):
    a, b = nlp.pipe([left, right])
    assert 0 <= similarity(a, b, measure) == similarity(b, a, measure) <= 1
    assert similarity(a, a, measure) == bool(left.strip())


@pytest.mark.parametrize(("component", "measure"), MEASURES.items())
def test_later_components_follow_the_normaliser_unless_told_not_to(pipeline, component, measure):
    steps = {"replacements": {"zonk": "eclipse"}}
    own, off = {"normalizer": spacy_msa.Normalizer(**steps)}, {"normalize": False}
    for config, options in ({}, own), (off, off):
        a, b = pipeline(tweet_normalizer=steps, **{component: config}).pipe(["a zonk", OTHER])
        expected = load_measure(measure, **options).score("a zonk", OTHER)
        assert similarity(a, b, measure) == pytest.approx(expected)


@pytest.mark.parametrize("copy_user_data", [True, False])
def test_a_span_made_into_a_doc_has_its_own_results(nlp, copy_user_data):
    whole = nlp("sooo sunny at the football")
    part, fresh = whole[3:].as_doc(copy_user_data=copy_user_data), nlp("the football")
    assert part._.msa_concepts == fresh._.msa_concepts
    assert [t._.tweet_normalized for t in part] == ["the", "football"]
    assert whole._.tweet_normalized == "so sunny at the football"


def test_two_pipelines_do_not_affect_each_other(nlp, pipeline, space):
    before = nlp(POST)
    concepts = before._.msa_concepts
    other = pipeline(
        tweet_normalizer={"hashtags": "keep"},
        msa_concepts={"spaces": [str(space)]},
        stasis={"semantic_weight": 1},
    )(POST)
    assert "#happyfriday" in other._.tweet_normalized
    assert before._.tweet_normalized == normalize(POST).text
    assert before._.msa_concepts == concepts == nlp(POST)._.msa_concepts
    with pytest.raises(InputError, match=r"different spaces \(wordnet \+ wikinames and sky\)"):
        before._.similarity_msa(other)
    with pytest.raises(InputError, match="different spaces"):
        before[:3]._.explain_msa(other[:3])
    with pytest.raises(InputError, match="different settings"):
        before._.similarity_stasis(other)


def test_a_doc_that_was_only_tokenised_goes_by_the_other(pipeline, space):
    nlp = pipeline(msa_concepts={"spaces": [str(space)]})
    doc = nlp(POST)
    assert nlp.make_doc(OTHER)._.similarity_msa(doc) == doc._.similarity_msa(nlp(OTHER)) > 0
    with pytest.raises(InputError, match="Pass a Doc or a Span"):
        doc._.similarity_msa(OTHER)


@pytest.mark.parametrize(
    "components",
    [
        {"tweet_normalizer": {"hashtags": "eat"}},
        {"msa_concepts": {"max_explicit": 0, "spaces": ["missing"]}},
        {"stasis": {"semantic_weight": 2}},
        {"hybrid_similarity": {"normalize": "no"}},
    ],
)
def test_a_wrong_value_is_refused_at_once(pipeline, components):
    with pytest.raises(SettingError):
        pipeline(**components)


def test_stasis_has_the_defaults_of_its_measure(nlp):
    expected = asdict(load_measure("stasis").parameters)
    assert nlp.get_pipe_config("stasis").items() >= expected.items()


def test_an_unknown_option_is_named(pipeline):
    with pytest.raises(ValueError, match="max_explict"):
        pipeline(msa_concepts={"max_explict": 5})


def test_pipe_is_lazy_and_keeps_order(nlp):
    docs = nlp.pipe((f"post {number}" for number in count()), batch_size=4)
    assert [doc[1].text for doc in islice(docs, 10)] == list("0123456789")


@pytest.mark.parametrize("component", ["tweet_normalizer", *MEASURES])
def test_only_a_bad_doc_goes_to_the_error_handler(pipeline, component):
    nlp, texts = pipeline(**{component: {}}), ["one", "long " * 20_001, "two"]
    with pytest.raises(InputError, match="limit"):
        list(nlp.pipe(texts))
    nlp.set_error_handler(ignore_error)
    assert [doc.text for doc in nlp.pipe(texts)] == ["one", "two"]


def test_a_memory_zone_keeps_the_vocabulary_from_growing(nlp):
    size = len(nlp.vocab.strings)
    for word in ("zzfirst", "zzsecond"):
        with nlp.memory_zone():
            doc = nlp(f"@{word} sun")
            assert [span.label_ for span in doc.spans["tweet"]] == ["MENTION"]
    assert len(nlp.vocab.strings) == size


def test_a_trained_pipeline_keeps_its_tags_and_entities():
    pytest.importorskip("en_core_web_sm")
    nlp, post = spacy.load("en_core_web_sm"), f"{POST} in Paris with Ada Lovelace"
    before = nlp(post).to_json()
    for name in reversed(["tweet_normalizer", *MEASURES]):
        nlp.add_pipe(name, first=True)
    doc = nlp(post)
    assert (doc.to_json()["tokens"], doc.to_json()["ents"]) == (before["tokens"], before["ents"])
    assert doc._.tweet_normalized == normalize(post).text
    assert doc.ents[-1]._.similarity_hybrid(nlp("Lovelace")) > 0


def test_being_installed_loads_nothing_heavy():
    script = "import spacy, sys; spacy.blank('en'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "spacy_msa.components.msa_concepts" in modules
    heavy = {"numba", "sklearn", "nltk", "emoji", "ftfy", "spacy_msa.reading.normalizer"}
    assert not heavy & set(modules)
