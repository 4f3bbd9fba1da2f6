import json
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import Clustering, SpacyMsaError, Tagger, cluster, embed, read_labels

SUBJECTS = {
    "bags": ("my {} {}", "bag,luggage,suitcase,baggage", "is lost,went missing,was damaged"),
    "food": ("the {} {}", "meal,sandwich,coffee,pasta", "tasted awful,was stale,was too salty"),
    "money": ("the {} {}", "refund,fee,payment,bill", "is unpaid,cost too much,was charged twice"),
}
TEXTS = [
    frame.format(thing, fault)
    for frame, things, faults in SUBJECTS.values()
    for thing in things.split(",")
    for fault in faults.split(",")
]
NEW = ["where are my bags?", "horrible soup for lunch", "give me my money back"]


class Recorder:
    """An encoder of the user's own, which notes what it is given."""

    def __init__(self):
        self.seen = []

    def encode(self, texts):
        self.seen += texts
        return np.array(embed(texts)[:, :100])


def subjects_in(labels):
    """The one label of each subject's posts."""
    found = [set(labels[at : at + 12]) for at in range(0, len(TEXTS), 12)]
    assert [len(each) for each in found] == [1, 1, 1]
    assert set.union(*found) == {0, 1, 2}
    return [each.pop() for each in found]


@pytest.fixture(scope="module")
def themes():
    return cluster(TEXTS, by="theme", clusters=3)


def test_posts_that_share_no_word_share_a_theme(themes):
    bags = themes.clusters[subjects_in(themes.labels)[0]]
    assert len({"bag", "luggage", "suitcase", "baggage"} & set(bags.words)) >= 3
    assert any(word in bags.name.lower() for word in ("bag", "luggage", "suitcase", "lost"))
    assert any("bag" in concept.title or "lugg" in concept.title for concept in bags.concepts)
    assert len(bags.typical) == 5
    assert {post.text for post in bags.typical} <= set(TEXTS[:12])


def test_a_concept_of_every_theme_describes_none():
    themes = cluster([f"{text} on the flight" for text in TEXTS], by="theme", clusters=3)
    assert all(theme.concepts for theme in themes.clusters)
    assert not any("flight" in c.title for theme in themes.clusters for c in theme.concepts)


def test_the_number_of_themes_can_be_left_open():
    subjects_in(cluster(TEXTS, by="theme").labels)


def test_what_every_post_shares_does_not_reach_the_encoder():
    handles, encoder = ["@valleyair", "@skyhop"], Recorder()
    texts = [f"{handles[n % 2]} {text} #Skyhop, traveller alert" for n, text in enumerate(TEXTS)]
    subjects_in(cluster(texts, by="theme", clusters=3, encoder=encoder, spaces=[]).labels)
    assert any("suitcase" in text for text in encoder.seen)
    assert not any(word in text.lower() for text in encoder.seen for word in ("@", "sky", "alert"))


def test_order_does_not_matter(themes):
    order = random.Random(0).sample(range(len(TEXTS)), len(TEXTS))
    shuffled = cluster([TEXTS[place] for place in order], by="theme", clusters=3)
    assert shuffled.labels == [themes.labels[place] for place in order]


def test_saved_themes_apply_to_new_posts(themes, tmp_path):
    themes.save(path := tmp_path / "themes.json")
    loaded = Clustering.load(path)
    assert (loaded.by, loaded.clusters) == ("theme", themes.clusters)
    assert loaded.assign(TEXTS) == themes.labels
    assert loaded.assign([*NEW, ""]) == [*subjects_in(themes.labels), -1]


def test_saved_themes_need_their_encoder(tmp_path):
    themes = cluster(TEXTS, by="theme", clusters=3, encoder=Recorder(), spaces=[])
    themes.save(path := tmp_path / "themes.json")
    assert Clustering.load(path, encoder=Recorder()).assign(TEXTS) == themes.labels
    with pytest.raises(SpacyMsaError, match="same encoder"):
        Clustering.load(path).assign(NEW)


@pytest.mark.parametrize(
    "damage",
    [{"theme_directions": [[1]] * 3}, {"theme_offsets": [None] * 3}, {"theme_clusters": [0, 1, 9]}],
)
def test_damaged_themes_are_refused(themes, tmp_path, damage):
    themes.save(path := tmp_path / "themes.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | damage))
    with pytest.raises(SpacyMsaError, match=r"themes\.json"):
        Clustering.load(path)


@pytest.mark.parametrize("name", ["labels.csv", "labels.xlsx"])
def test_the_labels_file_is_what_the_tagger_reads(name, tmp_path):
    themes = cluster([f"@valleyair {text}" for text in TEXTS], by="theme", clusters=3)
    themes.write_labels(tmp_path / name)
    labels = read_labels(tmp_path / name)
    assert all(theme.representative.text in labels[theme.name] for theme in themes.clusters)
    names = [themes.clusters[label].name for label in subjects_in(themes.labels)]
    assert [tag.label for tag in Tagger(labels, threshold=0).tag_many(NEW)] == names


def test_a_language_without_vectors_gets_a_warning(caplog):
    texts = ["Matkalaukku ei saapunut perille", "Ruoka oli valitettavasti kylmää"]
    assert cluster(texts, by="theme", language="fi").labels == [-1, -1]
    assert "--encoder" in caplog.text


def test_the_command_finds_saves_and_assigns_themes(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.txt").write_text("\n".join(TEXTS))
    extras = "--save t.json --save-labels labels.csv --report t.html".split()  # noqa: SIM905
    found = cli("cluster", "posts.txt", "--by", "theme", "--clusters", 3, *extras)
    assert "Themes: 3" in found.stderr
    assert "3 themes" in (tmp_path / "t.html").read_text("utf-8")
    assert cli("cluster", "posts.txt", "--assign", "t.json").stdout == found.stdout
    assert cli("tag", "posts.txt", "--labels", "labels.csv").returncode == 0


WORDS = st.sampled_from(["flood", "soup", "#BusStrike", "the", "40", "@ann", "…", "😂", "nicht"])


@settings(max_examples=25)
@given(st.lists(st.lists(WORDS, max_size=4).map(" ".join), max_size=12), st.integers(0, 5))
def test_labels_and_themes_agree(texts, count):
    themes = cluster(texts, by="theme", clusters=count or None)
    sizes = Counter(label for label in themes.labels if label >= 0)
    assert [theme.size for theme in themes.clusters] == [sizes[n] for n in range(len(sizes))]
    assert len({theme.name for theme in themes.clusters}) == len(sizes) <= (count or 15)
    assert min(sizes.values(), default=2) >= 2
