import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Deduplicator, SpacyMsaError, cluster

SUBJECTS = ["flood", "granary", "whale", "rovers", "strike", "northfield", "library", "measles"]
CHATTER = ["toast", "scarf", "stapler", "podcast", "soufflé", "piano", "aqueducts", "good night"]


def test_each_example_story_is_one_cluster_named_after_it(clustering, labels_of):
    assert len(clustering.clusters) == len(SUBJECTS)
    for subject in SUBJECTS:
        (label,) = labels_of(clustering, subject)
        assert subject in clustering.clusters[label].name.lower()


def test_chatter_stays_out(clustering, labels_of):
    assert all(labels_of(clustering, word) == {-1} for word in CHATTER)


def test_one_ordinary_word_makes_no_story():
    texts = [
        "my knee hurts after work",
        "does this printer ever work",
        "the painter's early work is abstract",
        "flattery will work on grandma",
    ]
    assert cluster(texts).labels == [-1] * 4


def test_a_collection_of_one_story_is_one_cluster(posts):
    assert set(cluster(post for post in posts if "whale" in post.text.lower()).labels) == {0}


def test_a_name_says_what_happened():
    deeds = ["closed", "mourns", "evacuated", "rebuilds", "silent", "remembered"]
    texts = [f"Zorvath Quay {deed}" for deed in deeds] + ["the fire: Zorvath Quay today"]
    assert cluster([*texts, "Zorvath Quay, fire crews"]).clusters[0].name == "Zorvath Quay, fire"


def test_a_story_is_described(clustering, posts, labels_of):
    (label,) = labels_of(clustering, "whale")
    story = clustering.clusters[label]
    assert story.id == label
    assert story.distinct < story.size == clustering.labels.count(label) == 14
    assert 0 < story.coherence < 1
    assert set(story.words[:3]) == {"humpback", "whale", "harbour"}
    assert story.hashtags == ("#HarbourWhale",)
    assert any("whale" in concept.title for concept in story.concepts)
    assert story.representative in posts
    assert "humpback whale" in story.representative.text
    assert story.parent is None


def test_duplicates_share_a_cluster(clustering, posts):
    labels = {post.id: label for post, label in zip(posts, clustering.labels, strict=True)}
    duplicates = [verdict for verdict in Deduplicator().add_many(posts) if verdict.duplicate_of]
    assert len(duplicates) > 30
    assert all(labels[v.post.id] == labels[v.duplicate_of] for v in duplicates)


def test_a_huge_tag_does_not_become_a_name():
    tag = "#" + "RiverFloodWarning" * 1000
    (story,) = cluster([f"Dam bursts {tag}", f"Roads shut near the dam {tag}"]).clusters
    assert max(map(len, (story.name, *story.hashtags))) <= 600


def test_order_does_not_matter(clustering, posts):
    order = random.Random(0).sample(range(len(posts)), len(posts))
    shuffled = cluster([posts[place] for place in order])
    assert shuffled.labels == [clustering.labels[place] for place in order]
    assert [s.name for s in shuffled.clusters] == [s.name for s in clustering.clusters]


@pytest.mark.parametrize(
    ("texts", "labels"),
    [
        ([], []),
        (["Flood in the town"], [-1]),
        (["Flood in the town"] * 40, [0] * 40),
        (["", " ", "😂", "\ud83d"], [-1] * 4),
        (["passed my piano exam", "the seedlings have sprouted", "who took my stapler"], [-1] * 3),
        (["Earthquake hits northern Chile", "Strong earthquake in Chile", "soup"], [0, 0, -1]),
        ([" ".join(f"w{number}" for number in range(15_000)), "x" * 100_000], [-1, -1]),
    ],
)
def test_small_and_odd_collections(texts, labels, tmp_path):
    clustering = cluster(texts)
    assert clustering.labels == clustering.assign(texts) == labels
    assert all(story.name and "Story" not in story.name for story in clustering.clusters)
    clustering.write_report(tmp_path / "report.html")


def test_concepts_join_posts_that_share_no_word():
    texts = [
        "Tornado wrecks Sardinia hospital",
        "Tornado in Sardinia, many hurt",
        "Sardinia counts the cost of the tornado",
        "Sardegna twister",
    ]
    assert cluster(texts).labels == [0, 0, 0, 0]
    assert cluster(texts, spaces=[]).labels == [0, 0, 0, -1]


