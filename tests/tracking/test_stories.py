import random
from pathlib import Path

import pytest

from spacy_msa import Normalizer, Post, SpacyMsaError, StoryTracker, read_posts

EXAMPLES = list(read_posts(Path(__file__).parents[2] / "examples" / "posts.jsonl"))
FERRY = "Ferry sinks off Oslo, divers search the wreck"
BRIDGE = "Mill Bridge is closed to traffic after the river floods"


def stories(posts, **settings):
    return [placed.story for placed in StoryTracker(**settings).add_many(posts)]


def last(*posts, **settings):
    return list(StoryTracker(**settings).add_many(posts))[-1]


def about(words, count, seed):
    draw = random.Random(seed).sample
    return [" ".join(draw(words.split(), 4)) + f" {n + 10}" * (n % 2) for n in range(count)]


def test_the_examples_fall_into_their_stories():
    placed = list(StoryTracker().add_many(EXAMPLES))
    found = [
        {each.story for each in placed if word in each.post.text.lower()}
        for word in ("northfield", "granary", "whale", "measles", "library", "rovers", "flood")
    ]
    assert [len(numbers) for numbers in found] == [1] * 7
    assert len(set().union(*found)) == 7


@pytest.mark.parametrize(
    ("earlier", "later", "words"),
    [
        ("Oslo ferry toll rises to 7", "Oslo ferry toll rises to 12", ("12",)),
        ("Toll rises to 7... http://t.co/a", "Toll rises to 72... http://t.co/b", ("72",)),
        ("Oslo ferry: 3 dead, 9 injured", "Oslo ferry: 9 dead, 3 injured", ("9", "3")),
        ("Oslo ferry: 12 missing", "Oslo ferry: 12 rescued", ("rescued",)),
        (BRIDGE, BRIDGE.replace("Mill", "Castle"), ("Castle",)),
        (BRIDGE, f"{BRIDGE} near Kendal", ("near", "Kendal")),
        (BRIDGE.lower(), f"{BRIDGE.lower()} in leeds", ("leeds",)),
        (f"{BRIDGE} #York", f"{BRIDGE} #Leeds", ("leeds",)),
        (BRIDGE, BRIDGE.replace("is", "isn't"), ("not", "closed")),
        (BRIDGE.replace("is", "is not"), BRIDGE, ("closed",)),
        (BRIDGE, BRIDGE.replace("closed", "open"), ("open",)),
        (BRIDGE, f"{BRIDGE} #hoax", ("hoax",)),
        (BRIDGE, f"False. RT @desk: {BRIDGE}", ("False",)),
        ("The bus strike is on", "The bus strike is off", ("off",)),
        ("Leeds beat York in the cup", "York beat Leeds in the cup", ("York",)),
        ("Fähre sinkt vor Kiel, drei Tote", "Fähre sinkt vor Kiel, fünf Tote", ("fünf",)),
    ],
)
def test_a_development_is_new_and_names_its_words(earlier, later, words):
    placed = last(earlier, later)
    assert (placed.story, placed.is_first, placed.new_words) == (0, False, words)
    assert placed.novelty >= 0.5


@pytest.mark.parametrize(
    "later",
    [
        f"RT @desk: {BRIDGE}",
        f"RT @desk: {BRIDGE[:51]}…",
        f"wow RT @desk: {BRIDGE}",
        f"BREAKING: {BRIDGE} http://t.co/a via @desk",
        f"{BRIDGE} - Larkmouth Echo http://t.co/a",
        f"{BRIDGE} #weather #travel #commute",
        BRIDGE.upper(),
        BRIDGE.replace("closed", "shut"),
        "After the river floods, Mill Bridge closes to traffic",
        "So sad. Thoughts and prayers for everyone affected by the Mill Bridge floods",
    ],
)
def test_a_repeat_or_sympathy_is_not_new(later):
    placed = last(BRIDGE, later)
    assert (placed.story, placed.is_first) == (0, False)
    assert placed.novelty < 0.5


@pytest.mark.parametrize(
    ("earlier", "later", "is_new"),
    [
        ("Powerful earthquake shakes Costa Rica", "Massive quake rattles Costa Rica", False),
        (
            "Explosión en la refinería de Amuay deja muertos",
            "Refinería de Amuay: explosión",
            False,
        ),
        (BRIDGE, f"{BRIDGE}, driver drowned", True),
        (BRIDGE, "Pray for us. Mill Bridge floods have cut power to the hospital", True),
        ("Метеорит упал в Челябинске", "В Челябинске метеорит: губернатор закрыл школы", True),
    ],
)
def test_other_words_are_new_only_if_they_mean_something_else(earlier, later, is_new):
    placed = last(earlier, later)
    assert (placed.is_first, placed.novelty >= 0.5) == (False, is_new)


