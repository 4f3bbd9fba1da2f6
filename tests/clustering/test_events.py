"""Stories that share names, a time and a place are one event, with threads."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from spacy_msa import Clustering, Post, StoryTracker, cluster

NEEDS = {
    "evacuate": ["evacuation ordered", "residents evacuated", "leave your homes", "evacuees flee"],
    "power": ["power outage", "electricity is off", "blackout tonight", "power lines down"],
    "donate": ["please donate", "donations needed", "give money to charity", "relief fund appeal"],
}
DETAILS = [
    "north",
    "south",
    "east",
    "west",
    "bridge",
    "school",
    "market",
    "station",
    "hill",
    "valley",
    "park",
    "mill",
]
START = datetime(2024, 6, 20, tzinfo=UTC)


def event(openings, count, seed=0, start=START):
    draw, posts = random.Random(seed), []
    for _ in range(count):
        need = draw.choice(list(NEEDS))
        words = *draw.sample(NEEDS[need], 2), *draw.sample(DETAILS, 2)
        time = start + timedelta(hours=draw.expovariate(1 / 8))
        text = f"{draw.choice(openings)}: {', '.join(words)}"
        posts.append(Post(text, time=time, record={"need": need}))
    return sorted(posts, key=lambda post: post.time)


@pytest.fixture(scope="module")
def flood():
    return event(["#yycflood", "#abflood", "Flood in Calgary", "Flood in Alberta #abflood"], 300)


def test_a_file_about_one_event_gives_it_and_its_threads(flood, tmp_path):
    stories = cluster(flood)
    (story,) = stories.clusters
    assert "flood" in story.name.lower() and not story.name.startswith("Mixed")
    pairs = Counter(zip(stories.threads, (post.record["need"] for post in flood), strict=True))
    assert sum(max(pairs[t.id, need] for need in NEEDS) for t in story.threads) > 0.9 * len(flood)
    names = " ".join(thread.name.lower() for thread in story.threads)
    assert "outage" in names and "evacu" in names and "flood" not in names

    stories.save(tmp_path / "stories.json")
    loaded = Clustering.load(tmp_path / "stories.json")
    assert loaded.thread_names == stories.thread_names
    assert loaded.clusters[0].took_off == story.took_off


def test_the_tracker_gives_them_too(flood):
    list((tracker := StoryTracker()).add_many(flood))
    main = tracker.largest()[0]
    assert main.recent + main.before > 0.9 * len(flood)
    assert "outage" in " ".join(main.threads).lower()


def test_events_of_one_day_in_places_far_apart_are_two():
    posts = event(["Flood in Calgary"], 40) + event(["Flood in Brisbane"], 40, seed=1)
    posts += [Post(f"Lovely {word} walk {n}", time=START) for n, word in enumerate(DETAILS * 4)]
    labels = cluster(posts).labels
    assert set(labels[:40]).isdisjoint(labels[40:80]) and -1 not in labels[:80]


def test_a_story_takes_off_after_its_strays():
    early = [Post("Flood in Calgary, north bridge", time=START - timedelta(days=d)) for d in (6, 2)]
    posts = event(["Flood in Calgary"], 60)
    story = cluster([*early, *posts]).clusters[0]
    assert story.first.time == early[0].time and story.took_off == posts[0].time
