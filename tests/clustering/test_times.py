"""Stories know when they ran."""

import random
from datetime import UTC, datetime, timedelta

from spacy_msa import Clustering, Post, cluster

WORDS = ["river", "homes", "evacuated", "rain", "water", "bridge", "closed", "rescue", "boats"]


def flood(month, count=30, seed=0):
    draw, start = random.Random(month + seed), datetime(2024, month, 1, tzinfo=UTC)
    texts = (f"Larkmouth flood {' '.join(draw.sample(WORDS, 4))}" for _ in range(count))
    return [Post(text, time=start + timedelta(hours=at)) for at, text in enumerate(texts)]


def test_two_floods_months_apart_are_two_stories(tmp_path):
    posts = flood(1) + flood(6)
    stories = cluster(posts)
    january, june = set(stories.labels[:30]), set(stories.labels[30:])
    assert len(january) == len(june) == 1 and january != june
    assert len(cluster([post.text for post in posts]).clusters) == 1

    stories.save(tmp_path / "stories.json")
    later = flood(1, 1, seed=50) + flood(6, 1, seed=50)
    assert Clustering.load(tmp_path / "stories.json").assign(later) == [*january, *june]


def test_copies_that_are_assigned_apart_are_counted_apart(tmp_path):
    stories = cluster(flood(1) + flood(6))
    posts = [Post("Larkmouth flood boats", time=f"2024-{month}-01") for month in ("01", "06", "06")]
    applied = stories.apply(posts)
    assert applied.labels == stories.assign(posts)
    assert sorted(story.size for story in applied.clusters) == [1, 2]
    applied.write_report(tmp_path / "report.html")


def test_a_stray_post_does_not_date_a_story():
    (story,) = cluster(flood(2, 1) + flood(4, 60)).clusters
    assert story.first.time.month == 4


def test_posts_without_a_time_still_find_a_story():
    labels = cluster([*flood(1), *flood(6), "Larkmouth flood: rescue boats at the old mill"]).labels
    assert labels[-1] >= 0
