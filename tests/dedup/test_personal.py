"""A short statement about oneself, or a plea, is no copy of another author's, in any job."""

import csv
import json
from pathlib import Path

import pytest

from spacy_msa import Deduplicator, Post, PostIndex, StoryTracker, cluster, group_copies, read_posts
from spacy_msa.dedup.copies import LEVELS
from spacy_msa.reports.content import content
from spacy_msa.reports.groups import Group, GroupedPosts

SAFE = Path(__file__).with_name("safe.csv")
RELEASED = Path(__file__).parents[1] / "released" / "authors"  # From b0db61b.
ALL_IDS = list("12345678")

PERSONAL = [
    *("I am safe", "I'm OK", "im safe", "WE ARE TRAPPED", "Our house is flooded", "Safe and sound"),
    *("Help!", "help🙏", "#SOS", "Need insulin urgently", "Trapped on the roof, send a boat"),
    "We are trapped on the second floor and the water is rising, please send a boat",
    *("Ich bin in Sicherheit", "Brauchen dringend Wasser", "Estoy bien", "Necesitamos agua"),
    *("Je suis en sécurité", "J’ai besoin d’eau", "Au secours", "Sto bene", "Siamo bloccati"),
    *("Ik ben veilig", "Wij hebben water nodig", "Estou bem", "Precisamos de água"),
    *("Я в безопасности", "Yardım edin", "أنا بخير", "मदद करो", "我很安全", "助けてください"),
]
IMPERSONAL = [
    "The bridge is closed until Monday",
    "Red Cross sends help to the flooded valley",
    "US and EU agree on new tariffs",
    "Crash closes I-95 near the airport",
    'Mayor says "we will rebuild" after the fire',
    "I vigili del fuoco hanno spento le fiamme nella notte",
    "RT @amina: I am safe",
    "I have lived in this town for thirty years and I have never seen the council treat its people "
    "so badly, so I will be voting no to the new bypass on Thursday",
]


def by_dedup(level):
    return lambda posts: [v.duplicate_of is None for v in Deduplicator(level=level).add_many(posts)]


def by_groups(posts):
    kept = {int(group.post.id) for group in group_copies(posts, keep="fullest")}
    return [at in kept for at in range(len(posts))]


def by_tracker(posts):
    return [placed.novelty >= 0.5 for placed in StoryTracker().add_many(posts)]


def by_search(posts):
    hits = PostIndex(posts).search(posts[0], k=len(posts), threshold=0)
    return [str(at) in {hit.post.id for hit in hits} for at in range(len(posts))]


JOBS = pytest.mark.parametrize("shown", [*map(by_dedup, LEVELS), by_groups, by_tracker, by_search])


def written(text, *authors):
    return [Post(text, author=author) for author in authors]


def ids(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line)["id"] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("text", PERSONAL + IMPERSONAL)
@pytest.mark.parametrize("shown", [by_dedup("copy"), by_tracker])
def test_which_texts_are_their_authors_own(shown, text):
    assert shown(written(text, "ann", "bo"))[1] == (text in PERSONAL)


@JOBS
def test_each_author_is_heard_once_however_many_come_between(shown):
    posts = written("we need water, please help", *(f"user{n}" for n in range(40)), "@User0", None)
    assert shown(posts) == [True] * 40 + [False] * 2


@JOBS
def test_a_retweet_is_a_copy_and_stands_only_for_whom_it_names(shown):
    text = "My mother is trapped on the roof"
    flagged = Post(text, author="di", record={"is_retweet": "TRUE"})
    posts = [Post(f"RT @ann: {text}", author="cy"), *written(text, "ann", "bo"), flagged]
    found = shown(posts)
    assert (sum(found[:2]), found[2:]) == (1, [True, False])


def test_a_retweet_or_a_rewording_goes_to_its_own_author():
    posts = written("My mother is trapped on the roof", *(f"user{n}" for n in range(40)))
    posts += [Post("RT @user3: My mother is trapped on the roof", author="cy")]
    posts += [Post("My mum is trapped on the roof", author="user5")]
    assert [v.duplicate_of for v in Deduplicator().add_many(posts)][-2:] == ["3", "5"]


@pytest.mark.parametrize("job", [Deduplicator, StoryTracker])
def test_a_state_tells_authors_apart_without_naming_them(job, tmp_path):
    first = job(window=3)
    list(first.add_many([*written("I am safe", "amina", "boris"), Post("Road shut", author="cy")]))
    first.save(tmp_path / "state")
    saved = (tmp_path / "state").read_text()
    assert ("amina" in saved, saved.count('"speaker"')) == (False, 2)
    later = written("I am safe", "amina", "amina", "dara", "dara", "boris")
    found = list(job.load(tmp_path / "state").add_many(later))
    assert found == list(first.add_many(later))
    new = [each.novelty > 0 if job is StoryTracker else not each.reason for each in found]
    assert new == [False, True, True, False, True]  # By then the first two have left the window.


@pytest.mark.parametrize(
    "command",
    [
        *(["dedup", "--level", level] for level in LEVELS),
        ["dedup", "--processes", "2"],
        ["dedup", "--keep", "earliest", "--groups", "groups.csv"],
        ["dedup", "--state", "state"],
        ["track", "--new-only"],
    ],
)
def test_commands_keep_everyone(cli, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert ids(cli(*command, SAFE)) == ALL_IDS


def test_the_review_says_why_they_are_kept(cli, tmp_path):
    cli("dedup", SAFE, "--review", tmp_path / "review.csv")
    rows = csv.DictReader((tmp_path / "review.csv").read_text("utf-8-sig").splitlines())
    assert {row["id"]: row["reason"] for row in rows}["2"] == "different author"


@pytest.mark.parametrize("command", [["dedup"], ["track", "--new-only"]])
def test_a_released_state_knows_no_author_and_so_drops_nobody(cli, command, tmp_path):
    state = tmp_path / "state"
    state.write_bytes((RELEASED / f"{command[0]}.state").read_bytes())
    (tmp_path / "nameless.csv").write_text("id,text\n9,I am safe\n")
    assert ids(cli(*command, tmp_path / "nameless.csv", "--state", state)) == []
    assert ids(cli(*command, SAFE, "--state", state)) == ALL_IDS
    assert ids(cli(*command, SAFE, "--state", state)) == []


@pytest.mark.parametrize("source", [[SAFE], ["--index", RELEASED / "safe.index"]])
def test_search_shows_everyone(cli, source):
    assert ids(cli("search", *source, "--query", "need water"))[:2] == ["3", "4"]


def test_clusters_and_reports_fold_nobody():
    posts = [*read_posts(SAFE), Post("I am safe", author="boris")]
    found = cluster(posts, min_size=1)
    assert sum(story.distinct for story in found.clusters) == 8
    by_text = GroupedPosts(posts, [Group("all")], [0] * len(posts))
    assert content(by_text, [])["all"]["distinct"] == 8
