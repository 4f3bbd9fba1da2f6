import json
import random
import subprocess
import sys

import numpy as np
import pytest

from spacy_msa import Normalizer, Post, SpacyMsaError, VectorTable, embed, load_measure, similarity
from spacy_msa.evaluation.datasets import load_pairs
from spacy_msa.io.storage import resource
from spacy_msa.measures.features import ALIGNMENT

POSTS = load_pairs(resource("model-labelled-posts.tsv"))
NEGATION, OPPOSITE = "negation on one side", "opposite words"


@pytest.fixture(scope="module")
def hybrid():
    return load_measure("hybrid")


def labels(explanation, kind):
    return {r.label: r.contribution for r in explanation.reasons if r.kind == kind}


@pytest.mark.parametrize(
    ("a", "b", "feature"),
    [
        ("the lifts are working today", "the lifts are not working today", NEGATION),
        ("The bridge is open", "The bridge is no longer open", NEGATION),
        ("Die Brücke ist heute offen", "Die Brücke ist heute nicht mehr offen", NEGATION),
        ("No queue and the tills are open", "No queue and the tills are not open", NEGATION),
        ("The probe landed on the comet", "The probe failed to land on the comet", NEGATION),
        ("Sales soar at the bakery", "Sales slump at the bakery", OPPOSITE),
        ("The northbound tunnel is shut", "The southbound tunnel is shut", OPPOSITE),
        ("4 cats and 9 dogs rehomed", "9 cats and 4 dogs rehomed", "swapped roles"),
        ("Rents rise again in the north", "Rents fall again in the north", OPPOSITE),
        ("The tap water is safe to drink", "The tap water is unsafe to drink", OPPOSITE),
        ("The street lights are on tonight", "The street lights are off tonight", OPPOSITE),
        ("El agua del grifo es segura", "El agua del grifo es insegura", OPPOSITE),
        ("Storm closes 12 rural schools", "Storm closes 40 rural schools", "different numbers"),
        ("Ajax beat Porto on penalties", "Porto beat Ajax on penalties", "swapped roles"),
        ("The museum is closed", "The museum is closed?", "question on one side"),
    ],
)
def test_a_contrast_lowers_the_score_and_is_named(hybrid, a, b, feature):
    explanation = hybrid.explain(a, b)
    assert labels(explanation, "feature")[feature] < -0.03
    assert explanation.score < hybrid.score(a, f"{a} #news")
    assert explanation.score < 0.6 or feature not in (NEGATION, OPPOSITE)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Ajax defeated Porto", "Porto were defeated by Ajax"),
        ("two lanes closed", "2 lanes are closed"),
        ("Bridge reopens to traffic", "Bridge reopens to traffic, not a moment too soon"),
        ("The museum is not open", "The museum is closed"),
        ("The probe failed to land", "The probe did not land"),
        ("Can't wait for the concert", "Waiting for the concert"),
        ("4 cats and 9 dogs rehomed", "9 dogs and 4 cats rehomed"),
        ("The mayor?s car is found", "The mayor's car was found"),
        ("Man who stole a bus is jailed", "Man jailed for stealing a bus"),
        ("Bridge shut https://example.com/?id=1", "The bridge is shut"),
    ],
)
def test_what_only_looks_like_a_contrast_costs_nothing(hybrid, a, b):
    assert min(labels(hybrid.explain(a, b), "feature").values()) > 0


@pytest.mark.parametrize(
    ("a", "b", "label"),
    [
        ("kids", "children", "kids ~ children (synonym)"),
        ("the ceasefire", "the cease fire", "ceasefire ~ cease (compound)"),
        ("Gadhafi is gone", "Kadhafi is gone", "gadhafi ~ kadhafi (spelling)"),
        ("bought", "buys", "bought ~ buys"),
        ("my bag", "my luggage", "bag ~ luggage (related)"),
    ],
)
def test_words_are_aligned(hybrid, a, b, label):
    explanation = hybrid.explain(a, b)
    words, features = labels(explanation, "word"), labels(explanation, "feature")
    assert words[label] > 0
    assert sum(words.values()) == pytest.approx(sum(features[name] for name in ALIGNMENT))


def test_vectors_find_what_words_miss(hybrid):
    assert hybrid.score("my bag is lost", "my luggage is missing") >= 0.6
    assert hybrid.score("my bag is lost", "my tea is cold") < 0.4


def test_the_vector_cosine_is_that_of_embed(hybrid):
    pair = "Power cut on Zzyzx Road #BigStorm 😢", "no electricity in our street"
    a, b = embed(pair)
    part = labels(hybrid.explain(*pair), "feature")["vector cosine"]
    assert part == pytest.approx(0.25 * a @ b, abs=1e-5)


def test_a_score_is_the_same_in_a_large_batch(hybrid):
    alone = hybrid.score_pairs(POSTS.left, POSTS.right)
    assert list(hybrid.score_pairs(POSTS.left * 4, POSTS.right * 4)) == list(alone) * 4


def test_concepts_count_where_a_space_is_named(hybrid):
    pair = "doctors and nurses", "the hospital ward"
    explanation = load_measure(spaces=["wordnet"]).explain(*pair)
    part = labels(explanation, "feature")["related concepts"]
    concepts = [reason.contribution for reason in explanation.reasons if reason.kind == "concept"]
    assert sum(concepts) == pytest.approx(part) != 0
    assert not labels(hybrid.explain(*pair), "concept")


