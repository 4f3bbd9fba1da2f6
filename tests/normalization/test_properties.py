import json
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Normalizer, normalize
from spacy_msa.limits import MAX_POST_CHARACTERS
from spacy_msa.normalization.hashtags import split_hashtag
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.reader import Reader

FRAGMENTS = [
    *" \n\xa0\x1c#@$&;:.,'’\"*-_/()…2uraAİßﬁ",
    *"\u200b\u200d\ufe0f\u20e3\ud83d\udd25\U0001f3fd🇫🔥𝐛",
    *[
        "  ",
        "RT",
        "ann",
        "http",
        "://",
        "t.co",
        ".com",
        "amp;",
        "&lt;",
        "&#0;",
        "&nbsp;",
        "&fjlig;",
    ],
    *["&nvlt;", "Ã©", "â€™", "Ã\xa0", "n't", "ooo", "ill", "lol", ":)", "<3", "w/", "BigDay"],
]
any_character = st.characters(exclude_categories=())
posts = st.lists(st.sampled_from(FRAGMENTS) | any_character, max_size=25).map("".join)
any_settings = st.fixed_dictionaries(
    {},
    optional={
        setting.name: st.sampled_from(setting.metadata.get("choices", (True, False)))
        for setting in fields(Settings)
        if setting.default != ()
    }
    | {"protect": st.just(["ann", "a-a"]), "replacements": st.just({"u": "", ":)": "'s"})}
    | {"language": st.sampled_from([None, "en", "de", "ja"])},
)


def check_changes_rebuild(post, result):
    parts, done = [], 0
    for change in result.changes:
        assert done <= change.start <= change.end
        assert post[change.start : change.end] == change.original != change.replacement
        assert hasattr(Settings, change.kind) or change.kind in ("protect", "replacements")
        parts += post[done : change.start], change.replacement
        done = change.end
    assert "".join(parts) + post[done:] == result.text


@settings(max_examples=300)
@given(posts | st.text(any_character))
def test_changes_rebuild_the_text(post):
    check_changes_rebuild(post, normalize(post))


@settings(max_examples=300)
@given(posts, any_settings)
def test_changes_rebuild_the_text_under_any_settings(post, options):
    check_changes_rebuild(post, normalize(post, **options))


@given(posts)
def test_pieces_hold_every_character(post):
    originals = "".join(piece.original for piece in Reader().read(post).pieces)
    assert "".join(originals.split()) == "".join(post.split())


@given(posts)
def test_verbatim_changes_nothing(post):
    result = Normalizer.verbatim()(post)
    assert (result.text, result.changes) == (post, ())


@given(st.text("aeinstTAB019é", min_size=1, max_size=40))
def test_a_split_keeps_the_letters(tag):
    words = split_hashtag(tag)
    assert "".join(words) == tag
    assert all(words)


@pytest.mark.parametrize(
    "unit", ["a", "1", "!", "#", "ha", "a.", "1,", "🔥", "🔥\u200d", "#a", "@a", "&amp;", "u "]
)
@pytest.mark.parametrize("opening", ["", "#"])
def test_long_runs(opening, unit):
    post = opening + unit * 3_000
    check_changes_rebuild(post, normalize(post))


def test_a_hashtag_as_long_as_the_limit():
    count = MAX_POST_CHARACTERS // len("rainagain")
    assert normalize("#" + "rainagain" * count).text == " ".join(["rain again"] * count)


def test_a_second_pass_leaves_posts_alone():
    examples = Path(__file__).parents[2] / "examples" / "posts.jsonl"
    posts = [json.loads(line)["text"] for line in examples.read_text("utf-8").splitlines()]
    texts = [normalize(post).text for post in posts]
    assert texts != posts
    assert [normalize(text).text for text in texts] == texts
