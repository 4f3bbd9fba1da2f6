"""A query that is a whole post gets only the hits that probably say the same."""

import json

import pytest

from spacy_msa import Post, PostIndex

CLAIMS = [
    "Clowns are planning a night of attacks on Halloween",
    "Drinking bleach cures the virus",
    "A shark swam down a flooded motorway in Texas",
    "The mayor has banned plastic straws",
]


@pytest.fixture(scope="module")
def index():
    return PostIndex(CLAIMS)


@pytest.mark.parametrize("given", [str, Post])
def test_a_post_gets_a_likely_hit_or_none(index, given):
    (hit,) = index.search(given("My uncle says that drinking bleach cures the virus!"))
    assert (hit.post.text, 0.5 <= hit.chance <= 1) == (CLAIMS[1], True)
    assert index.search(given("Tonight was a good night")) == []


def test_a_threshold_gives_the_plain_ranking(index):
    hits = index.search(Post("Tonight was a good night"), threshold=0)
    assert (hits[0].post.text, hits[0].chance, len(hits)) == (CLAIMS[0], None, len(CLAIMS))


@pytest.mark.parametrize("query", ["night", "shark in the street", "where is the shark"])
def test_a_few_words_or_a_question_are_still_a_search(index, query):
    assert [hit.chance for hit in index.search(query)] == [None]


def test_a_chance_depends_on_neither_k_nor_other_queries(index):
    posts = [Post("Wow, a shark is swimming down the flooded motorway"), Post(CLAIMS[3])]
    together = [hits[0].chance for hits in index.search_many(posts, 1)]
    assert together == [index.search(post, 10)[0].chance for post in posts]


def test_many_posts_that_say_the_same_are_all_hits():
    posts = [f"Strong earthquake hits Tokyo, {n} people injured" for n in range(5, 40)]
    assert len(PostIndex(posts).search("An earthquake has hit Tokyo and people are injured")) == 10


def test_several_columns_are_searched_together(cli, tmp_path):
    file = tmp_path / "checks.csv"
    file.write_text("claim,title\nIt cures the virus,Is bleach a medicine?\nStraws are banned,\n")
    columns = "--text-column", "claim", "--text-column"
    hit = json.loads(cli("search", file, *columns, "title", "--query", "bleach").stdout)
    assert (hit["claim"], hit["reason"]) == ("It cures the virus", "matches bleach")
    assert "no column 'tilte'" in cli("search", file, *columns, "tilte", "--query", "x").stderr
