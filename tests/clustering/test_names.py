import json
from pathlib import Path

import pytest

from spacy_msa import Normalizer, cluster
from spacy_msa.clustering.naming import Namer
from spacy_msa.reading.reader import Reader

WATER = [
    f"Zorvath water {news}"
    for news in "is brown,smells,unsafe,tested,returns,bill rises,rationed,leaks,boiled".split(",")  # noqa: SIM905
]


def names(texts, **options):
    return [story.name for story in cluster(texts, **options).clusters]


@pytest.mark.parametrize(
    "texts",
    [
        [*WATER, "Zorvath water tastes odd #qxPickle"],
        [*[WATER[0]] * 30, f"#qxPickle {WATER[0]}"],
        [*[WATER[0]] * 30, "Zorvath water is #qxPickle brown"],
    ],
)
def test_one_posts_hashtag_names_nothing(texts):
    assert "pickle" not in names(texts)[0].lower()


def test_a_phrase_needs_a_good_share_of_the_posts():
    texts = ["breast cancer"] * 2 + [f"cancer of the {part}" for part in "abcdefghij"]
    posts = Reader().batch(texts)
    assert Namer(posts, {"breast": 1, "cancer": 0.5}).story_name() == "Cancer"
    assert Namer(posts, {"breast": 1}).story_name() == "Mixed: breast"
    assert Namer(posts, {"cancer": 1}).story_name(taken={"Cancer"}) == "Cancer (2)"


def named(texts, scores, kind="story", **options):
    namer = Namer(Reader().batch(texts), scores, **options)
    return namer.story_name() if kind == "story" else namer.theme_name()


def test_a_word_that_few_of_a_storys_posts_use_is_not_in_its_name(posts):
    texts = [f"breast cancer {deed}" for deed in ("drug", "study", "risk")]
    texts += [f"cancer ward{n}x clinic{n}x" for n in range(20)]
    clustering = cluster([*texts, *posts])
    assert len(set(clustering.labels[: len(texts)])) == 1
    assert clustering.clusters[clustering.labels[0]].name == "Cancer"


def test_one_posts_wording_is_no_phrase():
    texts = ["ferry sinks"] + ["the ferry is lost, it sinks"] * 19
    assert named(texts, {"ferri": 1, "sink": 0.9}) == "Ferry, sinks"


def test_a_word_that_says_nothing_names_nothing():
    texts = ["get a refund", "get me home", "get real", "refund please"]
    assert named(texts, {"get": 1, "refund": 0.5}) == "Refund"


def test_a_tag_that_is_no_word_keeps_its_sign_and_comes_second_to_words():
    scores = {"zqx": 1, "flood": 0.7}
    assert named(["#zqx is wet", "love #zqx"], scores) == "#zqx"
    assert named(["#zqx is in flood", "a flood at #zqx"] * 3, scores) == "Flood at #zqx"


def test_parts_that_seldom_meet_do_not_read_as_one_event():
    scores = {"ferri": 1, "soup": 0.9}
    assert named(["the ferry", "my soup"] * 5, scores) == "Mixed: Ferry, soup"
    assert named(["the ferry"] * 7 + ["my soup"] * 3, scores) == "Ferry"


def test_a_phrase_does_not_narrow_what_nearly_all_the_posts_say():
    assert named(["bird flu"] * 3 + ["got flu"] * 7, {"flu": 1, "bird": 0.6}) == "Flu"


def test_posts_that_share_only_an_ordinary_word_are_mixed():
    posts = Reader().read_many(["George sings", "George paints", "George cooks"])
    namer = Namer(posts, {"georg": 1, "sing": 0.1})
    assert namer.story_name() == "George"
    assert namer.story_name(ordinary={"georg"}) == "Mixed: George, sings"


def test_initials_keep_their_capitals():
    assert named(["the U.N. meets", "ask the U.N."], {"un": 1, "UN": 1}) == "UN"


def test_a_theme_whose_words_cover_little_of_it_is_called_mixed():
    scores, rest = {"soup": 1, "bread": 0.9}, ["so tasty"] * 46
    few = ["soup", "bread"] * 2
    assert named(few * 3 + rest, scores, "theme", least_share=0.04) == "Soup, bread"
    assert named(few + rest, scores, "theme", least_share=0.04) == "Mixed: soup, bread"


@pytest.mark.parametrize("stub", ["http", "http…", "htt…", "http:/…", "https:..."])
def test_cut_off_links_make_no_story(stub):
    texts = ["passed my piano exam", "the seedlings have sprouted", "who took my stapler", "soup"]
    assert names([f"{text} {stub}" for text in texts]) == []


def test_german_function_words_make_no_story():
    texts = [
        "Ich kann heute nicht zur Arbeit kommen",
        "Das Wetter ist nicht gerade schön",
        "Warum schläft die Katze nicht im Korb",
        "Der Drucker will einfach nicht drucken",
    ]
    assert names(texts) == []


def test_a_name_meets_itself_across_languages():
    texts = ["Strong quake shakes Guatemala", "Guatemala counts the cost of the quake"]
    texts += ["Un fuerte sismo sacude la costa de Guatemala", "soup"]
    assert cluster(texts).labels == [0, 0, 0, -1]


@pytest.mark.parametrize("count", [6, 12, 300])
@pytest.mark.parametrize(
    "template",
    [
        "I just ran {n}.{m} km with RunTracker",
        "The temperature in {town} is {n} degrees",
        "Order {n}{m} has shipped",
        "I'm at {town} Station (platform {n}) http://t.co/a{n}",
    ],
)
def test_a_file_of_one_template_is_one_story(template, count):
    towns = ["Leeds", "Perth", "Cork", "Hull", "Derby", "Bath", "Ely"]
    texts = [template.format(n=n + 10, m=n % 9, town=towns[n % 7]) for n in range(count)]
    clustering = cluster(texts)
    assert clustering.labels == clustering.assign(texts) == [0] * count
    assert not any(town in clustering.clusters[0].name for town in towns)
    assert "Mixed" not in clustering.clusters[0].name


def test_the_users_replacements_join_posts_and_are_saved(tmp_path):
    texts = ["Zorvath Quay closed", "Zorvath Quay reopens", "zq floods", "soup"]
    assert cluster(texts).labels == [0, 0, -1, -1]
    clustering = cluster(texts, normalizer=Normalizer(replacements={"zq": "Zorvath Quay"}))
    assert clustering.labels == [0, 0, 0, -1]
    clustering.save(tmp_path / "saved.json")
    assert clustering.load(tmp_path / "saved.json").assign(["zq"]) == [0]


@pytest.mark.parametrize(
    "line",
    Path(__file__).with_name("unspaced.jsonl").read_text("utf-8").splitlines(),
    ids=["zh", "th"],
)
def test_a_name_in_a_script_without_spaces_is_made_of_unbroken_words(line):
    case = json.loads(line)
    found = names(case["posts"])
    assert all(
        any(word in name for name in found for word in words) for words in case["names_hold"]
    )
    assert all(part in "|".join(case["posts"]) for name in found for part in name.split(", "))
    assert not any(part[-1] in "เแโใไ" for name in found for part in name.split(", "))
