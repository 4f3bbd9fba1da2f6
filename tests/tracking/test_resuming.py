"""The promises that the tracker shares with deduplication."""

import gc
import json
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Deduplicator, Normalizer, Post, SpacyMsaError, StoryTracker

NEWS = "Ferry service resumes after the storm passes over Oslo"
NOON = datetime(2025, 3, 10, 12, tzinfo=UTC)
TOPICS = [
    "earthquake Chile Santiago copper miners Andes rubble 7 not",
    "earthquake Nepal Kathmandu Everest sherpas rubble 12 not",
    "ferry Oslo divers wreck harbour #OsloFerry rubble 7 praying",
]

scraps = st.sampled_from([*"#@…?!.:-'&/2 \n", "RT @a: ", " not ", "\ud83d", "😍", "地震", NEWS])
odd_texts = st.lists(scraps | st.text(max_size=4), max_size=9).map("".join)


def stream(size, seed):
    """Topics that overlap, so that stories merge and split, with copies and jumbled times."""
    chance, texts = random.Random(seed), [NEWS]
    for _ in range(size - 1):
        words = chance.sample(chance.choice(TOPICS).split(), chance.randint(1, 7))
        copy = f"RT @a: {chance.choice(texts)[: chance.choice([44, 99])]}"
        texts.append(copy if chance.random() < 0.2 else " ".join(words))
    return [at(n / 10 + chance.random(), text) for n, text in enumerate(texts)]


def at(hours, text=NEWS):
    return Post(text, time=NOON + timedelta(hours=hours))


def assert_numbered_in_order(placed):
    begun = 0
    for each in placed:
        assert (each.story == begun) if each.is_first else (0 <= each.story < begun)
        assert 0 <= each.novelty <= 1
        begun += each.is_first


@pytest.mark.parametrize("window", [None, 1, 60, timedelta(hours=3)])
@pytest.mark.parametrize("seed", range(2))
def test_resuming_again_and_again_changes_nothing(tmp_path, window, seed):
    posts, path = stream(300, seed), tmp_path / "state"
    whole, resumed = StoryTracker(window=window), StoryTracker(window=window)
    placed = []
    for start in range(0, 300, 11 + 12 * seed):
        batch = posts[start : start + 11 + 12 * seed]
        placed += resumed.add_many(batch)
        assert placed[start:] == [whole.add(post) for post in batch]
        resumed.save(path)
        resumed = StoryTracker.load(path)
    assert resumed.growing() == whole.growing()
    assert_numbered_in_order(placed)


@settings(max_examples=150)
@given(st.lists(odd_texts, max_size=6))
def test_any_text_is_placed_and_its_copy_adds_nothing(texts):
    tracker = StoryTracker()
    placed = list(tracker.add_many(texts))
    copies = list(tracker.add_many(texts))
    assert_numbered_in_order(placed + copies)
    assert [(c.story, c.novelty) for c in copies] == [(each.story, 0) for each in placed]
    assert all(trend.name for trend in tracker.growing())


def test_posts_are_placed_lazily():
    endless = (f"Bus {n} is late" for n in count())
    tracker = StoryTracker()
    assert len(list(islice(tracker.add_many(endless), 3))) == tracker.position == 3
    assert next(tracker.add_many([NEWS] * 9)).post.id == str(tracker.position - 1) == "3"


def test_a_story_ends_when_its_last_post_leaves_the_window():
    posts = [NEWS, "Cake!", "Bakers strike", NEWS]
    assert [each.story for each in StoryTracker(window=2).add_many(posts)] == [0, 1, 2, 3]
    assert [each.story for each in StoryTracker(window=3).add_many(posts)] == [0, 1, 2, 0]
    posts = [at(0), at(90_000, "clock fault"), at(5, f"{NEWS} at 5"), at(12, f"{NEWS} at 12")]
    tracker = StoryTracker(window=timedelta(hours=6))
    assert [each.story for each in tracker.add_many(posts)] == [0, 1, 0, 2]
    with pytest.raises(SpacyMsaError, match="no time"):
        tracker.add(NEWS)


def reachable_bytes(root):
    seen, waiting, size = set(), [root], 0
    while waiting:
        if id(each := waiting.pop()) not in seen and not isinstance(each, type):
            seen.add(id(each))
            size += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return size


@pytest.mark.parametrize("window", [100, timedelta(hours=100)])
def test_a_window_holds_nothing_of_the_posts_that_left(window):
    tracker, sizes = StoryTracker(window=window), []
    for n in range(1000, 1000 + 4 * 640):
        tracker.add(at(n, f"Bus {n} is late at stop {n * 7}" if n % 2 else f"{n * 3} {n * 11}"))
        if n % 640 == 999 % 640:
            sizes.append(reachable_bytes(tracker._memory))
    assert sizes[-1] < 1.15 * sizes[1]


def test_threads_may_share_a_tracker(tmp_path):
    texts, tracker = [post.text for post in stream(800, 5)], StoryTracker(window=100)

    def add(n):
        if n % 100 == 0:
            tracker.save(tmp_path / f"{n}.state")
            tracker.growing()
        return tracker.add(texts[n])

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(2) as threads:
            placed = sorted(threads.map(add, range(800)), key=lambda each: int(each.post.id))
    finally:
        sys.setswitchinterval(interval)
    assert placed == list(StoryTracker(window=100).add_many(each.post.text for each in placed))
    assert StoryTracker.load(tmp_path / "700.state").position > 0


def test_a_state_is_versioned_json_and_keeps_its_settings(tmp_path):
    tracker = StoryTracker(window=9, normalizer=Normalizer(replacements={"kristiania": "Oslo"}))
    tracker.add("Oslo ferry")
    tracker.save(tmp_path / "state")
    header, row = map(json.loads, (tmp_path / "state").read_text().splitlines())
    assert (header["format"], header["version"]) == ("spacy-msa-tracker-state", 2)
    assert row["text"] == "Oslo ferry"
    loaded = StoryTracker.load(tmp_path / "state")
    assert (loaded.window, loaded.add("kristiania").story) == (9, 0)
    assert StoryTracker.load(tmp_path / "state", window=5).window == 5


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda saved: saved[:-9], "damaged"),
        (lambda saved: saved.splitlines(keepends=True)[0], "0 of its 1 posts"),
        (lambda saved: saved.replace(b'"given":0', b'"given":5'), "damaged .5 is not"),
        (lambda saved: saved.replace(b'"story":0', b'"story":"a"'), "damaged"),
        (lambda saved: saved.replace(b'"stories"', b'"tales"'), "lacks 'stories'"),
        (lambda saved: saved.replace(b'"arrivals":[0]', b'"arrivals":7'), "damaged"),
        (lambda saved: saved.replace(b'"version":2', b'"version":3'), "Upgrade"),
        (pickle.dumps, "not in the spacy-msa-tracker-state format"),
        (lambda saved: b"", "not in the spacy-msa-tracker-state format"),
    ],
)
def test_a_spoilt_state_is_refused(tmp_path, spoil, message):
    tracker, path = StoryTracker(), tmp_path / "state"
    tracker.add(NEWS)
    tracker.save(path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(SpacyMsaError, match=message):
        StoryTracker.load(path)


def test_the_state_of_another_job_is_refused(tmp_path):
    Deduplicator().save(tmp_path / "state")
    with pytest.raises(SpacyMsaError, match="spacy-msa-tracker-state"):
        StoryTracker.load(tmp_path / "state")
