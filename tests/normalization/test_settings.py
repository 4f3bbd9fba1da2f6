import json
import pickle
from dataclasses import asdict, fields

import pytest

from spacy_msa import Normalizer, normalize
from spacy_msa.errors import InputError, SettingError
from spacy_msa.lang.english.rules import rule_table, word_classes
from spacy_msa.limits import MAX_POST_CHARACTERS
from spacy_msa.normalization.pieces import Kind
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.reader import Reader

SAMPLES = {
    "retweets": "RT",
    "mentions": "@ann",
    "hashtags": "#BigNews",
    "links": "https://example.com/a",
    "emoji": "🔥",
    "emoticons": ":)",
    "entities": "&gt;",
    "mojibake": "cafÃ©",
    "unicode": "𝐛𝐨𝐥𝐝",
    "contractions": "they're",
    "slang": "pls",
    "elongations": "goooood",
    "laughter": "hahahaha",
    "censored": "sh*t",
    "spelling": "recieve",
    "whitespace": "the  end",
}
POST = " ".join(SAMPLES.values())


@pytest.mark.parametrize("step", SAMPLES)
def test_each_step_switches_off_alone(step):
    result = normalize(POST, **{step: Settings.all_off()[step]})
    assert SAMPLES[step] in result.text
    assert {change.kind for change in result.changes} == set(SAMPLES) - {step}


@pytest.mark.parametrize("step", SAMPLES)
def test_each_step_switches_on_alone(step):
    normalizer = Normalizer.verbatim(**{step: getattr(Settings(), step)})
    assert {change.kind for change in normalizer(POST).changes} == {step}


def test_every_step_has_a_sample():
    others = {"lowercase", "protect", "replacements", "language"}
    others |= {"emails", "phones", "money", "dates", "times"}  # In test_redaction.py.
    assert {setting.name for setting in fields(Settings)} == set(SAMPLES) | others


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"mentions": "keep"}, "@CityNews: Big Day fire"),
        ({"mentions": "mask", "links": "mask"}, "@user: Big Day fire http"),
        ({"mentions": "split"}, "City News: Big Day fire"),
        ({"hashtags": "drop", "emoji": "drop"}, ""),
        ({"lowercase": True, "links": "keep"}, "big day fire https://t.co/Ab"),
    ],
)
def test_choices(settings, expected):
    assert normalize("@CityNews: #BigDay 🔥 https://t.co/Ab", **settings).text == expected


def test_protected_words_stay():
    result = normalize(
        "LOL, @ann #MeToo #dontcare u", protect=["lol", "@Ann", "#metoo", "dontcare"]
    )
    assert result.text == "LOL, @ann #MeToo dontcare you"


def test_replacements_extend_or_replace_the_table():
    own = {"gm": "General Motors", "e-mail": "email", "pls": "kindly", "um": ""}
    post = "um GM pls e-mail, thx"
    assert normalize(post, replacements=own).text == "General Motors kindly email, thanks"
    assert normalize(post, replacements=own, slang=False).text == "General Motors kindly email, thx"


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"hashtag": "keep"}, "hashtags"),
        ({"mentions": False}, "drop, keep, mask, split"),
        ({"slang": "no"}, "True or False"),
        ({"protect": "lol"}, "list of words"),
        ({"protect": ["two words"]}, "single words"),
        ({"replacements": ["gm"]}, "dict"),
        ({"replacements": {"gm": 1}}, "dict"),
    ],
)
def test_wrong_settings_name_the_remedy(settings, named):
    with pytest.raises(SettingError, match=named):
        Normalizer(**settings)


@pytest.mark.parametrize("text", [None, b"bytes", "a" * (MAX_POST_CHARACTERS + 1)], ids=type)
def test_wrong_texts_are_refused(text):
    with pytest.raises(InputError):
        normalize(text)


def test_settings_survive_json_and_pickle():
    normalizer = Normalizer(mentions="mask", protect=["lol"], replacements={"gm": "hello"})
    from_json = Normalizer(**json.loads(json.dumps(asdict(normalizer.settings))))
    for copy in (from_json, pickle.loads(pickle.dumps(normalizer))):
        assert copy.settings == normalizer.settings
        assert copy("@ann gm lol").text == "@user hello lol"


def test_changes_have_offsets():
    changes = [c for c in normalize("hi @ann sooo").changes if c.kind != "whitespace"]
    assert changes == [(3, 7, "mentions", "@ann", ""), (8, 12, "elongations", "sooo", "so")]


def test_pieces_are_typed():
    pieces = Reader().read("RT @a: Ann's 1,000 $X #BigDay don't... 🔥 :) t.co/a").pieces
    assert " ".join(piece.kind.name.lower() for piece in pieces) == (
        "retweet mention punctuation word number cashtag hashtag word punctuation "
        "emoji emoticon url"
    )
    assert {piece.kind for piece in pieces} == set(Kind)
    assert (
        " ".join(word for piece in pieces for word in piece.words)
        == "ann 1,000 x big day do not fire happy"
    )


@pytest.mark.parametrize("step", ["slang", "contractions"])
def test_tables_are_well_formed(step):
    labels = {"START", "END", "NUMBER", "NAME", "ING", "ED", "PLURAL"}
    assert labels.isdisjoint(word_classes())
    for spelling, rules in rule_table(step).items():
        assert not any(rule.is_certain for rule in rules[:-1]), f"{spelling} has a dead rule"
        for rule in rules:
            assert {word for word in rule.before | rule.after if word != word.lower()} <= labels