def test_the_tag_that_a_collection_was_gathered_by_joins_and_names_nothing(posts):
    tagged = cluster([f"{post.text} #ValleyNewsDesk" for post in posts])
    assert len(tagged.clusters) == len(SUBJECTS)
    for story in tagged.clusters:
        assert "valley" not in f"{story.name} {story.words} {story.hashtags}".lower()


@pytest.mark.parametrize("term", ["whale", "Whales", "#HarbourWhale", "harbourwhale"])
def test_ignored_terms_stay_out_of_names(clustering, posts, term):
    ignoring = cluster(posts, ignore_terms=[term])
    assert ignoring.labels == clustering.labels
    assert not any("whale" in story.name.lower() for story in ignoring.clusters)


def test_resolution_makes_stories_finer(clustering, posts):
    assert len(cluster(posts, resolution=4).clusters) > len(clustering.clusters)


@pytest.mark.parametrize("count", [1, 3, 8, 12])
def test_a_number_of_clusters(posts, count):
    clustering = cluster(posts, clusters=count)
    assert set(clustering.labels) == {-1, *range(count)}
    assert clustering.assign(post.representative for post in clustering.clusters) == [*range(count)]


def test_too_many_clusters_warns(caplog):
    assert cluster(["Flood in the town"] * 3, clusters=2).labels == [0, 0, 0]
    assert "only 1 of the 2" in caplog.text


def test_min_size(posts):
    assert [story.size for story in cluster(posts, min_size=20).clusters] == [23]


def test_a_large_story_is_split(posts):
    angles = {
        "shelter": "volunteers open shelter blankets gymnasium meals families cots",
        "airport": "flights grounded airport runway passengers airline terminal stranded",
        "power": "blackout substation engineers generators grid cables households repair",
    }
    pick = random.Random(0).sample
    texts = [
        f"Cyclone Zorvath strikes Quillonia coast: {' '.join(pick(words.split(), 3))}"
        for words in [*angles.values(), *(f"a{n}x b{n}x c{n}x" for n in range(4))]
        for _ in range(12)
    ]
    whole = cluster([*texts, *posts]).clusters[0]
    assert whole.size == len(texts)
    split = cluster([*texts, *posts], split_above=50)
    assert {split.clusters[label].parent for label in split.labels[: len(texts)]} == {whole.name}
    assert sum(story.parent is None for story in split.clusters) == len(SUBJECTS)
    assert len({split.labels[0], split.labels[12], split.labels[24]}) == 3
    assert len(set(split.labels[:12])) == 1


@pytest.mark.parametrize(
    "options",
    [
        {"resolution": 0},
        {"resolution": float("nan")},
        {"resolution": "2"},
        {"clusters": 0},
        {"clusters": 2.5},
        {"clusters": 2, "resolution": 2},
        {"by": "topic"},
        {"by": "theme", "split_above": 5},
        {"by": "theme", "clusters": 501},
        {"min_size": None},
        {"split_above": -1},
        {"spaces": ["nowhere"]},
    ],
)
def test_wrong_options_are_refused(options):
    with pytest.raises(SpacyMsaError):
        cluster(["a post"], **options)


WORDS = st.sampled_from(["flood", "Quay", "#BusStrike", "whale", "the", "not", "40", "@ann", "…"])


@settings(max_examples=25)
@given(st.lists(st.lists(WORDS | st.text(max_size=4), max_size=6).map(" ".join), max_size=20))
def test_labels_and_clusters_agree(texts):
    clustering = cluster(texts)
    sizes = Counter(label for label in clustering.labels if label >= 0)
    assert {story.id: story.size for story in clustering.clusters} == sizes
    assert [story.size for story in clustering.clusters] == sorted(sizes.values(), reverse=True)
    assert min(sizes.values(), default=2) >= 2
    assert len(set(zip(texts, clustering.labels, strict=True))) == len(set(texts))
    assert cluster(texts[::-1]).labels == clustering.labels[::-1]


def test_large_collections_get_the_same_stories_from_the_kernels(clustering, posts, monkeypatch):
    monkeypatch.setattr("spacy_msa.clustering.neighbours.MOST_EXACT_PAIRS", 0)
    monkeypatch.setattr("spacy_msa.clustering.communities.FEW_PROFILES", 0)
    assert cluster(posts).labels == clustering.labels


def test_lopsided_clusters_get_a_hint_to_use_themes(posts, caplog):
    cluster([*posts, *[posts[0]] * 200], clusters=5)
    assert "--by theme" in caplog.text
