import csv
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from sklearn.metrics import precision_recall_fscore_support

from spacy_msa import Tagger, parallel, read_labels
from spacy_msa.distributed import blocks

EXAMPLES = Path(__file__).parents[2] / "examples"
POSTS, LABELS = EXAMPLES / "posts.jsonl", EXAMPLES / "labels.csv"


def records(lines):
    return [json.loads(line) for line in lines.splitlines()]


@pytest.fixture
def tag(cli):
    return lambda *options, posts=POSTS: cli("tag", posts, "--labels", LABELS, *options)


@pytest.fixture
def with_truth(tmp_path):
    """The examples, with a rough true label. Some have none, and some one that is not ours."""
    words = {"fire": "Fire", "bus": "transport", "bridge": "Transport", "flood": "Flooding"}
    posts = records(POSTS.read_text("utf-8"))
    for post in posts:
        found = (label for word, label in words.items() if word in post["text"].lower())
        post["true"] = next(found, "Whales" if "whale" in post["text"] else "")
    (tmp_path / "true.jsonl").write_text("".join(json.dumps(post) + "\n" for post in posts))
    return tmp_path / "true.jsonl"


def test_every_post_is_written_with_its_tag_and_counted(tag):
    done, posts = tag(), records(POSTS.read_text("utf-8"))
    tags = Tagger(read_labels(LABELS)).tag_many(post["text"] for post in posts)
    assert records(done.stdout) == [
        post | {"label": each.label, "score": each.score, "reason": each.reason}
        for post, each in zip(posts, tags, strict=True)
    ]
    first, *lines = done.stderr.splitlines()
    counts = {name.strip(): int(n) for name, n, _ in (line.rsplit(None, 2) for line in lines)}
    assert first == f"Posts: {len(posts)}."
    assert counts == Counter(each.label or "(no label)" for each in tags)


def test_the_examples_are_sorted_sensibly(tag):
    posts = records(tag().stdout)
    expected = {"whale": None, "Library": None, "cup final": "Football", "Power cut": "Power cuts"}
    for word, label in (expected | {"measles": "Health", "bakery blaze": "Fire"}).items():
        assert {post["label"] for post in posts if word in post["text"]} == {label}, word


def test_several_labels_are_joined(tag, tmp_path):
    (tmp_path / "a.txt").write_text("The flood has cut the electricity\n")
    (post,) = records(tag("--multi", posts=tmp_path / "a.txt").stdout)
    assert sorted(post["label"].split("; ")) == ["Flooding", "Power cuts"]


