import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from spacy_msa import Normalizer, Post
from spacy_msa.arrays.keys import key_of
from spacy_msa.reading import steps
from spacy_msa.reading.lexicon import Column, Lexicon, ListColumn
from spacy_msa.reading.reader import Reader

TEXTS = ["RT @ann: the dam didn't hold #BigFlood", "", "Das ist nicht gut", "3 storms, two Storms"]


@pytest.fixture
def fresh(monkeypatch):
    monkeypatch.setattr(steps, "_memory", steps._Memory())


def words(batch):
    return [[term.word for term in post.all_terms] for post in batch]


def test_the_arrays_say_what_the_terms_say():
    batch = Reader().batch(TEXTS)
    terms = [term for post in batch for term in post.all_terms]
    assert batch.stems.tolist() == [key_of(term.stem) for term in terms]
    assert batch.meanings.tolist() == [key_of(term.meaning) for term in terms]
    assert batch.words["zipf"].tolist() == pytest.approx([term.zipf for term in terms])
    assert [terms[at].word for at in batch.in_class("NEGATION").nonzero()[0]] == ["not", "nicht"]
    assert batch.languages == ["en", "en", "de", "en"]


def test_posts_and_terms_can_be_chosen():
    batch = Reader().batch([Post(text, id=text) for text in TEXTS])
    some = batch.said.take(np.array([3, 1, 0]))
    assert [post.id for post in some.posts] == list(some.texts) == [TEXTS[3], "", TEXTS[0]]
    assert words(some) == [[term.word for term in batch[at].terms] for at in (3, 1, 0)]


@pytest.mark.parametrize(
    "mark",
    [
        "RT @ann: ",
        "MT @ann ",
        "RT: @ann: RT @bo: ",
        "Repost @ann: ",
        "#Repost @ann ",
        '"@ann: ',
        "",
    ],
)
def test_a_body_starts_after_the_retweet_marks(mark):
    batch = Reader().batch(["first", f"{mark}@cy the dam held RT @di: yes"])
    assert batch[1].all_terms[batch.bodies[1] - batch.starts[1]].word == "@cy"


def test_a_batch_from_another_job_is_read_again_only_for_other_settings():
    batch = Reader().batch(["my mesage said gm"])
    assert Reader().batch(batch) is Reader(language="en").batch(batch) is batch
    assert words(Reader().without_spelling().batch(batch))[0][1] == "mesage"
    assert Reader().without_spelling().batch(batch).tokens.starts is batch.tokens.starts
    assert words(Reader(Normalizer(replacements={"gm": "hello"})).batch(batch))[0][-1] == "hello"
    assert Reader(language="de").batch(batch).languages == ["de"]


def test_a_batch_travels_to_another_lexicon(fresh):
    batch = Reader().batch(TEXTS)
    batch.lexicon.size = steps.BUDGET + 1
    copy = pickle.loads(pickle.dumps(batch))
    assert copy.lexicon is not batch.lexicon
    assert words(copy) == words(batch)


def test_all_languages_and_columns_share_one_budget(fresh, monkeypatch):
    monkeypatch.setattr(steps, "BUDGET", steps._RULES_BYTES + 200_000)
    lengths, first, sizes = Column.of_terms(lambda term: len(term.word), np.int32), None, []
    for number in range(60):
        texts = [f"@user{number}x{n} zq{'abcdefghij'[n % 10]}{number} {n}km" for n in range(50)]
        batch = Reader(language=("en", "de", "sw")[number % 3]).batch(texts)
        batch.column(lengths)
        first = first or batch
        sizes.append(len(batch.lexicon.spellings))
    assert max(sizes) < 1500 < 60 * 50
    assert words(first)[7] == ["@user0x7", "zqh0", "7", "km"]


def test_a_column_asks_about_each_word_once(fresh):
    asked = []
    letters = ListColumn.of_terms(lambda term: asked.append(term.word) or term.word.encode(), "u1")
    for text in ("Storm storm ab", "ab storm"):
        batch = Reader().batch([text])
        joined = batch.column(letters).joined(batch.starts)
        assert joined.values.tobytes().decode() == text.lower().replace(" ", "")
    assert asked == ["storm", "ab"]


def test_an_interrupted_reading_spoils_no_later_one(fresh, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Lexicon, "row_of", interrupt)
        Reader().batch(["pls hurry"])
    assert words(Reader().batch(["pls hurry"])) == [["please", "hurry"]]


def test_threads_may_read_at_once(fresh, kernels):
    kernels("compiled")
    parts = [[f"#Day{n}x{at} u r {n}km off @a{at}" for at in range(200)] for n in range(16)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda texts: words(Reader().batch(texts)), parts))
    assert together == [words(Reader().batch(texts)) for texts in parts]
