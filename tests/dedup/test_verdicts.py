import json
from pathlib import Path

import pytest

from spacy_msa import Deduplicator, Post, SpacyMsaError, similarity

HERE = Path(__file__).parent
LEVELS = ["copy", "reworded", "paraphrase"]
NEWS = "The dam above the village has burst, officials say"


def json_pairs(path):
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [(row["duplicate"], row["first"], row["second"]) for row in rows]


def table_pairs(path):
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])
    return [(verdict == "drop", first, second) for verdict, first, second in rows]


CASES = json_pairs(HERE / "cases.jsonl")
PAIRS = CASES + table_pairs(HERE / "pairs.tsv")
HARD = [
    pair
    for name in ("hard", "later")
    for pair in json_pairs(HERE.parents[1] / "benchmarks" / f"{name}_pairs.jsonl")
]


def second_verdict(first, second, **settings):
    return list(Deduplicator(**settings).add_many([first, second]))[1]


def is_dropped(first, second, **settings):
    return second_verdict(first, second, **settings).duplicate_of is not None


@pytest.mark.parametrize(("duplicate", "first", "second"), PAIRS)
def test_a_pair_gets_its_verdict(duplicate, first, second):
    assert is_dropped(first, second) == duplicate


@pytest.mark.parametrize("level", LEVELS[:2])
def test_no_hard_pair_is_wrongly_dropped(level):
    assert [(a, b) for same, a, b in HARD if not same and is_dropped(a, b, level=level)] == []


def test_most_hard_duplicates_are_found():
    found = [is_dropped(a, b) for same, a, b in HARD if same]
    assert sum(found) / len(found) > 0.9


def test_no_threshold_makes_a_paraphrase_of_a_different_fact():
    different = [(a, b) for same, a, b in CASES if not same]
    settings = {"level": "paraphrase", "threshold": 0.3}
    assert [
        pair for a, b in different for pair in ((a, b), (b, a)) if is_dropped(*pair, **settings)
    ] == []


@pytest.mark.parametrize(
    ("second", "reason", "first_level"),
    [
        (NEWS, "copy: the same text", 0),
        (f"RT @desk: {NEWS}", "copy: the same words, apart from retweet mark", 0),
        (f"{NEWS} #flood", "copy: the same words, apart from tag", 0),
        (f"RT @desk: {NEWS[:37]}…", "cut-off copy: the same words up to the cut", 0),
        (NEWS.replace("burst", "ruptured"), "reworded: ruptured = burst", 1),
        (NEWS.replace("burst", "buuuurst"), "reworded: buuuurst = burst", 1),
        ("Officials say the dam above the village has burst", "reworded: another order", 1),
        ("The dam above the village has burst", "paraphrase", 2),
    ],
)
def test_each_level_adds_to_the_last(second, reason, first_level):
    verdicts = [second_verdict(NEWS, second, level=level) for level in LEVELS]
    assert [v.duplicate_of for v in verdicts] == [None] * first_level + ["0"] * (3 - first_level)
    assert verdicts[-1].reason.startswith(reason)
    assert 0 < verdicts[-1].score <= 1


def test_a_paraphrase_has_the_hybrids_score_and_obeys_the_threshold():
    other = "The dam above the village has burst"
    score = similarity(NEWS, other)
    assert second_verdict(NEWS, other, level="paraphrase", threshold=score).score == score
    assert not is_dropped(NEWS, other, level="paraphrase", threshold=score + 0.001)


def test_below_the_paraphrase_level_the_threshold_is_a_floor():
    tagged = f"{NEWS} #flood #valley #dam"
    assert is_dropped(NEWS, tagged, threshold=0.5)
    assert not is_dropped(NEWS, tagged, threshold=0.95)


@pytest.mark.parametrize("level", LEVELS)
def test_the_full_text_is_kept_after_its_cut_off_copy(level):
    cut = f"RT @desk: {NEWS[:37]}…"
    verdicts = Deduplicator(level=level).add_many([cut, NEWS, cut, f"wow RT @desk: {NEWS}"])
    assert [verdict.duplicate_of for verdict in verdicts] == [None, None, "0", "1"]


def test_a_tie_goes_to_the_earliest():
    opening = "The council has voted to close the east bridge"
    posts = [f"{opening} on Monday", f"{opening} on Friday", f"RT @desk: {opening[:-2]}…"]
    assert [v.duplicate_of for v in Deduplicator().add_many(posts)] == [None, None, "0"]


@pytest.mark.parametrize("level", LEVELS)
def test_posts_without_words_do_not_match_for_that_reason(level):
    posts = ["", "", " ", "...", "!!!", "🎉", "😢", "https://t.co/a", "https://t.co/A", "@a", "@b"]
    assert not any(v.duplicate_of for v in Deduplicator(level=level).add_many(posts))


def test_ids_stay_as_given_and_default_to_the_position():
    dedup = Deduplicator()
    verdicts = [dedup.add(post) for post in (Post(NEWS, id="007"), NEWS, Post(NEWS))]
    assert [(v.position, v.post.id, v.duplicate_of) for v in verdicts] == [
        (0, "007", None),
        (1, "1", "007"),
        (2, "2", "007"),
    ]


def test_check_judges_against_what_was_remembered_and_changes_nothing():
    dedup = Deduplicator()
    dedup.remember([Post(NEWS, id="train")])
    assert dedup.check(f"RT @desk: {NEWS}").duplicate_of == "train"
    assert [dedup.check("Ferry service resumes").duplicate_of for _ in range(2)] == [None, None]


@pytest.mark.parametrize(
    "settings",
    [
        {"level": "exact"},
        {"threshold": 2},
        {"threshold": float("nan")},
        {"window": 0},
        {"window": "6h"},
        {"window": True},
        {"spaces": ["no-such-space"]},
        {"level": "paraphrase", "spaces": ["no-such-space"]},
    ],
)
def test_a_wrong_setting_is_refused(settings):
    with pytest.raises(SpacyMsaError):
        Deduplicator(**settings)


@pytest.mark.parametrize("unit", ["flood warning ", "a ", "#tag ", "7 ", "wow. so sad. ", "é"])
def test_posts_at_the_length_limit_are_judged(unit):
    text = "Dam bursts above village " + unit * (99_000 // len(unit)) + " and roads close"
    assert is_dropped(text, f"ICYMI: {text}")
    assert not is_dropped(text, f"{text} not")