def test_standard_input_is_answered_before_it_ends():
    command = [sys.executable, "-m", "spacy_msa", "tag", "-", "--labels", LABELS]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        for text, label in [("Smoke over the mill", "Fire"), ("No buses today", "Transport")]:
            print(json.dumps({"text": text}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["label"] == label
        assert process.communicate()[1].startswith("Posts: 2.")


def test_processes_change_nothing(tag, with_truth, monkeypatch):
    options = "--truth", "true", "--learn"
    alone = tag(*options, posts=with_truth)
    monkeypatch.setattr(parallel, "BATCH_CHARACTERS", 5000)
    shared = tag(*options, "--processes", 2, posts=with_truth)
    assert (shared.returncode, shared.stdout, shared.stderr) == (0, alone.stdout, alone.stderr)


def test_a_dask_cluster_changes_nothing(tag, with_truth, tmp_path, monkeypatch):
    cluster = pytest.importorskip("benchmarks.dask_cluster")
    monkeypatch.setattr(blocks, "MIN_BLOCK_BYTES", 4000)
    options = "--truth", "true", "--learn", "--multi", "--review"
    alone = tag(*options, tmp_path / "alone.csv", posts=with_truth)
    with cluster.local_client(2) as client:
        where = "--scheduler", client.scheduler.address, "-o", tmp_path / "out"
        shared = tag(*options, tmp_path / "shared.csv", *where, posts=with_truth)
    assert (shared.returncode, shared.stderr) == (0, alone.stderr)
    assert cluster.lines_of(tmp_path / "out") == alone.stdout.encode().splitlines()
    assert len(list((tmp_path / "out").iterdir())) > 2
    assert read_labels(tmp_path / "shared.csv") == read_labels(tmp_path / "alone.csv")


def test_the_least_certain_posts_are_corrected_and_passed_back(tag, tmp_path):
    review = tmp_path / "review.csv"
    before = records(tag("--review", review, "--review-size", 12).stdout)
    with review.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    margins = {
        each.post.text: each.margin
        for each in Tagger(read_labels(LABELS)).tag_many(post["text"] for post in before)
    }
    assert [margins[row["text"]] for row in rows] == sorted(margins.values())[:12]

    rows[0]["label"], rows[1]["label"] = "Fire" if rows[0]["label"] != "Fire" else "Health", ""
    with review.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    after = {post["text"]: post for post in records(tag("--labels", review).stdout)}
    assert [after[row["text"]]["label"] or "" for row in rows] == [row["label"] for row in rows]
    others = [post for post in before if post["text"] not in {row["text"] for row in rows}]
    assert any(after[post["text"]]["score"] != post["score"] for post in others)


def test_true_labels_give_the_figures_that_scikit_learn_does(tag, with_truth):
    done = tag("--truth", "true", posts=with_truth)
    judged = [post for post in records(done.stdout) if post["true"]]
    true, given = [p["true"].capitalize() for p in judged], [p["label"] or "" for p in judged]
    names = ["Fire", "Flooding", "Transport"]
    lines = [" ".join(line.split()) for line in done.stderr.splitlines()]
    found = precision_recall_fscore_support(true, given, labels=names)
    for row in zip(names, *found, strict=True):
        assert "{} {:.3f} {:.3f} {:.3f} {}".format(*row) in lines
    confused = Counter(zip(true, given, strict=True))["Transport", "Flooding"]
    assert f"{confused} Transport -> Flooding" in lines
    assert f"'Whales' ({true.count('Whales')})" in done.stderr


def test_a_saved_tagger_tags_as_its_labels_did(cli, tag, tmp_path):
    first = tag("--learn", "--threshold", 0.4, "--save", tmp_path / "tagger.json")
    assert cli("tag", POSTS, "--tagger", tmp_path / "tagger.json").stdout == first.stdout != ""


def test_the_report_has_a_group_for_each_label(tag, browser, tmp_path):
    assert tag("--report", tmp_path / "report.html").returncode == 0
    tab = browser.new_page()
    tab.goto((tmp_path / "report.html").as_uri())
    tab.wait_for_selector("main:not([aria-busy])")
    tab.click("#tab-groups")
    shown = " ".join(tab.locator(".group").all_inner_texts())
    assert all(name in shown and texts[0] in shown for name, texts in read_labels(LABELS).items())
    assert "a label needs a score of 0.22" in tab.inner_text("header")


def test_an_empty_file_is_named(tag, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    assert "no posts" in tag(posts=tmp_path / "empty.jsonl").stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "There are no labels"),
        (("--labels", LABELS, "--threshold", 2), "from 0 to 1"),
        (("--labels", LABELS, "--truth", "absent"), "column 'absent'"),
        (("--labels", LABELS, "--review-size", 0), "--review-size cannot be 0"),
        (("--tagger", LABELS), "tagger"),
    ],
)
def test_a_fault_is_named(cli, options, message):
    done = cli("tag", POSTS, *options)
    assert done.returncode and message in done.stderr


def test_the_labels_are_not_overwritten(cli, tmp_path):
    (labels := tmp_path / "labels.csv").write_text("Fire\n")
    assert cli("tag", POSTS, "--labels", labels, "--review", labels).returncode
    assert labels.read_text() == "Fire\n"


def test_a_small_run_waits_for_no_compiler():
    examples = Path(__file__).parents[2] / "examples"
    files = [examples / "posts.jsonl", "--labels", examples / "labels.csv"]
    command = [sys.executable, "-X", "importtime", "-m", "spacy_msa", "tag", *files]
    run = subprocess.run(command, capture_output=True, check=True)
    assert run.stdout and b"numba" not in run.stderr
