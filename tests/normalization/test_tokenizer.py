import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_msa.limits import MAX_POST_CHARACTERS

CONFIG = {"nlp": {"tokenizer": {"@tokenizers": "spacy_msa.TweetTokenizer.v1"}}}
POST = "RT @a_b: don't miss #BigDay's👩🏽‍🚀 $AAPL (t.co/x-y) :-) @ann@mas.to!"
TOKENS = "RT @a_b : do n't miss #BigDay 's 👩🏽‍🚀 $AAPL ( t.co/x-y ) :-) @ann@mas.to !"


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en", config=CONFIG)


def texts(doc):
    return " ".join(token.text for token in doc)


def test_tags_links_and_emoji_stay_whole(nlp):
    assert texts(nlp(POST)) == TOKENS


def test_the_rest_is_cut_as_spacy_cuts_it(nlp):
    text = "Dr. Lee  can't pay $3.50,\n so he's gonna re-use it. "
    stock = [(token.text, token.norm_, token.whitespace_) for token in spacy.blank("en")(text)]
    ours = [(token.text, token.norm_, token.whitespace_) for token in nlp(text + "#tag")]
    assert ours[:-1] == stock


@given(st.lists(st.sampled_from([*" \n\xa0\x1c#@.'a!🔥", "t.co/", "a" * 50]) | st.characters()))
def test_the_text_is_kept(nlp, parts):
    assert nlp("".join(parts)).text == "".join(parts)


def test_pipe_cuts_as_a_call_does(nlp):
    posts = [POST, "", "plain words", "#one", "a" * 90 + "!?", POST]
    assert list(map(texts, nlp.tokenizer.pipe(posts, 4))) == [texts(nlp(post)) for post in posts]


def test_half_an_emoji_is_replaced(nlp):
    assert nlp("cut \ud83d").text == "cut \ufffd"


def test_a_run_as_long_as_the_limit(nlp):
    run = "!" * (MAX_POST_CHARACTERS - len("word"))
    assert texts(nlp(f"word{run}")) == f"word {run}"


def test_it_survives_saving_with_special_cases(tmp_path):
    nlp = spacy.blank("en", config=CONFIG)
    nlp.tokenizer.add_special_case("lemme", [{"ORTH": "lem"}, {"ORTH": "me"}])
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert texts(copy(f"lemme {POST}")) == f"lem me {TOKENS}"
