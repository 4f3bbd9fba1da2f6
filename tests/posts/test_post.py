from datetime import UTC, datetime

import pandas as pd
import pytest
import spacy

from spacy_msa import Post, SpacyMsaError
from spacy_msa.posts.post import as_posts


def test_ids_become_strings_and_times_get_a_zone():
    post = Post("a", id=2**70, time=datetime(2024, 1, 31))
    assert (post.id, post.time) == (str(2**70), datetime(2024, 1, 31, tzinfo=UTC))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": None}, "not a string"),
        ({"text": "a" * 100_001, "id": "7"}, "Post 7 has 100,001 characters"),
        ({"text": "a", "id": 1.5e18}, "ids as strings"),
        ({"text": "a", "time": "soon"}, "not a date"),
    ],
)
def test_a_wrong_field_is_refused(fields, cause):
    with pytest.raises(SpacyMsaError, match=cause):
        Post(**fields)


def test_strings_posts_and_docs_are_numbered_unless_they_have_an_id():
    doc = spacy.blank("en")("a doc here")
    posts = as_posts(["a", Post("b", id="x"), Post("c"), doc, doc[1:]], start=10)
    assert [(post.id, post.text) for post in posts] == [
        ("10", "a"),
        ("x", "b"),
        ("12", "c"),
        ("13", "a doc here"),
        ("14", "doc here"),
    ]


def test_an_empty_cell_in_a_column_is_a_blank_post():
    column = pd.Series(["a", None, "c"], index=[7, 8, 9])
    assert [(post.id, post.text) for post in as_posts(column)] == [
        ("0", "a"),
        ("1", ""),
        ("2", "c"),
    ]


@pytest.mark.parametrize(
    "items", ["posts.csv", {"text": "a"}, pd.DataFrame({"a": [1], "b": [2]}), None]
)
def test_what_would_be_misread_as_many_posts_is_refused(items):
    with pytest.raises(SpacyMsaError):
        as_posts(items)