def test_a_number_is_new_once_however_it_is_written():
    posts = ["Oslo ferry: 3 dead", "Oslo ferry: 12 dead", "Twelve killed on the Oslo ferry"]
    assert [p.novelty >= 0.5 for p in StoryTracker().add_many(posts)] == [True, True, False]


def test_a_post_without_words_is_no_news():
    placed = list(StoryTracker().add_many(["", "🙂", "http://t.co/a", FERRY]))
    assert [each.novelty for each in placed] == [0, 0, 0, 1]


def test_two_stories_that_began_as_one_are_parted():
    chile = about("Chile Santiago Valparaiso copper miners Andes", 60, 1)
    nepal = about("Nepal Kathmandu Everest sherpas temple Himalaya", 60, 2)
    posts = ["Earthquake in Chile and Nepal, Santiago and Kathmandu"]
    posts += [f"earthquake {text}" for pair in zip(chile, nepal, strict=True) for text in pair]
    found = stories(posts)
    assert set(found[:9]) == {0}
    assert {frozenset(found[-40::2]), frozenset(found[-39::2])} == {frozenset({0}), frozenset({1})}


def test_two_stories_that_grow_alike_become_one_and_copies_keep_their_number():
    first = ["ferry sinks harbour", "Oslo divers wreck"]
    found = stories([*first, *about(" ".join(first), 30, 3), first[0], first[1]])
    assert found[:2] == found[-2:] == [0, 1]
    assert len(set(found[-12:-2])) == 1


def test_the_growing_stories_are_named_fastest_first():
    tracker = StoryTracker()
    old = ["Bakers strike over flour prices"] * 10
    list(tracker.add_many([*old, *[FERRY, f"RT @a: {FERRY}", BRIDGE] * 3, old[0]]))
    ferry, bridge = tracker.growing()
    assert [(t.story, t.recent, t.before) for t in (ferry, bridge)] == [(1, 6, 0), (2, 3, 0)]
    assert "Ferry sinks" in ferry.name
    assert tracker.growing(1) == [ferry]
    assert StoryTracker().growing() == []
    with pytest.raises(SpacyMsaError, match="number of stories"):
        tracker.growing(-1)


def test_the_users_words_and_language_count():
    posts = ["Wolfsburg plant shut by Volkswagen", "vdub layoffs"]
    assert stories(posts) == [0, 1]
    assert stories(posts, normalizer=Normalizer(replacements={"vdub": "Volkswagen"})) == [0, 0]
    posts = ["nicht wegen Kuchen", "nicht wegen Regen"]
    assert stories(posts, language="en") == [0, 0]
    assert stories(posts, language="de") == [0, 1]
    assert stories([Post(text, language="de") for text in posts]) == [0, 1]


def test_a_word_that_is_also_slang_is_read_in_its_context():
    placed = last(*(f"Fire at the {place} in Leeds this morning" for place in ("school", "dam")))
    assert (placed.novelty >= 0.5, placed.new_words) == (True, ("dam",))


@pytest.mark.parametrize(
    ("template", "earlier", "same", "other"),
    [
        ("{} homes lost power in Leeds", "2.5 million", "2,500,000", "2,600,000"),
        ("Storm leaves {} people homeless in Leeds", "twenty five", "25", "26"),
        ("Water firm fined {} over Leeds spill", "£3m", "£3 million", "£3 billion"),
    ],
)
def test_another_spelling_of_a_number_is_no_news(template, earlier, same, other):
    first = template.format(earlier)
    assert last(first, template.format(same)).novelty == 0
    assert last(first, template.format(other)).novelty >= 0.5


def test_plain_and_compiled_kernels_agree_in_a_batch_and_alone(kernels):
    kernels("plain")
    placed = list(StoryTracker(window=40).add_many(EXAMPLES))
    kernels("compiled")
    assert list(StoryTracker(window=40).add_many(EXAMPLES)) == placed
    assert list(map(StoryTracker(window=40).add, EXAMPLES)) == placed


def test_the_posts_before_a_bad_one_are_placed():
    tracker = StoryTracker()
    with pytest.raises(SpacyMsaError, match="Post 2"):
        list(tracker.add_many([FERRY, BRIDGE, None]))
    assert tracker.position == 2


@pytest.mark.parametrize(
    ("posts", "message"),
    [(FERRY, "many posts"), ([None], "text|string"), (["a" * 100_001], "100,000")],
)
def test_bad_posts_get_a_message_and_change_nothing(posts, message):
    tracker = StoryTracker()
    with pytest.raises(SpacyMsaError, match=message):
        list(tracker.add_many(posts))
    assert tracker.position == 0
