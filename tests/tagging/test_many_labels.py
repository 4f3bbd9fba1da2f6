import json
import random
import tracemalloc

import pytest

from spacy_msa import Tagger
from spacy_msa.lang.frequencies import read_frequencies
from spacy_msa.tagging import model

WORDS = [word for word, zipf in read_frequencies("en").items() if 3 < zipf < 5 and word.isalpha()]


def phrases(count, words):
    chance = random.Random(words)
    return [" ".join(chance.sample(WORDS, words)) for _ in range(count)]


def peak_megabytes(job):
    Tagger(["Floods"]).tag("The river is rising")  # The tables that any tagger needs.
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_making_a_tagger_takes_little_for_each_label():
    labels = dict(zip(phrases(700, 2), phrases(700, 3), strict=True))
    assert peak_megabytes(lambda: Tagger(labels, language="en")) < 150


def test_the_command_holds_few_posts_scores_at_a_time(cli, tmp_path):
    labels, posts, out = tmp_path / "labels.json", tmp_path / "posts.txt", tmp_path / "out.jsonl"
    labels.write_text(json.dumps(phrases(600, 2)))
    posts.write_text("\n".join(phrases(1000, 8)))
    command = "tag", posts, "--labels", labels, "--learn", "--language", "en", "-o", out
    assert peak_megabytes(lambda: cli(*command)) < 200
    assert len(out.read_text().splitlines()) == 1000


def test_working_in_small_parts_changes_no_score(monkeypatch):
    labels = {name: phrases(60, 6)[at::20] for at, name in enumerate(phrases(20, 2))}

    def scores():
        posts = phrases(100, 8)
        tags = Tagger(labels, language="en").learn(posts).tag_many(posts)
        return [score for tag in tags for score in tag.scores.values()]

    whole = scores()
    monkeypatch.setattr(model, "MOST_REMEMBERED_LABELS", 0)
    monkeypatch.setattr(model, "SCORES_AT_ONCE", 150)
    monkeypatch.setattr("spacy_msa.tagging.directions.LABELS_AT_ONCE", 3)
    assert scores() == pytest.approx(whole, abs=2e-4)