def test_the_ends_of_the_scale():
    assert similarity("see u tmrw", "See you tomorrow!") == 1
    assert similarity("twenty homes flooded", "20 homes flooded") == 1
    assert similarity("twenty homes flooded", "thirty homes flooded") < 0.7
    assert similarity("My neighbour has been drilling since seven", "Lovely walk by the sea") < 0.2


def test_closing_tags_and_emoji_count_for_little(hybrid):
    post = "Ferry service resumes"
    assert hybrid.score(post, f"{post} #lunch") > hybrid.score(post, f"{post} lunch")
    assert hybrid.score(post, f"{post} 😂") > hybrid.score(post, f"{post} face with tears of joy")


def test_the_score_reads_as_a_rating(hybrid):
    scores = hybrid.score_pairs(POSTS.left, POSTS.right)
    assert POSTS.ratings[abs(scores - 0.8) < 0.05].mean() == pytest.approx(4, abs=0.4)


def test_a_language_without_vectors_scores_as_high(hybrid):
    english = hybrid.explain("The old bridge is closed today", "Old bridge closed for today")
    finnish = hybrid.explain("Vanha silta on tänään suljettu", "Vanha silta suljettu tänään")
    assert finnish.score == pytest.approx(english.score, abs=0.08)
    assert "vector cosine" in labels(english, "feature").keys() - labels(finnish, "feature").keys()


def test_the_language_comes_from_the_option_or_the_post(hybrid):
    pair = "gift", "present"
    assert hybrid.score(*(Post(text, language="de") for text in pair)) < hybrid.score(*pair)
    assert similarity(*pair, language="de") < hybrid.score(*pair)


def test_the_users_own_words_are_read(cli, tmp_path):
    pair, own = ("zonk tonight", "eclipse tonight"), Normalizer(replacements={"zonk": "eclipse"})
    assert similarity(*pair, normalizer=own) == 1
    (tmp_path / "words.csv").write_text("zonk,eclipse\n")
    for flags in [], ["--no-normalize", "--language", "en"]:
        result = cli("compare", *pair, "--replacements", tmp_path / "words.csv", *flags)
        assert result.stdout.startswith("hybrid score 1.000")
    with pytest.raises(SpacyMsaError, match="as normalizer="):
        similarity(*pair, normalize=own)
    with pytest.raises(SpacyMsaError, match="not both"):
        similarity(*pair, normalize=False, normalizer=own)


class Initials:
    """An encoder to which texts are alike if they start with the same letter."""

    def encode(self, texts):
        return np.eye(26)[[ord(text[0]) % 26 for text in texts]]


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_sentence_encoder_is_one_more_feature(language):
    measure = load_measure(encoder=Initials(), language=language)
    assert labels(measure.explain("red bus", "rain"), "feature")["encoder cosine"] > 0.1
    assert measure.score("red bus", "rain") > measure.score("red bus", "snow") + 0.1


def test_a_table_takes_the_bundled_ones_place(hybrid):
    pair = "my bag", "my luggage"
    assert similarity(*pair, encoder=VectorTable.load()) == hybrid.score(*pair)


def test_long_texts_are_alike_only_if_they_share_passages(hybrid):
    dice, words = random.Random(0), " ".join(POSTS.left).split()
    a, b = (" ".join(dice.choices(words, k=5000)) for _ in "ab")
    explanation = hybrid.explain(a, b)
    assert explanation.score < 0.25
    assert labels(explanation, "feature")["long texts"] < -0.5
    assert hybrid.score(a, a[500:] + b[:500]) > 0.85
    assert hybrid.score(f"{a} The ferry is sailing", f"{a} The ferry is not sailing") > 0.85


def test_what_is_printed_adds_up(hybrid):
    for pair in zip(POSTS.left[::12], POSTS.right[::12], strict=True):
        explanation = hybrid.explain(*pair)
        assert sum(r.contribution for r in explanation.parts) == pytest.approx(explanation.score)
        score, *rows = str(explanation).partition("  of which")[0].splitlines()
        assert sum(float(row.split()[0]) for row in rows) == pytest.approx(float(score.split()[1]))
        assert "0.000  " not in str(explanation)


def test_compare_needs_no_numba_and_gives_the_same_scores():
    pair = "kids bought a #newcar", "a child's automobile"
    command = [sys.executable, "-X", "importtime", "-m", "spacy_msa", "compare", *pair, "--json"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    scores = {row["measure"]: row["score"] for row in map(json.loads, result.stdout.splitlines())}
    assert list(scores) == ["hybrid", "msa", "esa", "stasis", "tfidf"]
    assert scores == pytest.approx({name: similarity(*pair, name) for name in scores}, abs=1e-6)
    assert "numpy" in result.stderr and "numba" not in result.stderr


def test_the_default_measure_loads_nothing_heavy():
    code = "import spacy_msa, sys; spacy_msa.similarity('a b', 'b c'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in modules
    assert not {"numba", "onnxruntime", "spacy", "nltk", "sklearn", "pandas"}.intersection(modules)
