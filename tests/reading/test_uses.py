"""The facts about a word's use that depend on the words around it."""

import pytest

from spacy_msa.reading.reader import Reader


@pytest.mark.parametrize(
    ("fact", "posts", "expected"),
    [
        ("opens_sentence", ["RT @ann: Rain, then snow. Stay in", "", "go home"], "rain stay go"),
        ("has_telling_capital", ["Fire in Leeds. Roads shut #York", "Fire In Leeds"], "leeds"),
        ("negated", ["no longer open today", "open or not", "roads shut"], "longer open not"),
        *[(fact, [""], "") for fact in ("opens_sentence", "has_telling_capital", "negated")],
    ],
)
def test_the_words_of_which_a_fact_holds(fact, posts, expected):
    batch = Reader(language="en").batch(posts)
    found = batch.select(getattr(batch, fact))
    assert [term.word for post in found for term in post.terms] == expected.split()
