"""The tracker and the paraphrase level agree on whether a post adds anything."""

import json
from pathlib import Path

import pytest

from spacy_msa import Deduplicator, StoryTracker

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
LONG = "Crews are pumping water out of the Quay Street subway after a night of heavy rain"


def are_new(*posts):
    """Whether the last post is new to each of the two."""
    *_, placed = StoryTracker().add_many(posts)
    *_, verdict = Deduplicator(level="paraphrase").add_many(posts)
    return placed.novelty >= 0.5, verdict.duplicate_of is None


def pairs(name):
    return map(json.loads, (BENCHMARKS / f"{name}_pairs.jsonl").read_text("utf-8").splitlines())


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("The pool is closed today", "The pool is closed tomorrow", "different date"),
        ("The levee may break tonight", "The levee will break tonight", "different certainty"),
        ("Buses run from Hull to Derby", "Buses run from Derby to Hull", "different order"),
        ("Polls close at 8 pm", "Polls close at 8 am", "different words"),
        ("La escuela está cerrada hoy", "La escuela está abierta hoy", "opposite word"),
    ],
)
def test_a_different_statement_is_new_and_says_why(first, second, reason):
    assert are_new(first, second) == (True, True)
    assert list(StoryTracker().add_many([first, second]))[1].reason == reason


@pytest.mark.parametrize("name", ["hard", "later"])
def test_what_dedup_knows_to_differ_is_new(name):
    different = ((row["first"], row["second"]) for row in pairs(name) if not row["duplicate"])
    assert [pair for pair in different if are_new(*pair) != (True, True)] == []


def test_a_shorter_post_adds_nothing_to_a_longer_but_not_the_reverse():
    short = "Crews are pumping water out of the Quay Street subway"
    assert (are_new(LONG, short), are_new(short, LONG)) == ((False, False), (True, True))


def test_a_translation_adds_nothing_unless_it_says_something_else():
    first = "Strong earthquake in Chile destroys 40 houses near Valdivia"
    assert are_new(first, "Fuerte terremoto en Chile destruye 40 casas cerca de Valdivia") == (
        (False, False)
    )
    assert all(are_new(first, "Fuerte terremoto en Chile destruye 90 casas cerca de Valdivia"))


def test_a_vaguer_post_does_not_hide_a_changed_point():
    vague = "Derby beat Hull in the final, Hull and Derby fans say"
    assert all(
        are_new("Derby beat Hull in the final", vague, "Derby did not beat Hull in the final")
    )


@pytest.mark.parametrize(
    "second",
    [
        "Worth a read: {}",
        "{} (h/t @ann)",
        "{} - Morning Gazette https://t.co/a1",
        "{} x9k2q",
        "👇 {}",
        "#Repost @ann ・・・ {}",
        "{}: Wolves return to the nat... https://t.co/a1",
        "Wolves return to the nаtionаl pаrk after a century",
        "Wolves return to the natinal park after a century",
    ],
)
def test_the_default_level_sees_through_share_texts_and_disguises(second):
    first = "Wolves return to the national park after a century"
    assert list(Deduplicator().add_many([first, second.format(first)]))[1].duplicate_of == "0"


def test_a_code_is_no_junk_ending():
    posts = [f"Collect your sandbags at the depot with code {code}" for code in ("x9k2q", "b4m7z")]
    assert [each.duplicate_of for each in Deduplicator().add_many(posts)] == [None, None]
