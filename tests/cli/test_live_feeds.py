"""A live feed ends by a signal or an error, and nothing that was decided may go with it."""

import json
import os
import signal
import subprocess
import sys

import pytest

from spacy_msa import read_posts
from spacy_msa.posts.table_outputs import Table

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

TEXTS = ["The bridge is closed", "Buses are running again", "The school reopens on Monday"]
FEED = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS)
OLD = b"an earlier run's results"


def texts(path):
    return [post.text.split("\t")[0] for post in read_posts(path)]


@pytest.fixture
def feed(monkeypatch):
    """Make standard input a pipe that holds some lines."""
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "w") as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield lambda lines: (pipe.write(lines), pipe.close())


@pytest.mark.parametrize(
    ("stop", "name", "kept"),
    [
        ("SIGINT", "live.csv", "live.csv"),
        ("SIGTERM", "live.xlsx", "live.xlsx"),
        ("SIGHUP", "live.json", "live.json"),
        ("SIGINT", "old.tsv.gz", "old-2.tsv.gz"),
        ("SIGHUP", "old.jsonl", "old-2.jsonl"),
    ],
)
def test_a_signal_leaves_every_decided_post_and_the_old_output(tmp_path, stop, name, kept):
    number = getattr(signal, stop)
    if name != kept:
        (tmp_path / name).write_bytes(OLD)
    with subprocess.Popen(
        [sys.executable, "-m", "spacy_msa", "dedup", "-", "--explain", "-o", tmp_path / name],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as run:
        print(FEED + FEED, file=run.stdin, flush=True)
        run.stderr.readline()  # The first copy is explained, so all before it are decided.
        run.send_signal(number)
        run.send_signal(number)  # As `timeout` and a closing terminal do.
        assert run.wait(60) in (128 + number, -number)
        assert kept in run.stderr.read()
    assert texts(tmp_path / kept) == TEXTS
    assert {path.name for path in tmp_path.iterdir()} == {name, kept}
    assert name == kept or (tmp_path / name).read_bytes() == OLD


@pytest.mark.parametrize("command", ["track", "dedup", "normalize"])
@pytest.mark.parametrize("ending", [".csv", ".xlsx", ".json", ".jsonl.zst", ".txt"])
def test_a_broken_record_leaves_them_too(cli, feed, tmp_path, command, ending):
    for name in ("live", "live-2"):
        (tmp_path / f"{name}{ending}").write_bytes(OLD)
    feed(FEED + "{broken\n")
    assert cli(command, "-", "-o", tmp_path / f"live{ending}").returncode == 1
    assert texts(tmp_path / f"live-3{ending}") == TEXTS
    assert [path.read_bytes() for path in tmp_path.iterdir()].count(OLD) == 2


def test_the_close_calls_are_kept_too(cli, feed, tmp_path):
    feed('{"text": "Two hurt in a crash"}\n{"text": "2 injured in a crash"}\n{broken\n')
    assert cli("dedup", "-", "--review", tmp_path / "review.csv").returncode == 1
    assert "injured" in (tmp_path / "review.csv").read_text("utf-8")


def test_a_feed_that_ends_replaces_the_old_output(cli, feed, tmp_path):
    (output := tmp_path / "live.csv").write_bytes(OLD)
    feed(FEED)
    assert cli("track", "-", "-o", output).returncode == 0
    assert (texts(output), list(tmp_path.iterdir())) == (TEXTS, [output])


def test_a_signal_waits_while_the_file_is_finished(cli, feed, tmp_path, monkeypatch):
    """Ctrl-C stops the feed too, so it may come just after the end of the input."""
    finish = Table.finish
    monkeypatch.setattr(Table, "finish", lambda t: (signal.raise_signal(signal.SIGTERM), finish(t)))
    feed(FEED)
    assert cli("track", "-", "-o", tmp_path / "live.csv").returncode == 143
    assert texts(tmp_path / "live.csv") == TEXTS


@pytest.mark.parametrize("command", ["dedup --groups", "tag --review", "concepts --summary"])
def test_the_tables_that_wait_for_the_last_post_are_written(cli, feed, tmp_path, command):
    (labels := tmp_path / "labels.txt").write_text("bridges\nschools\n")
    name, option = command.split()
    options = [option, tmp_path / "table.csv", *(["--labels", labels] if name == "tag" else [])]
    (tmp_path / "table.csv").write_bytes(OLD)
    feed(FEED + FEED + "{broken\n")
    assert cli(name, "-", *options, "-o", tmp_path / "live.csv").returncode == 1
    assert texts(tmp_path / "live.csv")[:3] == TEXTS
    assert "bridge" in (tmp_path / "table-2.csv").read_text("utf-8")
    assert (tmp_path / "table.csv").read_bytes() == OLD


def test_a_signal_leaves_the_groups_so_far(tmp_path):
    options = ["--explain", "--groups", tmp_path / "groups.csv", "-o", tmp_path / "live.csv"]
    command = [sys.executable, "-m", "spacy_msa", "dedup", "-", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        print(FEED + FEED, file=run.stdin, flush=True)
        run.stderr.readline()
        run.terminate()
        assert run.wait(60) == 143
    assert texts(tmp_path / "live.csv") == TEXTS
    assert texts(tmp_path / "groups.csv")[0] == TEXTS[0]
